"""The lines of default play that use spells, potions, scrolls, wands, items and powers."""

from dataclasses import dataclass
from functools import cached_property

from sim import limits
from sim.compile.castings import cast_of, segments_to_use
from sim.compile.forecast import Forecast
from sim.compile.gaits import distance_of
from sim.compile.kit import Kit
from sim.compile.profile import AT_WILL
from sim.compile.repertoire import CAST, Entry
from sim.engine.abilities.changes import Apply, Remove
from sim.engine.abilities.harms import Heal, Restore
from sim.engine.abilities.outlook import Outlook
from sim.engine.abilities.spells import Spell
from sim.engine.actions.magic import DEFENSIVE_DC, Cast
from sim.engine.state.action import IMMEDIATE
from sim.notation.distance import in_squares
from sim.scenario.schema.steps import steps_within

# An ally is cured, or protected, when it has less than this left.
CURE_BELOW = "35%"
PROTECT_BELOW = "60%"
# A threatened caster casts defensively if a roll of this keeps the spell.
DEFENSIVE_ROLL = 11
# Time goes on buffs only while it has this much left, and renewing them takes at most this share.
BUFF_ABOVE = "50%"
BUFF_SHARE = 1 / 3
# Those that are worth more than its weapons may take more; but buffs alone win no fight.
BEST_BUFF_SHARE = 2 / 3
# A fight is over before more than these could pay.
MOST_BUFFS = 2
# A buff of fewer rounds than this waits until the foe is within so many squares, as does a summons.
BRIEF_ROUNDS = 10
NEAR = 12
# Flasks are thrown within this many range increments.
THROWING_INCREMENTS = 2
VERBS = {"spells": "cast", "spell_like": "cast", "scrolls": "read", "potions": "drink"}


def can_step(kit: Kit) -> bool:
    return distance_of(kit.profile, "step") > 0


@dataclass(eq=False)
class Option:
    entry: Entry
    cast: Cast
    # What a use can be expected to gain, in hit points.
    worth: float

    @property
    def rate(self) -> float:
        return self.worth / max(segments_to_use(self.cast), 1)

    @property
    def heals(self) -> bool:
        return any(isinstance(step, Heal) for step in self.cast.spell.steps)

    @property
    def is_cure(self) -> bool:
        return self.heals or any(
            isinstance(step, Remove | Restore) for step in self.cast.spell.steps
        )

    @property
    def order(self) -> str:
        return f"{VERBS.get(self.entry.key, 'use')} {self.entry.name}"


def useful_range(spell: Spell) -> int:
    farthest = int(spell.reach.farthest)
    if spell.blow and spell.blow.increment:
        return min(farthest, THROWING_INCREMENTS * int(spell.blow.increment))
    return farthest


def with_tests(order: str, tests: list[str]) -> str:
    return f"{order} if {' and '.join(tests)}" if tests else order


def cues_for(option: Option) -> list[str]:
    """When an immediate spell is worth casting."""
    spell = option.cast.spell
    if option.heals:
        return [f"target.hp < {CURE_BELOW}"]
    unprompted = spell.hostile or option.is_cure or option.entry.spec.conditions == ["floating"]
    return [] if unprompted else ["target.targeted"]


