"""The commands, as Python functions."""

import os
import secrets
from contextlib import nullcontext
from pathlib import Path
from typing import Any, overload

from sim import data, limits
from sim.batch import storage
from sim.batch.chunks import CLOCKS
from sim.batch.precision import parse_precision
from sim.batch.runner import Runner, Settings
from sim.chances.inputs import Given, Written, by_name
from sim.chances.questions import list_questions, trial_of
from sim.errors import InputError, located, quoted, suggest, whole_number
from sim.reports.catalogue import list_actions, list_rulings
from sim.reports.progress import progress_bar
from sim.reports.sheets import describe_scenario
from sim.results.batch import Batch
from sim.results.odds import Odds
from sim.results.replay import Replay
from sim.scenario.changes import Changes, as_mapping
from sim.scenario.duel import duel_scenario
from sim.scenario.scenario import Scenario, Source, blueprint_of, file_of, load

DEFAULT_FIGHTS = 10_000
PathLike = str | os.PathLike[str]


def run(
    scenario: Source,
    fights: int | None = None,
    *,
    seed: int | None = None,
    set: Changes = (),
    ruleset: str | None = None,
    workers: int | None = None,
    precision: str | float | None = None,
    clock: str = "batch",
    out: PathLike | None = None,
    overwrite: bool = False,
    progress: bool | None = None,
) -> Batch:
    """Play a scenario many times.

    Args:
        scenario: a path, a dict of scenario keys, or a loaded scenario.
        fights: how many; 10,000 by default. With `precision`, the most to play.
        seed: drawn if not given. The same seed gives the same fights anywhere.
        set: changes by dotted path, as for `Scenario.with_changes`.
        ruleset: "house", "d20", "rounds", "percentile" or "threshold", in place of its own.
        workers: processes to use; by default every core, if the batch is long enough to gain.
        precision: play enough for every win rate to be known to this, such as "0.5%" or 0.005.
        clock: "batch", or "simpy", which plays the same fights more slowly.
        out: a folder to store the results in, with a row for each fight.
        overwrite: replace results already stored in `out`.
        progress: show a progress bar; by default only in a terminal.
    """
    loaded = changed(scenario, set, ruleset)
    with located(file=str(file_of(loaded) or "")):
        settings = checked_settings(fights, seed, clock, workers, precision)
    store = nullcontext() if out is None else storage.storing(Path(out), loaded.sides, overwrite)
    with store as writer, progress_bar(progress) as on_progress:
        summary = Runner(loaded, settings, writer.add_rows if writer else None, on_progress).run()
        if writer:
            writer.finish(loaded.to_dict(), summary)
    return Batch(loaded, summary, None if out is None else Path(out).absolute())


def duel(
    a: str,
    b: str,
    fights: int | None = None,
    *,
    bestiary: PathLike | None = None,
    distance: str | None = None,
    **options: Any,
) -> Batch:
    """Play creatures against each other by name, as in `duel("Ogre", "3 Wolf")`.

    Args:
        a, b: the sides, which get these names. Join several creatures with "+".
        fights: how many.
        bestiary: a CSV file to look in before the starter roster.
        distance: how far apart they start; "9 m" by default.
        options: any other option of `run`.
    """
    written = duel_scenario(
        a, b, None if bestiary is None else Path(bestiary), distance, options.get("ruleset")
    )
    return run(written, fights, **options)


def replay(
    scenario: Source,
    fight: int = 0,
    *,
    seed: int | None = None,
    set: Changes = (),
    ruleset: str | None = None,
) -> Replay:
    """Tell one fight of the batch that `run` would play with the same seed and changes.

    `scenario` may also be a folder of stored results, whose seed is then the default.
    """
    if isinstance(scenario, str | os.PathLike) and Path(scenario).is_dir():
        stored = open(scenario)
        if seed is None and not set and ruleset is None:
            return stored.replay(fight)
        scenario, seed = stored.scenario, stored.seed if seed is None else seed
    loaded = changed(scenario, set, ruleset)
    with located("--fight"):
        number = whole_number(fight, 0, limits.FIGHTS - 1)
    return Replay(loaded, checked_seed(seed), number)


