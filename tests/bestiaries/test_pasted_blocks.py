"""Stat blocks pasted as text. The creatures are invented; the layouts are the reference sites'."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sim
from sim.importers.files import read_entries

ENGLISH = """Bog Brute\tCR 5
Source Marsh Annex pg. 12
XP 1,600
Troll fighter 2/rogue (thug) 1
CE Large humanoid (giant)
Init +2; Senses darkvision 60 ft., scent; Perception +8
DEFENSE
AC 16, touch 11, flat-footed 14 (+2 Dex, +5 natural, \u20131 size)
hp 63 (6d8+36); regeneration 5 (acid or fire)
Fort +11, Ref +4, Will +3; +2 resistance vs. fear
Defensive Abilities channel resistance +2; DR 5/cold iron; Immune poison; Resist cold 10; SR 16
OFFENSE
Speed 30 ft., swim 20 ft.
Melee +1 greataxe +11/+6 (3d6+8/\u00d73) or bite +8 melee (1d8+5 plus 1 Str damage)
Ranged rock +5 (1d8+7)
Space 10 ft.; Reach 10 ft.
Special Attacks rend (2 claws, 1d6+7)
Domain Spell-Like Abilities (CL 3rd)
1/day\u2014resist energy
TACTICS
During Combat It rages, and Melee is its joy.
Base Statistics Calm, its statistics are AC 18, touch 13; hp 51; Melee axe +9 (1d8); Str 17.
STATISTICS
Str 21, Dex 14, Con 23, Int \u2014, Wis 9, Cha 6
Base Atk +4; CMB +10 (+12 grapple); CMD 22
Feats Iron Will, Ranged Trip, Quicken Spell-Like Ability (daze), Power Attack
Skills Climb +9; Racial Modifiers +4 Swim
Languages Giant
ECOLOGY
Environment marshes
SPECIAL ABILITIES
Peat Breath (Su) Those who smell it have AC 12 and Speed 10 ft. for a round.
"""
ENGLISH_CELLS = {
    "name": "Bog Brute", "cr": "5", "source": "Marsh Annex pg. 12", "xp": "1,600",
    "classes": "fighter 2/rogue 1", "size": "Large", "creature_type": "humanoid",
    "creature_subtype": "giant", "init": "+2", "senses": "darkvision 60 ft., scent",
    "ac": "16, touch 11, flat-footed 14 (+2 Dex, +5 natural, -1 size)",
    "hp": "63 (6d8+36); regeneration 5 (acid or fire)", "fortitude": "+11", "reflex": "+4",
    "will": "+3; +2 resistance vs. fear", "defensive_abilities": "channel resistance +2",
    "dr": "5/cold iron", "immune": "poison", "resist": "cold 10", "sr": "16",
    "speed": "30 ft., swim 20 ft.", "ranged": "rock +5 (1d8+7)",
    "melee": "+1 greataxe +11/+6 (3d6+8/x3) or bite +8 melee (1d8+5 plus 1 Str damage)",
    "space": "10 ft.", "reach": "10 ft.", "special_attacks": "rend (2 claws, 1d6+7)",
    "spells": "Domain Spell-Like Abilities (CL 3rd) 1/day-resist energy",
    "strength": "21", "dexterity": "14", "constitution": "23", "intelligence": "-", "wisdom": "9",
    "charisma": "6", "base_attack": "+4", "cmb": "+10 (+12 grapple)", "cmd": "22",
    "feats": "Iron Will, Ranged Trip, Quicken Spell-Like Ability (daze), Power Attack",
    "skills": "Perception +8, Climb +9", "alignment": "CE",
    "special_abilities": "Peat Breath (Su) Those who smell it have AC 12 "
    "and Speed 10 ft. for a round.",
    "tactics": "During Combat It rages, and Melee is its joy. Base Statistics Calm, "
    "its statistics are AC 18, touch 13; hp 51; Melee axe +9 (1d8); Str 17.",
}  # fmt: skip
FRENCH = """Brute des tourbières
FP 1/2
PX 1\u202f600
Humanoïde (géant) de taille G, CM
Init +2\xa0; Sens odorat ; Perception +8
Défense
CA 16, contact 11, pris au dépourvu 14 (Dex +2, naturelle +5, taille -1)
pv 63 (6d8+36) ; régénération 5 (acide ou feu)
Réf +4, Vig +11, Vol +3
Capacités défensives Résistance à la canalisation +2 ; RD 5/fer froid ; Immunités poison ; RM 16
Attaque
VD 4,5 m (3 c) ; vol 18 m (12 c)
Corps à corps morsure, +8 (1d8+5), 2 griffes, +8 (1d6+5)
À distance rocher, +5 (1d8+7)
Espace 3 m (2 c) ; Allonge 3 m (2 c)
Attaque spéciale éventration (2 griffes, 1d6+7)
Caractéristiques
For 21, Dex 14, Con 23, Int 6, Sag 9, Cha 6
BBA +4, BMO +10, DMD 22
Dons Attaque en puissance, Volonté de fer
Écologie
Environnement marais
Capacités spéciales
Souffle de tourbe (Sur). Une fois par jour.
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("blocks") / "pasted.txt"


