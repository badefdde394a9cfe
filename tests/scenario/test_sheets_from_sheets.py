import pytest

import sim
from sim import content

GUARD = {"side": "a", "count": 3, "behind": "3 m", "hp": 19, "ac": 18, "melee": "club +1 (1d6)"}
OGRE = content.table("roster")["Ogre"]


def sheets(changes=(), **fighters):
    keys = {"fighters": {**fighters, "foe": {"side": "b", "from": "Orc"}}}
    return sim.load(keys, set=changes).to_dict()["fighters"]


def test_a_sheet_takes_all_but_its_place_from_another_in_any_order():
    made = sheets(
        ["fighters.guard.ac=20"],
        general={"from": "Captain", "bab": 9},
        captain={"from": "guard", "hp": 38},
        guard=GUARD,
    )
    wanted = {"side": "a", "count": 1, "behind": "0 m", "hp": 38, "ac": 20, "bab": 9}
    assert {key: made["general"][key] for key in wanted} == wanted
    assert made["guard"]["hp"] == 19


def test_a_creatures_name_keeps_its_meaning_beside_a_sheet_made_from_it():
    for name in ("ogre", "Ogre"):
        first = {name: {"side": "a", "from": "Ogre", "hp": 99}}
        assert sheets(**first, other={"side": "a", "from": "Ogre"})["other"]["hp"] == OGRE["hp"]
    assert sheets(Ogre=GUARD, other={"from": "Ogre"})["other"]["hp"] == 19


@pytest.mark.parametrize(
    ("ruleset", "key"), [("percentile", "hp"), ("threshold", "stamina"), ("rounds", "hp")]
)
def test_in_the_other_rulesets(root, ruleset, key):
    duel = sim.load(root / f"benchmarks/{ruleset}_duel.toml")
    name, side = next((name, own["side"]) for name, own in duel.to_dict()["fighters"].items())
    changes = {f"fighters.{name}.{key}": 7, "fighters.twin": {"from": name}}
    twin = duel.with_changes(changes).to_dict()["fighters"]["twin"]
    assert (twin[key], twin["side"]) == (7, side)


def test_a_summoned_creature_can_be_from_a_fighter():
    keys = {
        "spells": {"call": {"level": 1, "summons": "Double", "rounds": 2}},
        "summons": {"double": {"from": "guard"}},
        "fighters": {"guard": GUARD, "mage": {"side": "b", "from": "Mage", "spells": ["call"]}},
    }
    summons = sim.load(keys).to_dict()["summons"]
    assert {name: own["hp"] for name, own in summons.items()} == {"double": 19}


def test_null_removes_the_override_and_then_the_creatures_own():
    troll = {"fighters": {"t": {"side": "a", "from": "Troll", "regeneration": 9}, "g": GUARD}}
    scenario = sim.load(troll, set=["fighters.g.side=b"])
    for left in (content.table("roster")["Troll"]["regeneration"], 0, 0):
        scenario = scenario.with_changes("fighters.t.regeneration=null")
        assert scenario.to_dict()["fighters"]["t"]["regeneration"] == left


@pytest.mark.parametrize(
    ("fighters", "message"),
    [
        (
            {"a": {"from": "b"}, "b": {"from": "c"}, "c": {"from": "b"}},
            "loop: 'b' from 'c' from 'b'",
        ),
        ({"guard": GUARD, "x": {"from": "gaurd"}}, "fighters.x.from: .*Did you mean 'guard'"),
        ({"x": {**GUARD, "from": "x"}}, "no creature 'x'"),
        ({"guard": {**GUARD, "ac": "x"}, "x": {"from": "guard", "ac": 9}}, "fighters.guard.ac"),
    ],
)
def test_loops_and_unknown_names(fighters, message):
    with pytest.raises(sim.InputError, match=message):
        sheets(**fighters)
