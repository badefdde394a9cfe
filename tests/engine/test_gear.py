"""Losing, breaking, stealing and handling weapons, shields and gauntlets."""

import pytest

import sim
from sim.engine import clock
from sim.loading.scenario import blueprint_of

from arena import dummy, fighter, play, scenario

POTION = {"potions": {"cure light wounds": 1}}


def doer(verb, *then, **keys):
    return fighter("a", **{"tactics": [f"{verb} if segment = 0", *then], **keys})


def actions(fight, name):
    return [action for _, action, _ in fight.deeds(name)]


@pytest.mark.parametrize(
    ("a", "b", "needs"),
    [({}, {}, 10), ({"melee": None}, {}, 14), ({"cmb": 5}, {"gear": ["locked gauntlet"]}, 15)],
)
def test_disarming_is_harder_bare_handed_or_against_a_locked_gauntlet(a, b, needs):
    for face, drops in ((needs, [2]), (needs - 1, [])):
        fight = play(doer("disarm", **a), dummy("b", **b), dice={"a manoeuvre": [face]})
        assert fight.when("b", "drop") == drops


def test_the_disarmed_lose_their_blow_and_provoke_as_they_pick_up():
    fight = play(doer("disarm"), fighter("b"), dice={"a manoeuvre": [10]})
    assert fight.deeds("b")[:3] == [(0, "melee", 4), (2, "pick_up", 1), (3, "melee", 4)]
    assert fight.values("a", "opportunity", "cause") == ["pick_up"]


def test_a_bare_handed_disarmer_keeps_the_weapon_and_the_foe_fights_with_its_fists():
    dice = {"a manoeuvre": [17], "b attack": [7], "b damage": [3]}
    fight = play(doer("disarm", melee=None), fighter("b", strength=14, bab=1), dice=dice)
    assert fight.values("b", "attack", "weapon", "total")[0] == ("unarmed strike", 10)
    assert fight.count("a", "damage_taken") == 5


def test_a_weapon_picked_up_by_the_foe_is_lost_and_natural_weapons_take_over():
    b = fighter("b", melee="club +0 (1), bite +0 (1)", tactics=["attack if segment > 2"])
    fight = play(doer("disarm", "pick up"), b, dice={"a manoeuvre": [10]})
    assert set(fight.values("b", "attack", "weapon")) == {"bite"}


def test_a_dropped_polearm_is_picked_up_though_the_foe_is_inside_its_reach():
    b = fighter("b", melee="glaive +0 (1)", tactics=["strike"])
    assert actions(play(doer("disarm"), b, dice={"a manoeuvre": [10]}), "b") == ["pick_up"]


def test_a_weapon_out_of_reach_is_not_picked_up():
    b = fighter("b", tactics=["trot away if segment = 2", "pick up"])
    assert actions(play(doer("disarm"), b, dice={"a manoeuvre": [10]}), "b") == ["trot"]


@pytest.mark.parametrize(
    ("keys", "face", "drops"),
    [
        ({}, 10, True),
        ({}, 11, False),
        ({"gear": ["locked gauntlet"]}, 10, False),
        ({"melee": None, "ranged": "longbow +0 (1)"}, 2, False),
    ],
)
def test_failing_by_ten_drops_the_weapon_that_was_used(keys, face, drops):
    fight = play(doer("disarm", **keys), dummy("b", cmd=20), dice={"a manoeuvre": [face]})
    assert bool(fight.find("a", "drop")) == drops


def test_claws_cannot_be_disarmed_or_sundered():
    a = doer("disarm", "sunder", "sunder shield", "sunder armour", "steal")
    assert play(a, dummy("b", melee="2 claws +0 (1)")).deeds("a") == []


def sunder(what, damage, b, **keys):
    a = doer(f"sunder {what}", "attack", melee=f"club +0 ({damage})")
    return play(a, b, **{**keys, "dice": {"a manoeuvre": [19], **keys.get("dice", {})}})


@pytest.mark.parametrize(
    ("weapon", "damage", "hp", "state"),
    [
        ("longsword", 10, 5, "whole"),
        ("longsword", 12, 3, "whole"),
        ("longsword", 13, 2, "broken"),
        ("longsword", 15, 0, "destroyed"),
        ("greataxe", 10, 5, "broken"),
        ("+1 longsword", 15, 12, "whole"),
        ("rod", 7, 26, "whole"),
    ],
)
def test_a_sunder_deals_damage_less_hardness(weapon, damage, hp, state):
    b, weapons = dummy("b", melee=f"{weapon} +0 (1)"), {"rod": {"hardness": 3, "hp": 30}}
    fight = sunder("weapon", damage, b, weapons=weapons)
    assert fight.values("a", "sunder", "hp", "state") == [(hp, state)]


