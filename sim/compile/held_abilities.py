"""The abilities that one sheet holds, and what those of them that are constant come to."""

from dataclasses import dataclass
from functools import cache, lru_cache

from sim import limits
from sim.compile.modifiers import fixed_figure
from sim.compile.rulebook import Rulebook
from sim.errors import Mistakes, located
from sim.notation.attacks import AttackEntry, parse_attacks
from sim.notation.damage import BLEED
from sim.notation.distance import parse_distance
from sim.notation.feats import feat_named
from sim.notation.scores import bonus_of
from sim.notation.text import fold
from sim.scenario.schema.abilities import FIRST, AbilitySpec, Parameters
from sim.scenario.schema.fighters import FighterSpec
from sim.scenario.schema.steps import SCORES, steps_within
from sim.scenario.vocabulary import shipped_abilities


@dataclass(frozen=True)
class Held:
    name: str
    spec: AbilitySpec
    # Whether it answers only the hits of the weapons whose lines name it.
    on_weapon: bool = False


@lru_cache(maxsize=1024)
def attacks_in(line: str) -> list[list[AttackEntry]]:
    """A study builds the same lines again and again. The entries are shared: never change one."""
    return parse_attacks(line)


@cache
def given_by_keys() -> dict[str, str]:
    """The shipped abilities that a key of the sheet gives, and those keys."""
    return {
        name: own["sheet_key"] for name, own in shipped_abilities().items() if "sheet_key" in own
    }


class Numbers(dict[str, int]):
    """It notes whether anything was built from the hit points, which a study often changes."""

    gave_hp = False

    def __getitem__(self, word: str) -> int:
        self.gave_hp |= word == "max_hp"
        return super().__getitem__(word)


def numbers_of(sheet: FighterSpec) -> dict[str, int]:
    """What its figures can name."""
    level = sheet.hit_dice or sheet.caster_level or min(max(sheet.bab, 1), 100)
    scores = {name: getattr(sheet, name) for name in SCORES}
    return {
        "bab": sheet.bab,
        "level": level,
        "hit_dice": level,
        "max_hp": sheet.hp,
        "base_speed": parse_distance(sheet.speed),
        "caster_level": sheet.caster_level or level,
        **{
            f"{name}_bonus": bonus_of(own) if type(own) is int else 0
            for name, own in scores.items()
        },
    }


class Holdings:
    def __init__(self, book: Rulebook, sheet: FighterSpec, place: str) -> None:
        self.book = book
        self.sheet = sheet
        self.numbers = Numbers(numbers_of(sheet))
        self.stated = {fold(name): figures for name, figures in sheet.abilities.items()}
        self.held: list[Held] = []
        mistakes, wanted = Mistakes(), self.wanted()
        for name, figures in wanted.items():
            with mistakes.noted(f"{place}.abilities.{name}"):
                spec = book.given(name, figures)
                self.held.append(Held(book.spellings[name], spec, self.is_named(name, spec)))
        mistakes.raise_any()
        riders = {own.name: own for words in self.named_in_lines() if (own := self.rider(words))}
        self.held += [own for name, own in riders.items() if fold(name) not in wanted]
        self.flags = {
            flag for own in self.held for flag in own.spec.flags or [] if not own.spec.timed
        }
        self.safe = {name for own in self.held for name in own.spec.safe}
        self.folded = [
            (own, stat, modifier)
            for own in self.held
            for modifier in own.spec.modify or []
            for stat in modifier.stat
            if modifier.is_folded(stat)
        ]

    def wanted(self) -> dict[str, Parameters]:
        """By name, so that the order in which they were written changes nothing."""
        book, sheet = self.book, self.sheet
        names = [*map(fold, map(feat_named, sheet.feats)), *sheet.traits]
        names += [name for name, spec in book.own.items() if spec.everyone]
        wanted: dict[str, Parameters | bool] = {name: {} for name in names if name in book}
        for name in given_by_keys():
            if book[name].kind != "rider" and (figures := self.figures_by_key(name)):
                wanted[name] = figures
        wanted |= self.stated
        return {
            name: figures if isinstance(figures, dict) else {}
            for name, figures in sorted(wanted.items())
            if figures is not False
        }

    def is_named(self, name: str, spec: AbilitySpec) -> bool:
        """Whether it keeps to the weapons whose lines name it. If none does, it is for them all."""
        lines = (self.sheet.melee, self.sheet.hidden, self.sheet.ranged)
        entries = (own for line in filter(None, lines) for own in attacks_in(line)[0])
        return spec.needs == "weapon" and any(name in own.extras for own in entries)

    def figures_by_key(self, name: str) -> Parameters:
        value = getattr(self.sheet, given_by_keys()[name])
        if value is None:
            return {}
        return {FIRST: value} if isinstance(value, int | str) else dict(value)

    def named_in_lines(self) -> list[str]:
        lines = filter(None, (self.sheet.melee, self.sheet.hidden))
        return [words for line in lines for own in attacks_in(line)[0] for words in own.extras]

    def rider(self, words: str) -> Held | None:
        """The ability that the words after "plus" in an attack line name, if they name one."""
        name, figures = words, {}
        if bleed := BLEED.fullmatch(words):
            name, figures = "bleed", {FIRST: bleed[1] or bleed[2]}
        elif (
            words == "bleed"
            or name not in self.book
            or self.book[name].on != ["hit"]
            or (name in given_by_keys() and not (figures := self.figures_by_key(name)))
        ):
            return None
        # One that the sheet lists is for all its weapons already, or else is switched off.
        if self.book[name].needs == "weapon" and self.stated.get(name) is not False:
            figures = stated if isinstance(stated := self.stated.get(name), dict) else figures
        elif name in self.stated or self.book[name].needs == "pair":
            return None
        return Held(words, self.book.given(name, figures), on_weapon=True)

    def sources(self, stat: str, of: str | None = None) -> list[Held]:
        return [own for own, its, modifier in self.folded if its == stat and modifier.of == of]

    def total(self, stat: str, of: str | None = None, *, stated: bool = False) -> int:
        """A figure that the sheet has `stated` counts its feats and traits already."""
        total = 0
        for own, its, modifier in self.folded:
            if its == stat and modifier.of == of and not (stated and own.spec.kind != "rule"):
                with located(f"abilities.{own.name}.modify"):
                    total += self.fixed(modifier.add or 0)
        return total

    def fixed(self, written: int | str) -> int:
        figure = fixed_figure(written, self.book.known, self.numbers)
        return min(max(figure, -limits.BONUS), limits.BONUS)

    def segments(self, action: str, usual: int) -> int:
        changes = [own for _, stat, own in self.folded if stat == "segments" and own.of == action]
        if not changes:
            return usual
        segments = max(usual + self.total("segments", action), min(usual, 1))
        return min([segments, *(own.at_most for own in changes if own.at_most is not None)])

    def does(self, manoeuvre: str) -> bool:
        """Whether any of them gives it a free try at that."""
        steps = (step for own in self.held for step in steps_within(own.spec.do))
        return any(step.manoeuvre == manoeuvre for step in steps)
