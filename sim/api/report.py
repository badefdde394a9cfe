"""Writing the HTML report."""

import os
from pathlib import Path

from sim.api.stored import open
from sim.batch.settings import PathLike
from sim.errors import InputError, quoted
from sim.outfile import check_file_name, check_replacing, path_of, writing
from sim.pages.page import page_of
from sim.results.base import Result


def report(result: PathLike | Result, html: PathLike, *, overwrite: bool = False) -> Path:
    """Write a batch or a study as one web page that works offline, and give its path.

    Args:
        result: a folder that `out` wrote, or what `sim.run` or a study gave.
        html: the file to write.
        overwrite: replace the file if it exists.

    >>> sim.report(sim.duel("Ogre", "3 Wolf", 1000, seed=1), html="ogre.html").name
    'ogre.html'
    """
    check_file_name(file := path_of(html, "--html"), (".html", ".htm"), "--html")
    shown = opened(result)
    check_replacing(file, "--html", shown._inputs(), overwrite)
    page = page_of(shown)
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
