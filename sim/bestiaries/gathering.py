"""From a row's values to an entry's cells, joining what a file spreads over several columns."""

import re
from collections import defaultdict

from sim.bestiaries import limits
from sim.bestiaries.entry import FIELDS, UNSAID
from sim.bestiaries.headers import IGNORED, LISTS, NUMBERED, Column, column_of, language_of
from sim.bestiaries.records import UNCALCULATED, Found, Record, Values, tidy
from sim.errors import InputError, quoted

# The columns of an attack: its weapon or whole line, its bonus and its damage.
ATTACKS = (("melee", "attack_bonus", "damage"), ("ranged", "ranged_bonus", "ranged_damage"))
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,8}[?!]|#N/A|Err:\d+|#{3,}")
BONUSES = re.compile(r"[-+\u2013\u2212]? ?\d+(?:[.,]0+)?(?: ?/ ?[-+\u2013\u2212]? ?\d+)*")
BARE_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
# By field, and by the number in the header.
Cells = dict[tuple[str, int], str]


def gather(record: Record, full_name: str, place: str) -> Found:
    values = [(column, tidy(value)) for column, value in record.values()]
    language = record.language or language_of(column for column, _ in values)
    found = Found(record.name, full_name, place, {}, language)
    understood: Values = []
    for column, value in values:
        if column.field and column.field != IGNORED:
            understood.append((column, checked(column, value)))
        elif value and column.field:
            found.ignored.append(column.header)
        elif value:
            found.unread[column.header] = value
    cells = by_field(understood)
    for names in ATTACKS:
        join_attacks(cells, *names)
    join_classes(cells)
    plain = {field: value for (field, _), value in cells.items()}
    split_shared_cells(plain)
    join_remarks(plain)
    found.cells = {field: value for field, value in plain.items() if field in FIELDS}
    return found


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
    return f"{value} {column.unit}" if column.unit and BARE_NUMBER.fullmatch(value) else value


def field_of(column: Column, value: str) -> str:
    """An "Attack" column holds whole lines in some sheets, and only the bonus in others."""
    for weapon, bonus, _ in ATTACKS:
        if column.field == weapon and BONUSES.fullmatch(value):
            return bonus
    return column.field


def by_field(values: Values) -> Cells:
    rivals: dict[tuple[str, int], Values] = defaultdict(list)
    for column, value in values:
        field = field_of(column, value)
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
        if value != firm[0][1] and not (column.unit and firm[0][0].unit):
            raise InputError(
                f"it has two values for {field.replace('_', ' ')}: {quoted(firm[0][1])} under "
                f"{quoted(firm[0][0].header)}, and {quoted(value)} under {quoted(column.header)}. "
                "Rename or remove one of them."
            )
    return firm[0][1] if firm else ""


def numbers_of(cells: Cells, *fields: str) -> list[int]:
    return sorted({number for field, number in cells if field in fields})


def join_attacks(cells: Cells, weapon: str, bonus: str, damage: str) -> None:
    """Numbered columns, such as "Attack 2" and "Damage 2", become one line."""
    fields = (weapon, bonus, damage, *["critical"] * (weapon == "melee"))
    numbers = numbers_of(cells, *fields)
    if len(numbers) > 1:
        parts = [[cells.pop((field, number), "") for field in fields] for number in numbers]
        cells[weapon, 1] = UNSAID.join(attack_line(*part) for part in parts if any(part))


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


def split_shared_cells(cells: dict[str, str]) -> None:
    """Cells such as "Fort +4, Ref +1, Will +0" and "10 ft./5 ft."."""
    for shared in ("saves", "scores"):
        for label, value in re.findall(r"([^\W\d]+) ?:? ?([^,;\s]+)", cells.pop(shared, "")):
            if (field := column_of(label).field) and not cells.get(field):
                cells[field] = value
    if both := cells.pop("space_and_reach", ""):
        halves = re.split(r"(?<!\b1)/|/(?!2\b)", both, maxsplit=1)
        for field, half in zip(("space", "reach"), halves, strict=False):
            cells[field] = cells.get(field) or half.strip()
    if full := cells.pop("full_attack", ""):
        cells["melee"] = full


def join_remarks(cells: dict[str, str]) -> None:
    for field in ("hp", "fortitude", "reflex", "will"):
        if (remark := cells.pop(f"{field}_special", "")) and cells.get(field):
            cells[field] += f"; {remark}"
