"""The table of fights: from the engine's plain numbers to Arrow."""

from array import array
from collections.abc import Iterable
from typing import Any


def table_of(rows: "array[int]", sides: Iterable[str]) -> Any:
    """An Arrow table, a row a fight. The winner of a draw is null."""
    import numpy as np
    import pyarrow as pa

    fight, winner, segments, survivors, hp_left = np.frombuffer(rows, np.int64).reshape(-1, 5).T
    # The engine numbers the sides in the order of their names.
    winners = pa.array(winner.astype(np.int8), mask=winner < 0)
    return pa.table(
        {
            "fight": fight,
            "winner": pa.DictionaryArray.from_arrays(winners, pa.array(sorted(sides), pa.string())),
            "segments": segments,
            "survivors": survivors,
            "hp_left": hp_left,
        }
    )