class Spellcraft:
    def __init__(self, kit: Kit, forecast: Forecast) -> None:
        self.kit = kit
        self.forecast = forecast
        casts = list(kit.casts())
        casts += [(own, cast_of(kit.repertoire, own)) for own in kit.repertoire.usable("potions")]
        options = [Option(entry, cast, self.worth_of(cast.spell)) for entry, cast in casts]
        options.sort(key=lambda option: (-option.cast.spell.level, -option.rate))
        self.gazes = [option for option in options if option.cast.spell.gaze]
        self.immediate = [option for option in options if option.cast.ration == IMMEDIATE]
        options = [option for option in options if option not in self.gazes + self.immediate]
        self.helpful = [option for option in options if not option.cast.spell.hostile]
        hostile = [option for option in options if option.cast.spell.hostile]
        self.strong = [option for option in hostile if self.beats_weapons(option)]
        self.weak = [option for option in hostile if option not in self.strong and option.worth > 0]
        self.must_close = any(option.cast.spell.touch for option in self.strong + self.weak)

    @cached_property
    def outlooks(self) -> list[tuple[Outlook, float]]:
        return self.forecast.outlooks(self.kit)

    @cached_property
    def weapons_rate(self) -> float:
        return max(self.kit.melee_rate(), self.kit.ranged_rate())

    def worth_of(self, spell: Spell) -> float:
        return sum(share * int(spell.worth(outlook)) for outlook, share in self.outlooks) / 100

    def beats_weapons(self, option: Option) -> bool:
        return option.cast.swift or option.rate >= self.weapons_rate

    def reactions(self) -> list[str]:
        spec = self.kit.profile.spec
        lines = ["counterspell if target.spell_level > 0"] * (spec.mana > 0)
        lines += [f"protect if target.hp < {PROTECT_BELOW}"] * (spec.protection is not None)
        for option in self.immediate:
            lines.append(with_tests(option.order, cues_for(option)))
        friends = [
            own for own in self.kit.profile.scenario.fighters.values() if own.side == spec.side
        ]
        helped = any(
            own.spells or own.wands or own.scrolls
            for own in friends
            if own is not spec or own.count > 1
        )
        return lines + ["lower resistance if helped"] * (spec.spell_resistance > 0 and helped)

    def help_lines(self) -> list[str]:
        """Cures come first, and a potion before a spell that a friend may need."""
        helpful = sorted(self.helpful, key=lambda option: option.entry.key != "potions")
        cures = [own for own in helpful if own.is_cure]
        buffs = self.worth_their_time([option for option in helpful if option not in cures])
        buffs = self.best_few(buffs)
        lines = [line for option in cures for line in self.cure_lines(option)]
        return lines + [self.buff_line(option) for option in buffs]

    def best_few(self, buffs: list[Option]) -> list[Option]:
        """Where no gain can be reckoned, as for being unseen, the higher spell is taken."""
        timed = [own for own in buffs if not own.cast.swift and own.worth >= 0]
        timed.sort(key=lambda own: (bool(own.entry.spec.if_), -own.rate, -own.cast.spell.level))
        return [own for own in buffs if own.cast.swift or own in timed[:MOST_BUFFS]]

    def cure_lines(self, option: Option) -> list[str]:
        cast, spell = option.cast, option.cast.spell
        if option.entry.key == "potions":
            needy = [f"hp < {CURE_BELOW}"] if option.heals else []
            return [with_tests(option.order, ["not threatened", *needy])]
        needy = [f"target.hp < {CURE_BELOW}"] if option.heals else []
        order = f"{option.order} on weakest ally"
        lines = [with_tests(order, needy)]
        if cast.provokes and self.casts_defensively(option):
            careful = f"{option.order} defensively on weakest ally"
            lines.insert(0, with_tests(careful, [*needy, "threatened"]))
        if spell.touch and not cast.swift:
            lines.append(with_tests(f"walk and {order}", [*needy, "not threatened"]))
        return lines

    def worth_their_time(self, buffs: list[Option]) -> list[Option]:
        """Those that it can keep up and still fight, the longest lasting first to be kept."""
        best = [own for own in buffs if own.worth > 0 and own.rate >= self.weapons_rate]
        kept, share = [own for own in best if own.entry.uses != AT_WILL], 0.0
        for option in sorted([own for own in buffs if own not in kept], key=self.share_of_time):
            share += self.share_of_time(option)
            if share <= (BEST_BUFF_SHARE if option in best else BUFF_SHARE):
                kept.append(option)
            else:
                self.kit.profile.note(
                    f"{option.entry.name} in default play, as it is over too soon to be worth "
                    "its time: give it a line of tactics"
                )
        return [option for option in buffs if option in kept]

    def share_of_time(self, option: Option) -> float:
        return segments_to_use(option.cast) / max(self.length_of(option), 1)

    def length_of(self, option: Option) -> float:
        """The mean of the segments that it lasts."""
        spell = option.cast.spell
        effects = [step.effect for step in spell.steps if isinstance(step, Apply)]
        effect = effects[0] if effects else spell.effect_on_user
        if effect is None:
            return 0
        rounds = int(effect.rounds_rolled.twice_mean) / 2 if effect.rounds_rolled else 0
        return float(effect.segments + rounds * self.kit.profile.rulings["segments_per_round"])

    def buff_line(self, option: Option) -> str:
        kit, cast = self.kit, option.cast
        tests = ["not threatened", f"hp >= {BUFF_ABOVE}"] if cast.provokes else []
        if not cast.provokes and not self.beats_weapons(option):
            tests.append("not threatened")
        brief = self.length_of(option) < BRIEF_ROUNDS * kit.profile.rulings["segments_per_round"]
        if brief and kit.melee_rate() > kit.rate_at_range():
            tests.append(f"distance <= {in_squares(NEAR)}")
        if self.ends_with_a_blow(option):
            tests.append("segment < 2")
        if option.entry.spec.conditions == ["shining"]:
            tests.append("in_dark")
        return with_tests(option.order + " on self" * (option.entry.key != "potions"), tests)

    def ends_with_a_blow(self, option: Option) -> bool:
        """Such a buff is for the opening, or it would be put up again after every attack."""
        book, name = self.kit.profile.book, option.entry.base_name
        steps = [*steps_within(option.entry.spec.do)]
        names = [own for own in (name, *(step.apply for step in steps)) if own and own in book]
        return any(
            step.remove == own and "hit" in (book[own].on or ())
            for own in names
            for step in book[own].do or ()
        )

    def attack_lines(self, options: list[Option]) -> list[str]:
        lines = [line for option in options for line in self.lines_for(option)]
        return lines[: limits.TACTICS_LINES]

    def lines_for(self, option: Option) -> list[str]:
        cast, spell = option.cast, option.cast.spell
        aim = "nearest" if spell.summons else "strongest" if spell.damage is None else "weakest"
        order = f"{option.order} at {aim}"
        tests = self.range_tests(spell)
        lines = [with_tests(order, tests)]
        if cast.swift:
            return lines
        if cast.provokes and self.casts_defensively(option):
            careful = f"{option.order} defensively at {aim}"
            lines.insert(0, with_tests(careful, [*tests, "threatened"]))
        if spell.touch:
            lines.append(with_tests(f"walk and {order}", tests))
        elif cast.provokes and can_step(self.kit):
            lines.insert(0, with_tests(f"step away and {order}", [*tests, "threatened"]))
        return lines

    def range_tests(self, spell: Spell) -> list[str]:
        """For what could be used from too far off to do any good."""
        if spell.summons:
            return [f"target.distance <= {in_squares(max(useful_range(spell), NEAR))}"]
        shortened = useful_range(spell) < spell.reach.farthest
        return [f"target.distance <= {in_squares(useful_range(spell))}"] if shortened else []

    def casts_defensively(self, option: Option) -> bool:
        cast = option.cast
        if option.entry.key not in CAST or not self.kit.profile.rulings["defensive_casting"]:
            return False
        bonus = cast.spell.concentration + cast.melee_bonus
        return bool(DEFENSIVE_ROLL + bonus >= DEFENSIVE_DC + 2 * cast.spell.level)

    def stand_off_lines(self) -> list[str]:
        """A caster comes only as near as its spells need; with no weapon, so does anyone."""
        ranged = [option for option in self.strong + self.gazes if not option.cast.spell.touch]
        if self.kit.can_strike or self.kit.ranged:
            ranged = [option for option in ranged if option.entry.key in CAST]
        if not ranged:
            return []
        line = f"approach to {in_squares(min(useful_range(own.cast.spell) for own in ranged))}"
        only_spells = all(option.entry.key in CAST for option in ranged)
        return [with_tests(line, ["spells > 0"] * only_spells)]
