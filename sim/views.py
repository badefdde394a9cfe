"""A fight in play, as a user's tactics function or SimPy process sees it."""

from collections.abc import Callable
from typing import Any

from sim import limits
from sim.engine.combat.afflictions import afflict
from sim.engine.combat.balance import find_footing
from sim.engine.combat.climbing import ascent_of
from sim.engine.combat.contests import note_forced_move, unsettle
from sim.engine.combat.effects import end_conditions
from sim.engine.combat.falls import plunge
from sim.engine.combat.grapple import let_go
from sim.engine.combat.health import heal, injure
from sim.engine.combat.muster import call_in
from sim.engine.combat.presence import leave
from sim.engine.core.dice import Stream
from sim.engine.core.rules import NEVER
from sim.engine.play.questions import FACTS, MEASURES
from sim.engine.space.field import distance, make_room, put
from sim.engine.state.blows import mask_of
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.errors import InputError, quoted, suggest, whole_number
from sim.notation.conditions import parse_condition
from sim.notation.dice import parse_dice
from sim.notation.wards import CONDITIONS, parse_condition_name, parse_quality


class View:
    """Its attributes are read from the fight, so setting one would change nothing."""

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError(
                f"{name!r} cannot be set. A process changes a fight with `hurt`, `heal`, "
                "`afflict`, `cure`, `move_to`, `arrive`, `leave` and `set_terrain`."
            )
        super().__setattr__(name, value)


