"""The state of one fight: who is in it, whose turn it is, and who has won."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.crowd import CROWDED_FROM, Crowd, form_crowds
from sim.engine.dice import Dice, Stream
from sim.engine.effects import expire_effects
from sim.engine.fighter import Fighter, Side
from sim.engine.muster import deploy
from sim.engine.reactions import Occasion
from sim.engine.rules import NEVER, Rules
from sim.engine.schedule import close_books
from sim.engine.search import Search
from sim.engine.tally import Ledger
from sim.engine.terrain import Board

if TYPE_CHECKING:
    from sim.engine.rulesets.base import Ruleset

# A moment orders everything: slot 0 of a segment opens it, and rank r acts in slot r.
SLOTS: Final = 4096


@dataclass
class Setting:
    """Where it is fought. Distances are in squares."""

    # None for open ground.
    board: Board | None
    # Whether any of it is dark; with no map, all of it.
    has_darkness: bool
    light_radius: i64
    # A fleeing fighter who is this far from every foe has got away.
    escape_distance: i64


class Fight:
    """Built once for a batch; `begin` makes it fight number n."""

    def __init__(
        self, rules: Rules, ruleset: Ruleset, dice: Dice, sides: list[Side], setting: Setting
    ) -> None:
        self.rules = rules
        self.ruleset = ruleset
        self.dice = dice
        self.sides = sides
        self.fighters: list[Fighter] = [member for side in sides for member in side.members]
        self.order = list(self.fighters)
        for index, fighter in enumerate(self.fighters):
            fighter.index = index
        self.ledgers: list[Ledger] = []
        for fighter in self.fighters:
            if fighter.ledger not in self.ledgers:
                self.ledgers.append(fighter.ledger)
        for side in sides:
            side.foes = [fighter for fighter in self.fighters if fighter.side is not side]
        self.board = setting.board
        self.light_radius = setting.light_radius
        self.escape_distance = setting.escape_distance
        self.search = Search(setting.board)

        # What the fight has in it, so that it need not pay for the rest.
        self.has_darkness = setting.has_darkness
        self.has_bystanders = rules.creature_cover and len(self.fighters) > 2
        self.has_reactions = any(fighter.sheet.play.reactions for fighter in self.fighters)
        self.has_readied = False
        self.to_deploy = [fighter for fighter in self.fighters if needs_deploying(fighter)]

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

        # What an immediate action is being weighed against, for its condition to ask about.
        self.occasion: Occasion | None = None

        # The user's SimPy processes, which only that clock knows how to run, and their dice.
        self.guests: list[object] = []
        self.guest_dice = Stream(dice, "", 0, "process")

        self.recording = False
        self.events: list[dict[str, object]] = []
        # Tells a clock that a fighter's next turn has moved, outside that fighter's turn.
        self.on_reschedule: Callable[[Fighter], None] | None = None

        # Last, for mypyc checks each use of any attribute that is set once `self` has been shared.
        self.crowds: list[Crowd] = []
        if len([own for own in self.fighters if own.sheet.arrives != NEVER]) >= CROWDED_FROM:
            form_crowds(self)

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
            side.standing = side.holding = side.output = 0
        for crowd in self.crowds:
            crowd.clear()
        if self.board is not None:
            self.board.reset()
        for fighter in self.fighters:
            fighter.reset()
            if fighter.sheet.arrives == 0:
                self.count_standing(fighter, 1)
        for fighter in self.to_deploy:
            deploy(self, fighter)
        self.ruleset.begin(self)

    def draw_posts(self) -> None:
        """No ring of posts on a square grid is even, so the sides draw lots for them."""
        draws = sorted([(side.post_dice.word(), side.index) for side in self.sides])
        for post, (_, index) in enumerate(draws):
            self.sides[index].post = post

    def roll_initiative(self) -> None:
        order = self.order
        die = self.ruleset.initiative_die()
        for fighter in self.fighters:
            fighter.initiative = fighter.initiative_dice.roll(die) + fighter.sheet.initiative
            fighter.lot = fighter.initiative_dice.word()
        self.sort_order()
        self.ruleset.settle_order(self)
        rank: i64 = 0
        for fighter in order:
            rank += 1
            fighter.rank = rank
            if self.recording and fighter.present:
                self.note_initiative(fighter)

    def sort_order(self) -> None:
        order = self.order
        if self.crowds:
            order[:] = sorted(self.fighters, key=place_in_order)
            return
        # For a few, this is several times quicker than `sorted`.
        placed: i64 = 0
        for fighter in self.fighters:
            place = placed
            while place > 0 and goes_before(fighter, order[place - 1]):
                order[place] = order[place - 1]
                place -= 1
            order[place] = fighter
            placed += 1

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
        side.standing += change
        if side.crowd is not None:
            if change > 0:
                side.crowd.add(fighter)
            else:
                side.crowd.remove(fighter)
        side.output += change * fighter.sheet.play.output
        self.output += change * fighter.sheet.play.output
        self.recount(fighter)

    def recount(self, fighter: Fighter) -> None:
        """A side is in the fight while one of its own is standing, or is yet to come or to rise."""
        holds = fighter.standing or fighter.expected
        if self.rules.regenerators_fight_on and fighter.sheet.body.regeneration:
            holds = holds or not fighter.gone
        if not fighter.sheet.holds_field or holds == fighter.holds_field:
            return
        fighter.holds_field, side = holds, fighter.side
        if holds:
            side.holding += 1
            if side.holding == 1:
                self.sides_standing += 1
            return
        side.holding -= 1
        if side.holding == 0:
            self.sides_standing -= 1
            self.over = self.over or self.sides_standing <= 1

    def finish(self) -> None:
        if not self.over:
            self.enter(self.rules.last_segment + 1, 0)
        for fighter in self.fighters:
            if fighter.standing:
                # An action that only the end of the fight cut short was not wasted.
                fighter.fruitful = fighter.fruitful or fighter.next_beat != NEVER
                close_books(self, fighter)
                fighter.ledger.survivors.count += 1
            if self.over and self.winner is None and fighter.holds_field:
                self.winner = fighter.side
        self.over = True
        self.ruleset.finish(self)

    def fingerprint(self) -> list[int]:
        """All that two clocks must agree on when a fight is over."""
        marks: list[int] = [self.dice.trace, self.segment, self.sides_standing]
        for fighter in self.fighters:
            marks.extend((fighter.hp, fighter.x, fighter.y, fighter.z, fighter.conditions))
        for ledger in self.ledgers:
            marks.extend([counter.count for counter in ledger.counters])
        return marks

    def note(self, actor: Fighter, kind: str, details: dict[str, object]) -> None:
        """Record an event. Callers test `recording` first, so that a batch builds no dict."""
        self.events.append({"segment": self.segment, "actor": actor.name, "type": kind, **details})

    def note_from_outside(self, kind: str, details: dict[str, object]) -> None:
        self.events.append({"segment": self.segment, "actor": "", "type": kind, **details})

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


def needs_deploying(fighter: Fighter) -> bool:
    sheet = fighter.sheet
    special = fighter.board is not None or fighter.steed is not None or sheet.arrives != 0
    outfit = sheet.arms.outfit
    return special or bool(sheet.lasting_effects) or outfit.torch_lit or not outfit.shield_ready


def place_in_order(fighter: Fighter) -> tuple[int, int, int]:
    return -fighter.initiative, -fighter.sheet.initiative, -fighter.lot


def goes_before(one: Fighter, other: Fighter) -> bool:
    if one.initiative != other.initiative:
        return one.initiative > other.initiative
    if one.sheet.initiative != other.sheet.initiative:
        return one.sheet.initiative > other.sheet.initiative
    return one.lot > other.lot