@pytest.mark.parametrize(("face", "damage"), [(19, 4), (20, 8)])
def test_a_broken_weapon_has_minus_two_and_only_doubles_on_a_twenty(face, damage):
    b = fighter("b", melee="longsword +0 (6/19-20/x3)")
    fight = sunder("weapon", 13, b, dice={"b attack": [face], "b confirm": [19] * (face == 20)})
    assert (fight.values("b", "attack", "total")[0], fight.hp("a")) == (face - 2, 100 - damage)


def test_a_broken_weapon_hampers_the_manoeuvres_made_with_it():
    b = fighter("b", melee="longsword +0 (1)", tactics=["disarm if segment = 2"])
    fight = sunder("weapon", 13, b, dice={"b manoeuvre": [11]})
    assert fight.values("b", "manoeuvre", "total") == [9]


def test_a_destroyed_weapon_leaves_fists():
    assert sunder("weapon", 20, fighter("b")).values("b", "attack", "weapon")[0] == "unarmed strike"


def test_a_sundered_javelin_is_only_one_of_the_sheaf():
    b = fighter("b", melee=None, ranged="javelin +0 (1)", ammunition=3)
    b["tactics"] = ["shoot if segment >= 2"]
    assert len(sunder("weapon", 20, b).find("b", "attack")) == 2


@pytest.mark.parametrize(
    ("what", "item", "damage", "ac"),
    [
        ("shield", 3, 12, 20),
        ("shield", 3, 13, 18),
        ("shield", 3, 20, 17),
        ("shield", {"ac": 3, "hardness": 0, "hp": 4}, 4, 17),
        ("armour", 4, 19, 20),
        ("armour", 4, 20, 18),
        ("armour", 4, 30, 16),
        ("armour", {"ac": 4, "hardness": 1, "hp": 2}, 2, 18),
    ],
)
def test_a_broken_shield_or_armour_gives_half_its_ac_and_a_destroyed_one_none(
    what, item, damage, ac
):
    fight = sunder(what, damage, dummy("b", ac=20, **{what: item}))
    assert fight.values("a", "attack", "ac") == [ac, ac]


def test_a_shield_counts_only_while_it_is_ready():
    lines = ["ready shield if segment = 4", "loose shield if segment = 8"]
    b = fighter("b", ac=15, shield={"ac": 2, "ready": False}, tactics=lines)
    assert play(None, b, rounds=3).values("a", "attack", "ac")[:3] == [13, 15, 13]


def test_a_locked_gauntlet_must_be_undone_to_change_weapons():
    lines = ["lock gauntlet if segment = 0", "shoot"]
    a = fighter("a", gear=["gauntlet"], ranged="longbow +0 (1)", in_hand="melee", tactics=lines)
    assert play(a, distance=9).deeds("a")[:4] == [
        (0, "lock_gauntlet", 2), (2, "lock_gauntlet", 2), (4, "draw", 1), (5, "bow", 3),
    ]  # fmt: skip


def test_a_locked_gauntlet_must_be_undone_to_throw():
    a = fighter("a", gear=["locked gauntlet"], melee=None, ranged="javelin +0 (1)")
    assert actions(play(a, distance=5), "a")[:4] == ["lock_gauntlet", "throw", "draw", "throw"]


@pytest.mark.parametrize("order", ["drop weapon", "sheathe"])
def test_empty_hands_are_unarmed(order):
    fight = play(doer(order), fighter("b", tactics=["attack if segment = 1"]))
    assert actions(fight, "b") == ["melee_against_unarmed"]


@pytest.mark.parametrize(("feats", "throws"), [([], [1, 3, 5]), (["Quick Draw"], [1, 2, 3, 4, 5])])
def test_quick_draw_takes_no_time(feats, throws):
    a = fighter("a", melee=None, ranged="javelin +0 (1)", feats=feats)
    assert play(a, distance=5, rounds=1).when("a", "attack") == throws


@pytest.mark.parametrize(
    ("b", "needs", "item"),
    [(POTION, 10, "cure light wounds"), ({"ranged": "longbow +0 (1)"}, 15, "longbow")],
)
def test_a_theft_takes_a_loose_item_or_at_five_more_a_sheathed_weapon(b, needs, item):
    for face, taken in ((needs, True), (needs - 1, False)):
        fight = play(doer("steal"), dummy("b", **b), dice={"a manoeuvre": [face]})
        assert [item in name for name in fight.values("a", "take", "item")] == [True] * taken
        left = fight.fighters["b"]
        assert (
            sum(own.left for own in left.abilities) + left.gear.ranged.is_carried() == 0
        ) == taken


