"""Readied actions: to spoil a spell, to meet a charge, and bracing."""

import pytest

import sim

from arena import dummy, fighter, play

LATER = "if segment = 2"


def mage(**keys):
    lines = [f"cast magic missile {LATER}"]
    return fighter("b", **{"spells": {"magic missile": 1}, "tactics": lines, **keys})


def archer(order="ready shoot when target.casting", **keys):
    return fighter("a", **{"melee": None, "ranged": "longbow +0 (4)", "tactics": [order], **keys})


def charger(**keys):
    return fighter("b", **{"tactics": [f"charge {LATER}"], **keys})


@pytest.mark.parametrize(("face", "hurt"), [(15, True), (14, False)])
def test_a_readied_shot_forces_a_concentration_check(face, hurt):
    # DC 10, plus 4 damage, plus the spell's level.
    dice = {"a attack": [15], "b check": [face]}
    fight = play(archer(), mage(concentration=0), distance=5, dice=dice)
    assert (fight.deeds("a")[0], fight.when("a", "attack")) == ((0, "ready", 1), [2])
    assert (fight.hp("a") < 100) == hurt


@pytest.mark.parametrize("order", ["ready shoot when target.casting", "ready shoot c"])
def test_nothing_but_its_cue_springs_it(order):
    b, others = fighter("b", tactics=[f"walk away {LATER}"]), {"c": dummy("b")}
    assert play(archer(order), b, others=others, distance=5).when("a", "attack") == []
    assert play(archer("ready shoot"), b, others=others, distance=5).when("a", "attack") == [2]


@pytest.mark.parametrize(
    ("ruling", "shots", "again"), [("paid_after", [2, 5], 5), ("free", [2], 3)]
)
def test_a_readied_action_is_paid_for_afterwards_or_is_one_free_blow(ruling, shots, again):
    fight = play(archer(bab=7), mage(), distance=5, rules={"readied_action": ruling})
    assert (fight.when("a", "attack"), fight.deeds("a")[-1]) == (shots, (again, "ready", 1))


def test_a_crossbow_is_loaded_before_it_is_readied():
    a = archer(ranged="light crossbow +0 (1)")
    fight = play(a, distance=5, rules={"start_loaded": False})
    assert fight.deeds("a") == [(0, "reload_light", 4), (4, "ready", 1)]


def test_doing_something_else_gives_it_up():
    a = archer(tactics=["ready shoot if segment = 0", "total defence if segment = 1"])
    assert play(a, mage(), distance=5).when("a", "attack") == []


def test_a_spell_can_be_readied():
    a = fighter("a", spells={"magic missile": 1}, tactics=["ready cast magic missile"])
    assert play(a, charger(), distance=8).when("a", "damage") == [2]


@pytest.mark.parametrize(
    ("weapon", "order", "damage"),
    [
        ("spear", "charge", 10),
        ("longspear", "charge", 10),
        ("club", "charge", 5),
        ("spear", "trot", 5),
    ],
)
def test_a_braced_weapon_deals_double_to_a_charger(weapon, order, damage):
    a = fighter("a", melee=f"{weapon} +0 (5)", tactics=["ready strike"])
    fight = play(a, charger(tactics=[f"{order} {LATER}"]), distance=5, dice={"a attack": [15]})
    assert fight.values("a", "damage", "segment", "amount") == [(3, damage)]


def test_a_charger_felled_on_the_way_strikes_no_blow():
    a = fighter("a", melee="spear +0 (5)", tactics=["ready strike when target.charging"])
    fight = play(a, charger(hp=10), distance=5, dice={"a attack": [8]})
    assert (fight.winner, fight.when("b", "attack")) == ("a", [])


def test_a_readied_trip_ends_a_charge():
    a = fighter("a", tactics=["ready trip"], feats=["Improved Trip"])
    fight = play(a, charger(), distance=5, dice={"a manoeuvre": [6]})
    assert (fight.when("b", "prone"), fight.when("b", "attack")) == ([3], [])


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("ready", "ready shoot when"),
        ("ready stand up", "Ready a blow"),
        ("ready charge", "Ready a"),
    ],
)
def test_what_cannot_be_readied_is_refused(line, cure):
    with pytest.raises(sim.InputError, match=rf"fighters\.a\.tactics\.0: .*{cure}"):
        play(fighter("a", tactics=[line]))
