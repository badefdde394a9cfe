"""Writing the HTML report."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from sim.api.stored import open
from sim.batch.settings import PathLike
from sim.errors import InputError, located, quoted
from sim.pages.page import SIGNATURE, page_of
from sim.results.base import Result

SIGNED_WITHIN = 1024


def report(results: PathLike | Result, html: PathLike, *, overwrite: bool = False) -> Path:
    """Write a batch or a study as one web page that works offline, and give its path.

    Args:
        results: a folder that `out` wrote, or what `sim.run` or a study gave.
        html: the file to write. An earlier report there is replaced.
        overwrite: replace the file even if it is not a report.

    Example:
        batch = sim.duel("Ogre", "3 Wolf", seed=1)
        sim.report(batch, html="ogre.html")
    """
    if not isinstance(html, str | os.PathLike):
        raise InputError(f"{quoted(html)} is not a path. Name a file.", "--html")
    file = Path(html)
    with located("--html", str(file)):
        check_target(file, overwrite)
    page = page_of(opened(results))
    with located("--html", str(file)):
        write_whole(file, page)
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
    if file.suffix.lower() not in (".html", ".htm") or "\0" in str(file):
        raise InputError("end the name with .html, so that a browser opens it.")
    try:
        if not file.exists():
            return
        if not file.is_file():
            raise InputError("this is not a file. Choose another name.")
        with file.open("rb") as existing:
            is_report = SIGNATURE.encode() in existing.read(SIGNED_WITHIN)
    except OSError as error:
        raise unwritable(error) from None
    if not (is_report or overwrite):
        raise InputError(
            "this already exists, and is not a segsim report. "
            "Choose another name, or add --overwrite."
        )


def write_whole(file: Path, page: str) -> None:
    """It appears whole or not at all."""
    target = Path(os.path.realpath(file))
    part = target.with_name(f".segsim-{secrets.token_hex(6)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        part.write_bytes(page.encode(errors="replace"))
        part.replace(target)
    except OSError as error:
        raise unwritable(error) from None
    finally:
        with suppress(OSError):
            part.unlink()


def unwritable(error: OSError) -> InputError:
    return InputError(f"cannot be written ({error.strerror}). Choose another path.")
