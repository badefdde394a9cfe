"""Printed words to a sheet's keys, by the patterns of content/readings.toml."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from string import Template
from typing import Any

from sim import content
from sim.importers.meaning.draft import Draft
from sim.notation.text import split_outside_brackets

Figures = dict[str, Any]
SHORT_SCORES = {
    "str": "strength", "dex": "dexterity", "con": "constitution",
    "int": "intelligence", "wis": "wisdom", "cha": "charisma",
}  # fmt: skip
SHORT_WORDS = {**SHORT_SCORES, "fort": "fortitude", "ref": "reflex"}
# "${dice / 2}".
SUM = re.compile(r"\$\{(\w+) ([-+*/]) (\d+)\}")
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
# What patterns write as <dice>, and so on.
PIECES = {
    "<dice>": r"\d{1,2}d[1-9]\d?(?:[-+]\d{1,3})?",
    "<amount>": r"\d{1,2}d[1-9]\d?(?:[-+]\d{1,3})?|\d{1,3}",
    "<n>": r"\d{1,3}",
    "<feet>": r"[- ](?:ft\.?|feet|foot)",
    "<save>": "fortitude|fort|reflex|ref|will",
    "<score>": "|".join([*SHORT_SCORES.values(), *SHORT_SCORES]),
    "<energy>": "acid|cold|electricity|fire|sonic",
}


@dataclass(frozen=True)
class Item:
    """One thing that a stat block prints, such as "web (+5 ranged, DC 12, hp 2)"."""

    text: str
    cell: str
    # What the list that it stands in says of it: its `uses`, and its `caster_level`.
    figures: Figures = field(default_factory=dict)

    @property
    def name(self) -> str:
        return re.split(r" ?\(| [-+]?\d", self.text.lower())[0].strip(" .:") or self.text.lower()


@dataclass(frozen=True)
class Reading:
    keys: dict[str, Any]

    @property
    def knows_prose(self) -> bool:
        return "prose" in self.keys or "creature" in self.keys

    def headings(self, item: Item) -> list[str]:
        """Of the creature's own paragraphs, those that it accounts for."""
        return [*as_list(self.keys.get("heading", item.name))] * self.knows_prose

    def figures(self, draft: Draft, item: Item, text: re.Match[str]) -> Figures | None:
        """What its patterns capture; None unless all of them match."""
        keys = self.keys
        if item.cell not in keys.get("in", [item.cell]):
            return None
        found: list[re.Match[str] | None] = [text]
        if "creature" in keys:
            found.append(pattern(keys["creature"]).fullmatch(draft.name.lower()))
        if "prose" in keys:
            prose = draft.paragraphs.get(self.headings(item)[0], "")
            matches = (pattern(own).fullmatch(prose) for own in as_list(keys["prose"]))
            found.append(next(filter(None, matches), None))
        for cell, own in keys.get("with", {}).items():
            found.append(pattern(own).search(draft[cell].lower()))
        if None in found:
            return None
        groups = [pair for match in found if match for pair in match.groupdict().items()]
        return {name: figure_of(own) for name, own in groups if own is not None}


