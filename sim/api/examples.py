"""The example scenarios, for those who have installed segsim and have no clone."""

import tomllib
from pathlib import Path

from sim import content
from sim.batch.settings import PathLike
from sim.errors import InputError
from sim.outfile import writing


def examples(folder: PathLike | None = None, *, overwrite: bool = False) -> dict[str, str]:
    """Give the titles of the example scenarios by file name, and copy them to `folder` if given.

    A file that is already there, and differs, is replaced only with `overwrite`.

    >>> sim.examples()["watch.toml"]
    'The watch meets an ogre'
    """
    texts = content.examples()
    if folder is not None:
        copy({Path(folder, name): text for name, text in texts.items()}, overwrite)
    return {name: tomllib.loads(text)["name"] for name, text in texts.items()}


def copy(texts: dict[Path, str], overwrite: bool) -> None:
    for file, text in texts.items():
        if file.exists() and not overwrite and not holds(file, text):
            problem = (
                "this exists, and is not the example. Name another folder, or add --overwrite."
            )
            raise InputError(problem, file=str(file))
    for file, text in texts.items():
        with writing(file, "") as draft:
            draft.write_text(text, encoding="utf-8")


def holds(file: Path, text: str) -> bool:
    try:
        return file.read_text(encoding="utf-8") == text
    except (OSError, UnicodeError):
        return False
