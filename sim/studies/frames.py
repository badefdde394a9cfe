"""Tidy DataFrames from a summary's rows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def frame_of(rows: Iterable[Mapping[str, Any]], **columns: Sequence[str]) -> "pd.DataFrame":
    """Columns are given by type, as in `category=["side"]`. They keep it when there is no row."""
    import pandas as pd

    types = {name: kind for kind, names in columns.items() for name in names}
    cells = [[row.get(name) for name in types] for row in rows]
    return pd.DataFrame(cells, columns=list(types)).astype(types)
