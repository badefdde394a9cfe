"""A creature's type and subtypes, as in "outsider (elemental, fire)", and what they imply."""

from typing import Any

from sim import content
from sim.notation.french import term
from sim.notation.scores import SIZES
from sim.notation.text import plain, unaccented

ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
BODIES = ("amorphous", "elemental", "incorporeal", "swarm")
LIFELESS = ("undead", "construct")
UNPLAYED = {
    "incorporeal": "being incorporeal: any weapon harms it in full",
    "swarm": "swarm traits, beyond its immunities",
}


def parse_type(text: str) -> tuple[str, set[str]]:
    """In English. A kind of body that stands in the type's place is a subtype too."""
    typed, _, bracketed = plain(text).lower().partition("(")
    kind = term(typed.strip(), "types")
    listed = [own.strip("() ") for own in bracketed.replace(";", ",").split(",")]
    subtypes = {unaccented(term(own, "effects")) for own in listed if own}
    return kind, subtypes | ({kind} & set(BODIES))


def immunities_of_body(subtypes: set[str], size: str) -> list[str]:
    groups = content.table("creatures")["immunities"]
    bodies = [body for body in BODIES if body in subtypes]
    if "swarm" in subtypes and size in SIZES[: SIZES.index("tiny")]:
        bodies.append("weapon")
    return list(dict.fromkeys(name for body in bodies for name in groups[body]))


def usual_for(subtypes: set[str]) -> tuple[list[str], dict[str, int]]:
    """The immunities and resistances that a stat block of these subtypes would list."""
    table: dict[str, Any] = content.table("creatures")["subtypes"]
    known = [table[subtype] for subtype in sorted(subtypes) if subtype in table]
    immune = [name for own in known for name in own.get("immune", [])]
    return immune, {kind: by for own in known for kind, by in own.get("resist", {}).items()}


def alignments_in(subtypes: set[str]) -> list[str]:
    return [word for word in ALIGNMENTS if word in subtypes]


def unplayed_in(subtypes: set[str]) -> list[str]:
    return [note for subtype, note in UNPLAYED.items() if subtype in subtypes]
