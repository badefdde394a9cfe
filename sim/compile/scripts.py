"""A user's Python function in the place of a line of tactics."""

from collections.abc import Callable

from sim.compile.lines import LineBuilder
from sim.engine.play.lines import TargetedLine
from sim.engine.state.fight import Fight
from sim.engine.state.fighter import Fighter
from sim.engine.state.tactics import Order
from sim.engine.state.tally import Counter
from sim.errors import InputError, located, quoted
from sim.views import FighterView, FightView, fighter_of

# A function that makes up new lines as it goes must not fill the memory.
MOST_LINES_KEPT = 1_000


class Asker:
    """Calls the function, and turns the orders that it gives into lines."""

    def __init__(self, function: Callable[..., object], builder: LineBuilder, place: str) -> None:
        self.function = function
        self.builder = builder
        self.place = place
        self.lines: dict[str, TargetedLine] = {}

    def __call__(self, fight: Fight, fighter: Fighter) -> list[tuple[TargetedLine, Fighter | None]]:
        view = FightView(fight, fighter)
        answer = self.function(FighterView(view, fighter), view)
        orders = answer if isinstance(answer, list) else [] if answer is None else [answer]
        with located(self.place):
            return [self.choice_of(order) for order in orders]

    def choice_of(self, order: object) -> tuple[TargetedLine, Fighter | None]:
        match order:
            case str():
                return self.line_of(order), None
            case (str() as text, FighterView() as target):
                line = self.line_of(text)
                return line, fighter_of(target)
        raise InputError(
            f"the function gave {quoted(order)}. Have it return an order such as 'attack', "
            "an (order, fighter) pair, a list of those, or None."
        )

    def line_of(self, text: str) -> TargetedLine:
        if text not in self.lines:
            notes = len(self.builder.profile.notes)
            line = self.builder.build(text, Counter(""))
            impossible = type(line.order) is Order
            del self.builder.profile.notes[notes:]
            if impossible or (line.order.answers and not line.order.swift):
                raise InputError(
                    f"the function gave {quoted(text)}, which its sheet gives it no way to do on "
                    "its turn. Give another order; a reaction is a line of its own in the list."
                )
            if len(self.lines) >= MOST_LINES_KEPT:
                self.lines.clear()
            self.lines[text] = line
        return self.lines[text]
