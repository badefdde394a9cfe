"""The result of `verify`, and how the terminal shows it."""

import shlex
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.render.document import Block, Table, Tone, heading, table, text
from sim.render.wording import counted
from sim.results.base import NO_FILE, options_among
from sim.results.frames import categories
from sim.results.replay import Replay
from sim.results.showcases import Showcase
from sim.studies.base import Study
from sim.studies.verify.figure import plot_checks, size_of
from sim.studies.verify.wording import error_of, expected, measured, subject_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

EXIT_CODES = {"pass": 0, "fail": 1, "undecided": 3}
STYLES: dict[str, Tone] = {"pass": "good", "fail": "bad", "undecided": "warning"}


class Verification(Study):
    """What `sim.verify` gives. With several scenarios, `scenario` is the first.

    verification = sim.verify("watch.toml", seed=1)
    assert verification.verdict == "pass", verification.headline
    """

    _kind = "verify"
    _table_names = ("checks",)

    @property
    def verdict(self) -> str:
        """Of all the checks: "fail" if any fails, else "undecided" if any is, else "pass"."""
        return str(self._summary["verdict"])

    @property
    def exit_code(self) -> int:
        """What the command ends with: 0 on a pass, 1 on a fail, 3 if undecided."""
        return EXIT_CODES[self.verdict]

    def __bool__(self) -> bool:
        """True only on a pass, so that `assert sim.verify(...)` is a test."""
        return self.verdict == "pass"

    @property
    def checks(self) -> "pd.DataFrame":
        """A row each: file, name, measure, side, least, most, value, low, high, fights, verdict."""
        import pandas as pd

        frame = pd.DataFrame(self._summary["checks"])
        names = {
            key: categories(frame[key].dropna()) for key in ("file", "name", "measure", "side")
        }
        bounds = dict.fromkeys(("least", "most"), float)
        return frame.astype({**names, **bounds, "verdict": categories(EXIT_CODES)})

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw each check's interval against its bounds."""
        return self._with_caveats(plot_checks(self._summary, ax))

    @property
    def command(self) -> str:
        """The command that gives these figures again."""
        if self._summary["files"][0] != NO_FILE or len(self._summary["files"]) == 1:
            return super().command
        # `--set` would change every scenario, so each stands for its own `to_dict`.
        name, *options = self._command_words()
        return shlex.join(["segsim", name, NO_FILE, *options, "--seed", str(self.seed)])

    def _downloads(self) -> dict[str, dict[str, Any]]:
        others = enumerate(self._summary.get("other_scenarios", ()), 2)
        return super()._downloads() | {f"scenario{number}.json": own for number, own in others}

    def _portable_options(self) -> list[str]:
        # Results of 0.1.0 hold only the first scenario: the others go by the names of their files.
        lacking = [] if "other_scenarios" in self._summary else self._summary["files"][1:]
        options = options_among(self._command_words(), "--error", "-n")
        return [*(Path(own).name for own in lacking), *options]

    def _figure_size(self) -> tuple[float, float]:
        return size_of(self._summary)

    def _showcases(self) -> list[Showcase]:
        title = f"The first fight of {self.scenario.name}"
        return [Showcase(title, {"Fight 0": Replay(self.scenario, self.seed, 0)})]

    def _body(self) -> list[Block]:
        summary = self._summary
        parts: list[Block] = []
        for file, checks in groupby(summary["checks"], key=lambda check: check["file"]):
            parts += [heading(file), checks_table(list(checks))]
        return [*parts, text(""), *(text(remark) for remark in remarks(summary))]


def checks_table(checks: list[dict[str, Any]]) -> Table:
    rows = (
        (
            text(check["verdict"], STYLES[check["verdict"]]),
            subject_of(check),
            expected(check),
            measured(check),
            f"{check['fights']:,}",
        )
        for check in checks
    )
    return table(
        ("verdict", "check", "expected", "measured (interval)", "fights"), rows, [4], "checks"
    )


def remarks(summary: dict[str, Any]) -> Iterator[str]:
    checks = summary["checks"]
    yield (
        f"The chance of any wrong pass or fail is at most {error_of(summary)}, "
        f"corrected for {counted(len(checks), 'check')} and for stopping early."
    )
    undecided = [check for check in checks if check["verdict"] == "undecided"]
    if any(check["least"] == check["most"] for check in undecided):
        yield "No number of fights can prove an exact figure. Leave some room between the bounds."
    elif undecided:
        yield "To decide a check, allow more fights with -n, or move its bound."
    for file in summary["unchecked"]:
        yield f"{file} was not played: it has no [[expect]]."
