"""French terms as English ones, from the tables of data/french.toml."""

import re
from functools import cache, lru_cache

from sim import content
from sim.notation.text import unaccented

WORD = re.compile(r"[^\W_]+")
LONGEST_PHRASE = 5
# "le feu", "d'acide", "au froid".
ARTICLES = re.compile(r"^(?:(?:de la|le|la|les|de|du|des|au|aux|à|à la) |(?:à |de )?[ld]')")


def stem(word: str) -> str:
    return re.sub(r"(?<=..)[sx]$", "", unaccented(word))


@cache
def phrases(table: str, false_friends: bool) -> dict[tuple[str, ...], str]:
    french = content.table("french")
    barred = () if false_friends else french["false_friends"]
    return {
        tuple(map(stem, WORD.findall(phrase))): english
        for phrase, english in french[table].items()
        if unaccented(phrase) not in barred
    }


def find_terms(text: str, table: str, false_friends: bool = True) -> list[tuple[int, int, str]]:
    """Where each term of a table starts and ends in the text, and its English."""
    known, words = phrases(table, false_friends), list(WORD.finditer(text))
    stems = tuple(stem(word[0]) for word in words)
    found, at = [], 0
    while at < len(words):
        ends = range(min(at + LONGEST_PHRASE, len(words)), at, -1)
        end = next((end for end in ends if stems[at:end] in known), None)
        if end is not None:
            found.append((words[at].start(), words[end - 1].end(), known[stems[at:end]]))
        at = end or at + 1
    return found


def translated(text: str, table: str) -> str:
    """With the English for each term of a table, and the rest as it was."""
    pieces, done = [], 0
    for start, end, english in find_terms(text, table):
        pieces += [text[done:start], english]
        done = end
    return "".join(pieces) + text[done:]


@lru_cache(maxsize=4096)
def term(text: str, table: str) -> str:
    """The English for a text that is one term of a table; any other text as it is."""
    stems = tuple(map(stem, WORD.findall(ARTICLES.sub("", text.lower()))))
    return phrases(table, True).get(stems, text)
