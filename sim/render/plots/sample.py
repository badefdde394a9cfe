"""What the figures of a batch are drawn from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sim.compile.blueprint import Blueprint
from sim.render.wording import counted

if TYPE_CHECKING:
    import pandas as pd

# The fates of one who has been put out of the fight.
FALLEN = ("down", "dead", "fell")
MOST_SAMPLED = 10_000
FEWEST_SAMPLED = 100


def sample_size(blueprint: Blueprint) -> int:
    """A second or two of fighting. It goes by the scenario, so that a figure never varies."""
    cost = len(blueprint.sample.fighters) ** 2 * (4 if blueprint.chart else 1)
    fights = min(100 * MOST_SAMPLED // cost, MOST_SAMPLED) // (5 if blueprint.code else 1)
    return max(round(fights, -2), FEWEST_SAMPLED)


@dataclass(frozen=True)
class Sample:
    """The tables are of a batch's first fights, and are made only if a figure asks for them."""

    summary: dict[str, Any]
    blueprint: Blueprint
    # A row a fight, and a row a fighter and fight.
    fights: "Callable[[], pd.DataFrame]"
    fates: "Callable[[], pd.DataFrame]"

    def remark(self, rows: "pd.DataFrame") -> str:
        drawn, played = rows["fight"].nunique(), self.summary["fights"]
        return (
            ""
            if drawn == played
            else f"Drawn from the first {drawn:,} of {counted(played, 'fight')}."
        )
