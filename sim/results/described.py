"""What can be shown: it describes itself once, and each medium draws that."""

from abc import ABC, abstractmethod

from sim.render.document import Document
from sim.render.html import for_notebook
from sim.render.terminal import ForTerminal, as_plain_text


class Described(ABC):
    @abstractmethod
    def _document(self) -> Document: ...

    def __rich__(self) -> ForTerminal:
        return ForTerminal(self._document(), "in_full()")

    def __str__(self) -> str:
        return as_plain_text(self._document(), "in_full()")

    def _repr_html_(self) -> str:
        return for_notebook(self._document())
