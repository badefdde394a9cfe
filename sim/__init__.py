"""segsim: a combat balance simulator for house rules in which actions take segments.

Only the names in `__all__` are public. The modules behind them may change in any release.
"""

from sim.api import actions, check, duel, new, open, replay, rules, run, show
from sim.errors import AuditError, InputError
from sim.results.batch import Batch
from sim.results.replay import Replay
from sim.scenario.scenario import Scenario, load
from sim.version import VERSION as __version__

__all__ = [
    "AuditError",
    "Batch",
    "InputError",
    "Replay",
    "Scenario",
    "__version__",
    "actions",
    "check",
    "duel",
    "load",
    "new",
    "open",
    "replay",
    "rules",
    "run",
    "show",
]
