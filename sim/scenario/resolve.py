"""From a scenario as written to one that depends on no file and no default."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sim import limits
from sim.errors import InputError, quoted, suggest
from sim.notation.text import plain
from sim.scenario.complaints import complain
from sim.scenario.inheritance import fill_in, game_of
from sim.scenario.rulings import resolve_durations, resolve_rulings
from sim.scenario.schema.scenario import Setup


def resolve(written: dict[str, Any], folder: Path, default_name: str) -> Setup:
    content = {"name": default_name, **fill_in(written, folder)}
    game = game_of(written)
    try:
        spec = game.schema.model_validate(content)
    except ValidationError as error:
        raise complain(error, game) from None
    check_sides(spec)
    rulings = resolve_rulings(spec.rules)
    durations = resolve_durations(spec.durations, rulings["segments_per_round"])
    return spec.model_copy(update={"rules": rulings, "durations": durations})


def check_sides(spec: Setup) -> None:
    sides = spec.side_names()
    if not sides:
        raise InputError("there are none. Add a [fighters.NAME] table for each.", "fighters")
    if len(sides) == 1:
        raise InputError(
            f"everyone is on the side {quoted(sides[0])}. A fight needs two sides or more: "
            "give some fighter another `side`.",
            "fighters",
        )
    spellings: dict[str, str] = {}
    for name, fighter in spec.fighters.items():
        first = spellings.setdefault(plain(fighter.side).casefold(), fighter.side)
        if first != fighter.side:
            problem = (
                f"{quoted(fighter.side)} would be the foe of {quoted(first)}. Spell them alike."
            )
            raise InputError(problem, f"fighters.{name}.side")
    total = sum(fighter.count for fighter in spec.fighters.values())
    for count, most, what in (
        (len(sides), limits.SIDES, "sides"),
        (total, limits.FIGHTERS, "fighters"),
    ):
        if count > most:
            raise InputError(
                f"{count:,} {what} are over the limit of {most:,}. Use fewer.", "fighters"
            )
    for name in spec.sides:
        if name not in sides:
            raise InputError(f"no fighter is on this side. {suggest(name, sides)}", f"sides.{name}")
