"""What the `rounds` ruleset makes of lines of tactics that were written for segments."""

from dataclasses import replace

from sim import content
from sim.compile.lines import LineBuilder
from sim.engine.actions.movement import Course
from sim.engine.core.kinds import ATTACK_ACTION, MOVE_ACTION, STANDARD_ACTION
from sim.engine.play.lines import TargetedLine
from sim.engine.play.orders import CastOn, Do
from sim.engine.play.readying import LieInWait
from sim.engine.play.weapon_orders import Shoot, Strike
from sim.engine.state.tactics import Group, Order
from sim.engine.state.tally import Counter
from sim.errors import InputError, quoted
from sim.notation.attacks import steps_at
from sim.notation.tactics import Command

REFUSED = content.table("rounds/kinds")["refused"]


class RoundsLines(LineBuilder):
    def build(self, text: str, fired: Counter) -> TargetedLine:
        if "segments_left" in text.lower():
            self.profile.note(
                f'`segments_left` in "{text}": it is 0 unless an action outlasts a turn'
            )
        return super().build(text, fired)

    def order_of(self, command: Command, group: Group) -> Order | None:
        verb = command.verb
        if verb in REFUSED:
            raise InputError(f"the rounds ruleset has no {quoted(verb)}. {REFUSED[verb]}")
        order = super().order_of(replace(command, verb=self.without_sprint(verb)), group)
        if verb == "pick pocket" and isinstance(order, Do):
            # It shares its row with the skills that are move actions.
            for action in order.actions:
                if action.takes == MOVE_ACTION:
                    action.takes = STANDARD_ACTION
        if isinstance(order, LieInWait) and kind_of(order.ready.ambush.order) > ATTACK_ACTION:
            raise InputError(
                "in the rounds ruleset only a standard action can be readied, and this takes "
                "longer. Ready something else."
            )
        self.note_shortfalls(verb)
        return order

    def note_shortfalls(self, verb: str) -> None:
        if verb == "ready":
            self.profile.note("the change of initiative that follows a readied action")
        if verb.startswith(("trip", "disarm", "sunder")) and steps_at(self.profile.spec.bab) > 1:
            self.profile.note(
                f"{verb} in place of one blow of a full attack: it takes a standard action"
            )

    def shoot_on_the_move(self, gait: str, course: Course) -> Order | None:
        return super().shoot_on_the_move(self.without_sprint(gait), course)

    def without_sprint(self, verb: str) -> str:
        if verb != "sprint":
            return verb
        self.profile.note("sprinting, which Pathfinder does not have: it runs")
        return "run"


def kind_of(order: Order) -> int:
    """Of an order that can be readied."""
    if isinstance(order, CastOn):
        return max(int(cast.takes) for cast in order.casts)
    if isinstance(order, Strike):
        return int(order.styles[0].armed.takes)
    return int(order.shot.takes) if isinstance(order, Shoot) else STANDARD_ACTION
