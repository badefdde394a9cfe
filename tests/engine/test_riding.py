"""The nine tasks of Ride, the mounted feats, and the mount as a creature of its own."""

import pytest

import sim

from arena import dummy, fighter, play, scenario

HOOF = "hoof +0 (2)"


def rider(ride=30, **keys):
    """With the usual +30 it passes every check on a 1."""
    skills = None if ride is None else {"ride": ride}
    return fighter("a", **{"mount": "horse", "skills": skills, "tactics": [], **keys})


def horse(**keys):
    usual = {"size": "large", "speed": "15 m", "melee": None, "traits": ["war-trained"]}
    return fighter("a", **{**usual, "initiative": 25, "tactics": None, **keys})


def ride(a, b=None, steed=None, **keys):
    return play(a, b, others={"horse": steed or horse()}, **keys)


def sniper(target, damage=1, **keys):
    """One bolt, in segment 1."""
    lines = [f"shoot {target} if segment = 0"]
    return fighter("b", melee=None, ranged=f"light crossbow +0 ({damage})", tactics=lines, **keys)


@pytest.mark.parametrize(
    ("a", "steed", "bonus"),
    [
        ({"ranks": {"ride": 3}, "dexterity": 14, "armour_penalty": 4}, {}, 5),
        ({"feats": ["Animal Affinity"]}, {}, 2),
        ({"ranks": {"handle_animal": 5}}, {}, 2),
        ({"ranks": {"handle_animal": 4}}, {}, 0),
        ({"gear": ["no saddle"]}, {}, -5),
        ({"gear": ["military saddle"]}, {}, 0),
        ({}, {"traits": ["war-trained", "unsuited mount"]}, -5),
    ],
)
def test_the_modifiers_of_ride(a, steed, bonus):
    assert (
        ride(rider(None, **a), None, horse(**steed)).values("a", "check", "total")[0] == 1 + bonus
    )


@pytest.mark.parametrize(("face", "weapon"), [(5, "greataxe"), (4, "unarmed strike")])
def test_guiding_with_the_knees_frees_both_hands_for_the_round(face, weapon):
    a = rider(0, melee="greataxe +0 (1)", tactics=["attack"])
    fight = ride(a, dice={"a check": [face, 5]}, rounds=2)
    assert fight.values("a", "attack", "weapon")[0] == weapon
    assert fight.values("a", "declare", "with")[-1] == "greataxe"


@pytest.mark.parametrize(("gear", "needs"), [([], 5), (["military saddle"], 3)])
def test_a_wounded_rider_must_stay_in_the_saddle(gear, needs):
    for face, hp, thrown in ((needs, 99, False), (needs - 1, 95, True)):
        dice = {"b attack": [19], "a check": [5, face], "a harm": [4] * thrown}
        fight = ride(rider(0, gear=gear), sniper("a"), distance=5, dice=dice)
        assert (fight.hp("a"), fight.fighters["a"].prone) == (hp, thrown)
        assert fight.values("a", "saddle", "how") == ["thrown"] * thrown


@pytest.mark.parametrize(("face", "blows"), [(10, [4]), (9, [])])
def test_a_war_horse_fights_in_a_round_whose_check_is_passed(face, blows):
    a = rider(0, tactics=["attack"])
    fight = ride(a, None, horse(melee=HOOF), dice={"a check": [5, face]}, rounds=1)
    assert (fight.when("horse", "attack"), fight.when("a", "attack")) == (blows, [4])


def test_an_untrained_mount_never_fights_under_a_rider():
    assert (
        ride(rider(), None, horse(melee=HOOF, traits=[], tactics=["attack"])).deeds("horse") == []
    )


@pytest.mark.parametrize(("face", "ac"), [(15, 14), (14, 10)])
def test_the_mount_as_cover(face, ac):
    a = rider(0, tactics=["take cover"])
    fight = ride(a, sniper("a"), distance=5, dice={"a check": [5, face]})
    assert fight.values("b", "attack", "ac") == [ac]


