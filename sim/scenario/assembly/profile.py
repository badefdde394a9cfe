"""One sheet in its scenario: the numbers and rows that every part of its build needs."""

from typing import Any, get_args

from sim import data
from sim.engine.actions.base import Row
from sim.engine.blows import Reach
from sim.engine.dice import Amount, Pool
from sim.engine.effects import CONDITIONS, UNTIL_DECLARATION, Effect
from sim.notation.dice import DiceExpression
from sim.notation.distance import parse_distance
from sim.notation.text import words_of
from sim.scenario.schema import Modifiers, ScenarioSpec, Size

SIZES = get_args(Size)
# By size, from Fine to Colossal. Reach is that of a tall creature.
SPACE = (1, 1, 1, 1, 1, 2, 3, 4, 6)
REACH = (0, 0, 0, 1, 1, 2, 3, 4, 6)
SIZE_MODIFIER = (8, 4, 2, 1, 0, -1, -2, -4, -8)


class Profile:
    def __init__(self, name: str, scenario: ScenarioSpec) -> None:
        self.name = name
        self.scenario = scenario
        self.spec = spec = scenario.fighters[name]
        self.rulings: dict[str, Any] = scenario.rules
        self.notes: list[str] = list(spec.not_simulated)
        self.size = SIZES.index(spec.size)
        self.size_modifier = SIZE_MODIFIER[self.size]
        self.speed = parse_distance(spec.speed)
        self.space = max(parse_distance(spec.space), 1) if spec.space else SPACE[self.size]
        self.natural_reach = parse_distance(spec.reach) if spec.reach else REACH[self.size]
        self.touch_reach = Reach(1, max(self.natural_reach, 1))
        self.constitution = spec.constitution if isinstance(spec.constitution, int) else 0
        self.constitution_bonus = bonus_of(self.constitution) if self.constitution else 0

    def note(self, text: str) -> None:
        """Tell the user of something that is not simulated, or is assumed."""
        if text not in self.notes:
            self.notes.append(text)

    def place(self, key: str) -> str:
        return f"fighters.{self.name}.{key}"

    def has_feat(self, feat: str) -> bool:
        return any(feat_words(own) == words_of(feat) for own in self.spec.feats)

    def segments(self, action: str) -> int:
        return self.scenario.durations[action]

    def row(self, action: str, segments: int | None = None) -> Row:
        listed = data.table("actions")[action]
        length = self.segments(action) if segments is None else segments
        return Row(action, length, listed["provokes"], listed["type"] == "swift" and length == 0)

    def stance(self, name: str, ruling: str, ac: int, conditions: int = 0) -> Effect:
        """A change of AC that lasts as a ruling says."""
        for_round = self.rulings[ruling] == "one_round"
        segments = self.rulings["segments_per_round"] if for_round else UNTIL_DECLARATION
        return effect_of(name, segments, conditions, "", Modifiers(ac=ac, touch_ac=ac))


def feat_words(feat: str) -> tuple[str, ...]:
    return words_of(feat.partition("(")[0])


def bonus_of(score: int) -> int:
    return (score - 10) // 2


def amount_of(dice: DiceExpression) -> Amount:
    return Amount([Pool(count, sides) for count, sides in dice.pools], dice.flat, str(dice))


def conditions_mask(names: list[Any]) -> int:
    return sum(CONDITIONS[name] for name in set(names))


def effect_of(name: str, segments: int, conditions: int, kind: str, changes: Modifiers) -> Effect:
    return Effect(name, segments, conditions, kind, **changes.model_dump())
