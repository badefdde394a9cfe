"""From a row's values to an entry's cells, joining what a file spreads over several columns."""

import re
from collections import defaultdict
from dataclasses import replace

from sim.errors import InputError, quoted
from sim.importers import limits
from sim.importers.entry import FIELDS, UNSAID
from sim.importers.headers import IGNORED, LISTS, NUMBERED, Column, column_of, language_of
from sim.importers.records import UNCALCULATED, Found, Record, Values, tidy
from sim.notation.text import plain, split_outside_brackets

# The columns of an attack: its weapon or whole line, its bonus, its damage and its critical.
ATTACKS = (
    ("melee", "attack_bonus", "damage", "critical"),
    ("ranged", "ranged_bonus", "ranged_damage", "ranged_critical"),
)
BONUS_OF = {"melee": "attack_bonus", "full_attack": "attack_bonus", "ranged": "ranged_bonus"}
PLURAL = re.compile("attacks|attaques|weapons|armes", re.IGNORECASE)
SHARED = {
    "saves": ("fortitude", "reflex", "will"),
    "scores": ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
}
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,8}[?!]|#N/A|Err:\d+|#{3,}")
BONUSES = re.compile(r"[-+\u2013\u2212]? ?\d+(?:[.,]0+)?(?: ?/ ?[-+\u2013\u2212]? ?\d+)*")
BARE_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
# By field, and by the number in the header.
Cells = dict[tuple[str, int], str]


def gather(record: Record, full_name: str, place: str) -> Found:
    values = [(column, tidy(value)) for column, value in record.values()]
    if len(values) > limits.COLUMNS:
        raise InputError(f"it has more keys than the limit of {limits.COLUMNS}. Remove some.")
    language = record.language or language_of(column for column, _ in values)
    values = [pair for column, value in values for pair in split_shared(column, value)]
    values = [(placed(column, value, values), value) for column, value in values]
    read = [(own, checked(own, value)) for own, value in values if own.field not in ("", IGNORED)]
    cells = by_field(read)
    for names in ATTACKS:
        join_attacks(cells, *names)
    join_classes(cells)
    return Found(
        name=record.name,
        full_name=full_name,
        place=place,
        cells=finished({field: value for (field, _), value in cells.items()}),
        language=language,
        unread=unread_in(values),
        ignored=[column.header for column, value in values if value and column.field == IGNORED],
    )


def unread_in(values: Values) -> dict[str, str]:
    unread: dict[str, list[str]] = defaultdict(list)
    for column, value in values:
        if value and not column.field:
            unread[column.header].append(value[:100])
    return {header: ", ".join(texts) for header, texts in unread.items()}


def split_shared(column: Column, value: str) -> Values:
    """Cells such as "Fort +4, Ref +1, Will +0" and "10 ft./5 ft." hold several fields."""
    if column.field == "space_and_reach":
        halves = re.split(r"(?<!\b1)/|/(?!2\b)", value, maxsplit=1)
        pairs = zip(("space", "reach"), halves, strict=False)
        return [(replace(column, field=field), half.strip()) for field, half in pairs]
    if column.field not in SHARED:
        return [(column, value)]
    values: Values = []
    for part in split_outside_brackets(value[: limits.CELL_LENGTH], "[,;]"):
        label, figure = re.split(r"\W|$", part, maxsplit=1)[0], part.partition(" ")[2]
        field = column_of(label).field
        known = field in SHARED[column.field] and figure
        values.append((replace(column, field=field * bool(known)), figure if known else part))
    return values


def placed(column: Column, value: str, row: Values) -> Column:
    """Some headers mean one thing or another, by what is under them or beside them."""
    field = column.field
    if field in BONUS_OF and value.isdecimal() and PLURAL.search(column.header):
        # Most likely how many, and not the bonus.
        field = ""
    elif field in BONUS_OF and BONUSES.fullmatch(value):
        # "Attack" holds whole lines in some sheets, and only the bonus in others.
        field = BONUS_OF[field]
    elif field == "will" and re.match(r"[\d.,]+ ?(?:m|cases?)\b", value):
        # In French, "Vol" is flight too.
        field = "fly_speed"
    elif field == "class_level" and not any(own.field == "classes" and text for own, text in row):
        field = ""
    elif column.gives_way and any(
        own.field == field and text and not own.gives_way for own, text in row
    ):
        field = IGNORED
    return column if field == column.field else replace(column, field=field)


