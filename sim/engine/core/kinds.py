"""Pathfinder's kinds of action, for a game that is played in turns and not in segments."""

from typing import Final

# An action that is timed in segments has no kind.
NO_KIND: Final = 0
FREE_ACTION: Final = 1
FIVE_FOOT_STEP: Final = 2
SWIFT_ACTION: Final = 3
IMMEDIATE_ACTION: Final = 4
MOVE_ACTION: Final = 5
# A move action, or nothing at all to one who is moving anyway.
PART_OF_MOVE: Final = 6
STANDARD_ACTION: Final = 7
# A standard action for its first blow, and the whole turn for the rest.
ATTACK_ACTION: Final = 8
FULL_ROUND: Final = 9
# It takes its segments, and lands just before the turn that follows them.
LONG_ACTION: Final = 10

KIND_NAMES: Final = (
    "", "free action", "5-foot step", "swift action", "immediate action", "move action",
    "move action", "standard action", "standard action", "full-round action", "whole rounds",
)  # fmt: skip
