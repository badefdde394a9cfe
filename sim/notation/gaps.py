"""Which notes on what is not simulated could change who wins."""

import re
from functools import cache

from sim import content


@cache
def minor_notes() -> re.Pattern[str]:
    groups = content.table("minor_notes")["patterns"].values()
    return re.compile("|".join(pattern for group in groups for pattern in group), re.IGNORECASE)


def is_major(note: str) -> bool:
    """Of a note on one sheet, without the sheet's name."""
    return not minor_notes().search(note)
