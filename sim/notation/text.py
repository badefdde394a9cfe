"""Evening out how text was typed, before any parser reads it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
        **dict.fromkeys("\u2018\u2019", "'"),
        # Soft hyphens and spaces of no width, which come along with text copied from a page.
        **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),
        "\u00d7": "x",
    }
)


def plain(text: str) -> str:
    """With hyphens for dashes, x for the times sign, and single ordinary spaces."""
    return " ".join(unicodedata.normalize("NFC", text).translate(TYPOGRAPHY).split())


def unaccented(text: str) -> str:
    """In lower case, and with no accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.casefold().replace("œ", "oe"))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Split on a pattern, except inside brackets; empty parts are left out."""
    parts, start, counted, depth = [], 0, 0, 0
    for match in re.finditer(separator, text, re.IGNORECASE):
        for bracket in re.findall(r"[][()]", text[counted : match.start()]):
            depth = depth + 1 if bracket in "([" else max(depth - 1, 0)
        counted = match.start()
        if depth == 0:
            parts.append(text[start : match.start()])
            start = match.end()
    parts.append(text[start:])
    return [part.strip(" ,;") for part in parts if part.strip(" ,;")]


def joined(words: Sequence[str], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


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
    """A name as singular, unaccented, lower-case words, for matching against other names."""
    return tuple(singular(word) for word in re.findall(r"[^\W_]+", unaccented(name)))


def fold(name: str) -> str:
    """A name as it is looked up."""
    return plain(name).lower()
