import pytest
from charts import chart, checks, spot, verbs

from arena import dummy, fighter, play

# A wall of 6 squares: four checks at a quarter of a speed of 6.
WALL = {"name": "face", "height": "9 m", "climb": 15}
ARCHER = {"melee": None, "ranged": "longbow +0 (1)", "ammunition": 1}


def cliff(face=None, drawing="A^.B", **legend):
    top = {**WALL, **(face or {})}
    return chart(drawing, {"^": top, ".": top, "B": top, "_": "floor", **legend})


def climb(rolls, face=None, harm=(), **a):
    """It makes one attempt for each roll."""
    a = fighter("a", **{"tactics": [f"climb if segment < {len(rolls)} and x = 0"], **a})
    return play(a, field=cliff(face), dice={"a check": rolls, "a harm": harm})


def heights(fight, name="a"):
    return fight.values(name, "climb", "height")


@pytest.mark.parametrize(
    ("face", "dc"),
    [
        ({"climb": "steep slope"}, 0),
        ({"climb": "knotted rope by a wall"}, 0),
        ({"climb": "rope by a wall"}, 5),
        ({"climb": "knotted rope"}, 5),
        ({"climb": "ledges"}, 10),
        ({"climb": "handholds"}, 15),
        ({"climb": "rope"}, 15),
        ({"climb": "dungeon wall"}, 20),
        ({"climb": "rough rock"}, 25),
        ({"climb": "overhang"}, 25),
        ({"chimney": True}, 5),
        ({"corner": True}, 10),
        ({"slippery": "light"}, 20),
        ({"climb": 25, "chimney": True, "corner": True, "slippery": "heavy"}, 15),
    ],
)
def test_the_dc_of_a_face(face, dc):
    skills = {"climb": dc - 10}
    assert heights(climb([10], face, skills=skills)) == [1]
    assert heights(climb([9], face, skills=skills)) == []


def test_a_smooth_wall_cannot_be_climbed():
    a = fighter("a", tactics=["climb", "approach"], skills={"climb": 100})
    assert play(a, field=cliff({"climb": "smooth"})).deeds("a") == []


@pytest.mark.parametrize(
    ("keys", "surface", "bonus"),
    [
        ({"strength": 16, "ranks": {"climb": 4}}, 15, 7),
        ({"armour_penalty": 4}, 15, -4),
        ({"gear": ["climber's kit"]}, 15, 2),
        ({"gear": ["climber's kit"], "skills": {"climb": 6}, "strength": 18}, 15, 8),
        ({"traits": ["halfling"]}, 15, 2),
        ({"traits": ["lizard familiar"]}, 15, 3),
        ({"ranks": {"use_rope": 5}}, "rope", 2),
        ({"ranks": {"use_rope": 5}}, "knotted rope by a wall", 2),
        ({"ranks": {"use_rope": 4}}, "rope", 0),
        ({"ranks": {"use_rope": 5}}, "handholds", 0),
        ({"hurry": True}, 15, -5),
        ({"climb_speed": "3 m"}, 25, 8),
        ({"conditions": ["fatigued"]}, 15, -1),
    ],
)
def test_the_climb_bonus(keys, surface, bonus):
    assert checks(climb([20], {"climb": surface}, **keys), "a")[0][1] == bonus


@pytest.mark.parametrize(("hurry", "levels"), [(False, [1, 3, 4, 6]), (True, [3, 6])])
def test_a_check_climbs_a_quarter_of_the_speed_or_half_in_a_hurry(hurry, levels):
    fight = climb([20] * len(levels), hurry=hurry)
    assert (heights(fight), spot(fight, "a")) == (levels, (1, 0))


@pytest.mark.parametrize(
    ("keys", "levels"),
    [
        ({}, [2, 4, 6]),
        ({"hurry": True}, [4, 6]),
        ({"hurry": True, "speed": "4.5 m"}, [3, 6]),
    ],
)
def test_a_climb_speed_takes_ten_and_hurries_at_double_up_to_its_land_speed(keys, levels):
    a = fighter("a", climb_speed="3 m", tactics=["approach"], **keys)
    fight = play(a, field=cliff({"climb": 13}))
    assert (heights(fight), set(fight.values("a", "check", "die"))) == (levels, {10})


def test_failing_by_up_to_four_makes_no_progress():
    fight = climb([15, 14, 11, 15])
    assert fight.values("a", "climb", "segment", "height") == [(1, 1), (4, 3)]


