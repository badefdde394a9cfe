"""The results of many fights."""

import warnings
from array import array
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType

from sim.batch import storage
from sim.batch.rows import table_of
from sim.batch.runner import Runner
from sim.batch.settings import Settings
from sim.errors import located, whole_number
from sim.reports.batch_summary import render_summary
from sim.reports.figures import plot_win_rates
from sim.reports.wording import headline
from sim.results.base import Result
from sim.results.replay import Replay
from sim.version import VERSION

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Batch(Result):
    """What `sim.run`, `sim.duel` and `sim.open` give."""

    @property
    def headline(self) -> str:
        """Who wins, in a sentence."""
        return headline(self._summary)

    def tables(self) -> "dict[str, pd.DataFrame]":
        """`win_rates` and `fighters`, by name."""
        return {"win_rates": self.win_rates, "fighters": self.fighters}

    @property
    def win_rates(self) -> "pd.DataFrame":
        """A row for each side: side, wins, win_rate, and low and high, its 95% interval."""
        import pandas as pd

        return pd.DataFrame(
            [{"side": name, **side} for name, side in self._summary["sides"].items()]
        )

    @property
    def fighters(self) -> "pd.DataFrame":
        """A row for each fighter and measure, with its mean and 95% interval."""
        import pandas as pd

        rows = []
        for name, own in self._summary["fighters"].items():
            who = {"fighter": name, "side": own["side"]}
            for measure, bounds in own["intervals"].items():
                rows.append({**who, "measure": measure, "value": own[measure], **bounds})
            for pursuit, share in own["time"].items():
                rows.append(
                    {**who, "measure": f"share_{pursuit}", "value": share["share"], **share}
                )
        return pd.DataFrame(rows, columns=["fighter", "side", "measure", "value", "low", "high"])

    @cached_property
    def fights(self) -> "pd.DataFrame":
        """A row for each fight: fight, winner (missing for a draw), segments, survivors, hp_left.

        Unless they were stored, the fights are played again, on the same dice, to make the rows.
        """
        manifest = self._stored_manifest()
        if self._folder is None or manifest is None:
            rows: array[int] = array("q")
            Runner(self.scenario, Settings(self._summary["fights"], self.seed), rows.extend).run()
            table = table_of(rows, self.scenario.sides)
        else:
            table = storage.read_rows(self._folder, manifest)
        frame: pd.DataFrame = table.to_pandas()
        frame["winner"] = frame["winner"].cat.set_categories(self.scenario.sides)
        return frame

    def _stored_manifest(self) -> dict[str, Any] | None:
        """None if it was never stored, or its folder has since been removed or overwritten."""
        if self._folder is None or not storage.holds_results(self._folder):
            return None
        manifest = storage.read_manifest(self._folder)
        return manifest if manifest["summary"] == self._summary else None

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the win rates with their intervals."""
        return plot_win_rates(self._summary, ax)

    def replay(self, fight: int) -> Replay:
        """Play one of its fights again, on SimPy, with everything recorded."""
        with located("--fight", str(self._folder or "")):
            number = whole_number(fight, 0, self._summary["fights"] - 1)
        played_by = self._summary["engine"]["version"]
        if played_by != VERSION:
            message = (
                f"segsim {played_by} played this batch; {VERSION} may tell the fight differently"
            )
            warnings.warn(message, stacklevel=2)
        return Replay(self.scenario, self.seed, number)

    def _command_words(self) -> list[str]:
        return ["run", "-n", str(self._summary["fights"])]

    def __rich__(self) -> RenderableType:
        return render_summary(self._summary)
