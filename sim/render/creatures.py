"""A bestiary's creatures as data and as a document: a list of them, or one in full."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.importers.creature import Creature
from sim.importers.library import Selection
from sim.importers.ratings import rating_text
from sim.render.document import (
    Block,
    Document,
    Table,
    heading,
    labelled,
    table,
    text,
)
from sim.render.wording import counted

MOST_SKIPPED = 20
MOST_HEADERS = 40
# Keys of a sheet that share a line.
GROUPS = (
    ("hp", "hit_dice"),
    ("ac", "touch_ac", "flat_footed_ac"),
    ("fortitude", "reflex", "will"),
    ("bab", "initiative"),
    ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
    ("size", "type", "space", "reach"),
)


def describe_selection(files: list[Path], selection: Selection) -> dict[str, Any]:
    entries = selection.entries.values()
    return {
        "files": [str(file) for file in files],
        "creatures": [describe_creature(*named) for named in selection.creatures],
        "skipped": [{"name": name, "reason": reason} for name, reason in selection.skipped],
        "unrated": selection.unrated,
        "columns": {
            "not_understood": list({header: 0 for own in entries for header in own.unread}),
            "ignored": list({header: 0 for own in entries for header in own.ignored}),
        },
    }


def describe_creature(name: str, creature: Creature) -> dict[str, Any]:
    sheet = {key: value for key, value in creature.sheet.items() if key != "not_simulated"}
    return {
        "name": name,
        "cr": creature.cr,
        "size": sheet.get("size", "medium"),
        "type": sheet.get("type"),
        "hp": sheet["hp"],
        "ac": sheet["ac"],
        "melee": sheet.get("melee", ""),
        "ranged": sheet.get("ranged", ""),
        "attacks_whole": creature.attacks_whole,
        "class": creature.classes or None,
        "level": creature.level,
        "source": creature.source or None,
        "whole": not creature.gaps,
        "gaps": creature.gaps,
        "simulated": creature.simulated,
        "derived": creature.derived,
        "left_out": creature.left_out,
        "not_simulated": creature.derived + creature.left_out,
        "sheet": sheet,
    }


def headline(summary: dict[str, Any]) -> str:
    where = ", ".join(Path(file).name for file in summary["files"]) or "the starter roster"
    found = f"{counted(len(summary['creatures']), 'creature')} from {where}"
    if summary["files"] and summary["creatures"]:
        found += f", {sum(own['whole'] for own in summary['creatures']):,} whole"
    return f"{found}; {len(summary['skipped']):,} skipped" if summary["skipped"] else found


def render_listing(summary: dict[str, Any]) -> list[Block]:
    creatures = summary["creatures"]
    parts: list[Block] = [listing(creatures), text("")] if creatures else []
    # Below the list, where it is still on the screen after a long one.
    parts.append(text(headline(summary), "strong"))
    if summary["unrated"]:
        left = counted(summary["unrated"], "row")
        parts.append(text(f"--cr passes over {left} with no challenge rating."))
    if creatures:
        example = shlex.join(["segsim", "bestiary", *summary["files"][:1], creatures[0]["name"]])
        parts.append(text(f"To see one in full: {example}", "aside"))
    elif not summary["skipped"]:
        parts.append(text("None matches. Try fewer words in --search, or a wider --cr."))
    return [*parts, *skipped_rows(summary["skipped"]), *unread_columns(summary["columns"])]


def skipped_rows(skipped: list[dict[str, str]]) -> Iterator[Block]:
    if skipped:
        some = f"the first {MOST_SKIPPED}; --json has them all" * (len(skipped) > MOST_SKIPPED)
        yield heading("Skipped", some)
        yield bullets([skipped_words(own) for own in skipped[:MOST_SKIPPED]])


def skipped_words(skipped: dict[str, str]) -> str:
    return ", ".join(filter(None, (skipped["name"], skipped["reason"])))


def unread_columns(columns: dict[str, list[str]]) -> Iterator[Block]:
    for key, title, remark in (
        (
            "not_understood",
            "Not understood",
            "docs/creatures.md lists the headers that segsim knows",
        ),
        ("ignored", "Ignored", "known columns that no fight uses"),
    ):
        if headers := columns[key]:
            more = [f"{len(headers) - MOST_HEADERS:,} more"] * (len(headers) > MOST_HEADERS)
            yield heading(title, remark)
            yield text(", ".join(headers[:MOST_HEADERS] + more))


def listing(creatures: list[dict[str, Any]]) -> Table:
    titles = ("name", "CR", "hp", "AC", "gaps", "class", "source", "attack")
    rows = [titles, *map(listed, creatures)]
    # The roster has no ratings, and leaves nothing out.
    kept = [n for n in range(len(rows[0])) if any(row[n] for row in rows[1:])]
    columns, *cells = ([row[n] for n in kept] for row in rows)
    numeric = [place for place, n in enumerate(kept) if n in (1, 2, 3, 4)]
    return replace(table(columns, cells, numeric), overflow="cut")


def listed(creature: dict[str, Any]) -> tuple[str, ...]:
    figures = (creature["hp"], creature["ac"], len(creature["gaps"]) or "")
    career = f"{creature['class']} {creature['level']}" if creature["class"] else ""
    attack = creature["melee"] or creature["ranged"] or "none"
    return (
        creature["name"],
        rating_text(creature["cr"]),
        *map(str, figures),
        career,
        creature["source"] or "",
        attack,
    )


def creature_document(creature: dict[str, Any], place: str) -> Document:
    rating = f"CR {rating_text(creature['cr'])}, " if creature["cr"] is not None else ""
    kind = " ".join(filter(None, (creature["size"], creature["type"])))
    read = [note for note in creature["simulated"] if ", as " in note]
    body: list[Block] = [
        heading("Simulated", "under the keys that a scenario may change"),
        labelled(sheet_lines(creature["sheet"])),
        *([heading("Read", "what is printed, and what it became"), bullets(read)] if read else []),
        heading("Derived", "worked out or assumed"),
        bullets(creature["derived"]),
        heading("Gaps", "left out, and could matter in a fight"),
        bullets(creature["gaps"]),
        heading("Left out", "known to be harmless"),
        bullets([note for note in creature["left_out"] if note not in creature["gaps"]]),
    ]
    title = f"{creature['name']}  {rating}{kind}"
    return Document(title, place or "the starter roster", body=body)


def sheet_lines(sheet: dict[str, Any]) -> Iterator[tuple[str, str]]:
    # What it lacks is among its gaps.
    rest = {key: own for key, own in sheet.items() if key != "lacks"}
    for keys in GROUPS:
        if own := {key: rest.pop(key) for key in keys if key in rest}:
            first, *others = own
            yield first, ", ".join([str(own[first]), *(f"{key} {own[key]}" for key in others)])
    yield from ((key, in_words(value)) for key, value in rest.items())


def in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {in_words(inner)}" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(in_words, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def bullets(notes: list[str]) -> Block:
    return labelled(("-", note) for note in notes) if notes else text("Nothing.")
