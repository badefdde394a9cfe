"""Looking into a bestiary."""

import os
from collections.abc import Sequence
from pathlib import Path

from sim.batch.settings import PathLike
from sim.errors import InputError, located, quoted
from sim.importers.library import Library
from sim.limits import TEXT_LENGTH
from sim.results.bestiary import Bestiary


def bestiary(
    file: PathLike | Sequence[PathLike] | None = None,
    name: str | None = None,
    *,
    search: str | None = None,
    cr: str | float | tuple[float, float] | None = None,
) -> Bestiary:
    """List the creatures of a file, or show how one is read.

    `bestiary("beasts.csv", search="dragon", cr="5..10").creatures` is a DataFrame, and
    `print(bestiary("beasts.csv", "Ogre"))` shows what is simulated, derived and left out.

    Args:
        file: a CSV, TSV, xlsx, YAML or JSON file, a text of stat blocks, a Hero Lab
            portfolio, Combat Manager's XML, an Obsidian note or a folder of them; or a list of
            these. Without one, the starter roster is listed.
        name: the one creature to show.
        search: words that each must have in its name, class, level or source.
        cr: a challenge rating or a range of them: 3, "1/2", "1..5", "10.." or (1, 5).
    """
    files = paths_of(file)
    if (name, search, cr) == (None, None, None) and len(files) == 1 and is_bare_word(files[0]):
        return from_roster(str(files[0]))
    if name is not None and (search is not None or cr is not None):
        raise InputError("a name finds one creature. Leave it out to use --search or --cr.")
    library = Library(files)
    with located(file=", ".join(map(str, files))):
        if name is not None:
            return Bestiary(files, library.select_one(str(name)[:TEXT_LENGTH]), in_full=True)
    rating = "..".join(map(str, cr)) if isinstance(cr, tuple | list) else cr
    words = None if search is None else str(search)[:TEXT_LENGTH]
    return Bestiary(files, library.select(words, None if rating is None else str(rating)))


def paths_of(file: object) -> list[Path]:
    if isinstance(file, list | tuple):
        return [path for one in file for path in paths_of(one)]
    if isinstance(file, str | os.PathLike):
        return [Path(file)]
    if file is not None:
        raise InputError(f"{quoted(file)} is not a path. Give the name of a file.")
    return []


def is_bare_word(path: Path) -> bool:
    return not (path.suffix or len(path.parts) != 1 or os.path.exists(path))


def from_roster(word: str) -> Bestiary:
    """As in `segsim bestiary Ogre`."""
    try:
        return bestiary(name=word)
    except InputError as error:
        raise InputError(f"there is no such file, and {error.problem}") from None
