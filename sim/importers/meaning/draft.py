"""A creature while it is being read: its cells, its sheet so far, and the account of both."""

from typing import Any

from sim import limits
from sim.errors import InputError, quoted
from sim.importers.entry import Entry
from sim.importers.meaning.cells import cleaned, is_nothing, leading_number, shortened
from sim.notation.scores import SIZE_MODIFIER, SIZES, bonus_of


class Draft:
    def __init__(self, entry: Entry) -> None:
        self.name = entry.name
        self.cells = cleaned(entry.cells)
        self.french = entry.language == "fr"
        self.sheet: dict[str, Any] = {}
        # Its attacks, as far as they are simulated.
        self.lines: list[str] = []
        self.simulated: list[str] = []
        self.derived: list[str] = []
        self.left_out: list[str] = []
        # Notes that the sheet does not carry: harmless gear, and those that a fight makes afresh,
        # since a scenario may define the weapon, the poison or the power.
        self.off_the_sheet: set[str] = set()
        # What the entry does not give and nothing implies, with the value that stands in.
        self.defaults: list[str] = []
        self.feats: list[str] = []
        self.subtypes: set[str] = set()
        # What "plus bleed" costs, where that is listed among its special attacks.
        self.bleed = ""
        self.attacks_whole = True
        # Its class levels, all told.
        self.level = 0
        # The prose on its own abilities, by heading; and the headings that a reading has taken in.
        self.paragraphs: dict[str, str] = {}
        self.paragraphs_read: set[str] = set()
        # The names of the abilities that were read, and of those that could not be.
        self.understood: set[str] = set()
        self.lacked: set[str] = set()
        # By the words after "plus" in an attack line, the ability that they stand for.
        self.riders: dict[str, str] = {}

    def __getitem__(self, field: str) -> str:
        """A cell's text; empty if it is absent, or a dash or the like."""
        text = self.cells.get(field, "")
        return "" if is_nothing(text) else text

    def leave_out(self, note: str) -> None:
        self.left_out.append(shortened(note))

    def leave_out_each(self, label: str, items: list[str]) -> None:
        for item in items:
            self.leave_out(f"{label} {item}")

    def number(
        self, field: str, least: int = -limits.BONUS, most: int = limits.BONUS
    ) -> int | None:
        """The number that a cell starts with; None if it is empty."""
        if not self[field]:
            return None
        number = leading_number(self[field])
        if number is None:
            raise InputError(
                f"its {spoken(field)}, {quoted(self[field])}, is not a whole number. "
                "Write one, or leave it empty."
            )
        return within(field, number, least, most)

    def bonus(self, ability: str) -> int:
        score = self.sheet.get(ability, 10)
        return bonus_of(score) if isinstance(score, int) else 0

    @property
    def size(self) -> int:
        return SIZES.index(self.sheet.get("size", "medium"))

    @property
    def size_modifier(self) -> int:
        return SIZE_MODIFIER[self.size]


def spoken(field: str) -> str:
    return field.replace("_", " ")


def within(field: str, number: int, least: int = -limits.BONUS, most: int = limits.BONUS) -> int:
    if not least <= number <= most:
        raise InputError(
            f"its {spoken(field)} is {number:,}. Use from {least:,} to the limit of {most:,}."
        )
    return number
