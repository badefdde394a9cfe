"""What every study shares: its options, how it is played and stored, and its result."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, TypedDict, TypeVar

from rich.console import Group, RenderableType

from sim.batch import storage
from sim.batch.lab import Lab
from sim.batch.settings import PathLike, checked_settings
from sim.errors import InputError, located, quoted, suggest
from sim.reports.pictures import check_picture_name
from sim.reports.progress import progress_bar
from sim.reports.terminal import not_simulated, text
from sim.reports.wording import counted
from sim.results.base import Result
from sim.results.replay import Replay
from sim.scenario.changes import Changes
from sim.scenario.scenario import Scenario, Source, changed, file_of


class Options(TypedDict, total=False):
    """They mean what they do for `sim.run`."""

    seed: int | None
    set: Changes
    ruleset: str | None
    workers: int | None
    out: PathLike | None
    overwrite: bool
    plot: PathLike | None
    progress: bool | None


@dataclass(frozen=True)
class Showcase:
    """Fights worth watching in a report: one, or two side by side, each under its caption."""

    title: str
    replays: dict[str, Replay]


class Study(Result):
    """The result of a study. All that it shows comes from its summary, which is what is stored."""

    kind: ClassVar[str]

    @property
    def headline(self) -> str:
        """The finding in a sentence, with its interval."""
        return str(self._summary["headline"])

    def _body(self) -> RenderableType:
        """The terminal's tables, between the title and the notes."""
        raise NotImplementedError

    def _showcases(self) -> list[Showcase]:
        return []

    def _command_words(self) -> list[str]:
        return [self.kind, *self._summary["arguments"]]

    def __rich__(self) -> RenderableType:
        summary = self._summary
        played = (
            f"{summary['ruleset']} rules, seed {self.seed}, "
            f"{counted(summary['fights_played'], 'fight')} in {summary['engine']['seconds']:.1f} "
            "s, "
            f"{summary['audit']['agreed']:,} of them audited on SimPy"
        )
        return Group(
            text(summary["name"], "bold"),
            text(played, "dim"),
            self._body(),
            not_simulated(self.not_simulated),
            text(f"\n{self.headline}", "bold"),
        )


Kind = TypeVar("Kind", bound=Study)


def loaded(scenario: Source, options: Options) -> Scenario:
    """The scenario with `set` and `ruleset` applied."""
    for key in options.keys() - Options.__annotations__.keys():
        cure = suggest(key, Options.__annotations__, "Check its name.")
        raise InputError(f"there is no option {quoted(key)}. {cure}")
    return changed(scenario, options.get("set", ()), options.get("ruleset"))


def conduct(
    result: type[Kind],
    scenario: Scenario,
    fights: int,
    measure: Callable[[Lab, int], dict[str, Any]],
    options: Options,
) -> Kind:
    """Play, store and draw a study.

    `measure` is given the lab and the checked number of fights. It returns the study's own part of
    the summary, as plain JSON data: its figures, its `headline`, the `arguments` that ask for it on
    the command line (with `-n`), and its `not_simulated` if that is not just the scenario's. With
    the same seed it must ask for the same fights in the same order.
    """
    out, plot = options.get("out"), options.get("plot")
    with located(file=str(file_of(scenario) or "")):
        settings = checked_settings(
            fights, options.get("seed"), "batch", options.get("workers"), None
        )
    if plot is not None:
        check_picture_name(Path(plot))
    overwrite = options.get("overwrite", False)
    store = nullcontext() if out is None else storage.storing(Path(out), scenario.sides, overwrite)
    with store as writer, progress_bar(options.get("progress")) as on_progress:
        lab = Lab(scenario, settings, on_progress)
        with located(file=str(file_of(scenario) or "")):
            found = measure(lab, settings.fights)
        summary = {
            "study": result.kind,
            "name": scenario.name,
            "ruleset": scenario.ruleset,
            "fights": settings.fights,
            "seed": settings.seed,
            "not_simulated": scenario.not_simulated,
            **found,
            **lab.record(),
        }
        if writer:
            writer.finish(scenario, summary)
    study = result(scenario, summary, None if out is None else Path(out).absolute())
    if plot is not None:
        study.save_plot(plot)
    return study