def pasted(path, text):
    path.write_text(text, encoding="utf-8")
    entries = read_entries(path)
    return [{key: text for key, text in own.cells.items() if text} | own.unread for own in entries]


def test_an_english_block_among_prose(path):
    before = (
        "A hulk of peat, fit for CR 5 parties. It saps Strength, Dexterity, Wisdom, or more.\n\n"
    )
    after = "\nElder brute (CR 7)\nFor 10 years it grows, and then it leaves the marsh.\n"
    assert pasted(path, before + ENGLISH + after) == [ENGLISH_CELLS]


@pytest.mark.parametrize(
    "layout",
    [
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\tCR 5", "").replace("XP", "CR 5 XP"),
        lambda text: text.replace("\tCR", "CR").replace("AC 16", "AC16"),
        lambda text: text.replace("Melee +1", "**Melee** +1").replace("DEFENSE", "### Defense"),
        lambda text: "".join(own for own in text.splitlines(True) if own[:3] not in "DEF OFF STA"),
    ],
    ids=["spaced", "rating below", "tight", "markdown", "no headings"],
)
def test_other_layouts(path, layout):
    assert pasted(path, layout(ENGLISH)) == [ENGLISH_CELLS]


@given(st.integers(32, 100))
def test_lines_wrapped_at_any_width(path, width):
    text = "\n".join(textwrap.fill(line, width) for line in ENGLISH.splitlines())
    assert pasted(path, text) == [ENGLISH_CELLS]


def test_lines_run_together(path):
    (cells,) = pasted(path, " ".join(ENGLISH.splitlines()))
    assert cells == ENGLISH_CELLS


def test_a_french_block_means_what_it_says(path):
    assert len(pasted(path, ENGLISH + FRENCH)) == 2
    (creature,) = sim.bestiary(path, "brute des tourbieres").to_dict()["creatures"]
    expected = {
        "hp": 63, "ac": 16, "touch_ac": 11, "flat_footed_ac": 14, "size": "large", "bab": 4,
        "fortitude": 11, "reflex": 4, "will": 3, "strength": 21, "speed": "15 ft", "reach": "10 ft",
        "dr": "5/cold iron", "spell_resistance": 16, "feats": ["Power Attack"], "rend": "1d6+7",
    }  # fmt: skip
    assert {key: creature["sheet"][key] for key in expected} == expected
    assert creature["cr"] == 0.5
    assert "souffle de tourbe" in creature["left_out"]


def test_a_designers_own_blocks_need_no_rating(path):
    text = (
        "Bandit 2\nhp 5\nAC 12\nmelee club +1 (1d6)\nbite +0 (1d2)\n\n"
        "Name: Speed Demon\nHP: 12\nAC: 15\nTouch AC: 13\nAttack: +4\nDamage: 1d6\nMood: grim\n"
    )
    assert pasted(path, text) == [
        {"name": "Bandit 2", "hp": "5", "ac": "12", "melee": "club +1 (1d6) | bite +0 (1d2)"},
        {"name": "Speed Demon", "hp": "12", "ac": "15", "touch_ac": "13", "attack_bonus": "+4"}
        | {"damage": "1d6", "line 13": "Mood: grim"},
    ]


def test_a_broken_block_is_skipped_and_lends_nothing_to_the_next(path):
    torn = "Torn CR 1\nXP 400\nhp 9\nMelee bite +1 (1d4)\n"
    pasted(path, torn + "Twice CR 1\nAC 10\nhp 5\nhp 6\n" + ENGLISH)
    found = sim.bestiary(path)
    first, second = found.skipped.reason
    assert found.names == ["Bog Brute"]
    assert first.startswith("line 1: it has no ac")
    assert second.startswith("line 5: it has two values for hp")
