"""The collections that game masters keep: Hero Lab portfolios, Obsidian notes, Combat Manager."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from sim.errors import InputError, located
from sim.importers import limits
from sim.importers.blocks import read_blocks
from sim.importers.gathering import SHARED
from sim.importers.nested import as_text, record_of
from sim.importers.records import Record, Values, broken, tidy
from sim.limits import BESTIARY_BYTES
from sim.textfile import decoded, read_text

STAT_BLOCK = re.compile(r"^```statblock *\n(.*?)^```", re.MULTILINE | re.DOTALL)
NOTE_LINE = re.compile(r"(?:(?P<key>[\w-]+)|(?P<row> *- name)| +desc):(?P<value>(?: .*)?)")
# A portfolio's character ends with lists for the player, which repeat its feats and gear.
FOR_THE_PLAYER = re.compile(r"^-{5,}\s*^(?:Tracked Resources|Special Abilities)\s*$", re.MULTILINE)
# The keys of a note whose lists are the rows of a list of spells, and that list's title.
SPELL_LISTS = {
    "spell-like_abilities": "Spell-Like Abilities", "spells_prepared": "Spells Prepared",
    "known_spells": "Spells Known",
}  # fmt: skip
# Combat Manager's flags, which its speed line repeats.
SPEED_FLAGS = ("Fly", "Climb", "Burrow", "Swim", "Land")


def read_portfolio(path: Path) -> Iterator[Record]:
    """Hero Lab keeps each character's stat block as a text in a zip file."""
    try:
        with zipfile.ZipFile(path) as archive:
            files = [
                own for own in archive.infolist() if own.filename.startswith("statblocks_text")
            ]
            if sum(own.file_size for own in files) > BESTIARY_BYTES:
                raise InputError(f"this is over the limit of {BESTIARY_BYTES:,} bytes. Split it.")
            texts = {own.filename: archive.read(own) for own in files if not own.is_dir()}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError):
        raise InputError("this is not a portfolio. Save it again from Hero Lab.") from None
    for name, data in texts.items():
        for record in read_blocks(without_player_notes(decoded(data)).split("\n")):
            record.place = f"{Path(name).name}, {record.place}"
            yield record


def without_player_notes(text: str) -> str:
    """Of Hero Lab's text, in a portfolio or pasted. Its line of copyright ends each character."""
    characters = re.split(r"(?m)^Hero Lab and the Hero Lab logo.*\s*(?:^Pathfinder.*)?", text)
    if len(characters) == 1:
        return text
    kept = [FOR_THE_PLAYER.split(own)[0] for own in characters]
    # Messages give lines by their numbers.
    gaps = [
        own.count("\n") - short.count("\n") for own, short in zip(characters, kept, strict=True)
    ]
    return "".join(short + "\n" * (gap + 1) for short, gap in zip(kept, gaps, strict=True))


def read_combat_manager(text: str) -> Iterator[Record]:
    try:
        root = fromstring(text)
    except ParseError as error:
        raise InputError(f"this is not XML that can be read ({error}). Export it again.") from None
    for number, monster in enumerate(root.iter("Monster"), start=1):
        yield record_of(keys_of(monster), f"monster {number}")


def keys_of(monster: Element) -> dict[str, str]:
    keys = {own.tag: " ".join(own.itertext()) for own in monster if own.tag not in SPEED_FLAGS}
    if "Fort" in keys:
        keys.pop("Saves", None)
    for title in SPELL_LISTS.values():
        tag = re.sub(r"\W", "", title)
        if keys.get(tag, "").lstrip().startswith("("):
            keys[tag] = f"{title} {keys[tag]}"
    return keys


def read_vault(folder: Path) -> Iterator[Record]:
    """Every note under a folder. Those with no stat block are passed over."""
    notes = list(islice(folder.rglob("*.md"), limits.ROWS + 1))
    if len(notes) > limits.ROWS or sum(own.stat().st_size for own in notes) > BESTIARY_BYTES:
        raise InputError(
            f"this is over the limit of {limits.ROWS:,} notes or {BESTIARY_BYTES:,} bytes. "
            "Name a smaller folder."
        )
    for note in sorted(notes):
        place = note.relative_to(folder).as_posix()
        try:
            with located(place):
                yield from read_note(read_text(note, BESTIARY_BYTES), place)
        except InputError as error:
            yield broken(note.stem, place, error.problem)


def read_note(text: str, place: str) -> Iterator[Record]:
    """A block is parsed only when its creature is asked for."""
    for block in STAT_BLOCK.findall(text):
        named = re.search(r"""^name: *["']?(.+?)["']? *$""", block, re.MULTILINE)
        yield Record(tidy(named[1]) if named else "", place, partial(values_in, block))


def values_in(block: str) -> Values:
    """It looks like YAML, but notes leave their colons and quotation marks unescaped."""
    keys: dict[str, Any] = {}
    table, key = keys, ""
    rows: list[dict[str, Any]] = []
    for line in block.split("\n"):
        found = NOTE_LINE.fullmatch(line)
        if found is None:
            table[key] = f"{as_text(table.get(key))} {line.strip().removeprefix('- ')}".strip()
            continue
        if found["key"]:
            table, key, rows = keys, found["key"], []
        elif found["row"]:
            keys[next(reversed(keys), "")] = rows
            table, key = {}, "name"
            rows.append(table)
        else:
            key = "desc"
        value = found["value"].strip()
        listed = re.fullmatch(r"\[(.*)\]", value)
        table[key] = re.split(", ?", listed[1]) if listed else re.sub(r'^"(.*)"$', r"\1", value)
    keys.pop("", None)
    return record_of(as_printed(keys), "").values()


def as_printed(keys: dict[str, Any]) -> dict[str, Any]:
    """With the lists of the Fantasy Statblocks plugin written as a book prints them."""
    keys = {"special_attacks": "", "aura": "", "spells": "", "dr": "", "immune": "", **keys}
    for key, title in SPELL_LISTS.items():
        rows = [f"{name}-{text}" if name else text for name, text in rows_of(keys.pop(key, []))]
        keys["spells"] = (
            f"{as_text(keys['spells'])} {title} {' '.join(rows)}" if rows else keys["spells"]
        )
    for key in ("special_abilities", "tactics"):
        keys[key] = " ".join(
            f"{name} {text.rstrip('.')}." for name, text in rows_of(keys.get(key, []))
        )
    gear = ", ".join(text for _, text in rows_of(keys.pop("gear", [])))
    scores = keys.pop("pf1e_stats", [])
    printed = [
        as_text(own).replace("None", "").replace("null", "") or "-"
        for own in scores
        if isinstance(scores, list)
    ]
    if perception := keys.pop("perception", ""):
        keys["skills"] = f"{as_text(keys.get('skills'))}, Perception {as_text(perception)}"
    return {**keys, "gear": gear, **dict(zip(SHARED["scores"], printed, strict=False))}


def rows_of(rows: object) -> list[tuple[str, str]]:
    return [
        (as_text(row.get("name")), as_text(row.get("desc")))
        if isinstance(row, dict)
        else ("", as_text(row))
        for row in (rows if isinstance(rows, list) else [rows])
    ]
