"""Writing the HTML report."""

import os
from contextlib import suppress
from pathlib import Path

from sim.api.stored import open
from sim.batch.settings import PathLike
from sim.errors import InputError, quoted
from sim.outfile import check_file_name, writing
from sim.pages.page import SIGNATURE, page_of
from sim.results.base import Result

SIGNED_WITHIN = 1024


def report(result: PathLike | Result, html: PathLike, *, overwrite: bool = False) -> Path:
    """Write a batch or a study as one web page that works offline, and give its path.

    Args:
        result: a folder that `out` wrote, or what `sim.run` or a study gave.
        html: the file to write. An earlier report there is replaced.
        overwrite: replace the file even if it is not a report.

    >>> sim.report(sim.duel("Ogre", "3 Wolf", 1000, seed=1), html="ogre.html").name
    'ogre.html'
    """
    if not isinstance(html, str | os.PathLike):
        raise InputError(f"{quoted(html)} is not a path. Name a file.", "--html")
    file = Path(html)
    check_target(file, overwrite)
    page = page_of(opened(result))
    with writing(file, "--html") as draft:
        draft.write_bytes(page.encode(errors="replace"))
    return file


def opened(results: object) -> Result:
    if isinstance(results, Result):
        return results
    if not isinstance(results, str | os.PathLike):
        problem = "is not a batch or a study. Give one, or the folder that it was stored in."
        raise InputError(f"{quoted(results)} {problem}")
    if os.path.isfile(results):
        problem = "this is a file. Play a scenario with --out DIR, and then name that folder."
        raise InputError(problem, file=str(results))
    stored: Result = open(results)
    return stored


def check_target(file: Path, overwrite: bool) -> None:
    if "\0" in str(file):
        raise InputError("a path cannot hold a null character. Choose another.", "--html")
    check_file_name(file, (".html", ".htm"), "--html")
    if os.path.exists(file) and not (overwrite or is_report(file)):
        problem = (
            "this exists, and is not a segsim report. Choose another name, or add --overwrite."
        )
        raise InputError(problem, "--html", str(file))


def is_report(file: Path) -> bool:
    if file.is_file():
        with suppress(OSError), file.open("rb") as existing:
            return SIGNATURE.encode() in existing.read(SIGNED_WITHIN)
    return False