def test_failing_by_five_is_a_fall_of_a_die_for_each_three_metres():
    fight = climb([15, 15, 15, 10], harm=[6, 5])
    assert fight.values("a", "plunge", "squares") == [4]
    assert (fight.hp("a"), fight.fighters["a"].prone, fight.fighters["a"].z) == (89, True, 0)


@pytest.mark.parametrize("face", [14, 1])
def test_one_who_fails_at_the_foot_stays_on_the_ground(face):
    fight = climb([face])
    assert (fight.fighters["a"].states.ascent, fight.when("a", "plunge")) == (None, [])


@pytest.mark.parametrize(
    ("face", "dc"),
    [({"climb": 0}, 20), ({"climb": 5, "slope": True}, 15), ({"climb": "steep slope"}, 10)],
)
def test_catching_oneself_is_twenty_harder_or_ten_on_a_slope(face, dc):
    a = fighter("a", skills={"climb": -6}, tactics=["climb if segment < 3"])
    fight = play(a, field=cliff(face), dice={"a check": [20, 20, 1]})
    assert (checks(fight, "a")[3], fight.when("a", "plunge")) == ((3, -6, dc), [3])


@pytest.mark.parametrize(("catch", "falls"), [(16, False), (15, True)])
def test_a_caught_slip_is_no_fall(catch, falls):
    a = fighter("a", skills={"climb": -6}, tactics=["climb if segment < 3"])
    fight = play(a, field=cliff({"climb": "steep slope"}), dice={"a check": [9, 9, 1, catch]})
    assert fight.fighters["a"].z == (0 if falls else 3)


def under_fire(dice, **keys):
    """The arrow lands in segment 3, when it hangs at a height of 4."""
    a = fighter("a", ac=16, flat_footed_ac=13, tactics=["climb if segment < 3"], **keys)
    field = cliff(drawing="B__A^", B="floor")
    return play(a, fighter("b", **ARCHER), field=field, dice=dice)


@pytest.mark.parametrize(
    ("keys", "rolls", "ac"),
    [({}, [15] * 3, 13), ({"shield": 2}, [15] * 3, 11), ({"climb_speed": "1.5 m"}, [], 16)],
)
def test_a_climber_has_no_shield_and_without_a_climb_speed_no_dexterity(keys, rolls, ac):
    assert under_fire({"a check": rolls}, **keys).values("b", "attack", "ac") == [ac]


@pytest.mark.parametrize(("face", "hp"), [(15, 99), (14, 97)])
def test_damage_calls_for_a_check_and_any_failure_is_a_fall(face, hp):
    assert under_fire({"a check": [15, 15, 15, face], "b attack": [19]}).hp("a") == hp


def test_a_climber_who_is_knocked_out_falls():
    fight = under_fire({"a check": [15] * 3, "b attack": [19]}, hp=1)
    assert (fight.values("a", "plunge", "squares"), fight.count("a", "damage_taken")) == ([4], 3)


@pytest.mark.parametrize(("weapon", "shoots"), [("dagger", True), ("longbow", False)])
def test_a_climber_has_one_hand_free(weapon, shoots):
    a = fighter("a", ranged=f"{weapon} +0 (1)", tactics=["climb if segment = 0", "shoot"])
    fight = play(a, field=cliff(drawing="B__A^", B="floor"), dice={"a check": [15]})
    assert bool(fight.when("a", "attack")) == shoots


def test_a_climb_takes_both_hands_so_the_weapon_is_drawn_again_at_the_top():
    a = fighter("a", tactics=["strike", "approach"])
    fight = play(a, field=cliff(drawing="A^B"), dice={"a check": [15] * 4})
    assert verbs(fight, "a")[:6] == ["climb"] * 4 + ["draw", "melee"]


def test_climbing_down():
    a = fighter("a", tactics=["approach"])
    fight = play(a, field=cliff(drawing="A_B", A=WALL, B="floor"), dice={"a check": [15] * 4})
    assert (heights(fight), spot(fight, "a")) == ([4, 3, 1, 0], (1, 0))


def test_starting_down_provokes_the_foe_at_the_top():
    a, b = fighter("a", tactics=["climb if segment = 0"]), dummy("b")
    fight = play(a, b, field=cliff(drawing="BA_", A=WALL), dice={"a check": [15]})
    assert fight.values("b", "opportunity", "cause") == ["climb"]


def test_a_foe_who_holds_the_top_is_fought_from_the_wall():
    a = fighter("a", tactics=["approach", "strike"])
    fight = play(a, field=cliff(drawing="A_B"), dice={"a check": [15] * 4})
    assert (fight.fighters["a"].z, spot(fight, "a")) == (6, (1, 0))
    assert fight.when("a", "attack")


