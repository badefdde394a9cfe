"""Going for a foe's gear: disarming, sundering, stealing and picking a pocket."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.gear import holds_weapon, off_hand_is_full, take_away
from sim.engine.actions.manoeuvres import BACKFIRE, Manoeuvre
from sim.engine.combat.checks import dexterity_check
from sim.engine.combat.contests import DISARM, STEAL, SUNDER
from sim.engine.combat.damage import damage_modifier, roll_damage
from sim.engine.combat.effects import drop_weapon, lose_grip
from sim.engine.core.flags import NO_ATTACKING
from sim.engine.core.gear import Hand, Item
from sim.engine.space.field import reaches
from sim.engine.space.stance import wielded
from sim.engine.state.abilities import Usable
from sim.engine.state.action import Action, Row
from sim.engine.state.blows import Blow, Reach
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.modifiers import recompute_modifiers
from sim.engine.state.tally import Activity

UNARMED_DISARM_PENALTY: Final = 4
GAUNTLET_BONUS: Final = 10
FASTENED_BONUS: Final = 5
PICK_POCKET_DC: Final = 20
SECOND_TRY: Final = 10


class Disarm(Manoeuvre):
    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, DISARM, reach)

    def suits(self, actor: Fighter, target: Fighter) -> bool:
        return super().suits(actor, target) and holds_weapon(target)

    def edge(self, actor: Fighter, target: Fighter) -> i64:
        edge: i64 = -UNARMED_DISARM_PENALTY if wielded(actor) is None else 0
        return edge - GAUNTLET_BONUS if target.gear.locked else edge

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        if margin >= 0:
            item = victim.gear.weapon(victim.holding)
            drop_weapon(fight, victim)
            # One who does it bare-handed keeps the weapon.
            if actor.holding is Hand.EMPTY and actor.threat is None and item.dropped:
                take_away(fight, actor, victim, item)
        elif margin <= -BACKFIRE and self.uses_held_weapon(actor) and not actor.gear.locked:
            drop_weapon(fight, actor)


class Sunder(Manoeuvre):
    """The weapon in a foe's hand, or else its shield or its armour."""

    def __init__(self, row: Row, reach: Reach, what: str) -> None:
        super().__init__(row, SUNDER, reach)
        self.subject = what

    def item_of(self, target: Fighter) -> Item | None:
        gear = target.gear
        if self.subject == "weapon":
            return gear.weapon(target.holding) if holds_weapon(target) else None
        if self.subject == "shield":
            return gear.shield if gear.shield.hp > 0 and gear.shield_ready else None
        return gear.armour if gear.armour.hp > 0 else None

    def suits(self, actor: Fighter, target: Fighter) -> bool:
        armed = wielded(actor) is not None
        return armed and super().suits(actor, target) and self.item_of(target) is not None

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        item = self.item_of(victim)
        if margin < 0 or item is None or actor.threat is None:
            return
        damage = batter(actor, actor.threat.blow, item.make.hardness)
        item.hp = max(item.hp - damage, 0)
        if fight.recording:
            state = "destroyed" if item.hp == 0 else "broken" if item.is_broken() else "whole"
            details = {"item": item.make.name, "amount": damage, "hp": item.hp, "state": state}
            fight.note(actor, "sunder", {"target": victim.name, **details})
        if item.hp == 0 and self.subject == "weapon":
            if victim.holding is Hand.RANGED and victim.sheet.arms.throws:
                # It has more where that came from.
                victim.supplies.ammunition -= 1
                item.reset()
            lose_grip(fight, victim)
        recompute_modifiers(victim)


def batter(actor: Fighter, blow: Blow, hardness: i64) -> i64:
    """The damage that a blow does to an object."""
    if blow.damage is None:
        return 0
    return max(roll_damage(actor, blow.damage, damage_modifier(actor, blow), 1) - hardness, 0)


def loose_item(owner: Fighter) -> Usable | None:
    for item in owner.sheet.magic.loose_items:
        if owner.abilities[item.slot].left > 0:
            return item
    return None


def sheathed_weapon(owner: Fighter) -> Item | None:
    for hand in (Hand.MELEE, Hand.RANGED):
        if owner.holding is not hand and owner.gear.weapon(hand).is_carried():
            return owner.gear.weapon(hand)
    return None


def take_loose_item(fight: Fight, thief: Fighter, owner: Fighter, item: Usable) -> None:
    state = owner.abilities[item.slot]
    state.left = 0 if item.has_charges else state.left - 1
    if fight.recording:
        fight.note(thief, "take", {"target": owner.name, "item": item.name})


class Steal(Manoeuvre):
    """A potion, scroll, wand or flask that is not packed away; failing that, a sheathed weapon."""

    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, STEAL, reach)

    def suits(self, actor: Fighter, target: Fighter) -> bool:
        if holds_weapon(actor) and off_hand_is_full(actor):
            return False
        has_something = loose_item(target) is not None or sheathed_weapon(target) is not None
        return has_something and super().suits(actor, target)

    def edge(self, actor: Fighter, target: Fighter) -> i64:
        return -FASTENED_BONUS if loose_item(target) is None else 0

    def resolve(self, fight: Fight, actor: Fighter, victim: Fighter, margin: i64) -> None:
        item, weapon = loose_item(victim), sheathed_weapon(victim)
        if margin >= 0 and item is not None:
            take_loose_item(fight, actor, victim, item)
        elif margin >= 0 and weapon is not None:
            take_away(fight, actor, victim, weapon)


class PickPocket(Action):
    """Sleight of Hand. It provokes nobody, but a victim is on its guard after the first try."""

    def __init__(self, row: Row, reach: Reach, penalty: i64) -> None:
        super().__init__(row, Activity.ATTACKING)
        self.reach = reach
        self.penalty = penalty
        self.forbidden_by = NO_ATTACKING
        self.aimed = True
        self.subject = "Sleight of Hand"

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return reaches(actor, target, self.reach) and loose_item(target) is not None

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        dc: i64 = PICK_POCKET_DC + (SECOND_TRY if target.supplies.pickpocketed else 0)
        target.supplies.pickpocketed = True
        bonus, item = actor.sheet.skills.sleight_of_hand - self.penalty, loose_item(target)
        if dexterity_check(fight, actor, self.subject, bonus, dc) >= 0 and item is not None:
            take_loose_item(fight, actor, target, item)
