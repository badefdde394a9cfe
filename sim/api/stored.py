"""Opening what was stored."""

from importlib import import_module
from pathlib import Path
from typing import Any

from sim.api.outputs import Outputs
from sim.batch import storage
from sim.batch.notice import tell
from sim.batch.settings import PathLike
from sim.errors import InputError, located, quoted
from sim.results.batch import Batch
from sim.scenario.scenario import restored
from sim.studies import RESULTS


def open(folder: PathLike) -> Any:
    """Open what was stored with `out`: a `Batch`, or the result of the study that stored it."""
    manifest = storage.read_manifest(Path(folder))
    kind = manifest["kind"]
    if kind != "batch" and kind not in RESULTS:
        problem = f"this segsim has no study {quoted(kind)}. Upgrade segsim."
        raise InputError(problem, "kind", str(Path(folder, storage.MANIFEST)))
    if storage.is_unfinished(Path(folder)):
        tell(f"{folder} also holds a run that is not finished. These are its earlier results.")
    result = (
        Batch if kind == "batch" else getattr(import_module(f"sim.studies.{kind}"), RESULTS[kind])
    )
    with located(file=str(Path(folder, storage.MANIFEST))):
        scenario = restored(manifest["scenario"], manifest.get("origin"))
        return result(scenario, manifest["summary"], Path(folder).absolute())


def show(
    folder: PathLike,
    *,
    plot: PathLike | None = None,
    figure: str | None = None,
    export: PathLike | None = None,
    table: str | None = None,
) -> Any:
    """`open`, and write the files asked for, as `run` does. Print the result to read it."""
    outputs, result = Outputs(plot, figure, export, table), open(folder)
    outputs.write(result)
    return result
