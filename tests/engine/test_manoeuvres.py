"""The manoeuvres that move a foe or trick it, and what all manoeuvres share."""

import pytest

import sim

from arena import dummy, fighter, play, scenario

VERBS = [
    "bull rush", "trip", "disarm", "sunder weapon", "sunder shield", "sunder armour", "drag",
    "grapple", "overrun", "reposition", "dirty trick", "steal",
]  # fmt: skip
GEAR = {"shield": 2, "armour": 4, "potions": {"cure light wounds": 1}}


def doer(verb, **keys):
    return fighter("a", **{"tactics": [f"{verb} if segment = 0"], **keys})


def on_map(verb, face, rows, b=None, a=None, legend=None, **keys):
    field = {"map": "\n".join(rows), "legend": legend or {}}
    dice = {"a manoeuvre": [face], **keys.pop("dice", {})}
    return play(doer(verb, **(a or {})), dummy("b", **(b or {})), field=field, dice=dice, **keys)


def spot(fight, name):
    return fight.fighters[name].x, fight.fighters[name].y


def improved(verb):
    return [f"Improved {'sunder' if verb.startswith('sunder') else verb}"]


@pytest.mark.parametrize("verb", VERBS)
def test_an_improved_feat_adds_two_each_way_and_spares_the_opportunity_attack(verb):
    def rolled(mine, theirs):
        b = dummy("b", initiative=90, feats=theirs, **GEAR)
        fight = play(doer(verb, melee="bite +0 (1)", feats=mine), b, dice={"a manoeuvre": [10]})
        ((segment, total, cmd),) = fight.values("a", "manoeuvre", "segment", "total", "cmd")
        return segment, total, cmd, len(fight.find("b", "opportunity"))

    assert rolled([], []) == (2, 10, 10, 1)
    assert rolled(improved(verb), []) == (2, 12, 10, 0)
    assert rolled([], improved(verb)) == (2, 10, 12, 1)


@pytest.mark.parametrize(("face", "cmd", "won"), [(20, 90, True), (1, -5, False)])
def test_a_twenty_always_wins_and_a_one_never(face, cmd, won):
    fight = play(doer("bull rush"), dummy("b", cmd=cmd), dice={"a manoeuvre": [face]})
    assert fight.values("a", "manoeuvre", "won") == [won]


@pytest.mark.parametrize(
    ("state", "total", "cmd"),
    [("prone", 10, 8), ("stunned", 14, 8), ("blinded", 10, 8), ("entangled", 10, 10)],
)
def test_what_lowers_ac_lowers_cmd(state, total, cmd):
    b = dummy("b", dexterity=14, conditions=[state])
    fight = play(doer("bull rush"), b, dice={"a manoeuvre": [10]})
    assert fight.values("a", "manoeuvre", "total", "cmd") == [(total, cmd)]


@pytest.mark.parametrize("flat_footed_ac", [None, 8])
def test_the_flat_footed_lose_their_dexterity_from_cmd(flat_footed_ac):
    b = dummy("b", dexterity=14, flat_footed_ac=flat_footed_ac)
    fight = play(doer("bull rush"), b, sides={"a": {"surprise": 3}})
    assert fight.values("a", "manoeuvre", "cmd") == [10]


def test_against_the_helpless_no_die_is_rolled():
    fight = play(doer("bull rush"), dummy("b", cmd=50, conditions=["paralysed"]))
    assert fight.values("a", "manoeuvre", "die", "won") == [(20, True)]


@pytest.mark.parametrize("verb", ["bull rush", "drag", "overrun", "reposition"])
@pytest.mark.parametrize(("size", "tries"), [("large", 1), ("huge", 0)])
def test_nobody_shifts_a_foe_two_sizes_larger(verb, size, tries):
    assert len(play(doer(verb), dummy("b", size=size)).deeds("a")) == tries


@pytest.mark.parametrize(("face", "x"), [(9, 1), (10, 2), (14, 2), (15, 3), (20, 4)])
def test_a_bull_rush_pushes_a_square_and_one_more_for_each_five(face, x):
    fight = on_map("bull rush", face, ["AB...."])
    assert (spot(fight, "a"), spot(fight, "b")) == ((0, 0), (x, 0))


def test_a_wall_or_a_creature_stops_a_push():
    assert spot(on_map("bull rush", 20, ["AB.#.."]), "b") == (2, 0)
    others = {"c": dummy("b", start=[3, 0])}
    assert spot(on_map("bull rush", 20, ["AB...."], others=others), "b") == (2, 0)