@pytest.mark.parametrize("order", ["attack if segment = 2", "ready strike when target.attacking"])
def test_attacking_gives_up_the_cover(order):
    a = rider(tactics=["take cover if segment = 1", order])
    fight = ride(a, fighter("b", tactics=["attack a if segment = 2"]))
    assert (fight.when("a", "effect"), fight.values("b", "attack", "ac")) == ([1], [10])


@pytest.mark.parametrize(("face", "hp"), [(15, 100), (14, 96)])
def test_a_soft_fall_when_the_mount_goes_down(face, hp):
    dice = {"b attack": [19], "a check": [5, face], "a harm": [4] * (hp < 100)}
    fight = ride(rider(0), sniper("horse"), horse(hp=1), distance=5, dice=dice)
    assert (fight.hp("a"), fight.fighters["a"].prone, fight.winner) == (hp, hp < 100, None)


@pytest.mark.parametrize(
    ("gear", "face", "hp"), [([], 2, -4), ([], 3, 0), (["military saddle"], 2, 0)]
)
def test_a_rider_who_drops_may_fall_hard_and_its_mount_does_not_hold_the_field(gear, face, hp):
    dice = {"b attack": [19], "a check": [5, face], "a harm": [4] * (hp < 0)}
    fight = ride(rider(hp=1, gear=gear), sniper("a"), distance=5, dice=dice)
    assert (1 - fight.count("a", "damage_taken"), fight.winner) == (hp, "b")


@pytest.mark.parametrize(
    ("leap", "jump", "across", "thrown"),
    [(15, [12], True, False), (15, [11], False, False), (14, [], False, True)],
)
def test_leaping_an_obstacle(leap, jump, across, thrown):
    # The wall's DC is 12, and the rider's +0 is lower than the horse's Jump.
    field = {"map": "A...-....B\n....-....."}
    dice = {"a check": [5, leap], "horse check": jump}
    fight = ride(rider(0, tactics=["trot if segment = 0"]), field=field, dice=dice)
    assert (fight.fighters["horse"].x > 4, fight.hp("a") < 100) == (across, thrown)


@pytest.mark.parametrize(("face", "squares", "hp"), [(15, 6, 99), (14, 5, 100)])
def test_the_spur_adds_three_metres_and_draws_blood(face, squares, hp):
    a = rider(0, tactics=["spur if segment = 0", "walk away if segment = 1"])
    fight = ride(a, distance=5, dice={"a check": [5, face]})
    assert (fight.values("a", "move", "squares"), fight.hp("horse")) == ([squares], hp)


def test_the_spur_doubles_its_damage_in_each_round_running():
    fight = ride(rider(tactics=["spur if round != 4"]), distance=5, rounds=5)
    assert fight.values("a", "damage", "amount") == [1, 2, 4, 1]


@pytest.mark.parametrize(
    ("face", "then"), [(20, (1, "mounted_melee", 4)), (19, (6, "quick_skill", 1))]
)
def test_an_untrained_mount_must_be_controlled_each_round(face, then):
    fight = ride(rider(0, tactics=["attack"]), None, horse(traits=[]), dice={"a check": [5, face]})
    assert fight.deeds("a")[:2] == [(0, "quick_skill", 1), then]


@pytest.mark.parametrize(
    ("order", "size", "faces", "segment"),
    [
        ("mount", "large", [], 1),
        ("mount quickly", "large", [17], 0),
        ("mount quickly", "large", [16], 1),
        ("mount quickly", "huge", [20], 1),
        ("dismount", "large", [], 1),
        ("dismount quickly", "large", [5, 17], 0),
        ("dismount quickly", "large", [5, 16], 1),
    ],
)
def test_mounting_takes_a_segment_or_none_at_dc_20_less_armour(order, size, faces, segment):
    a = rider(5, armour_penalty=2, mounted=order.startswith("dis"), tactics=[order])
    fight = ride(a, None, horse(size=size), distance=5, dice={"a check": faces})
    assert fight.values("a", "saddle", "segment", "how") == [(segment, order.split()[0] + "s")]


