"""The moves that a sheet can make."""

from sim import limits
from sim.compile.profile import Profile
from sim.engine.actions.flying import LEVEL_WITH_TARGET, Fly
from sim.engine.actions.movement import Course, Move
from sim.engine.actions.obstacles import BreakDoor, Climb, Push, Squeeze, SwingDoor
from sim.engine.core.gaits import GAITS, gait_distance
from sim.engine.core.terrain import BLOCKED, CLIMB, DOOR, HEAVY_OBJECT, LOCKED_DOOR, TIGHT_PASSAGE
from sim.engine.play.move_orders import Approach
from sim.engine.state.action import Action
from sim.notation.distance import parse_distance

USUAL_CEILING = "10 ft"
# Moves that go as far as a gait does.
PACE = {"withdraw": "trot", "disengage": "walk"}


def extra_pace(profile: Profile) -> list[int]:
    return [profile.holdings.total("pace", gait) for gait in GAITS]


def usual_speed(profile: Profile) -> int:
    """Its mount's, if it has one."""
    return parse_distance(profile.steed.speed) if profile.steed else profile.speed


def distance_of(profile: Profile, gait: str) -> int:
    """With nothing to speed or hinder it."""
    gait = PACE.get(gait, gait)
    own = profile.gait_distance(gait, usual_speed(profile))
    if own is not None:
        return own
    if gait == "sprint" and profile.constitution_bonus < 0 and not profile.steed:
        return 0
    extra = 0 if profile.steed else profile.holdings.total("pace", gait)
    quarter = profile.rulings["step_distance"] == "quarter"
    return gait_distance(GAITS.index(gait), usual_speed(profile), extra, quarter)


def move_of(profile: Profile, gait: str, course: Course) -> Move:
    action = "fast_walk" if gait == "walk" and profile.holdings.sources("pace", "walk") else gait
    move = Move(profile.row(action), GAITS.index(PACE.get(gait, gait)), course)
    move.withdraws = gait == "withdraw"
    move.straight = gait == "run" and profile.ruleset.plays_in_turns
    move.disengages = gait == "disengage"
    return move


def approach(profile: Profile, course: Course) -> Approach:
    moves = sorted(
        (move_of(profile, gait, course) for gait in GAITS), key=lambda move: move.segments
    )
    order = profile.approach(moves, move_of(profile, "trot", course))
    order.fly = flight_of(profile, LEVEL_WITH_TARGET)
    return order


def passages_of(profile: Profile) -> list[Action | None]:
    by_obstacle: dict[int, Action] = {
        DOOR: SwingDoor(profile.row("door"), True),
        LOCKED_DOOR: BreakDoor(profile.row("sunder_object")),
        HEAVY_OBJECT: Push(profile.row("move_heavy_object")),
        TIGHT_PASSAGE: Squeeze(profile.slow_skill()),
        CLIMB: Climb(profile.row("climb")),
    }
    return [by_obstacle.get(kind) for kind in range(BLOCKED)]


def headroom(profile: Profile) -> int:
    """How far off the ground it can get, in squares."""
    field = profile.scenario.field
    ceiling = field.ceiling or (USUAL_CEILING if field.map else None)
    return limits.DISTANCE_SQUARES if ceiling is None else parse_distance(ceiling) - profile.space


def flight_of(profile: Profile, way: int) -> Fly:
    return Fly(profile.row("walk"), way, headroom(profile))
