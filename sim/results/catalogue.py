"""The lists of actions and rulings: dicts that show as tables."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sim.render.document import Block, Document
from sim.render.html import for_notebook
from sim.results.described import Described

if TYPE_CHECKING:
    import pandas as pd

Rows = dict[str, dict[str, Any]]


class Catalogue(Described, Rows):
    """A dict of rows by their keys. `print` and a notebook show it as a table."""

    def __init__(self, rows: Rows, render: Callable[[Rows], list[Block]]) -> None:
        super().__init__(rows)
        self._render = render

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each key."""
        import pandas as pd

        return pd.DataFrame([{"key": key, **row} for key, row in self.items()])

    def _document(self) -> Document:
        return Document(body=self._render(self))

    def _repr_html_(self) -> str:
        return for_notebook(self._document(), len(self))
