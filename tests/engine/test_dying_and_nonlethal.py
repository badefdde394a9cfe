"""What becomes of the fallen after the fight, and damage that does not kill."""

import math

import pytest

import sim

from arena import dummy, fighter, play, scenario

HITS = {"a attack": [15]}


def test_the_dying_with_no_help_die_as_often_as_their_checks_say():
    """At -3, with Constitution 10, a check at -h passes on 10 + h or more, and -10 is death."""
    exact = math.prod((9 + below) / 20 for below in range(3, 10))
    duel = scenario(fighter("a", melee="club +50 (4/x1)"), dummy("b", hp=1), rounds=100)
    fates = sim.run(duel, 2_000, seed=1).fighter_fights().query("name == 'b'").fate
    assert (fates == "dead").mean() == pytest.approx(exact, abs=4 * math.sqrt(exact / 2_000))


def test_the_aftermath_does_not_lengthen_the_fight():
    record = play(fighter("a", melee="club +0 (4)"), dummy("b", hp=1), dice=HITS)
    assert (record.length, record.when("b", "death")) == (4, [4])
    assert record.values("b", "dying", "hp") == list(range(-4, -11, -1))


def felled_beside(friend, dice=None, **victim):
    others = {"friend": dummy("b", **friend)}
    ogre = fighter("a", melee="club +0 (4)", tactics=["attack b"])
    dice = {**HITS, **(dice or {})}
    return play(ogre, dummy("b", hp=1, **victim), others=others, dice=dice, rounds=1)


def test_a_friend_tends_the_dying():
    assert felled_beside({}, {"friend check": [14, 15]}).hp("b") == -4
    assert felled_beside({"spells": {"cure light wounds": 1}}).hp("b") == -1
    assert felled_beside({}, potions={"cure light wounds": 1}).hp("b") == -1


def test_an_animal_cannot():
    record = felled_beside({"type": "animal"})
    assert (record.find("friend", "check"), record.hp("b")) == ([], -10)


@pytest.mark.parametrize("line", ["sap +0 (6)", "club +0 (6 nonlethal)", "unarmed strike +0 (6)"])
def test_nonlethal_damage_knocks_out_and_leaves_nobody_dying(line):
    record = play(fighter("a", melee=line), dummy("b", hp=10), dice={"a attack": [15, 15]})
    # The last 2 are past its full hit points, and so lethal.
    assert record.values("a", "damage", "hp", "nonlethal") == [(10, 6), (8, 10)]
    assert (record.winner, record.find("b", "dying")) == ("a", [])


def test_nonlethal_damage_equal_to_its_hit_points_staggers():
    record = play(fighter("a", melee="sap +0 (6)"), fighter("b", hp=6), dice=HITS)
    assert [segments for _, _, segments in record.deeds("b")][:2] == [4, 8]


def test_a_trained_fist_and_a_fiery_rider_are_lethal():
    monk = fighter("a", melee="unarmed strike +0 (6)", feats=["Improved Unarmed Strike"])
    assert play(monk, dice=HITS).hp("b") == 94
    assert play(fighter("a", melee="sap +0 (6 plus 2 fire)"), dice=HITS).hp("b") == 98


def test_a_sap_is_swung_to_kill_the_undead():
    record = play(fighter("a", melee="sap +0 (6)"), dummy("b", type="undead"), dice=HITS)
    assert (record.values("a", "attack", "total")[0], record.hp("b")) == (11, 94)


def test_healing_takes_off_as_much_nonlethal_damage():
    bruised = dummy("b", fast_healing=4)
    assert (
        play(fighter("a", melee="sap +0 (6)"), bruised, dice=HITS).fighters["b"].health.nonlethal
        == 2
    )
