"""What keeps harm off a creature: damage reduction, regeneration, resistances and immunities."""

import re
from typing import Any

from sim import data, limits
from sim.bestiaries.meaning.cells import items_in
from sim.bestiaries.meaning.draft import Draft, within
from sim.engine.blows import QUALITIES
from sim.errors import InputError
from sim.notation.french import term, translated
from sim.notation.scores import SIZES
from sim.notation.text import split_outside_brackets, unaccented
from sim.notation.wards import parse_immunity, parse_reduction, qualities_in

WEAPON_DAMAGE = ["bludgeoning", "piercing", "slashing"]
NO_WEAK_SPOT = ["precision", "critical hits"]
# Immunities that stand for several, or are spelt otherwise than a sheet's.
IMMUNITY_TO = {
    "weapon": WEAPON_DAMAGE,
    "sneak attack": ["precision"],
    "sneak attacks": ["precision"],
    "stun": ["stunning"],
    "blindness": ["blinded"],
    "exhaustion": ["exhausted"],
    "mind affecting": ["mind-affecting"],
}
IMMUNITIES_OF_BODY = {
    "ooze": NO_WEAK_SPOT,
    "amorphous": NO_WEAK_SPOT,
    "incorporeal": NO_WEAK_SPOT,
    "swarm": NO_WEAK_SPOT,
    "elemental": [*NO_WEAK_SPOT, "bleed", "paralysis", "poison", "stunning"],
}
# Words beside the kinds of damage, in what stops a regeneration.
STOPPER_WORDS = {
    "or",
    "and",
    "weapons",
    "spells",
    "effects",
    "artifacts",
    "damage",
    "armes",
    "sorts",
    "effets",
}
LIST_OR_AND = r"[,;]|\b(?:and|et)\b"


def read_reduction(draft: Draft) -> None:
    text = re.sub(r"^(?:dr|rd) ", "", draft["dr"].lower())
    match = re.match(r"(\d{1,9})(?:[.,]0)?(?![.,]?\d)(?: ?/ ?([^(;,]*))?", text)
    if not match or re.search(r"\branged\b|a distance", unaccented(text)):
        if text:
            draft.leave_out(f"damage reduction {text}")
        return
    if not (points := within("dr", int(match[1]), 0, limits.HIT_POINTS)):
        return
    try:
        ways, understood = parse_reduction(match[0].replace(".0", ""))[1], match[0].strip() == text
    except InputError:
        ways, understood = [], False
    beaten_by = " or ".join(" and ".join(dict.fromkeys(way)) for way in ways[:8]) or "-"
    draft.sheet["dr"] = reduction = f"{points}/{beaten_by}"
    draft.simulated.append(f"damage reduction {reduction}")
    if not understood:
        draft.leave_out(f"damage reduction {text} is taken as {reduction}")


def read_healing(draft: Draft) -> None:
    remarks = re.sub(r"^[^(;a-zA-Z]*(?:\([^()]*\))?", "", draft["hp"])
    columns = [
        f"{key} {draft[key.replace(' ', '_')]}"
        for key in ("regeneration", "fast healing")
        if draft[key.replace(" ", "_")]
    ]
    for text in [*items_in(remarks), *columns]:
        if not read_mending(draft, text) and not re.fullmatch(r"hp|pv|d\d[-+\dd ]*", text.lower()):
            draft.leave_out(f"{text} (in its hit points)")


def read_mending(draft: Draft, text: str) -> bool:
    """Whether the text is a regeneration or a fast healing, which it then puts on the sheet."""
    english = translated(text.lower(), "effects")
    match = re.fullmatch(
        r"(\w+ )?(regeneration|fast healing) \(?(\d{1,5})\b(?!d)\)?/?(.*)", english
    )
    if not match:
        return False
    points, stoppers = int(match[3]), qualities_in(match[4])
    if not points:
        return True
    if match[2] == "fast healing":
        draft.sheet["fast_healing"] = points
        draft.simulated.append(f"fast healing {points}")
        limited = bool(match[4])
    else:
        value = f"{points} ({' or '.join(stoppers)})" if stoppers else points
        draft.sheet["regeneration"] = value
        draft.simulated.append(f"regeneration {value}")
        words = set(re.findall(r"[^\W\d]+", match[4]))
        limited = not words <= {*STOPPER_WORDS, *" ".join(stoppers).split()}
    if limited or match[1]:
        draft.leave_out(f"the limits in {text}: it is taken as {draft.simulated[-1]}")
    return True


