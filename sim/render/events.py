"""A fight's events, and the types that mean one thing though each ruleset has its own."""

from typing import Any

Event = dict[str, Any]

BLOWS = ("attack", "manoeuvre", "test")
DEFENCES = ("defence", "shot_dodge", "dodge")
HARMS = ("damage", "wound")
