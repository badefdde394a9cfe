"""What a sheet with no tactics does where a map is against it."""

import pytest

import sim

from arena import dummy, fighter, play, scenario

HORSE = {"horse": {"side": "a", "from": "Warhorse", "start": "A"}}


def on(*rows, **legend):
    return {"map": "\n".join(rows), "legend": legend}


def actions(fight):
    return [action for _, action, _ in fight.deeds("a")]


@pytest.mark.parametrize(("ranks", "first"), [(9, "trot"), (10, "charge")])
def test_it_charges_along_a_beam_only_if_no_roll_is_a_fall(ranks, first):
    # DC 10, at -5 for haste: with 10 ranks a 1 fails by 4.
    a = fighter("a", tactics=None, ranks={"balance": ranks})
    fight = play(a, field=on("A.==..B"), dice={"a check": [20]}, rounds=1)
    assert actions(fight)[0] == first


def test_a_fall_is_counted():
    fight = play(fighter("a", tactics=["charge"]), field=on("..~~...", "A.==..B", "..~~..."))
    assert (fight.count("a", "falls"), fight.winner) == (1, "b")


def test_a_pike_with_no_room_gives_way_to_fists():
    a = fighter("a", tactics=None, melee="longspear +0 (1d8)")
    assert play(a, field=on("AB")).values("a", "attack", "weapon")[0] == "unarmed strike"


def test_a_rider_gets_down_where_its_mount_cannot_pass():
    a = fighter("a", tactics=None, mount="horse", ranks={"ride": 9})
    fight = play(a, others=HORSE, field=on("AA.#...", "AA....B", "...#..."), rounds=3)
    assert "dismounts" in fight.values("a", "saddle", "how")
    assert fight.when("a", "attack")


@pytest.mark.parametrize(("ranks", "dismounts"), [(8, True), (9, False)])
def test_a_rider_gets_off_a_mount_that_it_would_seldom_control(ranks, dismounts):
    a = fighter("a", tactics=None, mount="horse", ranks={"ride": ranks})
    horse = {"horse": {"side": "a", "from": "Horse"}}
    fight = play(a, others=horse, distance=9, dice={"a check": [20, 20]}, rounds=1)
    assert ("mount" in actions(fight)) == dismounts


def test_one_who_is_frightened_and_cornered_does_not_close_in():
    a = fighter("a", tactics=None, conditions=["frightened"])
    assert actions(play(a, field=on("######", "#A..B#", "######"))) == []


def test_an_archer_behind_a_door_starts_with_its_bow():
    archer = {"side": "a", "from": "Archer"}
    assert sim.check(scenario(archer, field=on("A+.B")))["fighters"]["a"]["in_hand"] == "ranged"


@pytest.mark.parametrize(("size", "told"), [("medium", False), ("large", True)])
def test_one_who_has_no_way_to_any_foe_is_reported(size, told):
    keys = scenario(fighter("a", size=size), dummy("b"), field=on("AA#...", "AA...B", "..#..."))
    assert any("a: no way" in note for note in sim.load(keys).not_simulated) == told


def test_a_ready_line_fires_when_it_readies_and_not_while_it_waits():
    batch = sim.run(scenario(fighter("a", tactics=["ready strike"])), 1, seed=1)
    assert batch.to_dict()["fighters"]["a"]["tactics"][0]["fired"] == 1
