"""Hit points: damage, falling, dying, healing and regeneration."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.dice import succeeds
from sim.engine.effects import HELPLESS, SHAKEN
from sim.engine.field import make_room
from sim.engine.rules import NEVER
from sim.engine.schedule import close_books, next_turn, reschedule
from sim.engine.sheet import Save

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

MASSIVE_DAMAGE: Final = 50
MASSIVE_DAMAGE_DC: Final = 15
STABILISE_DC: Final = 10


def hurt(fight: Fight, source: Fighter, target: Fighter, damage: i64, qualities: i64) -> None:
    """Take off the damage that got through, with all that follows from it."""
    if damage <= 0:
        return
    source.ledger.damage_dealt.count += damage
    target.ledger.damage_taken.count += damage
    target.hp -= damage
    target.stable = False
    if qualities & target.sheet.body.regeneration_stopped_by:
        target.regeneration_stopped = True
    if target.hp <= 0:
        if target.standing:
            fall(fight, target)
        check_death(fight, target)
    if fight.rules.massive_damage and not target.dead:
        check_massive_damage(fight, target, damage)
    if target.standing and target.next_beat != NEVER and target.walk is None:
        target.action.disturb(fight, target, damage)


def note_damage(
    fight: Fight, attacker: Fighter, target: Fighter, dice: str, rolled: i64, damage: i64
) -> None:
    details: dict[str, object] = {
        "target": target.name,
        "dice": dice,
        "rolled": rolled,
        "amount": damage,
        "hp": target.hp - damage,
    }
    fight.note(attacker, "damage", details)


def fall(fight: Fight, fighter: Fighter) -> None:
    close_books(fight, fighter)
    fighter.stand_idle(fight.segment, NEVER)
    fighter.standing = fighter.able = False
    fighter.prone = True
    if fighter.guards:
        fighter.guards.clear()
    fight.count_standing(fighter, -1)
    reschedule(fight, fighter)
    if fight.recording:
        fight.note(fighter, "fall", {"hp": fighter.hp})


def is_regenerating(fighter: Fighter) -> bool:
    return fighter.sheet.body.regeneration > 0 and not fighter.regeneration_stopped


def check_death(fight: Fight, fighter: Fighter) -> None:
    if fighter.hp <= -fighter.sheet.body.constitution and not is_regenerating(fighter):
        die(fight, fighter)


def die(fight: Fight, fighter: Fighter) -> None:
    if fight.recording and not fighter.dead:
        fight.note(fighter, "death", {})
    fighter.dead = True


def check_massive_damage(fight: Fight, target: Fighter, damage: i64) -> None:
    body = target.sheet.body
    # Creatures with no Constitution are immune to what calls for a Fortitude save.
    if damage < MASSIVE_DAMAGE or 2 * damage < body.hp or body.constitution == 0:
        return
    if not saves(fight, target, Save.FORTITUDE, MASSIVE_DAMAGE_DC, "massive damage"):
        target.hp = min(target.hp, -body.constitution)
        if target.standing:
            fall(fight, target)
        check_death(fight, target)


def saves(fight: Fight, fighter: Fighter, save: Save, dc: i64, against: str) -> bool:
    body = fighter.sheet.body
    bonus = body.will
    if save is Save.FORTITUDE:
        bonus = body.fortitude
    elif save is Save.REFLEX:
        bonus = body.reflex
    bonus += fighter.save_modifier
    face = fighter.save_dice.roll(20)
    total = face + bonus
    passed = succeeds(face, bonus, dc)
    if fight.recording:
        roll: dict[str, object] = {"die": face, "total": total, "dc": dc, "passed": passed}
        fight.note(fighter, "save", {"save": save.value, "against": against, **roll})
    return passed


def checks(fight: Fight, fighter: Fighter, check: str, bonus: i64, dc: i64, luck: bool) -> bool:
    """A d20 check; with `luck`, a natural 20 passes whatever the total."""
    face = fighter.check_dice.roll(20)
    total = face + bonus - (2 if fighter.conditions & SHAKEN else 0)
    passed = total >= dc or (luck and face == 20)
    if fight.recording:
        roll: dict[str, object] = {"die": face, "total": total, "dc": dc, "passed": passed}
        fight.note(fighter, "check", {"check": check, **roll})
    return passed


def heal(fight: Fight, healer: Fighter, target: Fighter, amount: i64, source: str) -> None:
    amount = min(amount, target.sheet.body.hp - target.hp)
    if amount <= 0 or target.dead:
        return
    healer.ledger.healing.count += amount
    target.hp += amount
    target.stable = True
    if fight.recording:
        details = {"target": target.name, "source": source, "amount": amount, "hp": target.hp}
        fight.note(healer, "heal", details)
    if target.hp > 0 and not target.standing:
        recover(fight, target)


def recover(fight: Fight, fighter: Fighter) -> None:
    make_room(fight, fighter)
    fighter.standing = True
    fighter.able = not fighter.conditions & HELPLESS
    fighter.stand_idle(fight.segment, max(next_turn(fight, fighter), fighter.side.first_turn))
    fighter.defending_until = 0
    fight.count_standing(fighter, 1)
    reschedule(fight, fighter)
    if fight.recording:
        fight.note(fighter, "recover", {"x": fighter.x, "y": fighter.y})


def mend_or_bleed(fight: Fight, fighter: Fighter) -> None:
    """What the start of a round does to a wounded fighter."""
    body = fighter.sheet.body
    if is_regenerating(fighter):
        heal(fight, fighter, fighter, body.regeneration, "regeneration")
    if body.fast_healing:
        heal(fight, fighter, fighter, body.fast_healing, "fast healing")
    if fighter.hp < 0 and not fighter.stable:
        bonus = body.constitution_bonus + fighter.hp
        fighter.stable = checks(fight, fighter, "stabilise", bonus, STABILISE_DC, True)
        if not fighter.stable:
            fighter.hp -= 1
            check_death(fight, fighter)
