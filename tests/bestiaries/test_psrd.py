import pytest

import sim
from sim.bestiaries import psrd as reader
from sim.bestiaries.library import Library

# Invented creatures, in the published file's columns and notation.
BESTIARY = """name,source,size,creature_type,creature_subtype,init,ac,hp,dr,immune,resist,sr,speed,melee,ranged,space,reach,special_attacks,constitution,base_attack,feats
"Hound, Cinder",Book,Large,Outsider,"evil, fire",\u20131,"17, touch 8, flat-footed 16 (+9 natural)",44 (5d10+17); regeneration 2 (cold or good weapons),5/&mdash,"fire, poison",acid 10,15,"40 ft., fly 60 ft. (poor)","bite +8 (1d8+4/&times;3 plus 1d6 fire plus grab), howl +8 (panic)",,10 ft.,5 ft.,breath (2d6),-,+5,"Toughness, Combat ReflexesB, Cleave"
Eel,Book,Tiny,Animal,,+2,12,3,,,,,swim 40 ft.,bite +1 (1d2),,2-1/2 ft.,0 ft.,,10,+0,
Scout,Book,Medium,Humanoid,,+2,12,9,,,,,30 ft.,club +1 (1d6),,,,,10,+1,
Scout,Annex,Medium,Humanoid,,+2,12,11,,,,,30 ft.,club +1 (1d6),,,,,10,+1,
Heading,Book,,,,,,,,,,,,,,,,,,,
"""  # noqa: E501


@pytest.fixture
def bestiary(tmp_path):
    (tmp_path / "beasts.csv").write_text(BESTIARY, encoding="utf-8")
    return tmp_path / "beasts.csv"


def test_a_row_is_read_into_a_sheet(bestiary):
    name, sheet = Library(bestiary).find("cinder hounds")
    notes = sheet.pop("not_simulated")
    assert name == "Hound, Cinder"
    assert sheet == {
        "hp": 44,
        "ac": 17,
        "touch_ac": 8,
        "flat_footed_ac": 16,
        "initiative": -1,
        "bab": 5,
        "regeneration": "2 (cold or good)",
        "constitution": "none",
        "size": "large",
        "type": "outsider",
        "space": "10 ft",
        "reach": "5 ft",
        "strikes_as": ["evil"],
        "speed": "40 ft",
        "dr": "5/-",
        "immune": ["fire", "poison"],
        "hit_dice": 5,
        "spell_resistance": 15,
        "resist": {"acid": 10},
        "melee": "bite +8 (1d8+4/x3 plus 1d6 fire plus grab)",
        "feats": ["Combat Reflexes", "Cleave"],
    }
    assert {
        "its fly speed",
        "the attack howl +8 (panic)",
        "breath (2d6)",
    } < set(notes)


def test_every_result_says_what_it_left_out_and_where_a_creature_came_from(bestiary):
    notes = "\n".join(sim.duel("Cinder Hound", "2 Eel + Orc", 10, bestiary=bestiary).not_simulated)
    for expected in (
        "breath (2d6)",
        "the attack howl +8 (panic)",
        "Eel: it has no land speed",
        "Orc: it is not in beasts.csv",
    ):
        assert expected in notes


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Scout", r"'Scout \(Book\)', 'Scout \(Annex\)'"),
        ("Eell", "Did you mean 'Eel'"),
        ("Hound", "Hound, Cinder"),
        ("Heading", "has no hp.*line 6"),
    ],
)
def test_names_that_give_no_one_creature(bestiary, name, message):
    with pytest.raises(sim.InputError, match=message):
        sim.duel(name, "Eel", 1, bestiary=bestiary)


def test_a_repeated_name_is_told_apart_by_its_book(bestiary):
    fighters = sim.duel("Scout (Annex)", "Scout (Book)", 1, bestiary=bestiary).scenario.to_dict()[
        "fighters"
    ]
    assert [sheet["hp"] for sheet in fighters.values()] == [11, 9]


def test_a_file_of_another_kind_is_refused(tmp_path):
    (tmp_path / "other.csv").write_text("Name;HP\nOgre;30\n")
    with pytest.raises(sim.InputError, match=r"other\.csv: line 1: the columns"):
        sim.duel("Ogre", "Wolf", bestiary=tmp_path / "other.csv")


def test_the_published_ogre_and_troll(psrd):
    sheets = sim.check(sim.duel("Ogre", "Troll", 1, bestiary=psrd).scenario)["fighters"]
    ogre, troll = sheets["Ogre"], sheets["Troll"]
    assert [ogre[key] for key in ("hp", "ac", "touch_ac", "initiative", "space", "speed")] == [
        30,
        17,
        8,
        -1,
        2,
        6,
    ]
    assert [(attack["action"], attack["reach"]) for attack in ogre["attacks"]] == [
        ("melee", [1, 2]),
        ("throw", [1, 30]),
    ]
    assert [blow["damage"] for blow in troll["attacks"][0]["blows"]] == [
        "1d8+5",
        *["1d6+5 plus rend"] * 2,
    ]
    assert troll["traits"]["regeneration"] == "5 (acid or fire)"


def test_nearly_every_published_creature_fights(psrd):
    rows = [row for row in reader.read_rows(psrd) if row["hp"] and row["ac"]]
    refused = []
    for row in rows:
        fighters = {
            "it": {"side": "a", **reader.read_sheet(row)},
            "foe": {"side": "b", "from": "Ranger"},
        }
        try:
            sim.run({"fighters": fighters}, 2, seed=1, workers=1)
        except sim.InputError as error:
            refused.append(error.problem)
    assert all("it has no attack" in problem for problem in refused)
    assert len(refused) < 0.04 * len(rows)


@pytest.mark.parametrize(
    ("text", "speed"),
    [
        ("40 ft. (30 ft. in armor)", "30 ft"),
        ("30 ft. (40 ft. base)", "30 ft"),
        ("50 ft., fly 150 ft. (good); 35 ft., fly 100 ft. (good) in armor", "35 ft"),
        ("fly 30 ft. (perfect), swim 50 ft.", "50 ft"),
    ],
)
def test_speeds(text, speed):
    sheet = {}
    reader.read_speed(text, sheet, [])
    assert sheet == {"speed": speed}


def boar(tmp_path, cells, **keys):
    (tmp_path / "own.csv").write_text(f"name,hp,ac,speed,space,melee\nBoar,{cells}\n")
    fighters = {"a": {"side": "a", "from": "Boar", **keys}, "b": {"side": "b", "from": "Orc"}}
    return sim.check({"bestiary": tmp_path / "own.csv", "fighters": fighters})["fighters"]["a"]


def test_a_designers_own_units_and_a_new_size(tmp_path):
    cells = "18,14,12 m,2 squares,gore +4 (1d8)"
    assert [boar(tmp_path, cells)[key] for key in ("speed", "space")] == [8, 2]
    assert boar(tmp_path, cells, size="small")["space"] == 1


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("2d8+9,14,,,gore +4 (1d8)", "no hp as a number"),
        ("18,14, touch 12,,,gore +4 (1d8)", "more cells than.*line 2"),
        ("18,14,,,gore 4 (1d8)", r"gore 4 \(1d8\) in the bestiary cannot be read"),
    ],
)
def test_rows_that_would_be_misread(tmp_path, cells, message):
    with pytest.raises(sim.InputError, match=message):
        boar(tmp_path, cells)
