"""Casting a spell: its time, concentration, and what it does when it lands."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from sim.engine.actions.aim import keep_in_reach
from sim.engine.actions.areas import Burst
from sim.engine.actions.base import Action, Row
from sim.engine.blows import Blow, Reach
from sim.engine.dice import Amount
from sim.engine.effects import Effect, active_effect, apply_effect
from sim.engine.field import distance, reaches
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.health import checks, heal, hurt, note_damage, saves
from sim.engine.rules import NEVER
from sim.engine.schedule import break_off
from sim.engine.sheet import Save
from sim.engine.tactics.targets import WORST_RANK, Preference, rank_target
from sim.engine.tally import Pursuit

CONCENTRATION_DC: Final = 10


@dataclass
class Spell:
    """A spell as one caster casts it."""

    name: str
    level: i64
    # Its place in the caster's list of uses.
    slot: i64
    hostile: bool
    personal: bool
    touch: bool
    reach: Reach
    burst: Burst | None
    # A spell with an attack roll deals its damage as a blow.
    blow: Blow | None
    damage: Amount | None
    qualities: i64
    healing: Amount | None
    effect: Effect | None
    save: Save | None
    save_halves: bool
    dc: i64
    concentration: i64


class Cast(Action):
    def __init__(self, row: Row, spell: Spell, quickened: bool) -> None:
        super().__init__(row, Pursuit.CASTING)
        self.spell = spell
        self.quickened = quickened
        self.aimed = True
        self.subject = spell.name

    def is_ready(self, fight: Fight, caster: Fighter) -> bool:
        rationed = self.quickened and fight.rules.quickened_per_round
        if rationed and caster.quickened_round == fight.round:
            return False
        return caster.spell_uses[self.spell.slot] > 0

    def would_matter(self, target: Fighter) -> bool:
        """Whether casting it on this creature could change anything."""
        spell = self.spell
        if spell.healing is not None and not target.dead and target.hp < target.sheet.body.hp:
            return True
        if not target.standing:
            return False
        if spell.damage is not None and not spell.qualities & target.sheet.body.hide.immune:
            return True
        return spell.effect is not None and active_effect(target, spell.effect) is None

    def can_reach(self, caster: Fighter, target: Fighter) -> bool:
        """Whether it can be cast on the target from here. This also centres a hostile burst."""
        spell = self.spell
        if spell.personal:
            return target is caster
        if spell.burst is not None and spell.hostile:
            # Only damage is blind; a burst of anything else picks its victims.
            return spell.burst.aim(caster, target, spell.damage is None)
        return reaches(caster, target, spell.reach)

    def begin(self, fight: Fight, actor: Fighter) -> None:
        actor.spell_uses[self.spell.slot] -= 1
        if self.quickened:
            actor.quickened_round = fight.round

    def disturb(self, fight: Fight, actor: Fighter, damage: i64) -> None:
        dc = CONCENTRATION_DC + damage + self.spell.level
        if checks(fight, actor, "concentration", self.spell.concentration, dc, False):
            return
        actor.ledger.spells_spoiled.count += 1
        if fight.recording:
            fight.note(actor, "spoiled", {"spell": self.spell.name})
        actor.next_beat = NEVER
        if fight.rules.spoiled_spell_frees:
            break_off(fight, actor)

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        target = self.final_target(fight, actor)
        if target is not None:
            actor.fruitful = True
            self.release(fight, actor, target)
        elif fight.recording:
            fight.note(actor, "lost", {"target": actor.target.name, "dropped": True})

    def do_swiftly(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        self.begin(fight, actor)
        if self.can_reach(actor, target):
            self.release(fight, actor, target)

    def final_target(self, fight: Fight, caster: Fighter) -> Fighter | None:
        target = caster.target
        if target.standing or (self.spell.healing is not None and not target.dead):
            if self.can_reach(caster, target):
                return target
            if self.spell.touch and keep_in_reach(fight, caster, target, self.spell.reach):
                return target
        other = self.other_target(caster) if fight.rules.retarget else None
        if other is not None and fight.recording:
            fight.note(caster, "retarget", {"target": other.name})
        return other

    def other_target(self, caster: Fighter) -> Fighter | None:
        best: Fighter | None = None
        best_rank: i64 = WORST_RANK
        for other in caster.side.foes if self.spell.hostile else caster.side.members:
            rank = rank_target(caster, other, Preference.NEAREST)
            if rank < best_rank and self.would_matter(other) and self.can_reach(caster, other):
                best, best_rank = other, rank
        # Later candidates have moved the burst's centre.
        return best if best is not None and self.can_reach(caster, best) else None

    def release(self, fight: Fight, caster: Fighter, target: Fighter) -> None:
        spell = self.spell
        victims = self.victims(fight, caster, target)
        if fight.recording:
            names = [victim.name for victim in victims]
            fight.note(caster, "spell", {"spell": spell.name, "targets": names})
        # One roll serves the whole area.
        damage: i64 = 0
        if spell.damage is not None and spell.blow is None:
            damage = max(spell.damage.roll(caster.spell_dice), 1)
        for victim in victims:
            self.affect(fight, caster, victim, damage)

    def victims(self, fight: Fight, caster: Fighter, target: Fighter) -> list[Fighter]:
        burst = self.spell.burst
        if burst is None:
            return [target]
        caught: list[Fighter] = []
        for other in fight.order:
            if other.dead or (other.side is caster.side) == self.spell.hostile:
                continue
            if (
                burst.catches(other)
                if self.spell.hostile
                else distance(target, other) <= burst.radius
            ):
                caught.append(other)
        return caught

    def affect(self, fight: Fight, caster: Fighter, victim: Fighter, damage: i64) -> None:
        spell = self.spell
        blow = spell.blow
        if blow is not None and not fight.ruleset.strike(fight, caster, victim, blow, 0, False):
            return
        saved = spell.save is not None and saves(fight, victim, spell.save, spell.dc, spell.name)
        if damage and (spell.save_halves or not saved):
            self.burn(fight, caster, victim, damage, saved)
        if spell.healing is not None:
            heal(fight, caster, victim, spell.healing.roll(caster.spell_dice), spell.name)
        if spell.effect is not None and victim.standing and not saved:
            apply_effect(fight, victim, spell.effect)

    def burn(self, fight: Fight, caster: Fighter, victim: Fighter, rolled: i64, half: bool) -> None:
        spell = self.spell
        offered = rolled >> 1 if half else rolled
        damage = victim.sheet.body.hide.after_resistance(offered, spell.qualities)
        if fight.recording and spell.damage is not None:
            dice = spell.damage.text + (", halved" if half else "")
            note_damage(fight, caster, victim, dice, offered, damage)
        hurt(fight, caster, victim, damage, spell.qualities)


class Drink(Cast):
    """A potion: a spell on its drinker, which damage cannot spoil."""

    def __init__(self, row: Row, spell: Spell) -> None:
        super().__init__(row, spell, False)
        self.aimed = False

    def disturb(self, fight: Fight, actor: Fighter, damage: i64) -> None:
        pass

    def land(self, fight: Fight, actor: Fighter, beat: i64) -> None:
        actor.fruitful = True
        self.affect(fight, actor, actor, 0)
