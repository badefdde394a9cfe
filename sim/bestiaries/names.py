"""Matching a name as it was typed against those of a bestiary."""

from collections import defaultdict
from collections.abc import Callable
from difflib import get_close_matches

from sim.notation.text import unaccented, words_of

MOST_CANDIDATES = 8


def spelling(name: str) -> str:
    return " ".join(unaccented(name).replace("\u2019", "'").split())


def stems(name: str) -> list[str]:
    """Its words, without accents or plurals, in a fixed order."""
    return sorted(map(french_singular, words_of(unaccented(name))))


def french_singular(word: str) -> str:
    if word.endswith(("eaux", "eux", "oux")):
        return word[:-1]
    return f"{word[:-3]}al" if word.endswith("aux") else word


def short_names(name: str) -> list[str]:
    """The "Gorilla" of "Ape, Gorilla"; and the "Lamia" of "Lamia (Matriarch)"."""
    return [name.rpartition(",")[2], name.partition("(")[0]]


def ways_to_match(asked: str) -> list[Callable[[str], bool]]:
    """From the strictest to the loosest."""
    exact, spelt, words = asked.strip().casefold(), spelling(asked), stems(asked)
    return [
        lambda name: name.casefold() == exact,
        lambda name: spelling(name) == spelt,
        lambda name: bool(words) and stems(name) == words,
        lambda name: bool(words) and words in map(stems, short_names(name)),
    ]


def contains(name: str, search: str) -> bool:
    """Whether each word searched for, or its singular, is somewhere in the name."""
    spelt = spelling(name)
    return all(
        word in spelt or (bool(stems(word)) and set(stems(word)) <= set(stems(name)))
        for word in spelling(search).replace(",", " ").split()
    )


def closest(asked: str, known: list[str]) -> list[str]:
    """Names that hold its words; then those spelt nearly alike, in any order or in short."""
    words = stems(asked[:100])
    by_words: dict[str, list[str]] = defaultdict(list)
    for name in known:
        for form in {name, *short_names(name)}:
            by_words[" ".join(stems(form))].append(name)
    holding = [name for name in known if words and set(words) <= set(stems(name))]
    by_spelling = {spelling(name): [name] for name in known}
    alike = [
        name
        for names, typed in ((by_spelling, spelling(asked[:100])), (by_words, " ".join(words)))
        for key in get_close_matches(typed, names, n=3, cutoff=0.75)
        for name in names[key]
    ]
    return list(dict.fromkeys(sorted(holding, key=len) + alike))
