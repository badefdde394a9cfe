"""Which notes on what is not simulated could change who wins."""

import re
from functools import cache, lru_cache

from sim import content


@cache
def harmless() -> re.Pattern[str]:
    groups = content.table("harmless").values()
    return re.compile("|".join(f"(?:{own})" for group in groups for own in group), re.IGNORECASE)


@lru_cache(maxsize=4096)
def is_gap(note: str) -> bool:
    """Of a note on one sheet, without the sheet's name."""
    return not harmless().fullmatch(note)
