"""A creature as a file holds it: raw texts under the names that every reader agrees on."""

from dataclasses import dataclass

# fmt: off
FIELDS = (
    # The columns of the Pathfinder Reference Document. A cell may hold all that a stat block
    # prints after the label: "15, touch 10, flat-footed 15 (+5 armor)", "11 (1d8+3)".
    "name", "source", "cr", "xp", "size", "creature_type", "creature_subtype", "init", "ac", "hp",
    "fortitude", "reflex", "will", "defensive_abilities", "dr", "immune", "resist", "sr",
    "weaknesses", "speed", "melee", "ranged", "space", "reach", "special_attacks", "strength",
    "dexterity", "constitution", "intelligence", "wisdom", "charisma", "base_attack", "cmb", "cmd",
    "feats", "skills",
    # Parts of those that some files keep apart. `hd` is "2d10+4" or a count; `cmb_special` and
    # `cmd_special` are what a stat block puts in brackets; `ac_parts` is "+5 armor, +1 Dex".
    "touch_ac", "flat_footed_ac", "ac_parts", "hd", "regeneration", "fast_healing", "cmb_special",
    "cmd_special", "fly_speed", "swim_speed", "climb_speed", "burrow_speed",
    # An attack in columns: the weapon's name is in `melee` or `ranged`, or nowhere.
    "attack_bonus", "damage", "critical", "ranged_bonus", "ranged_damage",
    # "cleric 1", or "fighter 2/rogue 3".
    "classes",
    "alignment", "tactics",
    # Lists. `spells` holds spell-like abilities too; `special_abilities` holds names or paragraphs.
    "senses", "aura", "spells", "special_qualities", "special_abilities", "gear",
    # Words such as "Animal, Marsh", among which the creature's type may be.
    "tags",
)
# fmt: on
# Stands between the attacks of a list that does not say whether "and" or "or" joins them. Each is
# written "name bonus [touch] (damage)".
UNSAID = " | "


@dataclass
class Entry:
    name: str
    # With its book, or its number too, which tells apart entries of one name.
    full_name: str
    # The file and the line, for messages.
    place: str
    # As written, by the names of FIELDS. A field that the file has is here even if it is empty,
    # so that "none" can be told from "the file does not say".
    cells: dict[str, str]
    # "en" or "fr", if the headers show it. A bare distance is in feet, or in metres for "fr".
    language: str = ""
