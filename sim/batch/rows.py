"""The table of fights: from the engine's plain numbers to Arrow."""

from array import array
from collections.abc import Iterable
from typing import Any


def table_of(rows: "array[int]", sides: Iterable[str]) -> Any:
    """An Arrow table, a row a fight. The winner of a draw is null."""
    import numpy as np
    import pyarrow as pa

    def column(values: Any, valid: Any = None) -> Any:
        # `pa.array` would import pandas, which takes longer than Ctrl-C may.
        buffers = [valid, pa.py_buffer(np.ascontiguousarray(values))]
        return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)

    fight, winner, segments, survivors, hp_left = np.frombuffer(rows, np.int64).reshape(-1, 5).T
    won = pa.py_buffer(np.packbits(winner >= 0, bitorder="little"))
    # The engine numbers the sides in the order of their names.
    names = [side.encode() for side in sorted(sides)]
    ends = np.cumsum([0, *map(len, names)], dtype=np.int32)
    texts = pa.StringArray.from_buffers(
        len(names), pa.py_buffer(ends), pa.py_buffer(b"".join(names))
    )
    winners = column(winner.clip(min=0).astype(np.int8), won)
    return pa.Table.from_arrays(
        [
            column(fight),
            pa.DictionaryArray.from_arrays(winners, texts),
            *map(column, (segments, survivors, hp_left)),
        ],
        ["fight", "winner", "segments", "survivors", "hp_left"],
    )
