"""A CSV of Pathfinder stat blocks, a creature a row, with the PSRD-Data project's columns.

What a row holds that the engine cannot use goes into the sheet's `not_simulated`.
"""

import csv
import html
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim import data, limits
from sim.engine.contests import MANOEUVRES
from sim.errors import InputError, quoted
from sim.notation.attacks import parse_attack, split_attacks
from sim.notation.distance import parse_distance
from sim.notation.manoeuvres import parse_manoeuvre_score
from sim.notation.text import plain, split_outside_brackets
from sim.notation.wards import IMMUNITIES, parse_quality, parse_reduction, qualities_in
from sim.textfile import read_text

NEEDED_COLUMNS = ("name", "hp", "ac")
NUMBERS = {
    "init": "initiative",
    "base_attack": "bab",
    **{
        key: key
        for key in ("fortitude", "reflex", "will", "strength", "dexterity", "wisdom", "charisma")
    },
}
SPECIAL_COLUMNS = ("special_attacks", "defensive_abilities", "weaknesses")
# Entries of those columns that a sheet has a key for.
WITH_DICE = re.compile(
    r"(?P<key>constrict|rend|sneak attack) \(?(?:(?:2 claws|tentacles?|tail), )?"
    r"\+?(?P<dice>\d+d\d+(?:[-+]\d+)?)\)?"
)
# Pathfinder folds Balance into Acrobatics.
SKILLS = {
    "balance": "Acrobatics", "bluff": "Bluff", "climb": "Climb", "escape_artist": "Escape Artist",
    "perception": "Perception", "ride": "Ride", "sense_motive": "Sense Motive",
    "sleight_of_hand": "Sleight of Hand",
}  # fmt: skip
UNREAD_ATTACK = "the attack"
ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
# Types and subtypes that have no weak spot for precision damage or a critical hit.
FORMLESS = re.compile(r"\b(ooze|elemental|incorporeal|swarm|amorphous)\b", re.IGNORECASE)


@dataclass
class StatRow:
    name: str
    # With its book, or its number too, which tells apart rows of one name.
    full_name: str
    place: str
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        text = re.sub(r"<[^<>]*>", " ", self.cells.get(column) or "")
        return plain(html.unescape(re.sub(r"&mdash\b;?", "-", text)))


def read_rows(path: Path) -> list[StatRow]:
    reader = csv.DictReader(io.StringIO(read_text(path, limits.BESTIARY_BYTES)))
    try:
        reader.fieldnames = [column.strip().lower() for column in reader.fieldnames or []]
        check_columns(path, reader.fieldnames)
        rows = [
            StatRow((cells["name"] or "").strip(), "", f"{path}, line {reader.line_num}", cells)
            for cells in reader
        ]
    except csv.Error as error:
        problem = f"this is not CSV ({error}). Save the sheet as comma-separated values."
        raise InputError(problem, f"line {reader.line_num}", str(path)) from None
    seen: Counter[str] = Counter()
    for row in rows:
        label = f"{row.name} ({row.cells.get('source') or 'row'})"
        seen[label] += 1
        row.full_name = label if seen[label] == 1 else f"{label[:-1]} {seen[label]})"
    return rows


def check_columns(path: Path, columns: list[str]) -> None:
    missing = [column for column in NEEDED_COLUMNS if column not in columns]
    if "melee" not in columns and "ranged" not in columns:
        missing.append("melee")
    if missing:
        raise InputError(
            f"the columns {', '.join(missing)} are missing. A bestiary is a comma-separated file "
            "whose first line names at least name, hp, ac, and melee or ranged.",
            "line 1",
            str(path),
        )


def read_sheet(row: StatRow) -> dict[str, Any]:
    # The csv module keeps cells beyond the header under None.
    if any(cell.strip() for key, extra in row.cells.items() if not key for cell in extra or ""):
        raise InputError(
            f"{quoted(row.name)} has more cells than there are columns ({row.place}). "
            "Put quotes round any cell that holds a comma."
        )
    sheet: dict[str, Any] = {}
    notes: list[str] = []
    for read in (
        read_vitals,
        read_numbers,
        read_talents,
        read_body,
        read_wards,
        read_attacks,
        read_feats,
    ):
        read(row, sheet, notes)
    for column in SPECIAL_COLUMNS:
        parts = split_outside_brackets(row[column], "[,;]")
        notes += [part for part in parts if not read_special(part.lower(), sheet)]
    notes.append("any spells, auras and other powers that its row does not list")
    return {**sheet, "not_simulated": [note[: limits.TEXT_LENGTH] for note in notes]}