@pytest.mark.parametrize(("a", "b"), [({"shield": 1}, {}), ({}, {"packed": ["cure light wounds"]})])
def test_a_theft_needs_a_free_hand_and_an_item_that_is_not_packed(a, b):
    assert play(doer("steal", **a), dummy("b", **POTION, **b)).deeds("a") == []


@pytest.mark.parametrize(
    ("order", "keys", "needs", "segment"),
    [
        ("pick pocket", {}, 15, 1),
        ("pick pocket", {"feats": ["Deft Hands"], "dexterity": 12}, 12, 1),
        ("pick pocket", {"ranks": {"sleight_of_hand": 5, "bluff": 5}}, 13, 1),
        ("pick pocket", {"armour_penalty": 2}, 17, 1),
        ("pick pocket quickly", {"ranks": {"sleight_of_hand": 25}}, 15, 0),
    ],
)
def test_picking_a_pocket_is_dc_20_and_free_at_minus_20(order, keys, needs, segment):
    a = doer(order, **{"ranks": {"sleight_of_hand": 5}, **keys})
    for face, when in ((needs, [segment]), (needs - 1, [])):
        fight = play(a, dummy("b", initiative=90, **POTION), dice={"a check": [face]})
        assert (fight.when("a", "take"), fight.when("b", "opportunity")) == (when, [])


def test_a_second_try_on_one_pocket_is_ten_harder_and_the_untrained_have_none():
    a, b = fighter("a", tactics=["pick pocket"]), dummy("b", **POTION)
    trained = play({**a, "skills": {"sleight_of_hand": 0}}, b)
    assert trained.values("a", "check", "dc")[:3] == [20, 30, 30]
    assert play(a, b).deeds("a") == []


@pytest.mark.parametrize(
    ("weapon", "gear", "hidden"), [("sap", [], 10), ("dagger", [], 12), ("dagger", ["cloak"], 14)]
)
def test_an_unnoticed_blade_meets_no_dexterity_and_no_defence_once(weapon, gear, hidden):
    a = fighter("a", melee=None, hidden=f"{weapon} +0 (1)", gear=gear)
    b = dummy("b", ac=14, flat_footed_ac=11, defence="dodge", defend="hp > 0", initiative=90)
    for face, acs, defences in ((hidden, [14, 14], [4, 7]), (hidden - 1, [11, 14], [7])):
        fight = play(a, b, dice={"a check": [10], "b check": [face]})
        assert (fight.deeds("a")[0], fight.when("b", "opportunity")) == ((0, "draw_hidden", 1), [])
        assert fight.values("a", "attack", "ac")[:2] == acs
        assert fight.when("b", "defence")[: len(defences)] == defences


def test_one_who_has_lost_its_weapon_draws_the_hidden_one():
    fight = sunder("weapon", 20, fighter("b", hidden="dagger +0 (1)"))
    assert actions(fight, "b")[:3] == ["melee", "draw_hidden", "melee_light"]


@pytest.mark.parametrize("weapon", ["greatsword", "bite"])
def test_only_a_light_weapon_can_be_hidden(weapon):
    with pytest.raises(sim.InputError, match=r"fighters\.a\.hidden: .*such as a dagger"):
        play(fighter("a", hidden=f"{weapon} +0 (1)"))


def test_a_lit_torch_takes_a_hand_until_it_is_dropped():
    lines = ["light torch if segment = 0", "drop torch if segment = 5", "attack"]
    fight = play(fighter("a", melee="greataxe +0 (1)", gear=["torch"], tactics=lines))
    assert fight.values("a", "attack", "segment", "weapon") == [
        (5, "unarmed strike"),
        (9, "greataxe"),
    ]


def test_nothing_that_was_lost_or_broken_is_missing_from_the_next_fight():
    lines = ["sunder shield", "sunder armour", "steal", "disarm", "pick up", "grapple"]
    a = fighter("a", cmb=30, melee="club +0 (30)", tactics=lines)
    loaded = sim.load(scenario(a, fighter("b", shield=1, armour=1, **POTION), rounds=4))
    used, fresh = (blueprint_of(loaded).build(0) for _ in range(2))
    used.recording = fresh.recording = True
    clock.play(used, 0)
    assert {"sunder", "take", "drop", "hold"} <= {event["type"] for event in used.events}
    clock.play(used, 1)
    clock.play(fresh, 1)
    assert used.events == fresh.events