@pytest.mark.parametrize(("face", "winner"), [(14, None), (15, "a")])
def test_a_push_into_a_chasm_takes_the_foe_off_the_field(face, winner):
    assert on_map("bull rush", face, ["AB.~"]).winner == winner


def test_a_push_off_a_cliff_deals_a_die_for_each_three_metres():
    starts = {"a": {"start": [0, 0]}, "b": {"start": [1, 0]}}
    fight = on_map("bull rush", 10, ["^^.."], dice={"b harm": [3, 5]}, **starts)
    assert (fight.hp("b"), spot(fight, "b"), fight.fighters["b"].prone) == (92, (2, 0), True)


@pytest.mark.parametrize(
    ("row", "face", "x"), [("...AB", 9, 3), ("...AB", 10, 2), ("...AB", 15, 1), (".#.AB", 20, 2)]
)
def test_a_drag_takes_both_back_as_far_as_there_is_room(row, face, x):
    fight = on_map("drag", face, [row])
    assert (spot(fight, "a"), spot(fight, "b")) == ((x, 0), (x + 1, 0))


@pytest.mark.parametrize(
    ("face", "x", "prone"), [(9, 0, False), (10, 2, False), (14, 2, False), (15, 2, True)]
)
def test_an_overrun_goes_through_and_by_five_knocks_down(face, x, prone):
    fight = on_map("overrun", face, ["AB."])
    assert (spot(fight, "a"), fight.fighters["b"].prone) == ((x, 0), prone)


@pytest.mark.parametrize(("face", "square"), [(9, (1, 0)), (10, (1, 1))])
def test_a_reposition_puts_the_foe_between_two(face, square):
    fight = on_map(
        "reposition", face, [".B.", "A..", "..."], others={"c": dummy("a", start=[2, 1])}
    )
    assert spot(fight, "b") == square


def test_a_reposition_never_drops_a_foe_over_an_edge():
    assert spot(on_map("reposition", 20, ["~~~", "AB~", "~~~"]), "b") == (1, 1)


@pytest.mark.parametrize(("face", "ends"), [(9, []), (10, [8]), (14, [8]), (15, [14])])
def test_a_dirty_trick_lasts_a_round_and_one_more_for_each_five(face, ends):
    fight = play(doer("dirty trick"), dice={"a manoeuvre": [face]}, rounds=3)
    assert fight.when("b", "effect_ends") == ends


@pytest.mark.parametrize(
    ("trick", "total"), [("dazzled", 0), ("entangled", -1), ("shaken", -1), ("sickened", -1)]
)
def test_each_trick_gives_its_condition(trick, total):
    fight = play(doer(f"dirty trick {trick}"), fighter("b"), dice={"a manoeuvre": [10]})
    assert fight.values("b", "attack", "total")[:2] == [total, 1]


def test_a_trick_is_shaken_off_in_a_segment():
    b = fighter("b", tactics=["shake off if blinded"])
    fight = play(doer("dirty trick"), b, dice={"a manoeuvre": [20]})
    assert fight.when("b", "effect_ends") == [3]


def test_no_trick_is_tried_on_the_immune():
    assert play(doer("dirty trick shaken"), dummy("b", immune=["fear"])).deeds("a") == []


@pytest.mark.parametrize(
    ("in_hand", "distance", "tries"),
    [("melee", 2, 1), ("melee", 1, 0), ("nothing", 2, 0), ("nothing", 1, 1)],
)
@pytest.mark.parametrize("verb", ["trip", "disarm", "feint"])
def test_a_long_weapon_lends_its_reach_only_while_in_hand(verb, in_hand, distance, tries):
    a = doer(verb, melee="guisarme +0 (1)", in_hand=in_hand)
    assert len(play(a, distance=distance).deeds("a")) == tries


def test_brackets_that_name_no_manoeuvre_are_reported():
    b = dummy("b", cmb="+4 (+8 grab)", cmd="14 (18 vs. tirp, 16 vs. bull rush)")
    notes = sim.check(scenario(None, b))["not_simulated"]
    assert [note for note in notes if "CM" in note] == [
        'b: "18 vs. tirp" in its CMD, which names no manoeuvre'
    ]


def test_a_cmd_that_is_no_number_is_refused():
    with pytest.raises(sim.InputError, match=r"fighters\.b\.cmd: .*Write 14"):
        play(None, dummy("b", cmd="high"))
