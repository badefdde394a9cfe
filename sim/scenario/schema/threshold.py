"""The keys of a threshold sheet."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sim import limits
from sim.engine.rulesets.threshold.terms import GRADES, weight_of
from sim.errors import InputError, quoted, suggest
from sim.notation.attacks import parse_attacks
from sim.notation.distance import parse_distance
from sim.notation.text import fold
from sim.scenario.schema.fighters import OwnSheet
from sim.scenario.schema.scenario import Setup
from sim.scenario.schema.values import (
    Bonus,
    Difficulty,
    Distance,
    Level,
    Name,
    Table,
    Uses,
    distance_within,
    one_of,
    refuse_first,
)

# The fourteenth, a school of magic, is bought once for each school.
SKILLS = (
    "fighter", "hunter", "marksman", "reflexes", "fortitude", "will", "agility", "eloquence",
    "rogue", "survival", "engineering", "medicine", "handling",
)  # fmt: skip
VAGUE_SCHOOLS = ("arcane", "arcana", "arcanes", "magic")
MOST_STAMINA = 1_000
MOST_ATTACKS = 20
Harm = Literal[
    "blow", "shot", "trap", "shock", "stunning", "poison", "disease", "cold", "mind", "fear"
]
Ailment = Literal["poison", "disease"]
Rank = Annotated[int, Field(ge=0, le=3)]


def attack_line(weapon: str) -> str:
    """As the common form writes a weapon. Nothing reads its numbers."""
    return f"{weapon} +0 (0)"


def check_weapon(name: str) -> str:
    try:
        entries = [entry for way in parse_attacks(attack_line(name)) for entry in way]
    except InputError:
        entries = []
    if [fold(entry.name) for entry in entries] != [fold(name)] or not name[-1].isalpha():
        raise InputError(
            f"{quoted(name)} is not the name of one weapon. Skills and margins settle a blow, so "
            'write the name alone, as in "sabre".'
        )
    return name


def check_school(name: str) -> str:
    if fold(name) in VAGUE_SCHOOLS:
        raise InputError(f'{quoted(name)} is too vague a school. Name one such as "illusion".')
    return fold(name)


def check_skills(skills: Any) -> Any:
    names = [str(name).lower() for name in skills] if isinstance(skills, dict) else []
    refuse_first(
        (
            any(name.startswith(("school", "magic")) for name in names),
            "a school of magic is named. Write it like schools = { fire = 2 }.",
        ),
        (len(set(names)) < len(names), "a skill is given twice. Remove one."),
    )
    return skills


Weapon = Annotated[Name, AfterValidator(check_weapon)]
School = Annotated[Name, AfterValidator(check_school)]
Skills = Annotated[
    dict[Annotated[str, one_of("a skill", SKILLS)], Rank], BeforeValidator(check_skills)
]


class AttackSpec(Table):
    """A spell, a piece of artillery, or a creature's own attack."""

    school: School | None = None
    artillery: bool = False
    harm: Harm = "blow"
    # With none, it strikes within the creature's reach.
    range: Distance | None = None
    radius: Annotated[str, distance_within(0, limits.DISTANCE_SQUARES)] = "0 m"
    segments: Annotated[int, Field(ge=1, le=limits.SEGMENTS)] | None = None
    uses: Uses = "at will"
    # Of stunning or fright, for each grade.
    rounds: Level = 1

    @model_validator(mode="after")
    def makes_sense(self) -> Self:
        refuse_first(
            (self.school and self.artillery, "it cannot be both a spell and artillery. Keep one."),
            (self.artillery and not self.range, 'artillery needs a range, as in range = "60 m".'),
            (
                self.rounds != 1 and self.harm not in ("stunning", "fear"),
                "only stunning and fear last some rounds. Remove rounds, or change harm.",
            ),
        )
        return self

    @property
    def action(self) -> str:
        if self.school:
            return "school_spell"
        return "artillery" if self.artillery else "special_attack"

    @property
    def squares(self) -> int:
        return parse_distance(self.range) if self.range else 0


class ThresholdSheet(OwnSheet):
    type: Literal["humanoid", "beast", "monster"] = "humanoid"
    threshold: Difficulty = 12
    stamina: Annotated[int, Field(ge=1, le=MOST_STAMINA)] = 6
    initiative: Bonus = 0
    speed: Annotated[str, distance_within(0, limits.SPEED_SQUARES)] = "9 m"
    skills: Skills = Field(default_factory=dict)
    schools: Annotated[dict[School, Rank], Field(max_length=MOST_ATTACKS)] = Field(
        default_factory=dict
    )
    melee: Weapon | None = None
    ranged: Weapon | None = None
    attacks: Annotated[dict[Name, AttackSpec], Field(max_length=MOST_ATTACKS)] = Field(
        default_factory=dict
    )
    venom: Ailment | None = None
    remedies: list[Ailment] = Field(default_factory=list)
    wounds: Annotated[
        list[Literal["light", "serious", "critical"]], Field(max_length=MOST_STAMINA)
    ] = Field(default_factory=list)
    torch: bool = False
    master: Name | None = None
    mount: Name | None = None

    @model_validator(mode="after")
    def makes_sense(self) -> Self:
        refuse_first(
            (
                sum(weight_of(GRADES.index(grade)) for grade in self.wounds) >= self.stamina,
                "its wounds weigh as much as its stamina, so it would start out of the fight. "
                "Give it fewer.",
            ),
            (
                self.master and self.type == "humanoid",
                'only an animal has a master. Add type = "beast" or "monster".',
            ),
            (
                self.mount and self.arrives != 0,
                "a rider is on the field from the start in this ruleset. Remove `arrives`.",
            ),
            (
                len({fold(name) for name in self.attacks}) < len(self.attacks),
                "two of its attacks have one name. Rename one.",
            ),
        )
        known = [school for school, rank in self.schools.items() if rank]
        for name, attack in self.attacks.items():
            if attack.school and attack.school not in known:
                cure = f"Add schools = {{ {attack.school} = 1 }}."
                raise InputError(
                    f"{name} is a spell of {quoted(attack.school)}, in which it has no rank. "
                    f"{suggest(attack.school, known, cure) if known else cure}"
                )
        return self

    @property
    def melee_weapon(self) -> str | None:
        """One with no weapon at all has its teeth, or its bare hands."""
        if self.melee or self.ranged:
            return self.melee
        return "unarmed strike" if self.type == "humanoid" else "bite"


class ThresholdScenario(Setup):
    fighters: dict[Name, ThresholdSheet]
