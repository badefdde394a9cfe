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
    parts = name.split(",")
    # "Dragon, Chromatic, Black, Young" is a young black dragon: a family need not be said.
    unfamiliar = [",".join(parts[:n] + parts[n + 1 :]) for n in (0, 1) if len(parts) > 2]
    return [parts[-1], name.partition("(")[0], *unfamiliar]


def key_of(name: str) -> str:
    return " ".join(stems(name))


class Index:
    """Where a name is among many. Each way of matching is indexed when it is first needed."""

    def __init__(self, names: list[set[str]]) -> None:
        self.names = names
        self.by_way: dict[int, dict[str, list[int]]] = {}

    def places_of(self, asked: str) -> list[int]:
        """By the strictest way that finds any."""
        ways = (str.casefold, spelling, key_of, key_of)
        for way, key in enumerate(ways):
            if way not in self.by_way:
                self.by_way[way] = self.indexed(key, in_short=way == len(ways) - 1)
            if found := self.by_way[way].get(key(asked.strip())):
                return found
        return []

    def indexed(self, key: Callable[[str], str], in_short: bool) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, names in enumerate(self.names):
            forms = [form for name in names for form in short_names(name)] if in_short else names
            for own in set(map(key, forms)) - {""}:
                places[own].append(place)
        return places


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
            by_words[key_of(form)].append(name)
    holding = [name for name in known if words and set(words) <= set(stems(name))]
    by_spelling = {spelling(name): [name] for name in known}
    alike = [
        name
        for names, typed in ((by_spelling, spelling(asked[:100])), (by_words, " ".join(words)))
        for key in get_close_matches(typed, names, n=3, cutoff=0.75)
        for name in names[key]
    ]
    return list(dict.fromkeys(sorted(holding, key=len) + alike))
