"""How a key, a word, a number or a name may be typed, and its usual spelling."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

ODD_SPACES = "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"
INVISIBLE = "\xad\u200b\u2060\ufeff"
SPACING = str.maketrans({**dict.fromkeys(ODD_SPACES, " "), **dict.fromkeys(INVISIBLE)})
STRAIGHT = str.maketrans("\u2018\u2019\u02bc\u201c\u201d", "'''\"\"")
DASHES = str.maketrans("\u2010\u2011\u2013\u2014\u2212", "-----")
# What a word processor makes of the quotes about a text.
CURLY_QUOTES = {"\u201c": "\u201d", "\u2018": "\u2019", "\xab": "\xbb", "\u201e": "\u201c"}
# Not "1.000", which could be a thousand.
WHOLE = r"([-+]?\d{1,15})(?:[.,]00?)?"
TRUTHS = {
    **dict.fromkeys(("true", "yes", "on", "vrai", "oui"), True),
    **dict.fromkeys(("false", "no", "off", "faux", "non"), False),
}


def as_shown(text: str) -> str:
    """Texts that look alike are made alike: accents composed, and spaces and quotes plain."""
    if text.isascii():
        return text.strip()
    text = unicodedata.normalize("NFC", text).translate(SPACING).strip()
    closing = CURLY_QUOTES.get(text[:1])
    if closing and text.find(closing, 1) == len(text) - 1:
        text = text[1:-1].strip()
    return text.translate(STRAIGHT)


@lru_cache(maxsize=4096)
def loose(word: str) -> str:
    """Without case or accents, and with "_" for spaces and hyphens."""
    letters = unicodedata.normalize("NFKD", as_shown(word).translate(DASHES)).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "_".join(bare.replace("-", " ").split())


def meant(word: str, known: Iterable[str]) -> str:
    """The one known word that this is a spelling of, or else the word itself."""
    known = list(known)
    if word in known:
        return word
    alike = [own for own in known if loose(own) == loose(word)]
    return alike[0] if len(alike) == 1 else word


def as_whole(value: object) -> object:
    """12.0 and "+12", as exports write them, are 12. Anything else is left as it is."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    match = re.fullmatch(WHOLE, value.translate(DASHES)) if isinstance(value, str) else None
    return int(match[1]) if match else value
