"""Several runs in one table, with what sets them apart as columns."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.api import stored
from sim.batch.settings import PathLike
from sim.errors import InputError, located, quoted
from sim.loading.scenario import origin_of
from sim.results.base import Result
from sim.results.frames import categories

if TYPE_CHECKING:
    import pandas as pd

Run = Result | PathLike
# These have columns of their own.
NOT_SETTINGS = ("name", "ruleset")


def concat(runs: Iterable[Run] | Mapping[Any, Run], table: str | None = None) -> "pd.DataFrame":
    """Stack one table of several runs, with their settings as columns.

    The columns are run, scenario, ruleset, seed and fights; then each dotted path that was
    changed, or at which the scenarios differ; and then the table's own.

    Args:
        runs: results of one kind, or folders that `out` stored. A dict names each run; otherwise
            it goes by its folder's name, or its place in the list.
        table: one of their `tables`, or a batch's "fights" or "fighter_fights". By default, the
            main one.

    >>> runs = [sim.duel("Ogre", "3 Wolf", 500, seed=1, set={"fighters.Ogre.hp": hp})
    ...         for hp in (20, 40)]
    >>> sim.concat(runs)["fighters.Ogre.hp"].tolist()
    [20, 20, 40, 40]
    """
    import pandas as pd

    results = opened(runs)
    frames = [result._table(table) for result in results.values()]
    stacked = pd.concat(frames, ignore_index=True)
    for name in stacked:
        own = [frame[name] for frame in frames if name in frame]
        if all(column.dtype == "category" for column in own):
            known = categories(value for column in own for value in column.cat.categories)
            stacked[name] = stacked[name].astype(object).astype(known)
    settings = pd.DataFrame({key: as_column(own) for key, own in settings_of(results).items()})
    settings = settings.rename(columns=lambda key: f"run.{key}" if key in stacked else key)
    repeated = settings.loc[settings.index.repeat([len(frame) for frame in frames])]
    return pd.concat([repeated.reset_index(drop=True), stacked], axis=1)


def opened(runs: Iterable[Run] | Mapping[Any, Run]) -> dict[str, Result]:
    """By label."""
    if isinstance(runs, str | os.PathLike | Result) or not isinstance(runs, Iterable):
        raise InputError(f"{quoted(runs)} is not a list of runs. Put them in one.", "runs")
    listed = list(runs.values() if isinstance(runs, Mapping) else runs)
    if not listed:
        raise InputError("there is nothing to join. Give results, or their folders.", "runs")
    with located("runs"):
        results = [result_of(run) for run in listed]
    kinds = list(dict.fromkeys(type(result).__name__ for result in results))
    if len(kinds) > 1:
        problem = f"a {kinds[0]} and a {kinds[1]} have different tables. Join runs of one kind."
        raise InputError(problem, "runs")
    labels = list(map(str, runs)) if isinstance(runs, Mapping) else labels_of(results)
    if len(set(labels)) < len(labels):
        raise InputError("two runs have the same name. Rename one.", "runs")
    return dict(zip(labels, results, strict=True))


def result_of(run: Run) -> Result:
    if isinstance(run, Result):
        return run
    if not isinstance(run, str | os.PathLike):
        raise InputError(f"{quoted(run)} is not a run. Give a result, or its folder.")
    result: Result = stored.open(run)
    return result


def labels_of(results: list[Result]) -> list[str]:
    """The shortest names that tell them apart."""
    for depth in (1, 2):
        labels = [
            Path(*result._folder.parts[-depth:]).as_posix() if result._folder else str(place)
            for place, result in enumerate(results)
        ]
        if len(set(labels)) == len(labels):
            return labels
    return [str(place) for place in range(len(results))]


def settings_of(results: dict[str, Result]) -> dict[str, list[Any]]:
    """A value for each run, by column."""
    runs = list(results.values())
    written = [
        {key: own for key, own in run.scenario.to_dict().items() if key not in NOT_SETTINGS}
        for run in runs
    ]
    changed = {
        change.partition("=")[0] for run in runs for change in origin_of(run.scenario)["changes"]
    }
    return {
        "run": list(results),
        "scenario": [run.scenario.name for run in runs],
        "ruleset": [run.scenario.ruleset for run in runs],
        "seed": [run.seed for run in runs],
        "fights": [run._summary["fights"] for run in runs],
        **dict(differences("", written, changed)),
    }


def differences(path: str, values: list[Any], changed: set[str]) -> Iterator[tuple[str, list[Any]]]:
    """A fighter that only some runs have is one column of yes or no, not one for each key."""
    present = [value for value in values if value is not None]
    if not all(isinstance(value, dict) for value in present):
        if path in changed or any(value != values[0] for value in values):
            yield path, values
        return
    optional = len(present) < len(values)
    if optional:
        yield path, [value is not None for value in values]
    for key in dict.fromkeys(key for value in present for key in value):
        own = [None if value is None else value.get(key) for value in values]
        inner, there = f"{path}.{key}".lstrip("."), [value.get(key) for value in present]
        if not optional or inner in changed or any(value != there[0] for value in there):
            yield from differences(inner, own, changed)


def as_column(values: list[Any]) -> "pd.Series":
    """Numbers stay numbers. Anything else is a category, and a list is written as JSON."""
    import pandas as pd

    kinds = {type(value) for value in values if value is not None}
    if kinds and None not in values and (kinds <= {int, float} or kinds == {bool}):
        return pd.Series(values)
    if kinds <= {int, float} or kinds == {bool}:
        return pd.Series(
            values, dtype="boolean" if bool in kinds else "Float64" if float in kinds else "Int64"
        )
    texts = [
        value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        for value in values
    ]
    return pd.Series(texts, dtype=categories(text for text in texts if text is not None))
