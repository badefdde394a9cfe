"""A scenario from two phrases, such as "Ogre" and "3 Wolf + Goblin"."""

import re
from pathlib import Path
from typing import Any

from sim.bestiaries.library import Library
from sim.errors import InputError, located
from sim.scenario.games.registry import game_named
from sim.scenario.inheritance import library_of


def duel_scenario(
    a: str, b: str, bestiary: Path | None, distance: str | None, ruleset: str | None = None
) -> dict[str, Any]:
    game = game_named(ruleset or "house")
    with located("--bestiary"):
        library = library_of(bestiary, Path(), game)
    sides = {"a": creatures_of("a", a, library), "b": creatures_of("b", b, library)}
    on_both = sides["a"].keys() & sides["b"].keys()
    return {
        "name": f"{a} against {b}",
        "ruleset": game.name,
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
    for part in phrase.split("+"):
        match = re.fullmatch(r"(\d{1,9}) ?(?:x )?\s*(\S.*)", part.strip())
        count, asked = (int(match[1]), match[2]) if match else (1, part.strip())
        with located(f"side {side}", str(library.bestiary or "")):
            name = name_of(asked, library)
        counts[name] = counts.get(name, 0) + count
    return counts


def name_of(asked: str, library: Library) -> str:
    try:
        return library.find(asked)[0]
    except InputError as error:
        if re.search(r",| and ", asked) and not library.matching_rows(asked):
            error.problem += ' Join several creatures with +, as in "2 Orc + Wolf".'
        raise
