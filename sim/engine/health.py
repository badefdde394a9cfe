"""Hit points: damage, going down, dying, healing and regeneration."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.blows import NONLETHAL
from sim.engine.checks import margin_of, saves
from sim.engine.conditions import BLEEDING
from sim.engine.effects import end_conditions
from sim.engine.field import make_room
from sim.engine.modifiers import add_up
from sim.engine.reactions import DAMAGE, Occasion, offer
from sim.engine.rules import NEVER
from sim.engine.schedule import close_books, next_turn, reschedule
from sim.engine.sheet import Save
from sim.engine.ties import tell_damage, tell_disabled

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

MASSIVE_DAMAGE: Final = 50
MASSIVE_DAMAGE_DC: Final = 15
STABILISE_DC: Final = 10


def injure(
    fight: Fight,
    source: Fighter,
    target: Fighter,
    dice: str,
    rolled: i64,
    damage: i64,
    qualities: i64,
) -> i64:
    """Deal what got through the target's hide, less any protection; gives what it took."""
    if fight.has_reactions and damage > 0:
        damage = offer(fight, Occasion(DAMAGE, source, target, damage))
    nonlethal: i64 = 0
    if qualities & NONLETHAL:
        nonlethal = nonlethal_part(target, damage)
    if fight.recording:
        details: dict[str, object] = {
            "target": target.name,
            "dice": dice,
            "rolled": rolled,
            "amount": damage,
            "hp": target.hp - damage + nonlethal,
        }
        if nonlethal:
            details["nonlethal"] = target.nonlethal + nonlethal
        fight.note(source, "damage", details)
    if damage > 0:
        hurt(fight, source, target, damage, nonlethal, qualities)
    return damage


def nonlethal_part(target: Fighter, damage: i64) -> i64:
    """Past a creature's full hit points it is lethal, unless the creature regenerates."""
    body = target.sheet.body
    return damage if body.regeneration else min(damage, max(body.hp - target.nonlethal, 0))


def is_knocked_out(fighter: Fighter) -> bool:
    return fighter.nonlethal > max(fighter.hp, 0)


def hurt(
    fight: Fight, source: Fighter, target: Fighter, damage: i64, nonlethal: i64, qualities: i64
) -> None:
    """Take off hit points, with all that follows from it. `nonlethal` is a part of the damage."""
    if source.side is not target.side:
        source.ledger.damage_dealt.count += damage
    target.ledger.damage_taken.count += damage
    target.nonlethal += nonlethal
    if damage > nonlethal:
        target.hp -= damage - nonlethal
        target.stable = False
    if qualities & target.sheet.body.regeneration_stopped_by:
        target.regeneration_stopped = True
    if target.hp <= 0:
        succumb(fight, target)
    if target.nonlethal:
        add_up(target)
        if target.standing and is_knocked_out(target):
            fall(fight, target)
    if fight.rules.massive_damage and not target.gone:
        check_massive_damage(fight, target, damage - nonlethal)
    if target.standing and target.next_beat != NEVER and target.walk is None:
        target.action.disturb(fight, target, damage)
    if target.ties:
        tell_damage(fight, target, source, damage)


def succumb(fight: Fight, fighter: Fighter) -> None:
    """It has no hit points left. With ferocity it fights on, staggered, until it dies."""
    body = fighter.sheet.body
    mortal = fighter.hp <= -body.constitution
    if fighter.standing:
        if body.ferocious and not mortal:
            add_up(fighter)
        else:
            fall(fight, fighter)
    if mortal and not is_regenerating(fighter) and not fighter.gone:
        fighter.gone = True
        fight.recount(fighter)
        if fight.recording:
            fight.note(fighter, "death", {})


def slay(fight: Fight, fighter: Fighter) -> None:
    fighter.hp = min(fighter.hp, -fighter.sheet.body.constitution)
    succumb(fight, fighter)


def fall(fight: Fight, fighter: Fighter) -> None:
    fighter.prone = True
    take_out(fight, fighter)
    if fight.recording:
        fight.note(fighter, "fall", {"hp": fighter.hp})
    if fighter.ties:
        tell_disabled(fight, fighter)


