"""What keeps harm off a creature: damage reduction, regeneration, resistances and immunities."""

import re

from sim import limits
from sim.engine.state.blows import QUALITIES
from sim.errors import InputError
from sim.importers.meaning.cells import items_in
from sim.importers.meaning.draft import Draft, within
from sim.importers.meaning.readings import Item, read_item
from sim.notation.creature_types import BODIES, immunities_of_body, usual_for
from sim.notation.french import term, translated
from sim.notation.text import split_outside_brackets, unaccented
from sim.notation.wards import kept_off_by, parse_immunity, parse_reduction, stoppers_in

LIST_OR_AND = r"[,;]|\b(?:and|et)\b"


def read_reduction(draft: Draft) -> None:
    text = re.sub(r"^(?:dr|rd) ", "", draft["dr"].lower())
    match = re.match(r"(\d{1,9})(?:[.,]0)?(?![.,]?\d)(?: ?/ ?([^(;,]*))?", text)
    if not match or re.search(r"\branged\b|a distance", unaccented(text)):
        if text and not read_item(draft, Item(text, "dr")):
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
    points, (stoppers, unread) = int(match[3]), stoppers_in(match[4])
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
        limited = bool(unread)
    if limited or match[1]:
        draft.leave_out(f"the limits in {text}: it is taken as {draft.simulated[-1]}")
    return True


def read_immunities(draft: Draft) -> None:
    immune: list[str] = []
    unknown = []
    for part in split_outside_brackets(draft["immune"].lower(), LIST_OR_AND):
        kind = re.sub(r"^traits? (?:des? )?| traits$", "", part)
        if kind != part and term(kind, "types") == draft.sheet.get("type"):
            draft.simulated.append(part)
        elif kind != part and term(kind, "effects") in BODIES:
            draft.subtypes.add(term(kind, "effects"))
        elif names := immunities_named(part):
            immune += names
        elif not read_item(draft, Item(part, "immune")):
            unknown.append(part)
    immune += draft.sheet.get("immune", [])
    draft.leave_out_each("immunity to", unknown)
    if immune := list(dict.fromkeys(immune + implied_immunities(draft, immune))):
        draft.sheet["immune"] = immune
        draft.simulated.append(f"immunity to {', '.join(immune)}")


def immunities_named(text: str) -> list[str]:
    try:
        name = parse_immunity(text)
    except InputError:
        return []
    # Immunity to magic is about spells, not about enchanted weapons.
    return [] if name == "magic" else [name]


def implied_immunities(draft: Draft, given: list[str]) -> list[str]:
    implied = immunities_of_body(draft.subtypes, draft.sheet.get("size", "medium"))
    if "immune" not in draft.cells:
        implied += usual_for(draft.subtypes)[0]
    if implied := [name for name in dict.fromkeys(implied) if name not in kept_off_by(given)]:
        draft.derived.append(f"its immunity to {', '.join(implied)} is derived from its kind")
    return implied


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
    draft.leave_out_each("resistance to", unknown)
    if "resist" not in draft.cells:
        resist = usual_for(draft.subtypes)[1]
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
