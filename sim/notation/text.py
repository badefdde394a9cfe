"""Evening out how text was typed, before any parser reads it."""

import re
from functools import lru_cache

TYPOGRAPHY = str.maketrans({"\u2013": "-", "\u2014": "-", "\u2212": "-", "\u00d7": "x"})


def plain(text: str) -> str:
    """With hyphens for dashes, x for the times sign, and single ordinary spaces."""
    return " ".join(text.translate(TYPOGRAPHY).split())


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Split on a pattern, except inside round brackets; empty parts are left out."""
    parts, start = [], 0
    for match in re.finditer(separator, text, re.IGNORECASE):
        before = text[: match.start()]
        if before.count("(") <= before.count(")"):
            parts.append(text[start : match.start()])
            start = match.end()
    parts.append(text[start:])
    return [part.strip(" ,;") for part in parts if part.strip(" ,;")]


def singular(word: str) -> str:
    """Good enough for the names of weapons and creatures."""
    irregular = {"hooves": "hoof", "knives": "knife", "wolves": "wolf", "elves": "elf"}
    if word in irregular:
        return irregular[word]
    if word.endswith(("ches", "shes", "sses")):
        return word[:-2]
    if word.endswith("men"):
        return f"{word[:-3]}man"
    return word[:-1] if word.endswith("s") and not word.endswith("ss") else word


@lru_cache(maxsize=20_000)
def words_of(name: str) -> tuple[str, ...]:
    """A name as singular lower-case words, for matching against other names."""
    return tuple(singular(word) for word in re.findall(r"[^\W_]+", name.casefold()))


def fold(name: str) -> str:
    """A name as it is looked up."""
    return plain(name).lower()
