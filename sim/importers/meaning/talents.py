"""Feats, skills, senses and the lists of special abilities."""

import re

from sim import limits
from sim.errors import InputError
from sim.importers.meaning.cells import in_feet, items_in, length_in, shortened
from sim.importers.meaning.draft import Draft
from sim.importers.meaning.mitigation import read_mending
from sim.notation.dice import parse_dice
from sim.notation.feats import feat_named, is_counted, is_simulated
from sim.notation.french import term, translated
from sim.notation.text import joined, unaccented

# Pathfinder folds Balance into Acrobatics.
SKILLS = {
    "balance": "(?:acrobatics|balance)", "bluff": "bluff", "climb": "climb",
    "escape_artist": "escape artist", "perception": "perception", "ride": "ride",
    "sense_motive": "sense motive", "sleight_of_hand": "sleight of hand",
}  # fmt: skip
SPECIAL_FIELDS = (
    "special_attacks", "defensive_abilities", "special_qualities", "special_abilities",
)  # fmt: skip
# "rend (2 claws, 1d6+9 plus 1d6 cold)", "sneak attack +2d6".
WITH_DICE = re.compile(
    r"(?P<key>constrict|rend|sneak attack|bleed) \(?(?:(?:\d )?[^\W\d][^\d,()]*,? )?"
    r"\+?(?P<dice>\d{1,2}d[1-9]\d?(?:[-+]\d{1,3})?|\d\d?(?=\)?$))\)?"
    r"(?: (?P<more>(?:plus|and|or) .*?)\)?)?"
)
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
    others = [name for name in draft.feats if name not in simulated and not is_counted(name)]
    draft.leave_out_list("the feats" if len(others) > 1 else "the feat", others)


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
    others = [
        sense
        for sense in items_in(draft["senses"])
        if not sense.lower().startswith("perception") and not read_darkvision(draft, sense)
    ]
    draft.leave_out_list("its senses:", others)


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


def read_specials(draft: Draft) -> None:
    for field in SPECIAL_FIELDS:
        for item in items_in(draft[field]):
            if not read_special(draft, item):
                draft.leave_out(item)
    draft.leave_out_list("its weaknesses:", items_in(draft["weaknesses"]))
    draft.leave_out_list("its aura:", items_in(draft["aura"]))
    if draft["spells"]:
        draft.leave_out(f"its spells: {draft['spells']}")
    if draft["gear"]:
        draft.leave_out(f"its gear, beyond what its numbers count: {shortened(draft['gear'], 120)}")


def read_special(draft: Draft, item: str) -> bool:
    """Whether a sheet has a key for it."""
    text = re.sub(r" ?\((?:ex|ext|su|sur|sp|mag)\)$", "", item.lower())
    name = term(text, "effects")
    if name in ("pounce", "ferocity"):
        if name not in draft.sheet.setdefault("traits", []):
            draft.sheet["traits"].append(name)
            draft.simulated.append(name)
    elif name in ("amorphous", "incorporeal", "swarm traits"):
        draft.subtypes.add(name.removesuffix(" traits"))
    elif match := WITH_DICE.fullmatch(translated(text, "effects")):
        keep_dice(draft, match["key"], match["dice"], match["more"])
    elif name in ("grab", "trip"):
        return name in translated(unaccented(draft["melee"]), "effects")
    elif name in ("constrict", "rend", "sneak attack", "regeneration", "fast healing"):
        # A heading of the prose that explains it.
        return name.replace(" ", "_") in draft.sheet
    else:
        return read_mending(draft, item) or read_darkvision(draft, item)
    return True


def keep_dice(draft: Draft, key: str, dice: str, more: str | None) -> None:
    if key == "bleed":
        draft.bleed = dice
    else:
        draft.sheet[key.replace(" ", "_")] = str(parse_dice(dice))
        draft.simulated.append(f"{key} {dice}")
    if more:
        draft.leave_out(f"{more.partition(' ')[2]} (with its {key})")


def note_missing_columns(draft: Draft) -> None:
    missing = [
        what
        for what, fields in COLUMNS.items()
        if not any(field in draft.cells for field in fields)
    ]
    if missing:
        draft.leave_out(f"any {joined(missing, 'or')} that its entry does not list")
