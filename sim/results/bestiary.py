"""The creatures of a bestiary, as they were read."""

from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.errors import InputError
from sim.importers.library import Selection
from sim.render.creatures import creature_document, describe_selection, headline, render_listing
from sim.render.document import (
    Document,
)
from sim.results.described import Described

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = {
    "name": "str", "cr": "float", "size": "category", "type": "category", "hp": "int", "ac": "int",
    "melee": "str", "ranged": "str", "attacks_whole": "bool",
    "simulated": "object", "derived": "object", "left_out": "object",
    "class": "category", "level": "Int64", "source": "category", "whole": "bool", "gaps": "object",
}  # fmt: skip


class Bestiary(Described):
    """What `sim.bestiary` gives. `print` shows what the terminal does, and `len` counts them.

    >>> casters = sim.bestiary(search="mage")
    >>> casters.names
    ['Mage']
    """

    def __init__(self, files: list[Path], selection: Selection, in_full: bool = False) -> None:
        self._files = files
        self._summary = describe_selection(files, selection)
        self._places = [entry.place for entry in selection.entries.values()] if in_full else None

    @property
    def names(self) -> list[str]:
        """Each finds its creature and no other, in `from` and in a duel."""
        return [creature["name"] for creature in self._summary["creatures"]]

    @property
    def creatures(self) -> "pd.DataFrame":
        """A row for each creature that loads.

        The columns are name, cr, size, type, hp, ac, melee, ranged, attacks_whole, class, level,
        source and whole, and the lists simulated, derived, left_out and gaps.
        """
        import pandas as pd

        rows = [[deepcopy(own[key]) for key in COLUMNS] for own in self._summary["creatures"]]
        return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)

    @property
    def skipped(self) -> "pd.DataFrame":
        """A row for each that does not load: name and reason."""
        import pandas as pd

        return pd.DataFrame(self._summary["skipped"], columns=["name", "reason"])

    def to_dict(self) -> dict[str, Any]:
        """What `segsim bestiary --json` prints."""
        return deepcopy(self._summary)

    def __fspath__(self) -> str:
        """So that it serves wherever its file would, as in `sim.duel(a, b, bestiary=beasts)`."""
        if len(self._files) != 1:
            raise InputError("this bestiary is not of one file. Give the path of the one to use.")
        return str(self._files[0])

    def __len__(self) -> int:
        return len(self._summary["creatures"])

    def _document(self) -> Document:
        if self._places is None:
            return Document(body=render_listing(self._summary))
        return creature_document(self._summary["creatures"][0], "".join(self._places))

    def __repr__(self) -> str:
        return f"<Bestiary: {headline(self._summary)}>"
