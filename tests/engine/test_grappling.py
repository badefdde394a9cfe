"""Holds, pins, and getting out of them, of nets and of bonds."""

import pytest

import sim

from arena import dummy, fighter, play

SEIZE = "grapple if segment = 0"


def wrestler(*tactics, **keys):
    return fighter("a", **{"melee": None, "tactics": [SEIZE, *tactics], **keys})


def holds(fight):
    return fight.values("a", "hold", "segment", "state")


@pytest.mark.parametrize(
    ("keys", "needs"),
    [({}, 10), ({"melee": "club +0 (1)"}, 14), ({"shield": 1}, 14), ({"melee": "bite +0 (1)"}, 10)],
)
def test_a_grapple_takes_minus_four_without_two_free_hands(keys, needs):
    for face, held in ((needs, [(2, "held")]), (needs - 1, [])):
        assert holds(play(wrestler(**keys), dice={"a manoeuvre": [face]}, rounds=1)) == held


def test_the_grappled_hit_worse_lose_dexterity_and_cannot_move():
    b = fighter("b", tactics=["walk away if grappled", "attack"])
    fight = play(wrestler(), b, dice={"a manoeuvre": [10]})
    assert fight.values("b", "attack", "total", "ac")[0] == (-1, 8)
    assert fight.when("b", "move") == []


def test_a_two_handed_weapon_gives_way_to_fists_in_a_grapple():
    fight = play(wrestler(), fighter("b", melee="greataxe +0 (1)"), dice={"a manoeuvre": [10]})
    assert fight.values("b", "attack", "weapon")[0] == "unarmed strike"


def test_a_foe_seized_from_afar_is_pulled_close():
    fight = play(wrestler(size="large"), distance=2, dice={"a manoeuvre": [10]})
    assert fight.values("b", "forced", "squares") == [1]


@pytest.mark.parametrize(("face", "hp", "last"), [(3, 98, "held"), (2, 100, "free")])
def test_keeping_a_hold_has_plus_five_and_deals_a_fist(face, hp, last):
    # The foe's CMD is 10, less 2 for its lost Dexterity.
    dice = {"a manoeuvre": [10, face], "a damage": [2] * (hp < 100)}
    fight = play(wrestler("grapple if segment = 2"), dice=dice, rounds=1)
    assert (100 - fight.count("b", "damage_taken"), holds(fight)[-1][1]) == (hp, last)


def test_a_hold_lapses_after_a_whole_round_with_no_check():
    assert holds(play(wrestler(), dice={"a manoeuvre": [10]}, rounds=3))[-1] == (12, "free")
    kept = play(wrestler("grapple if segment = 8"), dice={"a manoeuvre": [10, 10]}, rounds=3)
    assert holds(kept) == [(2, "held")]


def test_letting_go_takes_no_time():
    fight = play(wrestler("release"), dice={"a manoeuvre": [10]})
    assert holds(fight) == [(2, "held"), (2, "free")]


def test_a_hold_ends_when_the_holder_falls():
    others = {"c": dummy("a", behind="9 m")}
    dice = {"a manoeuvre": [10], "b attack": [15]}
    assert holds(play(wrestler(hp=1), fighter("b"), others=others, dice=dice))[-1] == (2, "free")


def test_a_push_from_a_third_breaks_a_hold():
    field, c = {"map": "AB.\n..."}, fighter("b", start=[0, 1], tactics=["trip if segment = 1"])
    dice = {"a manoeuvre": [10], "c manoeuvre": [19]}
    fight = play(wrestler(), others={"c": c}, field=field, dice=dice)
    assert holds(fight) == [(2, "held"), (3, "free")]


def test_a_hold_ends_when_the_held_falls_from_a_beam():
    legend = {"=": {"narrow": "20 cm", "height": "6 m"}}
    a, b = wrestler("grapple if segment = 2", start=[0, 0]), dummy("b", start=[1, 0])
    fight = play(a, b, field={"map": "^=.", "legend": legend}, dice={"a manoeuvre": [10, 10]})
    assert holds(fight) == [(2, "held"), (4, "free")]


