"""Magic that takes no time: countering, protecting, lowering resistance, ending a spell."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions.base import Action, Row
from sim.engine.actions.uses import has_use, spend_use
from sim.engine.blows import Reach
from sim.engine.checks import margin_of
from sim.engine.conditions import RESISTANCE_LOWERED
from sim.engine.dice import Amount
from sim.engine.effects import Effect, apply_for
from sim.engine.field import reaches
from sim.engine.fight import Fight
from sim.engine.fighter import Fighter
from sim.engine.light import sees
from sim.engine.reactions import DAMAGE, SPELL_CAST, Occasion
from sim.engine.rules import NEVER
from sim.engine.sustain import end_spell, is_in_force
from sim.engine.tally import Pursuit

COUNTER_DC: Final = 11


class Answer(Action):
    """An immediate action that is only ever a reply to what is about to happen."""

    def __init__(self, row: Row, reach: Reach) -> None:
        super().__init__(row, Pursuit.CASTING)
        self.reach = reach
        self.aimed = True

    def target_in(self, fight: Fight, actor: Fighter, occasion: Occasion) -> Fighter | None:
        """Whom it would be for, if it can be done."""
        raise NotImplementedError

    def answer(self, fight: Fight, actor: Fighter, occasion: Occasion) -> None:
        raise NotImplementedError


class Counterspell(Answer):
    """Spend mana by the spell's level, and beat 11 + its caster's level."""

    def __init__(self, row: Row, reach: Reach, bonus: i64, cost: i64) -> None:
        super().__init__(row, reach)
        self.bonus = bonus
        self.cost = cost

    def target_in(self, fight: Fight, actor: Fighter, occasion: Occasion) -> Fighter | None:
        caster, spell = occasion.source, occasion.spell
        if occasion.kind != SPELL_CAST or spell is None or caster.side is actor.side:
            return None
        in_view = reaches(actor, caster, self.reach) and sees(fight, actor, caster)
        return caster if in_view and actor.mana >= self.cost * max(spell.level, 1) else None

    def answer(self, fight: Fight, actor: Fighter, occasion: Occasion) -> None:
        spell = occasion.spell
        assert spell is not None
        actor.mana -= self.cost * max(spell.level, 1)
        face, dc = actor.check_dice.roll(20), COUNTER_DC + spell.caster_level
        if margin_of(fight, actor, "counterspell", face, self.bonus, dc) < 0:
            return
        occasion.amount = 0
        occasion.source.ledger.spells_spoiled.count += 1
        if fight.recording:
            fight.note(occasion.source, "spoiled", {"spell": spell.name})


class Protect(Answer):
    """A priest takes some dice off the damage that a foe is about to deal to a friend."""

    def __init__(self, row: Row, reach: Reach, absorbs: Amount, slot: i64) -> None:
        super().__init__(row, reach)
        self.absorbs = absorbs
        self.slot = slot

    def target_in(self, fight: Fight, actor: Fighter, occasion: Occasion) -> Fighter | None:
        friend = occasion.subject
        if occasion.kind != DAMAGE or friend.side is not actor.side or not friend.standing:
            return None
        if occasion.source.side is actor.side or not has_use(fight, actor, self.slot):
            return None
        return friend if reaches(actor, friend, self.reach) else None

    def answer(self, fight: Fight, actor: Fighter, occasion: Occasion) -> None:
        spend_use(fight, actor, self.slot, None)
        absorbed = min(max(self.absorbs.roll(actor.spell_dice), 0), occasion.amount)
        occasion.amount -= absorbed
        if fight.recording:
            fight.note(actor, "absorb", {"target": occasion.subject.name, "amount": absorbed})


class LowerResistance(Action):
    """For a round, to let a friend's spell through; a foe's gets through as well."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, Pursuit.CASTING)
        self.forbidden_by = RESISTANCE_LOWERED
        self.effect = Effect("lowered resistance", NEVER, RESISTANCE_LOWERED)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return actor.spell_resistance > 0

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        apply_for(fight, actor, self.effect, actor, fight.rules.segments_per_round)


class EndSpell(Action):
    """Dismiss the spell named or, with none, stop concentrating."""

    def __init__(self, row: Row, name: str) -> None:
        super().__init__(row, Pursuit.CASTING)
        self.forbidden_by = 0
        self.subject = name

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return (
            is_in_force(fight, actor, self.subject) if self.subject else actor.sustained is not None
        )

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        sustained = actor.sustained
        end_spell(fight, actor, self.subject or ("" if sustained is None else sustained.spell.name))