def as_list(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


@cache
def pattern(text: str) -> re.Pattern[str]:
    for piece, meaning in PIECES.items():
        if piece in text:
            text = re.sub(rf"(?<!\?P){piece}", f"(?:{meaning})".replace("\\", "\\\\"), text)
    return re.compile(text)


@cache
def readings() -> list[tuple[str, str, Reading]]:
    """Each pattern, after the letters that it must begin with. The most particular come first."""
    entries = sorted(
        content.table("readings").values(),
        key=lambda keys: ("creature" not in keys, "prose" not in keys, "with" not in keys),
    )
    return [
        (start_of(own), own, Reading(keys)) for keys in entries for own in as_list(keys["text"])
    ]


def start_of(text: str) -> str:
    """So that most patterns are never compiled."""
    if len(split_outside_brackets(re.sub(r"\\.", "", text), r"\|")) > 1:
        return ""
    start = re.match(r"(?:[a-z ](?![?*{]))*", text)
    return start[0] if start else ""


@lru_cache(maxsize=8192)
def readings_of(text: str) -> list[tuple[Reading, re.Match[str]]]:
    likely = ((own, reading) for start, own, reading in readings() if text.startswith(start))
    return [(reading, match) for own, reading in likely if (match := pattern(own).fullmatch(text))]


def figure_of(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[-+]?\d{1,6}", text) else SHORT_WORDS.get(text, text)


def read_item(draft: Draft, item: Item, prose_only: bool = False) -> bool:
    """Whether a reading understands it, which then puts it on the sheet."""
    for reading, text in readings_of(item.text.lower()):
        if prose_only and not reading.knows_prose:
            break
        if (captured := reading.figures(draft, item, text)) is None:
            continue
        figures = {**usual_figures(draft), **item.figures, **captured}
        given = filled(reading.keys.get("sheet", {}), figures)
        if not overwrites(draft.sheet.get("abilities", {}), given.get("abilities", {})):
            keep(draft, item, reading.keys, given, figures)
            draft.paragraphs_read.update(reading.headings(item))
            draft.understood.add(item.name)
            return True
    return False


def overwrites(held: dict[str, Any], given: dict[str, Any]) -> bool:
    """Whether it has other figures for an ability that the sheet has already."""
    pairs = [(held.get(name), own) for name, own in given.items()]
    return any(
        old.get(key, value) != value
        for old, new in pairs
        if isinstance(old, dict) and isinstance(new, dict)
        for key, value in new.items()
    )


def usual_figures(draft: Draft) -> Figures:
    hit_dice = draft.sheet.get("hit_dice", 1)
    figures = {"hit_dice": hit_dice, "level": draft.level or hit_dice}
    for short, score in SHORT_SCORES.items():
        figures[f"{short}_bonus"] = draft.bonus(score)
        figures[f"{short}_dc"] = 10 + hit_dice // 2 + draft.bonus(score)
    return figures


def keep(draft: Draft, item: Item, keys: dict[str, Any], given: Any, figures: Figures) -> None:
    merge(draft.sheet, given)
    if given:
        draft.simulated.append(f"{item.text}, as {'; '.join(in_words(given))}")
    for part in keys.get("partly", []):
        draft.leave_out(f"{part} ({item.name})")
    for word, name in keys.get("renames", {}).items():
        draft.riders[filled(word, figures)] = filled(name, figures)


def filled(value: Any, figures: Figures) -> Any:
    """With each $name filled in. What names a figure that was not printed is left out."""
    if isinstance(value, dict):
        pairs = ((filled(key, figures), filled(own, figures)) for key, own in value.items())
        return {key: own for key, own in pairs if key is not None and own is not None}
    if isinstance(value, list):
        return [kept for own in value if (kept := filled(own, figures)) is not None]
    if not isinstance(value, str):
        return value
    if sums := SUM.findall(value):
        if not all(isinstance(figures.get(name), int) for name, _, _ in sums):
            return None
        worked = SUM.sub(lambda own: str(SIGNS[own[2]](figures[own[1]], int(own[3]))), value)
        return figure_of(worked) if SUM.fullmatch(value) else filled(worked, figures)
    template = Template(value)
    names = template.get_identifiers()
    if not figures.keys() >= set(names):
        return None
    return figures[names[0]] if names and value == f"${names[0]}" else template.substitute(figures)


def merge(sheet: dict[str, Any], keys: dict[str, Any]) -> None:
    for key, value in keys.items():
        if isinstance(value, dict) and isinstance(sheet.get(key), dict):
            merge(sheet[key], value)
        elif isinstance(value, list):
            sheet[key] = list(dict.fromkeys([*sheet.get(key, []), *value]))
        elif not (value is True and isinstance(sheet.get(key), dict)):
            sheet[key] = value


def in_words(given: dict[str, Any]) -> Iterator[str]:
    for key, value in given.items():
        if key == "abilities":
            yield from in_words(value)
        elif isinstance(value, dict):
            yield f"{key} ({', '.join(in_words(value))})" if value else key
        elif isinstance(value, list):
            yield f"{key} {', '.join(map(str, value))}"
        else:
            yield key if value is True else f"{key} {value}"