@pytest.mark.parametrize(("face", "thrown"), [(5, False), (4, True)])
def test_a_frightened_mount_bolts_and_may_throw_its_rider(face, thrown):
    steed = horse(conditions=["frightened"])
    fight = ride(rider(0), None, steed, distance=5, dice={"a check": [face]}, rounds=1)
    assert (fight.when("horse", "move")[0], fight.hp("a") < 100) == (1, thrown)
    assert (fight.fighters["a"].x == fight.fighters["horse"].x) != thrown


@pytest.mark.parametrize(("face", "calm"), [(20, [2]), (19, [])])
def test_calming_a_mount(face, calm):
    a, steed = rider(0, tactics=["calm mount if segment = 0"]), horse(conditions=["frightened"])
    fight = ride(a, None, steed, distance=5, dice={"a check": [5, 5, face]}, rounds=1)
    assert fight.when("horse", "effect_ends") == calm


@pytest.mark.parametrize(("size", "total"), [("medium", 2), ("large", 1)])
def test_a_rider_has_the_high_ground_over_what_is_smaller_than_its_mount(size, total):
    fight = ride(rider(melee="dagger +0 (1)", tactics=["attack"]), dummy("b", size=size))
    assert fight.values("a", "attack", "segment", "total")[0] == (4, total)


@pytest.mark.parametrize(
    ("weapon", "feats", "mounted", "damage"),
    [
        ("longsword", [], True, 5),
        ("lance", [], True, 10),
        ("longsword", ["Spirited Charge"], True, 10),
        ("lance", ["Spirited Charge"], True, 15),
        ("lance", ["Spirited Charge"], False, 5),
    ],
)
def test_a_lance_and_spirited_charge_multiply_a_mounted_charge(weapon, feats, mounted, damage):
    a = rider(melee=f"{weapon} +0 (5)", feats=feats, mounted=mounted, tactics=["charge"])
    assert ride(a, distance=8, dice={"a attack": [15]}).hp("b") == 100 - damage


def test_a_lance_takes_one_hand_in_the_saddle_and_a_charge_has_the_mounts_speed():
    a = rider(0, melee="lance +0 (5)", tactics=["charge"])
    assert ride(a, distance=22).values("a", "attack", "segment", "weapon") == [(2, "lance")]
    assert ride(a, distance=23).deeds("a") == []


@pytest.mark.parametrize(("feats", "squares"), [([], 7), (["Ride-By Attack"], 20)])
def test_ride_by_attack_goes_on_past_the_foe_and_does_not_provoke_it(feats, squares):
    fight = ride(rider(feats=feats, tactics=["charge if segment = 0"]), distance=8)
    assert sum(fight.values("a", "move", "squares")) == squares
    assert (fight.when("a", "attack"), fight.when("b", "opportunity")) == ([2], [])


@pytest.mark.parametrize(
    ("feats", "faces", "hp"),
    [([], [], 98), (["Mounted Combat"], [16], 99), (["Mounted Combat"], [15], 98)],
)
def test_mounted_combat_turns_one_hit_a_round_with_a_check_above_the_attack(feats, faces, hp):
    b = fighter("b", melee="2 claws +0 (1)", tactics=["attack horse"])
    dice = {"b attack": [15, 15], "a check": [5, *faces]}
    assert ride(rider(0, feats=feats), b, dice=dice, rounds=1).hp("horse") == hp


@pytest.mark.parametrize(
    ("gait", "feats", "penalty"),
    [
        ("walk", [], 0),
        ("trot", [], 4),
        ("run", [], 8),
        ("trot", ["Mounted Archery"], 2),
        ("run", ["Mounted Archery"], 4),
    ],
)
def test_shooting_from_a_moving_mount(gait, feats, penalty):
    lines = [f"{gait} away and shoot if segment = 0"]
    a = rider(melee=None, ranged="bow +0 (1)", feats=feats, tactics=lines)
    weapons = {"bow": {"class": "ranged", "shot": "bow", "range": "100 m"}}
    fight = ride(a, distance=5, weapons=weapons)
    assert (fight.values("a", "attack", "total"), fight.when("a", "move")[0]) == ([1 - penalty], 1)


