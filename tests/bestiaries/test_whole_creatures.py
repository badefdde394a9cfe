"""Spells, gear and prose as a block prints them; gaps; and the collections that people keep."""

import tomllib
import zipfile
from collections import Counter

import pytest

import sim
from sim import content

WITCH = """\
Fen Witch CR 6
Female human sorcerer 7
NE Medium humanoid (human)
Init +2; Senses Perception +1
DEFENSE
AC 17, touch 13, flat-footed 15 (+4 armor, +1 deflection, +2 Dex)
hp 40 (7d6+14)
Fort +4, Ref +4, Will +6
OFFENSE
Speed 30 ft., fly 40 ft. (good)
Melee dagger +3 (1d4 plus poison)
Special Attacks bog call (DC 15)
Spell-Like Abilities (CL 5th; concentration +9)
3/day—burning hands (DC 15)
Sorcerer Spells Known (CL 7th; concentration +11)
3rd (4/day)—fireball (DC 18), lightning bolt (DC 17)
1st (7/day)—mage armor, magic missile
TACTICS
Before Combat She casts mage armor.
Base Statistics Without mage armor, her statistics are AC 13.
STATISTICS
Str 10, Dex 14, Con 14, Int 10, Wis 12, Cha 18
Base Atk +3; CMB +3; CMD 16
Feats Combat Casting
Combat Gear potions of cure light wounds (2), wand of magic missile (12 charges)
SPECIAL ABILITIES
Poison (Ex) Dagger—injury; save Fort DC 14; frequency 1/round for 4 rounds;
effect 1d3 Dex; cure 1 save.
Bog Call (Su) Something of her own, which no pattern reads.
"""


@pytest.fixture
def witch_file(tmp_path):
    (file := tmp_path / "witch.txt").write_text(WITCH, encoding="utf-8")
    return file


def creatures_in(file, **keys):
    return sim.bestiary(file, **keys).to_dict()["creatures"]


def test_each_cell_gives_its_printed_figures(witch_file):
    (witch,) = creatures_in(witch_file)
    sheet = witch["sheet"]
    assert sheet["spells"]["fireball"] == sheet["spells"]["lightning bolt"] == "level 3 slots"
    assert sheet["pools"] == {"level 3 slots": 4, "level 1 slots": 7}
    assert sheet["casting"]["fireball"] == {"caster_level": 7, "dc": 18, "level": 3}
    assert sheet["spell_like"] == {"burning hands": 3}
    assert sheet["casting"]["burning hands"] == {"caster_level": 5, "dc": 15}
    assert (sheet["potions"], sheet["wands"]) == ({"cure light wounds": 2}, {"magic missile": 12})
    assert sheet["poison"] == {
        "dc": 14,
        "damage": "1d3",
        "ability": "dexterity",
        "rounds": 4,
        "saves": 1,
    }
    assert (sheet["fly_speed"], sheet["alignment"]) == ("40 ft", "ne")
    assert (witch["class"], witch["level"]) == ("sorcerer", 7)


def test_a_buff_in_the_figures_is_not_cast_again(witch_file):
    assert "mage armor" not in creatures_in(witch_file)[0]["sheet"]["spells"]


def duel_with(file, **keys):
    fighters = {"w": {"side": "a", "from": "Fen Witch"}, "g": {"side": "b", "from": "Troll"}}
    return sim.run({"bestiary": str(file), "fighters": fighters, **keys}, fights=20, seed=1)


def test_a_gap_is_a_caveat_until_the_scenario_fills_it(witch_file):
    (witch,) = creatures_in(witch_file)
    assert (witch["whole"], witch["gaps"]) == (False, ["bog call (DC 15)"])
    assert "bog call" in " ".join(duel_with(witch_file).caveats)
    call = {"on": "start", "do": [{"kill": True, "to": "foes"}]}
    filled = duel_with(witch_file, abilities={"bog call": call})
    assert "bog call" not in " ".join(filled.caveats)
    assert filled.to_dict()["sides"]["a"]["win_rate"] == 1


SHEET = """\
Name,Source,Class,HP,AC,Melee,Special Attacks,CR
"Drake, Common, Grey, Young",Marsh Book,,30,12,bite +5 (1d8),,2
Reeve,Town Book,human fighter 3,10,12,club +2 (1d6),,1
Warden,Town Book,human fighter 5,20,12,club +2 (1d6),,2
Horror,Marsh Book,,90,20,bite +15 (3d8),unheard-of gift,3
"""


@pytest.fixture
def sheet_file(tmp_path):
    (file := tmp_path / "folk.csv").write_text(SHEET, encoding="utf-8")
    return file


def test_a_family_need_not_be_named(sheet_file):
    assert sim.bestiary(sheet_file, "Young Grey Drake").names == ["Drake, Common, Grey, Young"]


@pytest.mark.parametrize(
    ("words", "names"),
    [("fighter", ["Reeve", "Warden"]), ("fighter 5", ["Warden"]), ("marsh horr", ["Horror"])],
)
def test_a_search_takes_class_level_and_source(sheet_file, words, names):
    assert sim.bestiary(sheet_file, search=words).names == names