def take_out(fight: Fight, fighter: Fighter) -> None:
    """It is no longer standing on the field."""
    close_books(fight, fighter)
    fighter.stand_idle(fight.segment, NEVER)
    fighter.standing = fighter.able = False
    if fighter.altered:
        fighter.readied = None
        fighter.charge = None
    if fighter.guards:
        fighter.guards.clear()
    fight.count_standing(fighter, -1)
    reschedule(fight, fighter)


def bring_in(fight: Fight, fighter: Fighter) -> None:
    """It is standing on the field, and free at its next turn."""
    fighter.standing = True
    add_up(fighter)
    fighter.stand_idle(fight.segment, max(next_turn(fight, fighter), fighter.side.first_turn))
    fighter.defending_until = 0
    fight.count_standing(fighter, 1)
    reschedule(fight, fighter)


def is_regenerating(fighter: Fighter) -> bool:
    return fighter.sheet.body.regeneration > 0 and not fighter.regeneration_stopped


def is_dying(fighter: Fighter) -> bool:
    return fighter.hp < 0 and not fighter.stable and not fighter.gone


def check_massive_damage(fight: Fight, target: Fighter, damage: i64) -> None:
    body = target.sheet.body
    # Creatures with no Constitution are immune to what calls for a Fortitude save.
    if damage < MASSIVE_DAMAGE or 2 * damage < body.hp or body.constitution == 0:
        return
    if not saves(fight, target, Save.FORTITUDE, MASSIVE_DAMAGE_DC, "massive damage", 0):
        slay(fight, target)


def hp_missing(fighter: Fighter) -> i64:
    """What healing can do for it. Each point also takes one off its nonlethal damage."""
    return max(hp_lost(fighter), fighter.nonlethal)


def hp_lost(fighter: Fighter) -> i64:
    """Not those that went with lost Constitution."""
    body = fighter.sheet.body
    return body.hp - fighter.constitution_damage // 2 * body.hit_dice - fighter.hp


def heal(fight: Fight, healer: Fighter, target: Fighter, amount: i64, source: str) -> None:
    """A cure, which also stops bleeding."""
    if target.gone or amount <= 0:
        return
    if target.conditions & BLEEDING:
        end_conditions(fight, target, BLEEDING)
    restore(fight, healer, target, amount, source)


def restore(fight: Fight, healer: Fighter, target: Fighter, amount: i64, source: str) -> None:
    amount = min(amount, hp_missing(target))
    if amount <= 0:
        return
    healer.ledger.healing.count += amount
    reeling = target.nonlethal > 0 or target.sheet.body.ferocious
    target.hp += max(min(amount, hp_lost(target)), 0)
    target.nonlethal = max(target.nonlethal - amount, 0)
    target.stable = True
    if fight.recording:
        details = {"target": target.name, "source": source, "amount": amount, "hp": target.hp}
        fight.note(healer, "heal", details)
    if target.hp > 0 and not target.standing and not is_knocked_out(target):
        recover(fight, target)
    elif reeling:
        add_up(target)


def recover(fight: Fight, fighter: Fighter) -> None:
    if fight.over or not make_room(fight, fighter):
        return
    bring_in(fight, fighter)
    if fight.recording:
        fight.note(fighter, "recover", {"x": fighter.x, "y": fighter.y})


def mend_or_bleed(fight: Fight, fighter: Fighter) -> None:
    """What the start of a round does to a wounded fighter."""
    body = fighter.sheet.body
    if is_regenerating(fighter):
        restore(fight, fighter, fighter, body.regeneration, "regeneration")
    if body.fast_healing:
        restore(fight, fighter, fighter, body.fast_healing, "fast healing")
    if fighter.hp >= 0:
        return
    if fighter.standing:
        injure(fight, fighter, fighter, "ferocity", 1, 1, 0)
    elif not fighter.stable and not stabilises(fight, fighter):
        fighter.hp -= 1
        if fight.recording:
            fight.note(fighter, "dying", {"hp": fighter.hp})
        succumb(fight, fighter)


def stabilises(fight: Fight, fighter: Fighter) -> bool:
    face = fighter.check_dice.roll(20)
    bonus = fighter.sheet.body.constitution_bonus + fighter.constitution_change + fighter.hp
    bonus += fighter.check_modifier
    # A natural 20 passes, whatever the total.
    dc = min(STABILISE_DC, face + bonus) if face == 20 else STABILISE_DC
    fighter.stable = margin_of(fight, fighter, "stabilise", face, bonus, dc) >= 0
    return fighter.stable
