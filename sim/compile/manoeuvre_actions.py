"""The action for each manoeuvre."""

from collections.abc import Callable

from sim.compile.profile import Profile
from sim.engine.actions.grappling import Grapple, KeepHold
from sim.engine.actions.manoeuvres import BullRush, DirtyTrick, Drag, Overrun, Reposition, Trip
from sim.engine.actions.spoiling import Disarm, Steal, Sunder
from sim.engine.core.rules import NEVER
from sim.engine.state.action import Action, Row
from sim.engine.state.blows import Reach
from sim.notation.wards import CONDITIONS

PLAIN_MANOEUVRES: dict[str, Callable[[Row, Reach], Action]] = {
    "trip": Trip,
    "bull rush": BullRush,
    "disarm": Disarm,
    "drag": Drag,
    "grapple": Grapple,
    "overrun": Overrun,
    "reposition": Reposition,
    "steal": Steal,
}


def manoeuvre_row(profile: Profile, verb: str) -> Row:
    name = "sunder" if verb.startswith("sunder") else verb
    objects = verb in ("sunder shield", "sunder armour")
    row = profile.row("sunder_object" if objects else verb.replace(" ", "_"))
    row.provokes = name not in profile.holdings.safe
    return row


def manoeuvre_of(profile: Profile, verb: str, trick: str = "") -> Action:
    row, reach = manoeuvre_row(profile, verb), profile.touch_reach
    if verb.startswith("sunder"):
        return Sunder(row, reach, verb.removeprefix("sunder "))
    if verb == "dirty trick":
        effect = profile.book.conditions.effect(
            f"a dirty trick ({trick})", NEVER, CONDITIONS[trick]
        )
        effect.shaken_off = True
        return DirtyTrick(row, reach, effect, trick)
    return PLAIN_MANOEUVRES[verb](row, reach)


def manoeuvres_of(profile: Profile, verb: str, trick: str) -> list[Action]:
    """The actions that carry out a verb, the likelier first."""
    keeping: list[Action] = [KeepHold(profile.row("grapple"), False)] if verb == "grapple" else []
    return [*keeping, manoeuvre_of(profile, verb, trick)]
