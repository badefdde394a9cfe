"""Which field a column's header, a key or a label names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from sim import content
from sim.importers.entry import FIELDS
from sim.notation.text import unaccented

# The field of what is known to have no bearing on a fight, such as treasure.
IGNORED = "ignored"
DISTANCES = ("speed", "space", "reach", "fly_speed", "swim_speed", "climb_speed", "burrow_speed")
# Fields that a sheet may spread over "Feat 1", "Feat 2" and so on. Those of lists are joined.
LISTS = (
    "creature_subtype", "defensive_abilities", "immune", "resist", "weaknesses", "special_attacks",
    "feats", "skills", "senses", "aura", "spells", "special_qualities", "special_abilities", "gear",
    "tags",
)  # fmt: skip
NUMBERED = (
    "melee", "attack_bonus", "damage", "critical", "ranged", "ranged_bonus", "ranged_damage",
    "ranged_critical", "classes", "class_level",
)  # fmt: skip
UNITS = {
    "m": "m", "metres": "m", "meters": "m", "ft": "ft", "feet": "ft", "pieds": "ft",
    "sq": "squares", "squares": "squares", "cases": "squares", "c": "squares",
}  # fmt: skip
LONGEST_HEADER = 80


@dataclass(frozen=True)
class Column:
    header: str
    # Empty if the header is not understood.
    field: str = ""
    language: str = ""
    # Whether any other column for the field comes first.
    gives_way: bool = False
    # The unit of its bare numbers, as in "Speed (m)".
    unit: str = ""
    # The 2 of "Attack 2".
    number: int = 1


def words_in(header: str) -> list[str]:
    """With the signs that change their meaning, as in "# Attacks" and "Hit %"."""
    return re.findall(r"[^\W\d_]+|\d+|%|#(?! ?\d)", unaccented(header))


@cache
def known_columns() -> dict[str, Column]:
    known = {field.replace("_", ""): Column("", field) for field in FIELDS}
    for language, fields in content.table("headers").items():
        for field, names in fields.items():
            known.setdefault(field.replace("_", ""), Column("", field))
            for name in filter(None, names.split(", ")):
                column = Column("", field, language, gives_way=name.startswith("?"))
                known.setdefault("".join(words_in(name)), column)
    return known


def is_known(header: str) -> bool:
    return "".join(words_in(header[:LONGEST_HEADER])) in known_columns()


@lru_cache(maxsize=4096)
def column_of(header: str) -> Column:
    header = " ".join(header[:1000].split())[:LONGEST_HEADER]
    words = words_in(header)
    if column := known_columns().get("".join(words)):
        return replace(column, header=header)
    return with_unit(header, words) or numbered(header, words) or bilingual(header)


def with_unit(header: str, words: list[str]) -> Column | None:
    if not words or words[-1] not in UNITS:
        return None
    column = known_columns().get("".join(word for word in words[:-1] if word not in ("in", "en")))
    if column is None or column.field not in DISTANCES:
        return None
    # A file that gives both has rounded the squares.
    unit = UNITS[words[-1]]
    return replace(column, header=header, unit=unit, gives_way=unit == "squares")


def numbered(header: str, words: list[str]) -> Column | None:
    numbers = [word for word in words if word.isdecimal()]
    column = known_columns().get("".join(word for word in words if word not in numbers))
    if column is None or len(numbers) != 1 or column.field not in (*NUMBERED, *LISTS):
        return None
    return replace(column, header=header, number=int(numbers[0]))


def bilingual(header: str) -> Column:
    """A header that says one thing twice, as "Hit points (HP)" and "PV / HP" do."""
    parts = ["".join(words_in(part)) for part in re.split(r"[(/]", header)]
    columns = [known_columns().get(part, Column("")) for part in parts]
    alike = len({column.field for column in columns}) == 1
    return replace(columns[0], header=header) if alike else Column(header)


def language_of(columns: Iterable[Column]) -> str:
    """French sheets borrow many English headers, so the French ones weigh more."""
    languages = [column.language for column in columns if column.field != IGNORED]
    french, english = languages.count("fr"), languages.count("en")
    if french and 3 * french >= english:
        return "fr"
    return "en"
