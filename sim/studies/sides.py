"""Which side a study speaks of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sim.errors import InputError, quoted, suggest


def chosen_side(sides: Sequence[str], side: str | None, preferred: Iterable[str] = ()) -> str:
    """The side that a study speaks of: that of `--side`, the first preferred, or the first."""
    if side is None:
        return next((own for own in preferred if own in sides), sides[0])
    if side not in sides:
        raise InputError(f"there is no side {quoted(side)}. {suggest(str(side), sides)}", "--side")
    return side


def sides_changed(keys: Mapping[str, Any], paths: Iterable[str]) -> list[str]:
    """The sides whose own keys some paths change. `keys` is a scenario's `to_dict()`."""
    owners = {f"fighters.{name}.": own["side"] for name, own in keys["fighters"].items()}
    owners |= {f"sides.{side}.": side for side in owners.values()}
    return [side for path in paths for start, side in owners.items() if path.startswith(start)]