def read_special(text: str, sheet: dict[str, Any]) -> bool:
    if text in ("pounce", "ferocity"):
        sheet.setdefault("traits", []).append(text)
    elif match := WITH_DICE.fullmatch(text):
        sheet[match["key"].replace(" ", "_")] = match["dice"]
    else:
        return False
    return True


def leading_number(text: str) -> int | None:
    match = re.match(r"[-+]?\d{1,3}(,\d{3})+\b|[-+]?\d{1,9}", text)
    # The 2 of "2d8+9" is not its value.
    if not match or re.match(r"[dD]\d", text[match.end() :]):
        return None
    return int(match[0].replace(",", ""))


def in_feet(text: str) -> str:
    """The file's unit is feet, but a designer's own rows may use metres or squares."""
    other_units = r"\d[\d.,]* ?(?:m|met(?:re|er)s?|squares?)\b"
    return re.sub(other_units, lambda match: f"{5 * parse_distance(match[0])} ft.", text.lower())


def read_vitals(row: StatRow, sheet: dict[str, Any], notes: list[str]) -> None:
    for key in ("hp", "ac"):
        sheet[key] = leading_number(row[key])
        if sheet[key] is None:
            raise InputError(
                f"{quoted(row.name)} has no {key} as a number ({row.place}). Fill it in, "
                "or choose another creature."
            )
    for key, word in (("touch_ac", "touch"), ("flat_footed_ac", "flat.footed")):
        if match := re.search(rf"{word} (-?\d+)", row["ac"]):
            sheet[key] = int(match[1])
    notes += [f"AC {part}" for part in re.findall(r"[-+]\d+[^,;()]* vs\.? [^,;()]*", row["ac"])]
    if match := re.search(r"regeneration (\d+)(?: \((.*?)\))?", row["hp"]):
        stoppers = " or ".join(qualities_in(match[2] or ""))
        sheet["regeneration"] = f"{match[1]} ({stoppers})" if stoppers else int(match[1])
    if match := re.search(r"(\w+ )?fast healing (\d+)(.*)", row["hp"]):
        sheet["fast_healing"] = int(match[2])
        if match[1] or match[3]:
            notes.append(f"the limits on its {match[0]}: it always works")


def read_numbers(row: StatRow, sheet: dict[str, Any], notes: list[str]) -> None:
    for column, key in NUMBERS.items():
        number = leading_number(row[column])
        if number is not None:
            sheet[key] = number
        elif key in ("initiative", "bab"):
            notes.append(f"its row gives no {column}, so 0 is used")
    for key in ("cmb", "cmd"):
        with suppress(InputError):
            parse_manoeuvre_score(row[key])
            sheet[key] = row[key]
    if leading_number(row["cmd"]) is None and row["cmd"]:
        sheet["cmd"] = f"0 (can't be {', '.join(MANOEUVRES)})"
    for key in ("constitution", "intelligence"):
        if row[key]:
            sheet[key] = leading_number(row[key]) or "none"


def read_talents(row: StatRow, sheet: dict[str, Any], notes: list[str]) -> None:
    if hit_dice := sum(map(int, re.findall(r"(\d{1,3})d\d", row["hp"]))):
        sheet["hit_dice"] = min(hit_dice, 100)
    if re.fullmatch(r"\d{1,3}", row["sr"]):
        sheet["spell_resistance"] = int(row["sr"])
    elif row["sr"]:
        notes.append(f"spell resistance {row['sr']}")
    printed = row["skills"].partition(";")[0]
    skills = {
        name: re.search(rf"{pattern} ([-+]\d{{1,3}})", printed) for name, pattern in SKILLS.items()
    }
    if any(skills.values()):
        sheet["skills"] = {name: int(match[1]) for name, match in skills.items() if match}


def read_body(row: StatRow, sheet: dict[str, Any], notes: list[str]) -> None:
    if row["size"]:
        sheet["size"] = row["size"].lower()
    if row["creature_type"]:
        sheet["type"] = row["creature_type"].lower()
    for key in ("space", "reach"):
        if (feet := leading_number(in_feet(row[key]))) is not None:
            sheet[key] = f"{feet} ft"
    if "reach" not in sheet and sheet.get("size") in ("large", "huge", "gargantuan", "colossal"):
        notes.append("its row gives no reach, so that of a tall creature of its size is used")
    for part in re.findall(r"\((.*?)\)", row["reach"]):
        # The weapons table already knows the reach of a longspear and its like.
        if not data.table("weapons").get(part.rpartition(" ")[2], {}).get("reach"):
            notes.append(f"a reach of {part}")
    subtypes = row["creature_subtype"].lower()
    if aligned := [word for word in qualities_in(subtypes) if word in ALIGNMENTS]:
        sheet["strikes_as"] = aligned
    notes += [f"being {word}" for word in re.findall(r"\bincorporeal\b", subtypes)]
    notes += ["swarm traits"] * ("swarm" in subtypes)
    read_speed(in_feet(row["speed"]), sheet, notes)


