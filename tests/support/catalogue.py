"""Writes docs/ability-catalogue.md from the shipped data: python tests/support/catalogue.py"""

from pathlib import Path

from sim import content
from sim.compile.rulebook import shipped_ability
from sim.notation.text import fold
from sim.render.abilities import AbilityWords

PAGE = Path(__file__).parents[2] / "docs/ability-catalogue.md"
OPENING = """# Catalogue of abilities

The words of [abilities](abilities.md), and those that ship. This page is made from `sim/content`.
"""
SHIPPED = {
    "Conditions": ["condition"],
    "Feats": ["feat"],
    "Traits and attacks": ["trait", "rider", "attack"],
    "Openings": ["opening"],
}
# These take their figures from a stat block.
PRINTED = {
    "Powers of creatures": ["power", "rule"],
    "Class features": ["class"],
    "Effects": ["effect"],
}


def table(title, columns, rows, lead=""):
    lines = [f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows)]
    return "\n".join([f"## {title}", "", *([lead, ""] if lead else []), *lines, ""])


def words():
    known = content.table("vocabulary")
    events = [
        (f"`{name}`", *(own.get(key, "") for key in ("when", "other", "has", "cancel")))
        for name, own in known["events"].items()
    ]
    yield table("Events", ("`on`", "when", "`other`", "`event.` has", "`cancel`"), events)
    steps = [(f"`{name}`", own["does"]) for name, own in known["steps"].items()]
    yield table("Steps", ("step", "what it does"), steps)
    before = "These are worked into the sheet before the fight, so they take no `if`."
    for title, key, lead in (
        ("Stats", "stats", ""),
        ("Stats of the sheet", "sheet_stats", before),
        ("Flags", "flags", ""),
        ("Flags of the sheet", "sheet_flags", before),
    ):
        rows = [(f"`{name}`", meaning) for name, meaning in known[key].items()]
        yield table(title, ("name", "meaning"), rows, lead)


def shipped():
    wording = AbilityWords({}, None, None)
    for title, kinds in SHIPPED.items():
        specs = {name: shipped_ability(fold(name)) for name in content.abilities()}
        rows = [
            (f"`{name}`", spec.about, "; ".join(wording.lines(spec)))
            for name, spec in specs.items()
            if spec.kind in kinds
        ]
        yield table(title, ("name", "what it is", "as it is played"), rows)


def printed():
    for title, kinds in PRINTED.items():
        rows = [
            (f"`{name}`", keys.get("about", ""), ", ".join(keys.get("parameters", ())))
            for name, keys in sorted(content.abilities().items())
            if keys["kind"] in kinds
        ]
        yield table(title, ("name", "what it is", "parameters"), rows)


def spells():
    known = content.table("spells")
    levels = [
        (str(level), ", ".join(sorted(own for own in known if known[own]["level"] == level)))
        for level in range(10)
    ]
    yield table("Spells", ("level", "spells"), levels)
    rows = [(why, ", ".join(names)) for why, names in content.table("left_out").items()]
    lead = "These are gaps. The spells of no use in a fight are among the harmless."
    yield table("Spells that are left out", ("why", "spells"), rows, lead)


def page():
    return "\n".join([OPENING, *words(), *shipped(), *printed(), *spells()])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