def test_the_pinned_have_minus_four_ac_and_cannot_attack():
    c = fighter("a", start=[2, 0], tactics=["strike if segment = 1"], melee="club +0 (1)")
    b = fighter("b", tactics=["attack if segment >= 4"], ac=12, flat_footed_ac=10, dexterity=14)
    dice = {"a manoeuvre": [12, 10]}
    fight = play(wrestler("pin"), b, others={"c": c}, field={"map": "AB."}, dice=dice)
    assert holds(fight) == [(2, "held"), (4, "pinned")]
    assert (fight.values("c", "attack", "ac"), fight.deeds("b")) == ([6], [])


@pytest.mark.parametrize(("face", "free"), [(8, True), (7, False)])
def test_an_escape_by_force_meets_the_holders_cmd(face, free):
    b = fighter("b", tactics=["escape if segment = 2"])
    fight = play(wrestler(), b, dice={"a manoeuvre": [10], "b manoeuvre": [face]})
    assert ((3, "free") in holds(fight)) == free


@pytest.mark.parametrize(("ruling", "grip", "dc"), [("grapple_check", [17], 17), ("cmd", [], 8)])
def test_escape_artist_meets_a_grapple_check_or_cmd(ruling, grip, dc):
    # Its +8 loses 2 to the grapple.
    b = fighter("b", tactics=["escape if segment = 2"], skills={"escape_artist": 8})
    for face, free in ((dc - 6, True), (dc - 7, False)):
        dice = {"a manoeuvre": [10, *grip], "b check": [face]}
        fight = play(wrestler(), b, rules={"escape_artist_against": ruling}, dice=dice)
        assert ((3, "free") in holds(fight)) == free


def test_one_who_escapes_a_pin_is_still_held():
    b = fighter("b", tactics=["escape if segment >= 4"])
    dice = {"a manoeuvre": [10, 10], "b manoeuvre": [20, 20]}
    fight = play(wrestler("pin if segment = 2"), b, dice=dice)
    assert holds(fight) == [(2, "held"), (4, "pinned"), (5, "held"), (6, "free")]


@pytest.mark.parametrize(
    ("keys", "needs"),
    [({"skills": {"escape_artist": 6}}, 16), ({"strength": 24}, 18)],
)
def test_a_net_is_slipped_at_20_or_burst_at_25(keys, needs):
    a = fighter("a", items={"net": 1}, tactics=["use net"])
    b = fighter("b", tactics=["escape if segment = 1"], **keys)
    for face, ends in ((needs, [3]), (needs - 1, [])):
        fight = play(a, b, dice={"a attack": [19], "b check": [face]})
        assert (fight.deeds("b"), fight.when("b", "effect_ends")) == ([(1, "escape_net", 2)], ends)


@pytest.mark.parametrize(
    ("bonds", "keys", "needs"),
    [
        ("snare", {}, 8),
        ("manacles", {}, 15),
        ("masterwork manacles", {}, 20),
        (22, {}, 7),
        ("ropes 12", {}, 7),
        ("ropes 12", {"ranks": {"escape_artist": 15, "use_rope": 5}}, 5),
        ("manacles", {"ranks": {"escape_artist": 15, "use_rope": 5}}, 15),
        ("manacles", {"feats": ["Agile"]}, 13),
        ("manacles", {"armour_penalty": 3}, 18),
        ("manacles", {"dexterity": 14}, 13),
    ],
)
def test_bonds_take_a_minute_a_try(bonds, keys, needs):
    a = fighter("a", **{"bonds": bonds, "tactics": None, "ranks": {"escape_artist": 15}, **keys})
    for face, ends in ((needs, [60]), (needs - 1, [])):
        fight = play(a, dice={"a check": [face]}, rounds=11)
        assert (fight.when("a", "effect_ends"), bool(fight.when("a", "attack"))) == (
            ends,
            bool(ends),
        )


def test_unknown_bonds_are_refused():
    with pytest.raises(sim.InputError, match=r"fighters\.a\.bonds: .*manacles"):
        play(fighter("a", bonds="string"))
