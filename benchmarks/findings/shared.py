"""What the questions of the review share: the dice, the scenarios and the outputs."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import sim

ROOT = Path(__file__).resolve().parents[2]
SCENARIOS = ROOT / "scenarios" / "findings"

SEED = 1
# Whatever was chosen by looking at fights, such as a mend, is measured again on these dice.
FRESH_SEED = 2

QUICK_SHARE = 100
FEWEST_FIGHTS = 20

# Okabe and Ito's, which colour-blind readers can tell apart.
BLUE, ORANGE = "#0072B2", "#E69F00"
COLOURS = (BLUE, ORANGE, "#009E73", "#D55E00", "#CC79A7", "#56B4E9")


@dataclass(frozen=True)
class Review:
    """One making of the review: where it writes, and how hard it works."""

    out: Path
    quick: bool = False
    workers: int | None = None

    def answer(self, question: str) -> None:
        """Makes one question's tables and figures, and says how long that took."""
        began = time.monotonic()
        import_module(question).make(self)
        print(f"{question}: {time.monotonic() - began:.0f} s", flush=True)

    def fights(self, full: int) -> int:
        """`full` fights, or in a quick run a few."""
        return max(full // QUICK_SHARE, FEWEST_FIGHTS) if self.quick else full

    def options(self, seed: int = SEED) -> dict[str, Any]:
        """The keywords for `sim.run` or a study."""
        return {"seed": seed, "workers": self.workers, "progress": False}

    def save_table(self, name: str, table: pd.DataFrame) -> None:
        """Writes NAME.csv. Rates are fractions, to four places."""
        table.round(4).to_csv(self.out / f"{name}.csv", index=False, lineterminator="\n")

    @contextmanager
    def figure(self, name: str, panels: int = 1, height: float = 3.2) -> Iterator[list[Axes]]:
        """Gives a row of axes to draw on, and then writes NAME.png."""
        figure = Figure(figsize=(9, height), layout="constrained")
        axes = [figure.add_subplot(1, panels, place + 1) for place in range(panels)]
        for ax in axes:
            ax.spines[["top", "right"]].set_visible(False)
            ax.set_prop_cycle(color=COLOURS)
        yield axes
        figure.savefig(self.out / f"{name}.png", dpi=90, metadata={"Software": None})


def scenario(name: str, changes: Mapping[str, Any] | None = None) -> sim.Scenario:
    """scenarios/findings/NAME.toml, with dotted changes."""
    return sim.load(SCENARIOS / f"{name}.toml", set=dict(changes or {}))
