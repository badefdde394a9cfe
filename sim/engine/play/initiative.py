"""Who stands where, and who acts first."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter


def draw_posts(fight: Fight) -> None:
    """No ring of posts on a square grid is even, so the sides draw lots for them."""
    draws = sorted([(side.post_dice.word(), side.index) for side in fight.sides])
    for post, (_, index) in enumerate(draws):
        fight.sides[index].post = post


def roll_initiative(fight: Fight) -> None:
    die = fight.ruleset.initiative_die()
    for fighter in fight.fighters:
        dice = fighter.dice.initiative
        fighter.initiative = dice.roll(die) + fighter.sheet.initiative
        fighter.lot = dice.word()
    sort_order(fight)
    fight.ruleset.settle_order(fight)
    rank: i64 = 0
    for fighter in fight.order:
        rank += 1
        fighter.rank = rank
        if fight.recording and fighter.present:
            note_initiative(fight, fighter)


def sort_order(fight: Fight) -> None:
    order = fight.order
    if fight.crowds:
        order[:] = sorted(fight.fighters, key=place_in_order)
        return
    # For a few, this is several times quicker than `sorted`.
    placed: i64 = 0
    for fighter in fight.fighters:
        place = placed
        while place > 0 and goes_before(fighter, order[place - 1]):
            order[place] = order[place - 1]
            place -= 1
        order[place] = fighter
        placed += 1


def place_in_order(fighter: Fighter) -> tuple[int, int, int]:
    return -fighter.initiative, -fighter.sheet.initiative, -fighter.lot


def goes_before(one: Fighter, other: Fighter) -> bool:
    if one.initiative != other.initiative:
        return one.initiative > other.initiative
    if one.sheet.initiative != other.sheet.initiative:
        return one.sheet.initiative > other.sheet.initiative
    return one.lot > other.lot


def note_initiative(fight: Fight, fighter: Fighter) -> None:
    details: dict[str, object] = {
        "die": fighter.initiative - fighter.sheet.initiative,
        "total": fighter.initiative,
        "side": fighter.side.name,
        "hp": fighter.hp,
        "x": fighter.x,
        "y": fighter.y,
        "first_turn": fighter.due,
    }
    fight.note(fighter, "initiative", details)
