"""The typed bonuses that a block's figures include, which spells of the same type do not add to."""

import re

from sim.importers.meaning.draft import Draft

BELTS = {
    "giant strength": "strength",
    "incredible dexterity": "dexterity",
    "mighty constitution": "constitution",
}
# By cell and pattern: the stats, and the type of the bonus.
INCLUDED = (
    ("ac", r"\+(\d\d?) armor", ["ac"], "armour"),
    ("ac", r"\+(\d\d?) shield", ["ac"], "shield"),
    ("ac", r"\+(\d\d?) deflection", ["ac", "touch_ac"], "deflection"),
    ("gear", r"amulet of natural armor \+(\d)", ["ac"], "natural enhancement"),
    ("gear", r"cloak of resistance \+(\d)", ["saves"], "resistance"),
    ("melee", r"^\+(\d) ", ["attack", "damage"], "enhancement"),
    *(("gear", rf"belt of {belt} \+(\d)", [score], "enhancement") for belt, score in BELTS.items()),
    ("gear", r"belt of physical perfection \+(\d)", list(BELTS.values()), "enhancement"),
    *(
        ("gear", rf"belt of physical might \+(\d) \([^)]*{score[:3]}", [score], "enhancement")
        for score in BELTS.values()
    ),
)


def read_bonuses(draft: Draft) -> None:
    for cell, pattern, stats, kind in INCLUDED:
        text = f"{draft['ac']} {draft['ac_parts']}" if cell == "ac" else draft[cell]
        if found := re.search(pattern, text.lower()):
            for stat in stats:
                draft.sheet.setdefault("bonuses", {}).setdefault(stat, {})[kind] = int(found[1])
