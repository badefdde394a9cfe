"""segsim: a combat balance simulator for house rules in which actions take segments.

Only the names in `__all__` are public. The modules behind them may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from sim.errors import AuditError, InputError
from sim.version import VERSION as __version__

__all__ = [
    "AuditError",
    "Batch",
    "FightView",
    "FighterView",
    "InputError",
    "Odds",
    "Replay",
    "Scenario",
    "__version__",
    "actions",
    "check",
    "duel",
    "load",
    "new",
    "odds",
    "open",
    "replay",
    "rules",
    "run",
    "show",
]

if TYPE_CHECKING:
    from sim.api import actions, check, duel, new, odds, open, replay, rules, run, show
    from sim.results.batch import Batch
    from sim.results.odds import Odds
    from sim.results.replay import Replay
    from sim.scenario.scenario import Scenario, load
    from sim.views import FighterView, FightView
else:

    def __getattr__(name: str) -> object:
        # On first use, so that workers start sooner and the command can catch an early Ctrl-C.
        if name not in __all__:
            raise AttributeError(f"module 'sim' has no attribute {name!r}")
        return getattr(import_module("sim.views" if name.endswith("View") else "sim.api"), name)

    def __dir__() -> list[str]:
        return __all__
