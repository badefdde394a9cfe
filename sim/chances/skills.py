"""A skill's bonus, from the inputs that every trial of that skill takes."""

from dataclasses import dataclass
from fractions import Fraction

from sim import content
from sim.chances.answer import Figure
from sim.chances.counting import reaching
from sim.chances.inputs import Given, Input, as_key, flag, number
from sim.compile import skills as sheet
from sim.engine.combat.checks import FALL_MARGIN, ability_bonus
from sim.engine.combat.climbing import TAKE_TEN
from sim.notation.scores import SKILL_ABILITIES
from sim.scenario.rulings import resolve_durations

# Appraise has no part in a fight, so sheets know nothing of it.
ABILITIES = {**SKILL_ABILITIES, "appraise": "intelligence"}
FEATS = {
    **{
        skill: name
        for skill in SKILL_ABILITIES
        for name in content.skill_bonuses(skill)
        if name in content.table("feats")
    },
    "appraise": "Diligent",
}
SYNERGIES = {**sheet.SYNERGIES, "appraise": "craft"}
# What a feat, a synergy or a good tool adds.
EDGE = 2
ARMOUR_PENALTY = number("armour_penalty", 0, "the armour's check penalty, as a positive number", 0)
TRAINED = flag("trained", "true unless ranks=0 is given with no bonus", None)
TAKES_TEN = flag("take_10", "it takes 10 whenever that passes")


def skill_inputs(skill: str) -> list[Input]:
    inputs = [
        number("bonus", 0, "added to all the rest; alone, it is the whole skill bonus"),
        number("ranks", 0, f"ranks in {title_of(skill)}", 0),
        number(ABILITIES[skill], 10, "the ability score", 0),
    ]
    if skill in sheet.HAMPERED_BY_ARMOUR:
        inputs.append(ARMOUR_PENALTY)
    if skill in FEATS:
        inputs.append(flag(as_key(FEATS[skill]), f"the feat: +{EDGE}"))
    if skill in SYNERGIES:
        inputs.append(synergy_input(SYNERGIES[skill]))
    return inputs


def title_of(skill: str) -> str:
    return skill.replace("_", " ").title().replace(" Of ", " of ")


def synergy_input(skill: str, when: str = "") -> Input:
    meaning = f"ranks in {title_of(skill)}: {sheet.MASTERY} give +{EDGE} {when}"
    return number(skill, 0, meaning.strip(), 0)


def synergy(given: Given, name: str) -> int:
    return EDGE if given[name] >= sheet.MASTERY else 0


def skill_bonus(given: Given, skill: str) -> int:
    bonus: int = given["bonus"] + given["ranks"] + ability_bonus(given[ABILITIES[skill]])
    if skill in sheet.HAMPERED_BY_ARMOUR:
        bonus -= given["armour_penalty"]
    if skill in FEATS:
        bonus += EDGE * given[as_key(FEATS[skill])]
    return bonus + (synergy(given, SYNERGIES[skill]) if skill in SYNERGIES else 0)


def is_trained(given: Given) -> bool:
    if given["trained"] is None:
        return given["ranks"] > 0 or "ranks" not in given.written or "bonus" in given.written
    if given["ranks"] and not given["trained"]:
        raise given.refuse("trained", "one who has ranks is trained. Leave out one of the two.")
    return bool(given["trained"])


@dataclass(frozen=True)
class Check:
    """d20 + bonus against a DC. A 1 or a 20 is nothing special."""

    bonus: int
    dc: int
    may_take_ten: bool = False

    @property
    def passes(self) -> Fraction:
        if self.may_take_ten and TAKE_TEN + self.bonus >= self.dc:
            return Fraction(1)
        return reaching(self.dc - self.bonus)

    @property
    def falls(self) -> Fraction:
        """In Balance and Climb, the chance of a failure bad enough for that."""
        if self.passes == 1:
            return Fraction(0)
        return 1 - reaching(self.dc - self.bonus - FALL_MARGIN + 1)

    @property
    def stalls(self) -> Fraction:
        return 1 - self.passes - self.falls

    @property
    def figures(self) -> list[Figure]:
        return [Figure("bonus", "bonus in all", self.bonus), Figure("dc", "DC", self.dc)]


def segments_of(action: str) -> int:
    """For an action whose time does not depend on the length of a round."""
    return resolve_durations({}, 1)[action]
