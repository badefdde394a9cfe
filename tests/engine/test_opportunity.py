import pytest

from arena import dummy, fighter, play


def thrower(**keys):
    """Provokes in every segment. b is no longer flat-footed by then."""
    return fighter("a", melee=None, ranged="shuriken +0 (1)", initiative=-50, **keys)


@pytest.mark.parametrize(
    ("ruling", "segments"),
    [
        ("per_round", [0, 6]),
        ("per_segment", list(range(12))),
        ("unlimited", list(range(12))),
        ("off", []),
    ],
)
def test_how_often(ruling, segments):
    fight = play(thrower(), rules={"opportunity_attacks": ruling})
    assert fight.when("b", "opportunity") == segments


@pytest.mark.parametrize(("ruling", "count"), [("per_segment", 6), ("unlimited", 12)])
def test_against_two_provokers_in_a_segment(ruling, count):
    fight = play(thrower(count=2), rules={"opportunity_attacks": ruling}, rounds=1)
    assert fight.count("b", "opportunity_attacks") == count


def test_the_allowance_comes_back_at_each_multiple_of_the_round():
    late = thrower(tactics=["attack if segment >= 5"])
    assert play(late).when("b", "opportunity") == [5, 6]
    assert play(late, rules={"segments_per_round": 10}).when("b", "opportunity") == [5, 10]


def test_combat_reflexes_adds_the_dexterity_bonus():
    fight = play(thrower(), dummy("b", dexterity=14, feats=["Combat Reflexes"]), rounds=1)
    assert fight.when("b", "opportunity") == [0, 1, 2]


def test_it_is_one_blow_that_does_not_disturb_the_strikers_action():
    fight = play(thrower(), fighter("b", bab=7), rounds=1, durations={"melee_against_unarmed": 4})
    assert fight.values("b", "attack", "segment", "total") == [(0, 1), (2, 1), (4, -4)]


def test_the_busy_may_be_barred():
    rules = {"opportunity_while_busy": False}
    assert play(thrower(), fighter("b"), rules=rules).when("b", "opportunity") == []
    assert play(thrower(), dummy("b"), rules=rules).when("b", "opportunity") == [0, 6]


@pytest.mark.parametrize(
    "keys",
    [
        {"melee": None},
        {"size": "tiny"},
        {"conditions": ["helpless"]},
        {"tactics": ["total defence"]},
        {"melee": "longspear +0 (1d8)"},
        {"ranged": "longbow +0 (1d8)", "in_hand": "ranged"},
    ],
)
def test_who_cannot_strike(keys):
    assert play(thrower(), dummy("b", **keys)).when("b", "opportunity") == []


def test_the_flat_footed_cannot_strike():
    assert play({**thrower(), "initiative": 50}).when("b", "opportunity") == [1, 6]


def test_a_provoker_who_is_felled_does_nothing():
    fight = play(thrower(hp=1), dice={"b attack": [15]}, rules={"effect_timing": "start"})
    assert (fight.winner, fight.length, fight.find("a", "attack")) == ("b", 0, [])


def leaving(order, b=None, rules=None, dice=None, **keys):
    a = fighter("a", tactics=[f"{order} if segment = 0"], **keys)
    return play(a, b, rules={"opportunity_attacks": "unlimited", **(rules or {})}, dice=dice)


@pytest.mark.parametrize("order", ["walk away", "trot away", "run away", "sprint away", "flee"])
def test_a_gait_provokes_once_on_leaving_and_not_when_declared(order):
    assert leaving(order, dummy("b", size="huge", initiative=90)).when("b", "opportunity") == [1]


@pytest.mark.parametrize("order", ["step away", "withdraw"])
def test_steps_and_withdrawals_do_not_provoke(order):
    fight = leaving(order, dummy("b", size="huge", initiative=90))
    assert fight.find("a", "move")
    assert fight.when("b", "opportunity") == []


def test_a_withdrawal_may_cover_only_its_first_square():
    rules = {"withdrawal_covers": "first_square"}
    assert leaving("withdraw", rules=rules).when("b", "opportunity") == []
    assert leaving("withdraw", dummy("b", size="large"), rules).when("b", "opportunity") == [1]


@pytest.mark.parametrize("order", ["charge", "trot"])
def test_closing_through_reach_provokes(order):
    a = fighter("a", tactics=[order])
    assert play(a, dummy("b", size="large"), distance=5).when("b", "opportunity") == [1]
    assert play(a, distance=5).when("b", "opportunity") == []


def test_an_opportunity_attack_meets_no_defence_unless_ruled():
    keys = {"defence": "dodge", "defend": "always"}
    assert leaving("trot away", **keys).count("a", "defences") == 0
    fight = leaving("trot away", rules={"defend_opportunity": True}, **keys)
    assert fight.values("a", "defence", "delay") == [1]
    assert fight.when("a", "move") == [1, 3]


def test_an_opportunity_attack_meets_guards():
    a = fighter("a", defence="dodge", defend="always", tactics=["trot away if guards > 0"])
    fight = play(a, fighter("b"), dice={"b attack": [5], "a defence": [10]})
    assert fight.when("a", "guard") == fight.when("b", "opportunity") != []


def test_disengaging_dodges_at_no_cost():
    dice = {"b attack": [15], "a defence": [15]}
    fight = leaving("disengage", dice=dice, defence="parry", defend="never")
    assert fight.values("a", "defence", "skill", "won", "delay") == [("dodge", True, 0)]
    assert fight.values("a", "move", "segment", "squares") == [(1, 3)]
    assert leaving("disengage", dice={"b attack": [15]}).hp("a") == 99
