"""A text of pasted stat blocks: where each begins, and its name."""

import re
from collections.abc import Iterator
from functools import partial

from sim.importers.block import read_block, size_and_type
from sim.importers.headers import is_known
from sim.importers.labels import BASE_STATISTICS, STATISTICS, Part, folded, labels_in, language_in
from sim.importers.records import Record, tidy
from sim.importers.wrapping import Line, cleaned
from sim.limits import NAME_LENGTH

RATING = r"(?:CR|FP|\b[cC]r|\bfp) ?:? ?(\d{1,2}(?: ?/ ?\d|[.,]\d{1,3})?|[-½¼⅓⅙⅛])(?![\d+])"
# "Troll CR 5", "Troll (CR 5)", or the same with the rest of the block on its line.
TITLE = re.compile(rf"{RATING}(?: ?/ ?(?:MR|GM) ?\d+)?\)?(?:$|[,;]? (?=[A-Z(]|xp|px))")
FIGURE = re.compile(r"\b(?:xp|px|init|initiative|ac|ca|hp|pv|armou?r class|hit points)\W{0,3}\d")
AC_LINE = re.compile(r"(?:ac|armou?r class|ca|classe d'armure) ?:? ?\d")
HP_LINE = re.compile(r"\b(?:hp|hit points|pv|points de vie) ?:? ?\d")
NAME_LABEL = re.compile(r"^(?:name|nom) ?: ?", re.IGNORECASE)
# "Male human oracle 2", with or without its book.
CLASS_LINE = re.compile(r"[a-z)] \d{1,2}(?: \([^()]*\))?$")
# How far below its name a block's first figures may be.
OPENING_LINES = 12


def read_blocks(texts: list[str]) -> Iterator[Record]:
    lines = list(cleaned(texts))
    titles = dict(titles_in(lines))
    starts = sorted({*titles, *untitled_starts(lines, titles)})
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        name, rating, rest = titles.get(start) or (NAME_LABEL.sub("", lines[start].text), "", "")
        body = [Line(lines[start].number, rest), *lines[start + 1 : end]]
        if start not in titles and is_labelled(lines[start].text):
            name, body = "", lines[start:end]
        language = language_in(" ".join(line.text[:500] for line in body[:OPENING_LINES]))
        values = partial(read_block, tidy(name), rating, body)
        yield Record(tidy(name), f"line {lines[start].number}", values, language)


def titles_in(lines: list[Line]) -> Iterator[tuple[int, tuple[str, str, str]]]:
    """By line: the name, the challenge rating, and the rest of the line."""
    found = [(n, match) for n, line in enumerate(lines) if (match := title_of(line.text))]
    ends = [n for n, _ in found[1:]] + [len(lines)]
    for (start, match), end in zip(found, ends, strict=False):
        rest = match.string[match.end() :]
        below = [rest, *(line.text for line in lines[start + 1 : min(end, start + OPENING_LINES)])]
        # Prose and tables of contents give ratings too.
        if not any(FIGURE.search(folded(text)) for text in below):
            continue
        name = match.string[: match.start()].strip(" -,;:(|")
        if len(name) > NAME_LENGTH:
            name = name.rpartition(". ")[2]
        if name and not is_labelled(name, any_key=False):
            yield start, (NAME_LABEL.sub("", name), match[1], rest)
        elif not name and start and not is_labelled(lines[start - 1].text):
            yield start - 1, (NAME_LABEL.sub("", lines[start - 1].text), "", "")


def title_of(text: str) -> re.Match[str] | None:
    return TITLE.search(text) if "cr" in text.lower() or "fp" in text.lower() else None


def is_labelled(text: str, any_key: bool = True) -> bool:
    """Whether a line belongs to a block's body. "Aura Drake" and "Speed Demon" are names."""
    key, colon, _ = text[:30].partition(":")
    if colon and not NAME_LABEL.match(text) and (any_key or is_known(key)):
        return True
    for label, start, end in labels_in(text[:60]):
        whole = end >= len(text) or any(map(str.isdecimal, text)) or label.field == "source"
        return start == 0 and (whole or bool(label.figure))
    return False


def untitled_starts(lines: list[Line], titles: dict[int, tuple[str, str, str]]) -> Iterator[int]:
    """A block with no challenge rating shows itself by an AC that no title has claimed."""
    claimed, floor, in_tactics = False, 0, False
    for n, line in enumerate(lines):
        text = folded(line.text)
        if n in titles:
            claimed, in_tactics = True, False
        if text.startswith(BASE_STATISTICS):
            in_tactics = True
        elif text in STATISTICS or line.parted:
            in_tactics = False
        has_ac = AC_LINE.match(text) or (claimed and re.search(r"\b(ac|ca) \d", text))
        if in_tactics or not has_ac:
            continue
        near = lines[max(n - 3, floor) : n + 4]
        if not claimed and any(HP_LINE.search(folded(other.text)) for other in near):
            yield name_above(lines, n, floor)
        claimed, floor = False, n + 1


def name_above(lines: list[Line], ac_at: int, floor: int) -> int:
    """The nearest line above that is no part of an opening; else the opening's first line."""
    start = ac_at
    while start > max(floor, ac_at - OPENING_LINES):
        text = lines[start - 1].text
        if not (is_labelled(text) or size_and_type(text) or CLASS_LINE.search(text)):
            return start - 1
        if lines[start].parted and is_later_part(text):
            break
        start -= 1
        # "Bandit 2" is a name where a paragraph starts, and a class and level elsewhere.
        if (lines[start].parted or not start) and not (is_labelled(text) or size_and_type(text)):
            break
    return start


def is_later_part(text: str) -> bool:
    return any(label.part > Part.DEFENCE for label, start, _ in labels_in(text) if start == 0)