def checked(column: Column, value: str) -> str:
    if len(value) > limits.CELL_LENGTH:
        raise InputError(
            f"its {quoted(column.header)} is over the limit of {limits.CELL_LENGTH:,} characters. "
            "Shorten it."
        )
    if value == UNCALCULATED:
        raise InputError(
            f"its {quoted(column.header)} is a formula that was never calculated. Open the file "
            "in a spreadsheet, and save it."
        )
    if SPREADSHEET_ERROR.fullmatch(value):
        raise InputError(
            f"its {quoted(column.header)} holds the spreadsheet's error {value}. Mend the cell. "
            "A text that starts with + needs an apostrophe before it."
        )
    if value in ("NULL", "NaN", "nan"):
        return ""
    if column.field != "name" and len(value) < 25:
        value = in_figures(value)
    return f"{value} {column.unit}" if column.unit and BARE_NUMBER.fullmatch(value) else value


def in_figures(value: str) -> str:
    """A number that a spreadsheet wrote as 1.4E+01 or as 1-."""
    if re.fullmatch(r"-?\d(?:[.,]\d{1,15})?[eE][-+]0?\d", value):
        return f"{float(value.replace(',', '.')):.12g}"
    return f"-{value[:-1]}" if re.fullmatch(r"\d+-", value) else value


def by_field(values: Values) -> Cells:
    rivals: dict[tuple[str, int], Values] = defaultdict(list)
    for column, value in values:
        field = column.field
        rivals[field, column.number if field in NUMBERED else 1].append((column, value))
    return {key: one_value(key[0], given) for key, given in rivals.items()}


def one_value(field: str, given: Values) -> str:
    if len(given) == 1:
        return given[0][1]
    filled = [(column, value) for column, value in given if value]
    if field in LISTS:
        return ", ".join(dict.fromkeys(value for _, value in filled))
    firm = [(column, value) for column, value in filled if not column.gives_way] or filled[:1]
    for column, value in firm[1:]:
        if not agree(value, firm[0][1]) and not (column.unit and firm[0][0].unit):
            raise InputError(
                f"it has two values for {field.replace('_', ' ')}: {quoted(firm[0][1])} under "
                f"{quoted(firm[0][0].header)}, and {quoted(value)} under {quoted(column.header)}. "
                "Rename or remove one of them."
            )
    if not firm or firm[0][0].unit:
        return firm[0][1] if firm else ""
    return max((value for _, value in firm), key=len)


def agree(one: str, other: str) -> bool:
    """As "+6" and "6.0" do, or "18 (4d8)" and "18"."""
    short, long = sorted(
        (re.sub(r"^\+ ?|(?<=\d)[.,]0+\b", "", plain(own).lower()) for own in (one, other)), key=len
    )
    return long == short or bool(re.match(rf"{re.escape(short)}(?: ?\(|[,;] )", long))


def numbers_of(cells: Cells, *fields: str) -> list[int]:
    return sorted({number for field, number in cells if field in fields})


def join_attacks(cells: Cells, *fields: str) -> None:
    """Numbered columns, such as "Attack 2" and "Damage 2", become one line."""
    numbers = numbers_of(cells, *fields)
    if len(numbers) > 1:
        parts = [[cells.pop((field, number), "") for field in fields] for number in numbers]
        cells[fields[0], 1] = UNSAID.join(attack_line(*part) for part in parts if any(part))


def attack_line(weapon: str, bonus: str, damage: str, critical: str = "", touch: str = "") -> str:
    if bonus[:1].isdecimal():
        bonus = f"+{bonus}"
    effect = f"{damage}/{critical}" if critical else damage
    return " ".join(filter(None, (weapon or "attack", bonus, touch, effect and f"({effect})")))


def join_classes(cells: Cells) -> None:
    numbers = numbers_of(cells, "classes", "class_level")
    pairs = [(cells.pop(("classes", n), ""), cells.pop(("class_level", n), "")) for n in numbers]
    if pairs:
        cells["classes", 1] = "/".join(f"{name} {level}".strip() for name, level in pairs if name)


def finished(cells: dict[str, str]) -> dict[str, str]:
    """With the fields that an entry lacks folded into those that it has."""
    if cells.get("full_attack"):
        cells["melee"] = cells["full_attack"]
    if cells.get("ranged_critical") and cells.get("ranged_damage"):
        cells["ranged_damage"] += f"/{cells['ranged_critical']}"
    for field in ("hp", "fortitude", "reflex", "will"):
        if cells.get(f"{field}_special") and cells.get(field):
            cells[field] += f"; {cells[f'{field}_special']}"
    return {field: value for field, value in cells.items() if field in FIELDS}
