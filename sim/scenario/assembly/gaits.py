"""How far each gait goes, and the moves that a sheet can make."""

from sim.engine.actions.movement import Move
from sim.engine.blows import Reach
from sim.engine.tactics.orders import Approach, Order
from sim.notation.tactics import GAITS
from sim.scenario.assembly.profile import Profile

# Each gait's distance in half speeds, and the half speeds that its "fast" feat adds.
HALF_SPEEDS = {"walk": (1, 1), "trot": (4, 2), "run": (9, 3), "sprint": (16, 4)}
# Moves that go as far as a gait does.
PACE = {"withdraw": "trot", "disengage": "walk"}


def gait_distance(gait: str, speed: int, fast: bool = False, step: str = "table") -> int:
    """Squares covered by a whole action, for a base speed in squares."""
    if gait == "step":
        return speed // 4 if step == "quarter" else max(speed // 6, 1 if speed >= 4 else 0)
    halves, extra = HALF_SPEEDS[gait]
    return max((halves + (extra if fast else 0)) * speed // 2, min(speed, 1))


def distance_of(profile: Profile, gait: str) -> int:
    gait = PACE.get(gait, gait)
    if gait == "sprint" and profile.constitution_bonus < 0:
        return 0
    fast = profile.has_feat(f"Fast {gait}")
    return gait_distance(gait, profile.speed, fast, profile.rulings["step_distance"])


def move_of(profile: Profile, gait: str, reach: Reach | None, stand_off: int = 0) -> Move:
    """A move to within reach of a target or, with no reach, away from the foes."""
    action = "fast_walk" if gait == "walk" and profile.has_feat("Fast Walk") else gait
    move = Move(profile.row(action), distance_of(profile, gait), reach)
    move.stand_off = stand_off
    move.withdraws = gait == "withdraw"
    move.disengages = gait == "disengage"
    return move


def possible_moves(profile: Profile, reach: Reach | None, stand_off: int = 0) -> list[Move]:
    """The gaits that go anywhere, briefest first."""
    moves = [move_of(profile, gait, reach, stand_off) for gait in GAITS]
    return sorted((move for move in moves if move.distance), key=lambda move: move.segments)


def fastest_of(moves: list[Move]) -> Move:
    return max(
        moves, key=lambda move: (not move.swift, int(move.distance) / max(int(move.segments), 1))
    )


def approach(profile: Profile, reach: Reach, stand_off: int) -> Order | None:
    moves = possible_moves(profile, reach, stand_off)
    return Approach(moves, fastest_of(moves)) if moves else None
