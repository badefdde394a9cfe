"""The exact answer to a question of odds."""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.batch.settings import PathLike
from sim.chances.answer import Exact, rows_of, values_of
from sim.chances.inputs import Given, Trial
from sim.render.document import (
    Document,
)
from sim.render.odds import describe_odds, headline, is_numeric
from sim.render.pictures import save_picture
from sim.render.plots.odds import SIZE, plot_odds
from sim.results.described import Described

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Odds(Described):
    """What `sim.odds` gives. `print` shows the terminal's answer.

    Each figure is an attribute, under its name in the JSON: `odds.chance`, `odds.mean`.

    >>> sim.odds("d20+7 vs 15").chance
    0.65

    Attributes:
        question: what was asked.
        exact: the figures as fractions, by name.
    """

    def __init__(self, trial: Trial, given: Given) -> None:
        self._trial, self._given = trial, given
        self._answer = trial.answer(given)
        self._figures = values_of(self._answer.figures)
        self.question = trial.name
        self.exact: dict[str, Fraction] = {
            figure.key: Fraction(figure.value)
            for figure in self._answer.figures
            if isinstance(figure.value, Exact)
        }

    def __getattr__(self, name: str) -> Any:
        figures = vars(self).get("_figures", {})
        if name not in figures:
            raise AttributeError(f"these odds have no {name!r}. They have: {', '.join(figures)}.")
        return figures[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._figures]

    @property
    def distribution(self) -> "pd.DataFrame":
        """A row for each outcome: outcome, chance and, for numbers, at_most and at_least."""
        import pandas as pd

        spread = self._answer.distribution
        chances = pd.Series([float(share) for share in spread.chances.values()])
        frame = pd.DataFrame({"outcome": list(spread.chances), "chance": chances})
        if is_numeric(spread):
            frame["at_most"] = chances.cumsum().clip(upper=1)
            if not spread.rest:
                frame["at_least"] = chances[::-1].cumsum().clip(upper=1)
        return frame

    @property
    def table(self) -> "pd.DataFrame":
        """What a trial sets side by side, such as a defence by bonus. Most have none."""
        import pandas as pd

        return pd.DataFrame(rows_of(self._answer.table) if self._answer.table else [])

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the distribution."""
        return plot_odds(self._trial, self._given, self._answer, ax)

    def save_plot(self, file: PathLike) -> None:
        """Write the picture to a file. It opens no window, and needs no display."""
        save_picture(self.plot, Path(file), SIZE)

    def to_dict(self) -> dict[str, Any]:
        """What `segsim odds --json` prints."""
        return {
            "question": self.question,
            **self._answer.to_dict(),
            "inputs": self._given.in_force(),
        }

    def _document(self) -> Document:
        return describe_odds(self._trial, self._given, self._answer)

    def __repr__(self) -> str:
        return f"<Odds of {headline(self._trial, self._answer)}>"