def test_by_default_a_climb_is_finished_before_fighting():
    field = cliff(drawing="A_B", A=WALL, B="floor")
    fight = play(fighter("a", tactics=None), field=field, dice={"a check": [15] * 4})
    assert fight.fighters["a"].states.ascent is None


def test_a_climber_gets_past_an_ally_at_the_top():
    a, ally = fighter("a", tactics=["approach"]), dummy("a", start="C")
    field = cliff(drawing="AC..B", C=WALL)
    fight = play(a, others={"c": ally}, field=field, dice={"a check": [15] * 4})
    assert spot(fight, "a") == (3, 0)


def test_climbers_spread_along_a_cliff():
    a = fighter("a", count=2, skills={"climb": 20}, tactics=["approach"])
    fight = play(a, field=cliff(drawing="AA_^^^B ___^^^^"))
    assert [fight.when(name, "climb")[0] for name in ("a 1", "a 2")] == [2, 2]


@pytest.mark.parametrize(
    ("keys", "face", "tries"),
    [
        ({"skills": {"climb": 0}}, 15, True),
        ({"skills": {"climb": -1}}, 15, False),
        ({"type": "animal"}, 5, False),
        ({"traits": ["no hands"]}, 5, False),
        ({"type": "animal"}, 0, True),
        ({"type": "animal", "climb_speed": "3 m"}, 15, True),
    ],
)
def test_a_path_takes_in_a_climb_that_a_fifteen_would_pass_given_hands(keys, face, tries):
    fight = play(fighter("a", tactics=["approach"], **keys), field=cliff({"climb": face}))
    assert ("climb" in verbs(fight, "a")) == tries


def rescue(catch, touch=10, rules=None, weight=45):
    """a slips at a height of 4, and fails to catch itself; c hangs beside it at 3."""
    a = fighter(
        "a", weight=weight, ac=13, touch_ac=13, dexterity=16, tactics=["climb if segment < 4"]
    )
    c = fighter("a", start="C", skills={"climb": 10}, tactics=["climb if segment < 2"])
    dice = {
        "a check": [15, 15, 15, 1, 1],
        "c check": [5, 5, *catch],
        "c attack": [touch] * (touch > 0),
    }
    fight = play(a, others={"c": c}, field=cliff(drawing="A^B C^."), dice=dice, rules=rules)
    return fight.fighters["a"].z, fight.fighters["c"].z


@pytest.mark.parametrize(
    ("face", "levels"), [(15, (3, 3)), (14, (0, 3)), (11, (0, 3)), (10, (0, 0))]
)
def test_catching_a_friend_is_ten_harder(face, levels):
    assert rescue([face]) == levels


def test_catching_a_friend_needs_a_touch_attack():
    assert rescue([], touch=9) == (0, 3)


@pytest.mark.parametrize(
    ("ruling", "weight", "tries", "levels"),
    [
        ("if_strong_enough", 46, False, (0, 3)),
        ("always", 46, True, (0, 0)),
        ("always", 45, True, (3, 3)),
        ("never", 45, False, (0, 3)),
    ],
)
def test_a_friend_over_the_heavy_load_pulls_its_catcher_off(ruling, weight, tries, levels):
    assert rescue([20] * tries, 10 * tries, {"catch_fallers": ruling}, weight) == levels


@pytest.mark.parametrize(
    ("face", "dc"), [({"climb": "smooth"}, 15), ({"climb": 25, "corner": True}, 10)]
)
def test_pitons_take_a_minute_a_metre_and_give_handholds(face, dc):
    a = fighter("a", gear=["pitons"], tactics=["drive pitons", "approach"])
    fight = play(a, field=cliff({**face, "height": "3 m"}), rounds=31)
    assert fight.deeds("a")[:2] == [(0, "slow_skill", 180), (180, "climb", 1)]
    assert checks(fight, "a")[0] == (181, 0, dc)


@pytest.mark.parametrize(("gear", "dc"), [([], 25), (["pitons"], 15)])
def test_no_pitons_are_driven_without_any_or_where_they_would_not_help(gear, dc):
    a = fighter("a", gear=gear, tactics=["drive pitons"])
    assert play(a, field=cliff({"climb": dc})).deeds("a") == []


def test_back_on_a_ledge_it_is_off_balance_again():
    a = fighter("a", ac=14, flat_footed_ac=11, tactics=["climb if segment = 0"])
    field = cliff(drawing="B__A^", B="floor", A="beam")
    assert play(a, fighter("b", **ARCHER), field=field).values("b", "attack", "ac") == [11]
