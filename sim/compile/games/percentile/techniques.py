"""From a sheet's techniques as written to the engine's, and what each is worth."""

from dataclasses import dataclass

from sim import content
from sim.compile.kit import Kit
from sim.compile.profile import AT_WILL, Profile
from sim.compile.repertoire import by_folded_name
from sim.engine.core.dice import Amount
from sim.engine.core.flags import NO_TWO_HANDS
from sim.engine.rulesets.percentile.ruleset import NO_DEFENCE
from sim.engine.rulesets.percentile.scores import SCORES, Influence, Term, Test
from sim.engine.rulesets.percentile.techniques import (
    ImposePresence,
    Perform,
    Technique,
    UseTechnique,
)
from sim.engine.state.action import TIMED, Row
from sim.engine.state.blows import Reach
from sim.engine.state.effects import Recurring
from sim.errors import InputError, located, quoted, suggest
from sim.notation.dice import DiceExpression, parse_dice
from sim.notation.distance import parse_distance
from sim.notation.figures import amount_of
from sim.notation.percentile import ATTRIBUTES, AVERAGE_SCORE, DODGE, PercentileTest, parse_test
from sim.notation.text import fold
from sim.notation.wards import conditions_mask
from sim.scenario.schema.percentile import (
    PercentileScenario,
    PercentileSheet,
    ScoreChanges,
    TechniqueSpec,
    parse_weapon,
)

PRESENCE = "presence"


def scenario_of(profile: Profile) -> PercentileScenario:
    assert isinstance(profile.stated, PercentileScenario)
    return profile.stated


def sheet_of(profile: Profile) -> PercentileSheet:
    return scenario_of(profile).fighters[profile.name]


def squares_a_walk(profile: Profile) -> int:
    return sheet_of(profile).movement // scenario_of(profile).field.cost


def attack_test(profile: Profile, bonus: str, flat: int = 0) -> PercentileTest:
    return PercentileTest(((1, bonus),), flat, profile.rulings["attack_difficulty"])


def presence_test(profile: Profile) -> PercentileTest:
    return PercentileTest(((1, "BC"),), 0, profile.rulings["presence_difficulty"])


def chance_of(profile: Profile, test: PercentileTest | None) -> float:
    """That the sheet passes it, with nothing to help or hinder."""
    if test is None:
        return 1
    return min(max(100 + test.bonus(sheet_of(profile).attributes) - test.difficulty, 0), 100) / 100


@dataclass(frozen=True)
class Known:
    """A technique as one sheet has it."""

    name: str
    spec: TechniqueSpec
    stated_uses: int | str
    slot: int
    test: PercentileTest | None
    # With its weapon's dice, but not the Intelligence bonus of a spell.
    damage: DiceExpression | None
    reach: Reach

    @property
    def uses(self) -> int:
        return self.stated_uses if isinstance(self.stated_uses, int) else AT_WILL


def techniques_of(kit: Kit) -> list[Known]:
    profile = kit.profile
    defined = by_folded_name(scenario_of(profile).techniques)
    uses = {fold(name): count for name, count in sheet_of(profile).techniques.items()}
    with located(profile.place("techniques")):
        for name in sorted(uses.keys() - defined.keys()):
            names = [*defined, *content.table("percentile/techniques")]
            cure = suggest(name, names, "Define it under [techniques.NAME].")
            raise InputError(f"there is no technique {quoted(name)}. {cure}")
        ordered = sorted(uses, key=lambda name: (not defined[name].spell, name))
        return [know(kit, name, defined[name], uses[name]) for name in ordered]


def know(kit: Kit, name: str, spec: TechniqueSpec, uses: int | str) -> Known:
    profile, line = kit.profile, sheet_of(kit.profile).melee
    test = attack_test(profile, "BI") if spec.spell else None
    test = parse_test(spec.test) if spec.test else test
    damage = None if spec.damage is None else parse_dice(str(spec.damage))
    reach = Reach(1, parse_distance(spec.range)) if spec.range else profile.touch_reach
    if spec.weapon:
        if line is None or kit.melee is None:
            raise InputError(f"{quoted(name)} needs a melee weapon. Give the fighter one.")
        weapon, reach = parse_weapon(line), kit.melee.reach
        damage = weapon.damage.plus(damage or DiceExpression())
        test = test and PercentileTest(test.terms, test.flat + weapon.bonus, test.difficulty)
    slot = kit.profile.slot("technique", name, uses if isinstance(uses, int) else AT_WILL)
    return Known(name, spec, uses, slot, test, damage, reach)


def engine_test(test: PercentileTest) -> Test:
    terms, flat = [], test.flat
    for sign, name in test.terms:
        key = "dodge" if name == DODGE else ATTRIBUTES[f"C{name[1]}"]
        terms.append(Term(SCORES.index(key), sign))
        flat -= sign * AVERAGE_SCORE * name.startswith("B")
    formula = str(test).partition("[")[2].partition("]")[0]
    return Test(formula, terms, flat, test.difficulty)


def influence(profile: Profile, name: str, rounds: int, changes: ScoreChanges) -> Influence:
    segments = rounds * profile.rulings["segments_per_round"]
    return Influence(name, segments, [getattr(changes, key) for key in SCORES])


def lasting_effect(profile: Profile, known: Known) -> Influence | None:
    spec = known.spec
    if not spec.lasts:
        return None
    effect = influence(profile, known.name, spec.rounds, spec.modifiers)
    profile.book.conditions.give(effect, conditions_mask(spec.conditions))
    if spec.damage_each_round is not None:
        effect.recurring = Recurring(amount_of(spec.damage_each_round), 0, -1, None, 0)
    return effect


def amount_or_none(dice: DiceExpression | str | int | None) -> Amount | None:
    return None if dice is None else amount_of(dice)


def technique_order(kit: Kit, known: Known) -> UseTechnique:
    spec, defence = known.spec, known.spec.opposed_by
    technique = Technique(
        test=engine_test(known.test) if known.test else None,
        spell=spec.spell,
        hostile=spec.hostile,
        reach=known.reach,
        ranged=spec.range is not None,
        radius=parse_distance(spec.radius) if spec.radius else 0,
        dodgeable=spec.can_be_dodged,
        damage=amount_or_none(known.damage),
        defence=NO_DEFENCE if defence == "none" else SCORES.index(f"{defence}_defence"),
        healing=amount_or_none(spec.healing),
        effect=lasting_effect(kit.profile, known),
        slot=known.slot,
        recharge=amount_or_none(spec.recharge),
    )
    provokes = spec.spell if spec.provokes is None else spec.provokes
    action = Perform(Row(known.name, spec.segments, provokes, TIMED), technique)
    if not spec.weapon or kit.melee is None:
        return UseTechnique(action, None)
    action.hand = kit.melee.hand
    if kit.melee.main.two_handed:
        action.forbidden_by |= NO_TWO_HANDS
    return UseTechnique(action, kit.melee.grip)


def presence_action(profile: Profile) -> ImposePresence:
    daunted = ScoreChanges(tests=-profile.rulings["presence_penalty"])
    return ImposePresence(
        profile.row("impose_presence"),
        engine_test(presence_test(profile)),
        influence(profile, PRESENCE, 1, daunted),
    )
