"""`sim.bestiary`, and names as they are typed."""

import json
import subprocess
import sys

import pytest

import sim

BEASTS = """Name,Source,CR,HP,AC,Speed,Melee
Wolf,,,,,,
Wolf,Book,1,13,14,50 ft.,bite +2 (1d6+1)
"Wolf, Dire",Book,3,37,14,"50 ft., fly 20 ft.",bite +7 (1d8+6)
"Ape, Gorilla",Book,2,19,14,30 ft.,2 slams +3 (1d6+2)
Scout,Book,1/2,9,12,30 ft.,club +1 (1d6)
Scout,Annex,0.33,11,12,30 ft.,club +1 (1d6)
Corbeau d\u2019été,,1/8,3,14,10 ft.,bite +4 (1d3)
7 Headed Hydra,,6,70,16,20 ft.,7 bites +8 (1d8+3)
Guard +1,,,20,18,20 ft.,club +1 (1d6)
[red]Imp\x1b[2J,,10,5,10,20 ft.,club +1 (1d6)
"""


@pytest.fixture(scope="module")
def beasts(tmp_path_factory):
    path = tmp_path_factory.mktemp("finding") / "beasts.csv"
    path.write_text(BEASTS, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("typed", "hp"),
    [
        ("WOLVES", 13),
        ("dire wolf", 37),
        ("gorilla", 19),
        ("scout (annex)", 11),
        ("corbeaux d'ete", 3),
        ("Guard", 19),
    ],
)
def test_a_name_as_it_is_typed(beasts, typed, hp):
    assert list(sim.bestiary(beasts, typed).creatures.hp) == [hp]


def test_a_loose_match_and_a_stand_in_from_the_roster_are_told(beasts):
    assert "taken to mean 'Ape, Gorilla'" in str(sim.bestiary(beasts, "gorilla"))
    assert "it is not in beasts.csv" in str(sim.bestiary(beasts, "Orc"))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Scout", r"several of 'Scout'. Name one: 'Scout \(Book\)', 'Scout \(Annex\)'"),
        ("Dire Wolff", "Did you mean 'Wolf, Dire'"),
        ("Hydra", "Did you mean '7 Headed Hydra'"),
        ("Gorila", "Did you mean 'Ape, Gorilla'"),
        ("Wolf (1)", r"\(beasts.csv, line 2\) cannot be used: it has no hp"),
        ("Xyzzy", "segsim bestiary .*beasts.csv` lists the names"),
    ],
)
def test_a_name_that_finds_no_one_creature(beasts, typed, message):
    with pytest.raises(sim.InputError, match=message):
        sim.bestiary(beasts, typed)


def test_every_listed_name_finds_its_own_creature(beasts, tmp_path):
    (tmp_path / "more.txt").write_text("Scout CR 1\nAC 12\nhp 30\nMelee club +1 (1d6)")
    files = [beasts, tmp_path / "more.txt"]
    listed = sim.bestiary(files).to_dict()["creatures"]
    assert len(listed) == 10
    for creature in listed:
        assert sim.bestiary(files, creature["name"]).to_dict()["creatures"] == [creature]


@pytest.mark.parametrize(
    ("filters", "hp"),
    [
        ({"search": "wolves"}, [13, 37]),
        ({"search": "DIRE wol"}, [37]),
        ({"cr": 3}, [37]),
        ({"cr": "1/3"}, [11]),
        ({"cr": "..1/2"}, [9, 11, 3]),
        ({"cr": "6.."}, [70, 5]),
        ({"cr": (1, 2)}, [13, 19]),
        ({"cr": "0,5-3", "search": "o"}, [13, 37, 19, 9]),
        ({"search": "dragon"}, []),
    ],
)
def test_searching_and_filtering(beasts, filters, hp):
    assert list(sim.bestiary(beasts, **filters).creatures.hp) == hp


def test_a_filter_says_how_many_have_no_rating(beasts):
    assert "passes over 2 rows with no challenge rating" in str(sim.bestiary(beasts, cr=1))


@pytest.mark.parametrize("cr", ["high", "5..1", "1/0", "..", "1 2"])
def test_bad_ratings(beasts, cr):
    with pytest.raises(sim.InputError, match="cr: "):
        sim.bestiary(beasts, cr=cr)


def test_the_starter_roster():
    assert sim.bestiary(search="horse").names == ["Horse", "Warhorse"]
    assert sim.bestiary("ogres").names == sim.bestiary(name="Ogre").names == ["Ogre"]
    with pytest.raises(sim.InputError, match="no challenge ratings"):
        sim.bestiary(cr=1)


def test_one_creature_in_full(beasts):
    simulated, rest = str(sim.bestiary(beasts, "Dire Wolf")).split("Derived")
    derived, left_out = rest.split("Left out")
    assert "beasts.csv, line 4" in simulated.replace("\n", "")
    assert "bite +7 (1d8+6)" in simulated
    assert "base attack" in derived
    assert "fly_speed" in simulated
    assert "does not list" in left_out


def test_names_stay_text(beasts):
    found = sim.bestiary(beasts)
    assert "[red]Imp\ufffd[2J" in str(found)
    assert "\x1b" not in found._repr_html_()


def test_counts_in_a_duel_and_names_that_look_like_them(beasts):
    a, b = "7 Headed Hydra + 2 Guard +1", "Wolf x3 + 2x Dire Wolves + 1 7 headed hydra"
    batch = sim.duel(a, b, 1, bestiary=beasts, seed=1, workers=1)
    assert {name: own["count"] for name, own in batch.to_dict()["fighters"].items()} == {
        "7 Headed Hydra (a)": 1, "Guard +1": 2, "Wolf (Book)": 3, "Wolf, Dire": 2,
        "7 Headed Hydra (b)": 1,
    }  # fmt: skip


def test_the_command_prints_the_promised_json(beasts):
    words = ["bestiary", beasts, "--search", "wolf", "--json"]
    printed = json.loads(subprocess.check_output([sys.executable, "-P", "-m", "sim", *words]))
    wolf = printed["creatures"][1]
    assert (wolf["name"], wolf["hp"], wolf["ac"]) == ("Wolf, Dire", 37, 14)
    assert (wolf["whole"], wolf["gaps"]) == (True, [])
    assert [list(own) for own in printed["skipped"]] == [["name", "reason"]]
