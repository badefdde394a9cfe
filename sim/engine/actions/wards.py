"""Magic that takes no time: countering, protecting, lowering resistance, ending a spell."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities.sustain import end_spell, is_in_force, sustained_by
from sim.engine.abilities.uses import has_use, spend_use
from sim.engine.combat.checks import margin_of
from sim.engine.combat.effects import apply_for
from sim.engine.core.dice import Amount
from sim.engine.core.flags import RESISTANCE_LOWERED
from sim.engine.core.rules import NEVER
from sim.engine.space.field import reaches
from sim.engine.space.light import sees
from sim.engine.state.action import Action, Row
from sim.engine.state.blows import Reach
from sim.engine.state.effects import Effect
from sim.engine.state.events import BEING_HURT, CASTING, Event
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.tally import Activity

COUNTER_DC: Final = 11


class Answer(Action):
    """An immediate action that is only ever a reply to what is about to happen."""

    def __init__(self, row: Row, reach: Reach, answers: i64) -> None:
        super().__init__(row, Activity.CASTING)
        self.reach = reach
        # The kind of event.
        self.answers = answers
        self.aimed = True

    def target_in(self, fight: Fight, actor: Fighter, event: Event) -> Fighter | None:
        """Whom it would be for, if it can be done."""
        raise NotImplementedError

    def answer(self, fight: Fight, actor: Fighter, event: Event) -> None:
        raise NotImplementedError


class Counterspell(Answer):
    """Spend mana by the spell's level, and beat 11 + its caster's level."""

    def __init__(self, row: Row, reach: Reach, bonus: i64, cost: i64) -> None:
        super().__init__(row, reach, CASTING)
        self.bonus = bonus
        self.cost = cost

    def target_in(self, fight: Fight, actor: Fighter, event: Event) -> Fighter | None:
        caster, spell = event.subject, event.spell
        if spell is None or caster.side is actor.side:
            return None
        in_view = reaches(actor, caster, self.reach) and sees(fight, actor, caster)
        return (
            caster if in_view and actor.supplies.mana >= self.cost * max(spell.level, 1) else None
        )

    def answer(self, fight: Fight, actor: Fighter, event: Event) -> None:
        spell = event.spell
        assert spell is not None
        actor.supplies.mana -= self.cost * max(spell.level, 1)
        face, dc = actor.dice.check.roll(20), COUNTER_DC + spell.caster_level
        event.cancelled = margin_of(fight, actor, "counterspell", face, self.bonus, dc) >= 0


class Protect(Answer):
    """A priest takes some dice off the damage that a foe is about to deal to a friend."""

    def __init__(self, row: Row, reach: Reach, absorbs: Amount, slot: i64) -> None:
        super().__init__(row, reach, BEING_HURT)
        self.absorbs = absorbs
        self.slot = slot

    def target_in(self, fight: Fight, actor: Fighter, event: Event) -> Fighter | None:
        friend = event.subject
        if event.amount <= 0 or friend.side is not actor.side or not friend.standing:
            return None
        if event.other.side is actor.side or not has_use(fight, actor, self.slot):
            return None
        return friend if reaches(actor, friend, self.reach) else None

    def answer(self, fight: Fight, actor: Fighter, event: Event) -> None:
        spend_use(fight, actor, self.slot, None)
        absorbed = min(max(self.absorbs.roll(actor.abilities[self.slot].dice), 0), event.amount)
        event.amount -= absorbed
        if fight.recording:
            fight.note(actor, "absorb", {"target": event.subject.name, "amount": absorbed})


class LowerResistance(Action):
    """For a round, to let a friend's spell through; a foe's gets through as well."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, Activity.CASTING)
        self.forbidden_by = RESISTANCE_LOWERED
        self.effect = Effect("lowered resistance", NEVER, RESISTANCE_LOWERED)

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return actor.modifiers.spell_resistance > 0

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        apply_for(fight, actor, self.effect, actor, fight.rules.segments_per_round)


class EndSpell(Action):
    """Dismiss the spell named or, with none, stop concentrating."""

    def __init__(self, row: Row, name: str) -> None:
        super().__init__(row, Activity.CASTING)
        self.forbidden_by = 0
        self.subject = name

    def can(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        return (
            is_in_force(fight, actor, self.subject)
            if self.subject
            else actor.states.sustained is not None
        )

    def perform(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        sustained = sustained_by(actor)
        end_spell(fight, actor, self.subject or ("" if sustained is None else sustained.spell.name))
