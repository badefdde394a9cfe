"""The words that may come before a spell's name, as in "quickened empowered fireball"."""

from functools import lru_cache

# By word, the levels that it adds to the spell's slot.
METAMAGIC = {"quickened": 4, "empowered": 2, "maximized": 3, "extended": 1}


@lru_cache(maxsize=2048)
def split_metamagic(name: str) -> tuple[frozenset[str], str]:
    """Those words, and the spell's own name."""
    word, _, rest = name.partition(" ")
    if word not in METAMAGIC or not rest:
        return frozenset(), name
    words, spell = split_metamagic(rest)
    return words | {word}, spell