def test_a_matrix_draws_no_conclusion_of_a_creature_with_gaps(sheet_file):
    found = sim.matrix(sheet_file, fights=100, seed=1)
    assert found.ratings.iloc[0][["fighter", "whole"]].tolist() == ["Horror", False]
    assert found.headline.startswith("Drake, Common, Grey, Young rates highest of 3 that are whole")
    assert "Horror" not in found.dominated.by.tolist()


HERO = """\
Ada Reed
Female human oracle 2 (Some Book 42)
CN Medium humanoid (human)
Init +4; Senses Perception +6
--------------------
Defense
--------------------
AC 16, touch 14, flat-footed 12 (+2 armor, +4 Dex)
hp 21 (2d8+6)
--------------------
Offense
--------------------
Melee dagger +3 (1d4+2/19-20) or
   club +3 (1d6+2)
--------------------
Statistics
--------------------
Feats Precise Shot, Point-Blank Shot
Traits rescued
--------------------
Special Abilities
--------------------
Precise Shot A note for the player.

Hero Lab and the Hero Lab logo are trademarks.
"""
NOTE = """\
---
name: Mire Hound
---
```statblock
layout: Basic Pathfinder 1e Layout
source: "Marsh Book"
Monster_CR: 2
name: Mire Hound
AC: 14, touch 12, flat-footed 12
HP: 19
melee: bite +4 (1d6+3)
pf1e_stats: [15, 14, 13, None, 12, 6]
spell-like_abilities:
  - name:
    desc: (CL 3; Concentration +4)
  - name: 2/day
    desc: burning hands (DC 12)
special_abilities:
  - name: Howl (Su)
    desc: Text: with a colon, and "quotation marks".
```
"""
MONSTERS = """<?xml version="1.0"?><ArrayOfMonster><Monster><Name>Mire Hound</Name><CR>2</CR>
<AC>14, touch 12</AC><HP>19</HP><Fly>1</Fly><Speed>40 ft.</Speed><Melee>bite +4 (1d6+3)</Melee>
<AbilitiyScores>Str 15, Dex 14, Con 13, Int 2, Wis 12, Cha 6</AbilitiyScores>
</Monster></ArrayOfMonster>"""


@pytest.mark.parametrize("name", ["party.por", "party.txt"])
def test_hero_lab(tmp_path, name):
    if name.endswith("por"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("statblocks_text/1_Ada.txt", HERO.replace("\n", "\r\n"))
    else:
        (tmp_path / name).write_text(HERO, encoding="utf-8")
    (hero,) = creatures_in(tmp_path / name)
    assert (hero["name"], hero["class"], hero["gaps"]) == ("Ada Reed", "oracle", [])
    assert hero["sheet"]["feats"] == ["Precise Shot", "Point-Blank Shot"]


@pytest.mark.parametrize("place", ["", "beasts/hound.md"])
def test_obsidian_notes_one_or_a_folder(tmp_path, place):
    (tmp_path / "beasts").mkdir()
    (tmp_path / "beasts/hound.md").write_text(NOTE, encoding="utf-8")
    (tmp_path / "diary.md").write_text("No stat block here.", encoding="utf-8")
    (hound,) = creatures_in(tmp_path / place)
    assert (hound["cr"], hound["source"], hound["gaps"]) == (2, "Marsh Book", ["howl"])
    sheet = hound["sheet"]
    assert (sheet["intelligence"], sheet["spell_like"]) == ("none", {"burning hands": 2})


def test_combat_manager(tmp_path):
    (tmp_path / "monsters.xml").write_text(MONSTERS, encoding="utf-8")
    (hound,) = creatures_in(tmp_path / "monsters.xml")
    assert (hound["hp"], hound["sheet"]["strength"], "fly_speed" in hound["sheet"]) == (
        19,
        15,
        False,
    )


@pytest.mark.parametrize(
    ("name", "cure"), [("a.por", "Save it again"), ("a.xml", "Export it again")]
)
def test_a_damaged_collection_is_refused(tmp_path, name, cure):
    (tmp_path / name).write_text("<Monster>", encoding="utf-8")
    with pytest.raises(sim.InputError, match=cure):
        sim.bestiary(tmp_path / name)


@pytest.mark.parametrize(
    "tables", ["spells", "abilities feats traits conditions", "readings", "harmless"]
)
def test_no_entry_of_a_table_hides_another(tables):
    files = [
        file
        for table in tables.split()
        for file in (content.FOLDER / f"{table}.toml", *content.FOLDER.glob(f"{table}/*.toml"))
    ]
    names = Counter(
        name.lower() for file in files for name in tomllib.loads(file.read_text("utf-8"))
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_ability_that_a_reading_names_ships():
    sheets = [own.get("sheet", {}) for own in content.table("readings").values()]
    named = {name for sheet in sheets for name in sheet.get("abilities", ()) if "$" not in name}
    assert named - set(map(str.lower, content.abilities())) - set(content.abilities()) == set()
