"""A scenario from two phrases, such as "Ogre" and "3 Wolf + Goblin"."""

import re
from pathlib import Path
from typing import Any

from sim import limits
from sim.errors import InputError, located
from sim.importers.library import Library
from sim.importers.names import spelling
from sim.notation.text import plain
from sim.scenario.inheritance import library_of
from sim.scenario.rulesets import ruleset_named

# "3 Wolf", "3 x Wolf" and "Wolf x3".
COUNTED = (
    re.compile(r"(?P<count>\d{1,9}) ?(?:[xX*] )?(?P<name>[^-\d].*|(?<= ).+)"),
    re.compile(r"(?P<name>.+) [xX*] ?(?P<count>\d{1,9})"),
)
MOST_PLUSES = 3


def duel_scenario(
    a: str, b: str, bestiary: Path | None, distance: str | None, ruleset: str | None = None
) -> dict[str, Any]:
    rules = ruleset_named(ruleset or "house")
    with located("--bestiary"):
        library = library_of(bestiary, Path(), rules)
    sides = {"a": creatures_of("a", a, library), "b": creatures_of("b", b, library)}
    on_both = sides["a"].keys() & sides["b"].keys()
    return {
        "name": f"{a} against {b}",
        "ruleset": rules.name,
        **({"bestiary": str(bestiary)} if bestiary else {}),
        "field": {"distance": distance} if distance else {},
        "fighters": {
            f"{name} ({side})" if name in on_both else name: {
                "side": side,
                "from": name,
                "count": count,
            }
            for side, creatures in sides.items()
            for name, count in creatures.items()
        },
    }


def creatures_of(side: str, phrase: str, library: Library) -> dict[str, int]:
    counts: dict[str, int] = {}
    with located(f"side {side}", ", ".join(map(str, library.files))):
        if len(phrase) > limits.TEXT_LENGTH:
            raise InputError(f"this is over the limit of {limits.TEXT_LENGTH:,} characters.")
        for count, asked in groups_in(phrase, library):
            name = name_of(asked, library)
            counts[name] = counts.get(name, 0) + count
    return counts


def groups_in(phrase: str, library: Library) -> list[tuple[int, str]]:
    """A name may itself hold a plus or begin with a number, as "7 Headed Hydra" does."""
    known = {spelling(listed.name) for listed in library.listed}
    parts, groups = phrase.split("+"), []
    while parts:
        for end in range(min(len(parts), MOST_PLUSES + 1), 0, -1):
            count, name = count_and_name(plain("+".join(parts[:end])), known)
            if spelling(name) in known:
                break
        groups.append((count, name))
        parts = parts[end:]
    return groups


def count_and_name(words: str, known: set[str]) -> tuple[int, str]:
    if spelling(words) not in known:
        for pattern in COUNTED:
            if match := pattern.fullmatch(words):
                return int(match["count"]), match["name"]
    return 1, words


def name_of(asked: str, library: Library) -> str:
    try:
        return library.find(asked)[0]
    except InputError as error:
        if re.search(r",| and | et ", asked) and not library.matching(asked):
            error.problem += ' Join several creatures with +, as in "2 Orc + Wolf".'
        raise