@pytest.mark.parametrize(
    ("feats", "face", "acs"), [([], 15, []), (["Trample"], 15, [6]), (["Trample"], 14, [])]
)
def test_trample_gives_the_mount_a_blow_at_a_foe_that_is_ridden_down(feats, face, acs):
    # Its +1 for the high ground, against a CMD of 11.
    a, steed = rider(feats=feats, tactics=["overrun if segment = 0"]), horse(melee=HOOF, tactics=[])
    fight = ride(a, dummy("b", cmd=11), steed, dice={"a manoeuvre": [face]})
    assert fight.values("horse", "attack", "ac") == acs


@pytest.mark.parametrize(("target", "hp"), [("a", 99), ("horse", 100)])
def test_a_trip_unseats_the_rider_who_falls_softly_only_with_its_mount(target, hp):
    b = fighter("b", feats=["Improved Trip"], tactics=[f"trip {target} if segment = 0"])
    fight = ride(rider(), b, dice={"b manoeuvre": [19]})
    assert (fight.values("a", "saddle", "how"), fight.hp("a")) == (["thrown"], hp)


def test_a_mount_whose_rider_is_thrown_in_passing_does_not_stop_on_a_friend():
    field = {"map": "A.......\n........\n....B..."}
    others = {"horse": horse(), "c": dummy("a", start=[4, 0])}
    a = rider(tactics=["walk d if segment = 1"])
    b = fighter("b", tactics=["ready trip a when target.x = 3"], feats=["Improved Trip"])
    others["d"] = dummy("b", start=[7, 0])
    fight = play(a, b, others=others, field=field, dice={"b manoeuvre": [19]})
    assert fight.values("a", "saddle", "how") == ["thrown"]
    assert fight.fighters["horse"].x not in (3, 4)


@pytest.mark.parametrize(("ruling", "acs"), [("next_declaration", [8, 10]), ("one_round", [8, 8])])
def test_a_charging_mount_shares_the_penalty_to_ac(ruling, acs):
    b = fighter("b", melee=None, ranged="javelin +0 (1)", tactics=["shoot horse"], ammunition=2)
    a = rider(tactics=["charge if segment = 0"])
    fight = ride(a, b, distance=8, rules={"charge_penalty_lasts": ruling})
    assert fight.values("b", "attack", "ac") == acs


@pytest.mark.parametrize(("face", "ac"), [(5, 15), (4, 13)])
def test_a_hand_on_the_reins_has_no_shield(face, ac):
    fight = ride(rider(0, ac=15, shield=2), sniper("a"), distance=5, dice={"a check": [face]})
    assert fight.values("b", "attack", "ac") == [ac]


def test_each_copy_of_a_rider_has_a_mount():
    fight = ride(rider(count=3))
    assert len({one.steed for one in fight.fighters.values() if one.steed}) == 3


@pytest.mark.parametrize(
    ("a", "steed", "message"),
    [
        ({"mount": "hose"}, {}, r"a\.mount: .*horse"),
        ({}, {"side": "b"}, r"a\.mount: .*Put both on one"),
        ({}, {"size": "medium"}, r"a\.mount: .*larger `size`"),
        ({}, {"mount": "a"}, r"a\.mount: .*mount of its own"),
        ({}, {"count": 2}, r"horse\.count: .*Remove"),
        ({}, {"gear": ["military saddle"]}, r"horse\.gear: .*Move it to fighters\.a"),
        ({}, {"arrives": 3}, r"horse\.arrives: .*Move it"),
        ({}, {"behind": "3 m"}, r"horse\.behind: .*Move it"),
        ({"gear": ["military saddle", "no saddle"]}, {}, r"a\.gear: .*Remove one"),
    ],
)
def test_a_mount_that_cannot_be_ridden_so_is_refused(a, steed, message):
    with pytest.raises(sim.InputError, match=rf"fighters\.{message}"):
        sim.check(scenario(rider(**a), others={"horse": {**horse(), **steed}}))


def test_ride_by_attack_keeps_its_distance_if_it_cannot_get_past():
    others = {"horse": horse(), "c": dummy("b", behind="1.5 m", count=3)}
    lancer = rider(
        feats=["Ride-By Attack"], melee="lance +0 (1)", tactics=["charge if segment = 0"]
    )
    assert sum(play(lancer, distance=8, others=others).values("a", "move", "squares")) == 6