class FightView(View):
    """What a tactics function can read of a fight, and a process can read and change.

    Attributes:
        number: the fight's number in its batch.
    """

    number: int

    def __init__(
        self, fight: Fight, asker: Fighter | None = None, catch_up: Callable[[], None] | None = None
    ) -> None:
        self._fight = fight
        self._asker = asker
        # Brings the fight to a process's own time. A tactics function has none.
        self._catch_up = catch_up
        vars(self).update(number=fight.number)

    def _now(self) -> Fight:
        if self._catch_up:
            self._catch_up()
        return self._fight

    def _to_change(self) -> Fight:
        if self._catch_up is None:
            raise InputError(
                "a tactics function may only read the fight. Return an order, or use a process."
            )
        return self._now()

    @property
    def segment(self) -> int:
        return self._now().segment

    @property
    def round(self) -> int:
        """Counted from 1."""
        return self.segment // self._fight.rules.segments_per_round + 1

    @property
    def fighters(self) -> "list[FighterView]":
        """Everyone, whether standing, down, or not on the field."""
        return [FighterView(self, fighter) for fighter in self._fight.fighters]

    def fighter(self, name: str) -> "FighterView":
        """By name; the copies of a sheet are "guard 1", "guard 2" and so on."""
        named = {fighter.name: fighter for fighter in self._fight.fighters}
        if name not in named:
            raise InputError(f"there is no fighter {quoted(name)}. {suggest(str(name), named)}")
        return FighterView(self, named[name])

    def roll(self, dice: str | int) -> int:
        """Roll on the fight's own seeded dice, so that it can be replayed."""
        stream: Stream = self._fight.guest_dice if self._asker is None else self._asker.dice.script
        expression = parse_dice(str(dice))
        rolled = expression.flat
        for count, sides in expression.pools:
            rolled += sum(stream.roll(sides) for _ in range(abs(count))) * (1 if count > 0 else -1)
        return rolled

    def terrain(self, x: int, y: int) -> str:
        """The name of a square's terrain; "floor" on open ground."""
        board = self._fight.board
        return "floor" if board is None else board.at(x, y).name

    def squares(self, mark: str) -> list[tuple[int, int]]:
        """Those that the map was drawn with that mark, or that terrain, on."""
        board = self._fight.board
        places = {name: own for name, own in board.places.items() if name} if board else {}
        if board is None or mark not in places:
            raise InputError(
                f"{quoted(mark)} is not on the map. {suggest(mark, places, 'Draw it there.')}"
            )
        return [(square % board.width, square // board.width) for square in places[mark]]

    def set_terrain(self, x: int, y: int, terrain: str) -> None:
        """Change a square to a mark or a terrain by name. Whoever is there may fall."""
        fight = self._to_change()
        board = fight.board
        if board is None or not board.holds(x, y):
            raise InputError(f"({x}, {y}) is not on a map. Draw one that holds it.")
        if terrain not in board.legend:
            raise InputError(f"{quoted(terrain)} is no terrain. {suggest(terrain, board.legend)}")
        board.reshape(y * board.width + x, board.legend[terrain])
        if fight.recording:
            fight.note_from_outside(
                "terrain", {"x": x, "y": y, "terrain": board.legend[terrain].name}
            )
        for fighter in fight.order:
            under = (
                fighter.x <= x < fighter.x + fighter.space
                and fighter.y <= y < fighter.y + fighter.space
            )
            if under and fighter.present:
                settle(fight, fighter)

    def note(self, text: str) -> None:
        """Add a line to the fight's replay."""
        if self._fight.recording:
            self._now().note_from_outside("note", {"text": str(text)})


def settle(fight: Fight, fighter: Fighter) -> None:
    """The ground under it has changed."""
    board, x, y, space = fighter.board, fighter.x, fighter.y, fighter.space
    assert board is not None
    if (ascent := ascent_of(fighter)) is not None:
        ascent.drop(fight, fighter, fighter)
    elif board.drop_under(x, y, space) or board.level(x, y, space) < fighter.z:
        plunge(fight, fighter, fighter, x, y)
    else:
        put(fighter, x, y)
        make_room(fight, fighter)
    find_footing(fighter)


class FighterView(View):
    """One creature. Every word of a tactics condition is an attribute, such as `hp` or `casting`.

    Attributes:
        name: its own name, such as "guard 2".
        sheet: the name of its sheet, such as "guard".
        side: the name of its side.
        max_hp: the hit points that it began with.
    """

    name: str
    sheet: str
    side: str
    max_hp: int

    def __init__(self, fight: FightView, fighter: Fighter) -> None:
        self._view = fight
        self._fighter = fighter
        sheet, side = fighter.sheet, fighter.side.name
        vars(self).update(name=fighter.name, sheet=sheet.name, side=side, max_hp=sheet.body.hp)

    def __getattr__(self, word: str) -> Any:
        words = (*FACTS, *MEASURES, *CONDITIONS)
        if word not in words:
            raise AttributeError(
                f"a fighter has no {word!r}. {suggest(word, words, 'See docs/python.md.')}"
            )
        fight, fighter = self._view._now(), self._fighter
        ask = FACTS.get(word) or MEASURES.get(word)
        if ask is None:
            return bool(fighter.conditions & CONDITIONS[word])
        return ask(fight, self._view._asker or fighter, fighter)

    @property
    def standing(self) -> bool:
        """Whether it is on the field and in the fight, even if lying prone."""
        return self._fighter.standing

    @property
    def action(self) -> str:
        """The id of what it is doing, or "wait"."""
        return self._fighter.action.id

    @property
    def foes(self) -> "list[FighterView]":
        """Those standing, nearest first."""
        return self._standing(self._fighter.side.foes)

    @property
    def allies(self) -> "list[FighterView]":
        """Those standing, nearest first, without itself."""
        return self._standing(self._fighter.side.members)

    def _standing(self, fighters: list[Fighter]) -> "list[FighterView]":
        others = [other for other in fighters if other.standing and other is not self._fighter]
        others.sort(key=lambda other: (distance(self._fighter, other), other.lot))
        return [FighterView(self._view, other) for other in others]

    def distance_to(self, other: "FighterView") -> int:
        """In squares; 1 is adjacent."""
        return distance(self._fighter, other._fighter)

    def test(self, condition: str, target: "FighterView | None" = None) -> bool:
        """Whether a tactics condition, such as "hp < 50%", holds for it."""
        return parse_condition(condition).holds(
            self._view._now(), self._fighter, (target or self)._fighter
        )

    def _to_change(self) -> Fight | None:
        """None if it is past changing. A fight that is won goes on until the process yields."""
        fight = self._view._to_change()
        return None if self._fighter.gone else fight

    def hurt(self, dice: str | int, energy: str | None = None) -> None:
        """Deal it damage, which its resistances reduce, but not its damage reduction."""
        qualities = mask_of([parse_quality(energy)] if energy else [])
        if fight := self._to_change():
            fighter, rolled = self._fighter, max(self._view.roll(dice), 0)
            damage = fighter.sheet.body.mitigation.after_resistance(rolled, qualities)
            injure(fight, fighter, fighter, str(dice), rolled, damage, qualities)

    def heal(self, dice: str | int) -> None:
        if fight := self._to_change():
            heal(fight, self._fighter, self._fighter, self._view.roll(dice), "a process")

    def afflict(self, condition: str, rounds: int | None = None) -> None:
        """Give it a condition for some rounds, or for the rest of the fight."""
        name = parse_condition_name(condition)
        if fight := self._to_change():
            length = (
                NEVER
                if rounds is None
                else whole_number(rounds, 1, 10**4) * fight.rules.segments_per_round
            )
            effect = self._fighter.sheet.abilities.conditions.effect(name, length, CONDITIONS[name])
            afflict(fight, self._fighter, self._fighter, effect)

    def cure(self, condition: str) -> None:
        """End every effect that gives it a condition."""
        name = parse_condition_name(condition)
        if fight := self._to_change():
            end_conditions(fight, self._fighter, CONDITIONS[name])

    def move_to(self, x: int, y: int) -> None:
        """Set it down on a square, or on the nearest that is free."""
        fighter, most = self._fighter, limits.DISTANCE_SQUARES
        x, y = whole_number(x, -most, most), whole_number(y, -most, most)
        if fighter.board is not None and not fighter.board.holds(x, y):
            raise InputError(f"({x}, {y}) is off the map. Choose a square on it.")
        if fight := self._to_change():
            unsettle(fight, fighter, fighter)
            let_go(fight, fighter)
            put(fighter, x, y)
            make_room(fight, fighter)
            note_forced_move(fight, fighter, 0)
            find_footing(fighter)

    def arrive(self) -> None:
        """Bring on one whose sheet says `arrives = "when called"`, at its starting spot."""
        fight, fighter = self._view._to_change(), self._fighter
        if not fight.over and not fighter.present and fighter.hp > 0 and fighter.sheet.holds_field:
            call_in(fight, fighter)

    def leave(self) -> None:
        """Take it off the field."""
        if fight := self._to_change():
            leave(fight, self._fighter, "left")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FighterView) and other._fighter is self._fighter

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<{self.name}, of side {self.side}, with {self._fighter.hp} hp>"


def fighter_of(view: FighterView) -> Fighter:
    """For the rest of the package."""
    return view._fighter
