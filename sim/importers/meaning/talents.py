"""Feats, skills and senses."""

import re

from sim import limits
from sim.errors import InputError
from sim.importers.meaning.cells import in_feet, items_in, length_in
from sim.importers.meaning.draft import Draft
from sim.importers.meaning.readings import Item, read_item
from sim.notation.feats import feat_named, is_counted, is_simulated
from sim.notation.french import translated
from sim.notation.text import joined

# Pathfinder folds Balance into Acrobatics.
SKILLS = {
    "balance": "(?:acrobatics|balance)", "bluff": "bluff", "climb": "climb",
    "escape_artist": "escape artist", "perception": "perception", "ride": "ride",
    "sense_motive": "sense motive", "sleight_of_hand": "sleight of hand",
}  # fmt: skip
# What a file can say only in a column of its own.
COLUMNS = {
    "damage reduction": ("dr",),
    "regeneration": ("dr", "regeneration"),
    "immunities": ("immune",),
    "feats": ("feats",),
    "special attacks": ("special_attacks",),
    "auras": ("aura",),
    "spells": ("spells",),
}


def read_feats(draft: Draft) -> None:
    # A list may run on into the next label, or lose a comma after a bracket.
    listed = re.split(r" (?:Gear|Skills|Languages|SQ) ", draft["feats"])[0]
    items = items_in(re.sub(r"(?<=\))[BM]? (?=[A-Z][a-z])", ", ", listed))
    names = [feat_named(item) for item in items]
    # A mark that strayed from its feat is a single letter.
    draft.feats = [name for name in dict.fromkeys(names) if len(name) > 1]
    if simulated := [name for name in draft.feats if is_simulated(name)]:
        draft.sheet["feats"] = simulated
    for name, text in zip(names, items, strict=True):
        known = read_item(draft, Item(text, "feats")) or name in simulated or is_counted(name)
        if not known and name in draft.feats:
            draft.leave_out(f"the feat {name}")


def read_skills(draft: Draft) -> None:
    # Racial modifiers follow a semicolon, and the totals already count them.
    totals = re.split(r"racial mod|modificateurs? racia", draft["skills"].lower())[0]
    printed = translated(f"{totals}, {draft['senses'].lower()}", "skills")
    found = {
        name: re.search(rf"\b{label}:? ([-+]?\d{{1,3}})\b", printed)
        for name, label in SKILLS.items()
    }
    if any(found.values()):
        draft.sheet["skills"] = {name: int(match[1]) for name, match in found.items() if match}


def read_senses(draft: Draft) -> None:
    for sense in items_in(draft["senses"]):
        known = sense.lower().startswith("perception") or read_darkvision(draft, sense)
        if not known and not read_item(draft, Item(sense, "senses")):
            draft.leave_out(f"its senses: {sense}")


def read_darkvision(draft: Draft, text: str) -> bool:
    if not translated(text.lower(), "effects").startswith("darkvision"):
        return False
    try:
        feet = length_in(text, draft.french)
    except InputError:
        return False
    if not feet or feet > 5 * limits.DISTANCE_SQUARES:
        return False
    draft.sheet["darkvision"] = in_feet(feet)
    draft.simulated.append(f"darkvision {in_feet(feet)}")
    return True


def note_missing_columns(draft: Draft) -> None:
    missing = [
        what
        for what, fields in COLUMNS.items()
        if not any(field in draft.cells for field in fields)
    ]
    if missing:
        draft.leave_out(f"any {joined(missing, 'or')} that its entry does not list")
