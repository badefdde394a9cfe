"""The state of one fight: who is in it, whose turn it is, and who has won."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.dice import Dice
from sim.engine.effects import expire_effects, reset_effects
from sim.engine.fighter import Fighter, Side
from sim.engine.paths import Route
from sim.engine.rules import NEVER, Rules
from sim.engine.schedule import close_books
from sim.engine.tally import Ledger

if TYPE_CHECKING:
    from sim.engine.rulesets.base import Ruleset

# A moment orders everything: slot 0 of a segment opens it, and rank r acts in slot r.
SLOTS: Final = 4096


class Fight:
    """Built once for a batch; `begin` makes it fight number n."""

    def __init__(self, rules: Rules, ruleset: Ruleset, dice: Dice, sides: list[Side]) -> None:
        self.rules = rules
        self.ruleset = ruleset
        self.dice = dice
        self.sides = sides
        self.fighters: list[Fighter] = [member for side in sides for member in side.members]
        self.order = list(self.fighters)
        self.ledgers: list[Ledger] = []
        for fighter in self.fighters:
            if fighter.ledger not in self.ledgers:
                self.ledgers.append(fighter.ledger)
        for side in sides:
            side.foes = [fighter for fighter in self.fighters if fighter.side is not side]
        self.route = Route()

        self.number: i64 = 0
        self.segment: i64 = 0
        self.round: i64 = 0
        self.rank: i64 = 0
        # Counts turns across all fights, so that stamps made with it need no reset.
        self.turn: i64 = 0
        self.next_expiry: i64 = NEVER
        self.sides_standing: i64 = 0
        self.output: i64 = 0
        self.over = False
        self.winner: Side | None = None

        self.recording = False
        self.events: list[dict[str, object]] = []
        # Tells a clock that a fighter's next turn has moved, outside that fighter's turn.
        self.on_reschedule: Callable[[Fighter], None] | None = None

    def begin(self, number: i64) -> None:
        self.number = number
        self.dice.begin(number)
        if len(self.sides) > 2:
            self.draw_posts()
        self.muster()
        self.roll_initiative()

    def muster(self) -> None:
        """Put everyone, fresh, where the fight starts. This rolls no dice."""
        self.segment = self.round = self.rank = 0
        self.next_expiry = NEVER
        self.over = False
        self.winner = None
        self.sides_standing = self.output = 0
        if self.recording:
            self.events = []
        for ledger in self.ledgers:
            ledger.clear()
        for side in self.sides:
            side.standing = side.output = 0
        for fighter in self.fighters:
            fighter.reset()
            reset_effects(fighter)
            self.count_standing(fighter, 1)

    def draw_posts(self) -> None:
        """No ring of posts on a square grid is even, so the sides draw lots for them."""
        draws = sorted([(side.post_dice.word(), side.index) for side in self.sides])
        for post, (_, index) in enumerate(draws):
            self.sides[index].post = post

    def roll_initiative(self) -> None:
        order = self.order
        placed: i64 = 0
        for fighter in self.fighters:
            fighter.initiative = fighter.initiative_dice.roll(20) + fighter.sheet.initiative
            fighter.lot = fighter.initiative_dice.word()
            place = placed
            while place > 0 and goes_before(fighter, order[place - 1]):
                order[place] = order[place - 1]
                place -= 1
            order[place] = fighter
            placed += 1
        rank: i64 = 0
        for fighter in order:
            rank += 1
            fighter.rank = rank
            if self.recording:
                self.note_initiative(fighter)

    def enter(self, segment: i64, rank: i64) -> None:
        """Move to a moment, and end what has run out by then."""
        self.segment = segment
        self.rank = rank
        if self.moment() >= self.next_expiry:
            expire_effects(self)

    def moment(self) -> i64:
        return self.segment * SLOTS + self.rank

    def moment_after(self, segments: i64) -> i64:
        """As in Pathfinder, a duration ends just before the initiative count that began it."""
        return self.moment() + segments * SLOTS

    def segment_of(self, moment: i64) -> i64:
        return moment // SLOTS

    def count_standing(self, fighter: Fighter, change: i64) -> None:
        side = fighter.side
        if side.standing == 0:
            self.sides_standing += 1
        side.standing += change
        if side.standing == 0:
            self.sides_standing -= 1
            self.over = self.sides_standing <= 1
        side.output += change * fighter.sheet.play.output
        self.output += change * fighter.sheet.play.output

    def finish(self) -> None:
        if not self.over:
            self.enter(self.rules.last_segment + 1, 0)
        for fighter in self.fighters:
            if fighter.standing:
                # An action that only the end of the fight cut short was not wasted.
                fighter.fruitful = fighter.fruitful or fighter.next_beat != NEVER
                close_books(self, fighter)
                fighter.ledger.survivors.count += 1
                if self.over:
                    self.winner = fighter.side

    def fingerprint(self) -> list[int]:
        """All that two clocks must agree on when a fight is over."""
        marks: list[int] = [self.dice.trace, self.segment, self.sides_standing]
        for fighter in self.fighters:
            marks.extend((fighter.hp, fighter.x, fighter.y))
        for ledger in self.ledgers:
            marks.extend([counter.count for counter in ledger.counters])
        return marks

    def note(self, actor: Fighter, kind: str, details: dict[str, object]) -> None:
        """Record an event. Callers test `recording` first, so that a batch builds no dict."""
        self.events.append({"segment": self.segment, "actor": actor.name, "type": kind, **details})

    def note_initiative(self, fighter: Fighter) -> None:
        details: dict[str, object] = {
            "die": fighter.initiative - fighter.sheet.initiative,
            "total": fighter.initiative,
            "side": fighter.side.name,
            "hp": fighter.hp,
            "x": fighter.x,
            "y": fighter.y,
            "first_turn": fighter.due,
        }
        self.note(fighter, "initiative", details)


def goes_before(one: Fighter, other: Fighter) -> bool:
    if one.initiative != other.initiative:
        return one.initiative > other.initiative
    if one.sheet.initiative != other.sheet.initiative:
        return one.sheet.initiative > other.sheet.initiative
    return one.lot > other.lot
