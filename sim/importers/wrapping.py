"""The lines of a pasted text, and joining again those that a page's width broke."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sim.errors import InputError
from sim.importers import limits
from sim.importers.entry import UNSAID
from sim.importers.headers import IGNORED
from sim.importers.labels import labels_in
from sim.importers.records import tidy
from sim.notation.text import plain

ATTACKS = ("melee", "ranged")
# A terminal's colours, and Markdown.
MARKS = re.compile(r"\x1b\[[\d;]{0,20}m|\*\*|__|^[#> ]+|^[-*•] |^[-=_* ]{3,}$")
MARKED = re.compile(r"[^ -~]|[*_#>]|^[-=]")
UNFINISHED = re.compile(r"(?:^|[,;/+-]|\b(?:or|and|plus|ou|et))$", re.IGNORECASE)
JOINED = re.compile(r"(?:or|and|plus|ou|et)\b|[,;(]", re.IGNORECASE)
# How many lines on a bracket may close. One that stays open longer is a slip of the pen.
BRACKET_LINES = 5


@dataclass(slots=True)
class Line:
    number: int
    text: str
    # Whether an empty line is above it.
    parted: bool = False


def cleaned(texts: list[str]) -> Iterator[Line]:
    """Without the empty lines, and without marks of style."""
    parted = False
    for number, text in enumerate(texts, start=1):
        if len(text) > limits.LINE_LENGTH:
            problem = f"this is over the limit of {limits.LINE_LENGTH:,} characters. Break it."
            raise InputError(problem, f"line {number}")
        text = " ".join(text.split())
        if MARKED.search(text):
            text = plain(MARKS.sub("", tidy(text)))
        if text:
            yield Line(number, text, parted)
        parted = not text


def unwrapped(lines: list[Line]) -> list[Line]:
    """With no line broken inside brackets, within a label, or before a label's figure."""
    whole: list[Line] = []
    at = 0
    while at < len(lines):
        first, taken = lines[at], lines_to_close(lines[at : at + BRACKET_LINES])
        text = first.text
        for line in lines[at + 1 : at + taken]:
            text = run_on(text, line.text)
        if whole and breaks_label(whole[-1].text, text):
            whole[-1].text = f"{whole[-1].text} {text}"
        else:
            whole.append(Line(first.number, text, first.parted))
        at += taken
    return whole


def lines_to_close(lines: list[Line]) -> int:
    depth = 0
    for taken, line in enumerate(lines, start=1):
        depth += line.text.count("(") - line.text.count(")")
        if depth <= 0:
            return taken
    return 1


def breaks_label(above: str, below: str) -> bool:
    tail = re.split(r"[,;] ", above[-30:])[-1]
    if len(above) > limits.CELL_LENGTH or not tail[-1:].isalpha():
        return False
    return any(
        start == 0 and own.field != "spells" and end > len(tail) + (not own.figure)
        for own, start, end in labels_in(f"{tail} {below[:20]}")
        if own.field
    )


def run_on(above: str, below: str) -> str:
    """A line may break within "flat-footed", "19-20" or "+11/+6"."""
    return f"{above}{below}" if re.search(r"\w[-/]$", above[-2:]) else f"{above} {below}".strip()


def is_sentence(text: str) -> bool:
    return text.count(" ") > 5 and text[-1] in ".!?»" and not re.search(r"\dd\d|\bD[CD] \d", text)


def continues(field: str, above: str, line: Line) -> bool:
    """Whether a line with no label is the rest of a field's text."""
    if UNFINISHED.search(above[-6:]):
        return True
    if field == "spells":
        return not is_sentence(line.text)
    if line.parted or field in ("cr", "xp", "source"):
        return False
    if field in ATTACKS:
        return not above.endswith(")") or bool(re.search(r"\dd\d|^[a-z(,;]", line.text))
    if field in ("feats", "skills", "gear", "senses", IGNORED):
        return ":" not in line.text and not is_sentence(line.text)
    return not line.text[0].isupper()


def continued(field: str, above: str, below: str) -> str:
    if len(above) > limits.CELL_LENGTH:
        raise InputError(f"its {field} is over the limit of {limits.CELL_LENGTH:,} characters.")
    if field in ATTACKS and re.search(r"\dd\d[^()]*\)$", above[-200:]) and not JOINED.match(below):
        return f"{above}{UNSAID}{below}"
    return run_on(above, below)