def read_speed(text: str, sheet: dict[str, Any], notes: list[str]) -> None:
    speeds = re.findall(r"(fly|swim|climb|burrow|jet)\b[^\d,;]*(\d+)", text)
    if "climb" in dict(speeds):
        sheet["climb_speed"] = f"{dict(speeds)['climb']} ft"
    # The AC and attacks of such a row are those in its armour.
    armoured = re.search(r"(\d+) ft\.?[^;]*? in armou?r", re.split(r"[(;]", text, maxsplit=1)[-1])
    land = int(armoured[1]) if armoured else leading_number(text)
    if land or not speeds:
        if land is None:
            notes.append("its row gives no speed in feet, so 30 ft is used")
        sheet["speed"] = f"{30 if land is None else land} ft"
        notes += [f"its {mode} speed" for mode in dict(speeds) if mode in ("fly", "burrow")]
        return
    mode, feet = max(speeds, key=lambda speed: int(speed[1]))
    sheet["speed"] = f"{feet} ft"
    notes.append(f"it has no land speed, so it crosses the ground at its {mode} speed, {feet} ft")


def read_wards(row: StatRow, sheet: dict[str, Any], notes: list[str]) -> None:
    if row["dr"]:
        read_reduction(row["dr"], sheet, notes)
    kind = f"{row['creature_type']} {row['creature_subtype']} {row['defensive_abilities']}"
    immune = ["precision", "critical hits"] if FORMLESS.search(kind) else []
    resist = {}
    for part in split_outside_brackets(row["immune"], r"[,;]|\band\b"):
        if quality := as_quality(part.removesuffix(" damage")):
            immune.append(quality)
        elif part.lower().removesuffix(" effects") in IMMUNITIES:
            immune.append(part.lower().removesuffix(" effects"))
        else:
            typed = f"{part}, beyond the immunities of its type"
            notes.append(typed if part.endswith("traits") else f"immunity to {part}")
    for part in split_outside_brackets(row["resist"], r"[,;]|\band\b"):
        word, _, points = part.rpartition(" ")
        if points.isdecimal() and (quality := as_quality(word)):
            resist[quality] = int(points)
        else:
            notes.append(f"resistance to {part}")
    sheet.update({key: value for key, value in (("immune", immune), ("resist", resist)) if value})


def as_quality(word: str) -> str | None:
    try:
        quality = parse_quality(word)
    except InputError:
        return None
    # Immunity to magic is about spells, not about enchanted weapons.
    return None if quality == "magic" else quality


def read_reduction(text: str, sheet: dict[str, Any], notes: list[str]) -> None:
    reduction = re.split(r" ?[(;,]", text)[0]
    try:
        parse_reduction(reduction)
    except InputError:
        reduction = f"{leading_number(text) or 0}/-"
    sheet["dr"] = reduction
    if reduction != text:
        notes.append(f"damage reduction {text} is taken as {reduction}")


def read_attacks(row: StatRow, sheet: dict[str, Any], notes: list[str]) -> None:
    for key in ("melee", "ranged"):
        readable = []
        for texts in split_attacks(row[key]):
            kept = [text for text in texts if is_readable(text)]
            notes += [f"{UNREAD_ATTACK} {text}" for text in texts if text not in kept]
            if kept:
                readable.append(", ".join(kept))
        if readable:
            sheet[key] = " or ".join(readable)


def is_readable(text: str) -> bool:
    try:
        parse_attack(text)
    except InputError:
        return False
    return True


def read_feats(row: StatRow, sheet: dict[str, Any], notes: list[str]) -> None:
    counted = {feat.lower() for feat in data.table("feats")["counted"]}
    # A trailing B marks a bonus feat.
    names = [
        re.sub(r" ?\(.*|(?<=[a-z ])B$|\*", "", part).strip()
        for part in split_outside_brackets(row["feats"], "[,;]")
    ]
    feats = [name for name in dict.fromkeys(names) if name and name.lower() not in counted]
    if feats:
        sheet["feats"] = feats