def open(folder: PathLike) -> Batch:
    """Open results that were stored with `out`."""
    manifest = storage.read_manifest(Path(folder))
    with located(file=str(Path(folder, storage.MANIFEST))):
        return Batch(Scenario(manifest["scenario"]), manifest["summary"], Path(folder).absolute())


def show(folder: PathLike) -> Batch:
    """The `show` command, which is `open`: print the result to read its summary."""
    return open(folder)


def new(file: PathLike | None = None, *, overwrite: bool = False) -> str:
    """Give the text of a commented scenario to start from, and write it to `file` if given."""
    if file is None:
        return data.template()
    with located(file=str(file)):
        if Path(file).suffix.lower() in (".json", ".yaml", ".yml"):
            raise InputError("the example is TOML. End the name with .toml.")
        try:
            Path(file).absolute().parent.mkdir(parents=True, exist_ok=True)
            with Path(file).open("w" if overwrite else "x", encoding="utf-8") as written:
                written.write(data.template())
        except FileExistsError:
            raise InputError(
                "this already exists. Choose another name, or add --overwrite."
            ) from None
        except OSError as error:
            raise InputError(
                f"cannot be written ({error.strerror}). Choose another path."
            ) from None
    return data.template()


def check(scenario: Source, *, set: Changes = (), ruleset: str | None = None) -> dict[str, Any]:
    """Validate a scenario, and give its sheets as understood, with distances in squares."""
    return describe_scenario(blueprint_of(changed(scenario, set, ruleset)))


def actions() -> dict[str, dict[str, Any]]:
    """Every action by id: its segments, whether it provokes, and whether it is simulated."""
    return list_actions()


def rules() -> dict[str, dict[str, Any]]:
    """Every ruling by key: its default, its choices and its reason."""
    return list_rulings()


@overload
def odds() -> dict[str, Any]: ...
@overload
def odds(
    question: str, with_: Written = (), *, plot: PathLike | None = None, **inputs: Any
) -> Odds: ...
def odds(
    question: str | None = None, with_: Written = (), *, plot: PathLike | None = None, **inputs: Any
) -> Odds | dict[str, Any]:
    """Work out exact odds, as in `odds("d20+7 vs 15")` or `odds("taming", rank=2)`.

    Args:
        question: a roll, or the name of a trial. Without one, a dict lists what can be asked.
        with_: the inputs that `--with` gives, as a dict or as "NAME=VALUE" texts.
        plot: a PNG, SVG or PDF file to draw the distribution in.
        inputs: more inputs, by name.
    """
    written = {**by_name(with_), **by_name(inputs.pop("with", ())), **inputs}
    if question is None:
        if written or plot is not None:
            raise InputError("--with and --plot need a question. `segsim odds` lists them.")
        return list_questions()
    trial = trial_of(question)
    answer = Odds(trial, Given(trial.inputs, written))
    if plot is not None:
        answer.save_plot(Path(plot))
    return answer


def changed(source: Source, changes: Changes, ruleset: str | None) -> Scenario:
    return load(source, set={**as_mapping(changes), **({"ruleset": ruleset} if ruleset else {})})


def checked_seed(seed: int | None) -> int:
    with located("--seed"):
        return secrets.randbelow(10**9) if seed is None else whole_number(seed, 0, limits.SEED)


def checked_settings(
    fights: int | None,
    seed: int | None,
    clock: str,
    workers: int | None,
    precision: str | float | None,
) -> Settings:
    if clock not in CLOCKS:
        raise InputError(
            f"there is no clock {quoted(clock)}. {suggest(str(clock), CLOCKS)}", "--clock"
        )
    with located("-n (fights)"):
        usual = DEFAULT_FIGHTS if precision is None else limits.FIGHTS
        count = usual if fights is None else whole_number(fights, 1, limits.FIGHTS)
    with located("--workers"):
        processes = None if workers is None else whole_number(workers, 1, limits.WORKERS)
    with located("--precision"):
        wanted = None if precision is None else parse_precision(precision)
    return Settings(count, checked_seed(seed), clock, processes, wanted)