def read_immunities(draft: Draft) -> None:
    immune: list[str] = []
    unknown = []
    for part in split_outside_brackets(draft["immune"].lower(), LIST_OR_AND):
        kind = re.sub(r"^traits? (?:des? )?| traits$", "", part)
        if kind != part and term(kind, "types") == draft.sheet.get("type"):
            draft.leave_out(f"{part}, beyond the immunities of its type")
        elif kind != part and term(kind, "effects") in IMMUNITIES_OF_BODY:
            draft.subtypes.add(term(kind, "effects"))
        elif names := immunities_named(part):
            immune += names
        else:
            unknown.append(part)
    draft.leave_out_list("immunity to", unknown)
    if immune := list(dict.fromkeys(immune + implied_immunities(draft, immune))):
        draft.sheet["immune"] = immune
        draft.simulated.append(f"immunity to {', '.join(immune)}")


def immunities_named(text: str) -> list[str]:
    name = re.sub(r" (?:damage|effects?)$", "", term(text, "effects"))
    try:
        names = IMMUNITY_TO.get(name) or [parse_immunity(name)]
    except InputError:
        return []
    # Immunity to magic is about spells, not about enchanted weapons.
    return [] if names == ["magic"] else names


def implied_immunities(draft: Draft, given: list[str]) -> list[str]:
    kinds = draft.subtypes | {draft.sheet.get("type", "")}
    implied = [
        name for kind, names in IMMUNITIES_OF_BODY.items() if kind in kinds for name in names
    ]
    if "swarm" in kinds and draft.size < SIZES.index("tiny"):
        implied += WEAPON_DAMAGE
    if "immune" not in draft.cells:
        implied += [name for own in of_subtypes(draft) for name in own.get("immune", [])]
    if implied := [name for name in dict.fromkeys(implied) if name not in given]:
        draft.derived.append(f"its immunity to {', '.join(implied)} is derived from its kind")
    if "incorporeal" in kinds:
        draft.leave_out("being incorporeal: any weapon harms it in full")
    if "swarm" in kinds:
        draft.leave_out("swarm traits, beyond its immunities")
    return implied


def of_subtypes(draft: Draft) -> list[dict[str, Any]]:
    table = data.table("creatures")["subtypes"]
    return [table[subtype] for subtype in sorted(draft.subtypes) if subtype in table]


def read_resistances(draft: Draft) -> None:
    resist, unknown = {}, []
    for part in split_outside_brackets(draft["resist"].lower(), LIST_OR_AND):
        match = re.fullmatch(
            r"(?P<kind>\D+?) ?:? ?\(?(?P<points>\d{1,5})\)?", part
        ) or re.fullmatch(r"(?P<points>\d{1,5})[ /](?P<kind>\D+)", part)
        kind = term(match["kind"], "effects") if match else ""
        if match and kind in QUALITIES and kind != "magic":
            resist[kind] = int(match["points"])
        else:
            unknown.append(part)
    draft.leave_out_list("resistance to", unknown)
    if "resist" not in draft.cells:
        resist = {
            kind: by for own in of_subtypes(draft) for kind, by in own.get("resist", {}).items()
        }
    if resist:
        draft.sheet["resist"] = resist
        words = f"resistance to {', '.join(f'{kind} {by}' for kind, by in resist.items())}"
        draft.simulated.append(words)
        if "resist" not in draft.cells:
            draft.derived.append(f"its {words} is derived from its subtype")


def read_spell_resistance(draft: Draft) -> None:
    if match := re.fullmatch(r"([1-9]\d{0,2})(?:\.0)?", draft["sr"]):
        draft.sheet["spell_resistance"] = int(match[1])
        draft.simulated.append(f"spell resistance {match[1]}")
    elif draft["sr"] not in ("", "0"):
        draft.leave_out(f"spell resistance {draft['sr']}")
