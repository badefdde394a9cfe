"""The percentile ruleset's rules, a scripted fight each."""

from fractions import Fraction
from itertools import accumulate

import pytest

import sim
from sim.errors import InputError
from sim.render.narration import tell

import arena


def fighter(side, **keys):
    usual = {"side": side, "hp": 100, "melee": "katana (1d10)", "tactics": ["attack"]}
    return {key: value for key, value in {**usual, **keys}.items() if value is not None}


def dummy(side="b", **keys):
    return fighter(side, **{"tactics": [], **keys})


def play(a=None, b=None, dice=None, **keys):
    """Side a has the initiative. An unscripted 1 fails a test, and wins a dodge."""
    dice = {"a initiative": [100], **(dice or {})}
    return arena.play(a or fighter("a"), b or dummy(), dice=dice, ruleset="percentile", **keys)


def scenario(a=None, b=None, **keys):
    return arena.scenario(a or fighter("a"), b or dummy(), ruleset="percentile", **keys)


def user(name="art", uses="at will", **keys):
    return fighter("a", **{"techniques": {name: uses}, "tactics": [name], **keys})


def art(**keys):
    return {"art": {"segments": 2, **keys}}


def corridor(row, **keys):
    field = {"map": row, **keys}
    return {"field": field, "sides": {"a": {"start": "A"}, "b": {"start": "B"}}}


def rolls(fight, actor="a"):
    return fight.values(actor, "test", "total", "difficulty", "passed")


def test_52_48_and_60_give_es_26():
    sheet = {"strength": 52, "dexterity": 48, "speed": 60, "charisma": 45}
    shown = sim.check(scenario(b=dummy(**sheet)))["fighters"]["b"]
    assert (shown["es"], shown["bonuses"]["strength"], shown["bonuses"]["charisma"]) == (26, 2, -5)
    fight = play(b=dummy(**sheet), dice={"a attack": [99, 99], "b defence": [26, 27]})
    assert fight.values("b", "dodge", "won") == [True, False]
    assert (fight.hp("b"), fight.count("a", "damage_dealt")) == (99, 1)


def test_es_can_be_added_to_the_difficulty_instead():
    fight = play(rules={"dodge_use": "difficulty"}, dice={"a attack": [75, 76]})
    assert rolls(fight) == [(75, 75, False), (76, 75, True)]
    assert (fight.find("b", "dodge"), fight.hp("b")) == ([], 99)


@pytest.mark.parametrize(("dodges", "hp"), [(True, 100), (False, 99)])
def test_the_surprised_dodge_only_if_so_ruled(dodges, hp):
    sides = {"a": {"surprise": 6}}
    assert play(rules={"dodge_unready": dodges}, sides=sides, dice={"a attack": [99]}).hp("b") == hp


@pytest.mark.parametrize(
    ("difficulty", "passed"), [(50, True), (66, True), (67, False), (70, False)]
)
def test_a_roll_of_64_makes_67_and_must_be_above_the_difficulty(difficulty, passed):
    techniques = art(test=f"T[BF+BD] diff.{difficulty}", damage=1)
    fight = play(user(strength=55, dexterity=48), techniques=techniques, dice={"a attack": [64]})
    assert rolls(fight)[0] == (67, difficulty, passed)


def test_that_technique_succeeds_on_53_faces_of_the_100():
    a, techniques = user(strength=55, dexterity=48), art(test="T[BF+BD] diff.50", damage=1)
    fight = play(a, techniques=techniques, rounds=34, dice={"a attack": range(1, 101)})
    assert sum(passed for _, _, passed in rolls(fight)) == 53
    shown = sim.check(scenario(a, techniques=techniques))["fighters"]["a"]
    assert shown["techniques"][0]["chance"] == 0.53


def test_a_test_may_hold_scores_es_and_numbers():
    fight = play(user(charisma=61), techniques=art(test="T[CC-ES+3] diff.50", damage=1))
    assert rolls(fight)[0][0] == 1 + 61 - 25 + 3


def test_blows_test_strength_and_shots_dexterity():
    sheet = {"strength": 57, "dexterity": 41, "melee": "katana +5 (1d10)", "ranged": "bow (1d6)"}
    assert rolls(play(fighter("a", **sheet), rules={"attack_difficulty": 30}))[0] == (13, 30, False)
    assert rolls(play(fighter("a", **sheet), distance=5))[0] == (-8, 50, False)


def test_damage_is_the_dice_less_physical_defence_and_at_least_0():
    dice = {"a attack": [99, 99], "a damage": [10, 2], "b defence": [99, 99]}
    fight = play(fighter("a", strength=90), dummy(physical_defence=3, spiritual_defence=9), dice)
    assert fight.values("a", "damage", "amount") == [7, 0]


def test_a_spell_adds_intelligence_meets_spiritual_defence_and_is_not_dodged():
    b = dummy(physical_defence=9, spiritual_defence=3)
    a = user("fire bolt", 1, intelligence=58, tactics=["cast fire bolt"])
    fight = play(a, b, {"a attack": [43], "a damage": [4]}, distance=12)
    assert (rolls(fight), fight.hp("b")) == ([(51, 50, True)], 100 - (4 + 8 - 3))
    assert play(a, b, distance=13).deeds("a") == []


@pytest.mark.parametrize(
    ("face", "rules", "again"),
    [(56, {}, 1), (57, {}, 3), (56, {"spoiled_spell": "keeps_busy"}, 3)],
)
def test_a_hurt_caster_tests_against_the_difficulty_plus_the_damage(face, rules, again):
    dice = {"b attack": [99], "b damage": [6], "a defence": [99], "a save": [face]}
    keys = {"sides": {"b": {"surprise": 1}}, "rules": rules}
    fight = play(user("fire bolt"), dice=dice, **keys)
    assert fight.count("a", "spells_spoiled") == (face == 56)
    assert fight.when("a", "declare")[:2] == [1, 1 + again]


def test_concentration_can_be_waived():
    dice = {"b attack": [99], "a defence": [99]}
    keys = {"sides": {"b": {"surprise": 1}}, "rules": {"concentration_test": False}}
    fight = play(user("fire bolt"), dice=dice, **keys)
    assert (fight.hp("a"), fight.count("a", "spells_spoiled")) == (99, 0)


@pytest.mark.parametrize("speed", [25, 49, 50, 51, 60, 100, 200])
def test_speed_scales_durations_and_carries_the_fraction(speed):
    landed = play(fighter("a", speed=speed), rounds=40).when("a", "test")
    assert landed[:25] == [int(Fraction(4 * 50 * blow, speed)) for blow in range(1, 26)]


def test_a_wait_takes_one_segment_at_any_speed():
    slow = play(fighter("a", speed=20, tactics=["attack if segment >= 1"]))
    assert slow.deeds("a")[0] == (1, "melee", 10)


def test_initiative_is_d100_plus_the_speed_bonus():
    fight = play(b=dummy(speed=62), dice={"a initiative": [91], "b initiative": [80]})
    assert [(e["actor"], e["total"]) for e in fight.events[:2]] == [("b", 92), ("a", 91)]


ROAD = "A" + "." * 20 + "B"
COST_3 = {
    "open ground": {"field": {"distance": "21 squares", "cost": 3}},
    "a map's cost": corridor(ROAD, cost=3),
    "a map's legend": corridor(ROAD, legend={".": {"cost": 3}}),
}


@pytest.mark.parametrize("ground", COST_3)
@pytest.mark.parametrize(("movement", "squares"), [(12, 4), (14, 4), (15, 5)])
def test_a_walk_spends_movement_points_and_loses_the_rest(ground, movement, squares):
    fight = play(fighter("a", movement=movement, tactics=["approach"]), **COST_3[ground])
    assert fight.values("a", "move", "x")[:3] == list(accumulate([squares] * 3))
    assert fight.values("a", "move", "points")[0] == 3 * squares


def test_a_slow_walk_takes_longer_and_goes_as_far():
    a = fighter("a", movement=14, speed=25, tactics=["approach"])
    moves = play(a, **COST_3["a map's legend"]).values("a", "move", "segment", "x")
    assert moves[:4] == [(1, 2), (2, 4), (3, 6), (4, 8)]


def test_a_terrains_cost_multiplies_the_fields():
    fight = play(fighter("a", tactics=["approach"]), **corridor("A.,,.....B", cost=3))
    assert fight.values("a", "move", "x", "points")[:2] == [(2, 9), (5, 12)]


def test_ground_dearer_than_a_walk_is_never_entered_and_that_is_told():
    a, keys = fighter("a", movement=11, tactics=["approach"]), {"legend": {"%": "bog"}, "cost": 3}
    assert play(a, **corridor("A.%.B", **keys)).values("a", "move", "x") == [1]
    assert "cannot enter" in sim.load(scenario(a, **corridor("A.%.B", **keys))).not_simulated[0]


def test_a_diagonal_does_not_bar_a_square_that_a_walk_can_pay_for():
    ground = corridor(["A...", "....", "....", "...B"], legend={".": {"cost": 3}})
    fight = play(fighter("a", movement=3, tactics=["approach"]), **ground)
    assert fight.values("a", "move", "x", "y") == [(1, 1), (2, 2)]


@pytest.mark.parametrize(("free_step", "moves"), [(False, []), (True, [1])])
def test_there_is_a_step_only_if_so_ruled(free_step, moves):
    fight = play(fighter("a", tactics=["step"]), distance=2, rules={"free_step": free_step})
    assert fight.values("a", "move", "x") == moves


@pytest.mark.parametrize(("order", "blows"), [("walk away", 1), ("withdraw", 0)])
def test_walking_out_of_reach_provokes_and_withdrawing_does_not(order, blows):
    assert len(rolls(play(fighter("a", tactics=[order])), "b")) == blows


def test_doors_are_opened_and_exits_taken():
    keys = corridor(["######", "#A+.!#", "######", "#B####", "######"])
    fight = play(fighter("a", tactics=["flee"]), **keys)
    assert [deed for _, deed, _ in fight.deeds("a")] == ["door", "walk"]
    assert fight.count("a", "escapes") == 1


@pytest.mark.parametrize(("scale", "total"), [(5, 1 - 20 - 20), (0, 1)])
def test_cover_and_range_count_five_times_what_pathfinder_gives(scale, total):
    a = fighter("a", melee=None, ranged="shuriken (1d4)")
    fight = play(a, rules={"situation_scale": scale}, **corridor("A....*B"))
    assert rolls(fight)[0][0] == total


def test_flanking_gives_10():
    keys = {**corridor("ABC"), "others": {"c": dummy("a", start="C")}}
    assert rolls(play(**keys))[0][0] == 11


def test_half_the_hits_go_astray_in_the_dark():
    dice = {"a attack": [99, 99], "a check": [50, 51], "b defence": [99]}
    fight = play(field={"distance": "1 square", "dark": True}, dice=dice)
    assert fight.when("a", "damage") == [8]


@pytest.mark.parametrize(("rules", "penalty"), [({}, 5), ({"presence_penalty": 10}, 10)])
def test_a_presence_costs_foes_5_on_tests_for_a_round(rules, penalty):
    a = fighter("a", charisma=60, tactics=["impose presence if segment < 2"])
    fight = play(a, fighter("b"), {"a check": [40, 41]}, rules=rules)
    assert rolls(fight) == [(50, 50, False), (51, 50, True)]
    assert fight.values("b", "test", "segment", "total") == [(4, 1 - penalty), (8, 1)]


def test_a_presence_has_its_own_difficulty():
    fight = play(fighter("a", tactics=["impose presence"]), rules={"presence_difficulty": 70})
    assert rolls(fight)[0] == (1, 70, False)


def test_honour_is_kept_and_told_to_have_no_effect():
    loaded = sim.load(scenario(fighter("a", honour=40)))
    assert loaded.to_dict()["fighters"]["a"]["honour"] == 40
    assert loaded.not_simulated == ["a: its honour, which has no effect in a fight"]
    assert play(fighter("a", honour=40)).events == play().events


def test_a_technique_has_its_time_uses_and_recharge():
    fight = play(user(uses=2), techniques=art(damage=1, segments=3, recharge=1), rounds=4)
    assert fight.deeds("a") == [(0, "art", 3), (6, "art", 3)]


def test_a_technique_with_the_weapon_draws_it_and_adds_its_dice_and_bonus():
    a = user(uses=1, melee="katana +4 (1d10+2)", in_hand="nothing")
    dice = {"a attack": [47], "a damage": [7, 3], "b defence": [99]}
    fight = play(a, techniques=art(test="T[BF] diff.50", weapon=True, damage="1d6"), dice=dice)
    assert (fight.deeds("a"), fight.hp("b")) == ([(0, "draw", 1), (1, "art", 2)], 88)


@pytest.mark.parametrize(("defence", "hp"), [("physical", 92), ("spiritual", 95), ("none", 90)])
def test_a_technique_names_its_defence(defence, hp):
    b, techniques = dummy(physical_defence=2, spiritual_defence=5), art(damage=10, defence=defence)
    assert play(user(uses=1), b, {"b defence": [99]}, techniques=techniques).hp("b") == hp


@pytest.mark.parametrize("provokes", [False, True])
def test_a_technique_may_provoke(provokes):
    keys = {"techniques": art(damage=1, provokes=provokes), "sides": {"b": {"surprise": 1}}}
    assert play(user(uses=1), **keys).count("b", "opportunity_attacks") == provokes


def test_a_radius_catches_the_targets_friends_only():
    others = {"c": dummy(start="C"), "d": dummy(start="D"), "e": dummy("a", start="E")}
    techniques = art(damage=5, range="9 m", radius="3 m", dodgeable=False)
    fight = play(user(uses=1), techniques=techniques, others=others, **corridor("AEB.CD"))
    assert [fight.hp(name) for name in "abcde"] == [100, 95, 95, 100, 100]


def test_a_healing_spell_adds_intelligence():
    a = user("mend", 1, intelligence=53, tactics=["mend on self if segment >= 5"])
    dice = {"b attack": [99], "b damage": [9], "a defence": [99], "a check": [48], "a spell": [2]}
    assert play(a, fighter("b"), dice).hp("a") == 100 - 9 + 2 + 3


def test_modifiers_last_their_rounds_and_speed_changes_the_pace():
    techniques = art(target="self", modifiers={"speed": 50, "strength": 7, "tests": 2}, rounds=1)
    fight = play(user(uses=1, tactics=["art", "attack"]), techniques=techniques, rounds=3)
    assert fight.values("a", "test", "segment", "total") == [
        (4, 10),
        (6, 10),
        (8, 1),
        (12, 1),
        (16, 1),
    ]


def test_modifiers_reach_es_defence_damage_and_movement():
    changes = {"dodge": -3, "dexterity": -12, "physical_defence": -2, "damage": 4, "movement": -9}
    techniques = art(modifiers=changes, rounds=9, dodgeable=False)
    b = fighter(
        "b", physical_defence=5, tactics=["attack if segment = 0", "walk away if segment = 7"]
    )
    dice = {
        "a attack": [99],
        "b defence": [21],
        "a damage": [9],
        "b attack": [99],
        "a defence": [99],
    }
    fight = play(user(tactics=["art", "attack"]), b, dice, techniques=techniques)
    assert fight.values("b", "dodge", "es") == [(50 + 38 + 50) // 6 - 3]
    assert (fight.hp("b"), fight.hp("a")) == (100 - (9 - 3), 100 - (1 + 4))
    assert fight.values("b", "move", "points") == [3]


def test_the_dazed_lose_their_action_and_their_dodge():
    techniques = art(conditions=["dazed"], dodgeable=False)
    a = user(uses=1, tactics=["art", "attack"])
    fight = play(a, fighter("b"), {"a attack": [99]}, techniques=techniques)
    assert (fight.hp("b"), fight.when("b", "declare")) == (99, [0, 8])


def test_damage_each_round_passes_any_defence():
    techniques = art(damage_each_round=3, rounds=2, dodgeable=False)
    fight = play(user(uses=1), dummy(physical_defence=9), techniques=techniques, rounds=4)
    assert fight.values("a", "damage", "segment", "amount") == [(6, 3), (12, 3)]


def test_a_technique_can_be_readied():
    a = user(tactics=["ready art when target.moving"])
    b = fighter("b", tactics=["approach if segment >= 2"])
    fight = play(a, b, techniques=art(damage=4, range="3 m", dodgeable=False), distance=9)
    assert (fight.when("a", "readied"), fight.hp("b")) == ([3], 96)


def test_a_condition_can_name_a_foes_technique():
    a = fighter("a", tactics=["attack if target.action = 'art'"])
    b = fighter("b", techniques=["art"], tactics=["art if segment = 3"])
    assert play(a, b, techniques=art(damage=1)).when("a", "declare") == [4]


def test_a_python_function_gives_orders():
    a = user(uses=1, tactics=[lambda me, fight: "art"])
    assert play(a, techniques=art(damage=4, dodgeable=False)).hp("b") == 96


def test_a_fight_is_told_in_the_games_own_terms():
    a = fighter("a", strength=55, speed=100, tactics=["walk and strike", "strike"])
    dice = {"a attack": [64, 46], "b defence": [25, 26], "a damage": [9], "b initiative": [7]}
    field = {"distance": "5 squares", "cost": 3}
    fight = play(a, dummy(hp=6, physical_defence=2), dice, field=field)
    assert [tell(event, "percentile") for event in fight.events if event["type"] != "wait"] == [
        "a of side a, 100 hp, at (0, 0): initiative d100 100 +50 = 150",
        "b of side b, 6 hp, at (5, 0): initiative d100 7 +0 = 7",
        "a walks, then attacks b with katana [2 segments]",
        "a moves to (4, 0), for 12 movement points",
        "a tests katana on b, T[BF] diff.50: d100 64 +5 = 69, succeeds",
        "b dodges: d100 25 against ES 25",
        "a attacks b with katana [2 segments]",
        "a tests katana on b, T[BF] diff.50: d100 46 +5 = 51, succeeds",
        "b fails to dodge: d100 26 against ES 25",
        "a deals 7 (1d10 = 9, less 2): b has -1 hp",
        "b falls",
        "b is out of the fight",
    ]


def test_settings_that_it_has_no_use_for_are_told():
    keys = {"rules": {"defence_cost": 2, "dodge_use": "difficulty"}, "durations": {"trip": 1}}
    notes = sim.load(scenario(techniques=art(damage=1), **keys)).not_simulated
    assert [note.partition(":")[0] for note in notes] == [
        "a",
        "rules.defence_cost",
        "durations.trip",
    ]


@pytest.mark.parametrize(
    ("keys", "place", "words"),
    [
        ({"a": fighter("a", ac=15)}, "fighters.a.ac", "house ruleset"),
        ({"a": fighter("a", speed="9 m")}, "fighters.a.speed", "whole number"),
        ({"a": fighter("a", speed=0)}, "fighters.a.speed", "1 or more"),
        ({"a": fighter("a", melee="rapier +3 (1d6/18-20)")}, "fighters.a.melee", "no critical"),
        ({"a": fighter("a", melee="sword or axe (1d6)")}, "fighters.a.melee", "one weapon"),
        ({"a": fighter("a", melee="two claws (1d6)")}, "fighters.a.melee", "one weapon"),
        ({"a": fighter("a", melee=None, tactics=None)}, "fighters.a", "no attack"),
        ({"a": fighter("a", tactics=["trip"])}, "fighters.a.tactics.0", "as a technique"),
        ({"a": fighter("a", tactics=["ready trip"])}, "fighters.a.tactics.0", "as a technique"),
        ({"a": fighter("a", tactics=["charge"])}, "fighters.a.tactics.0", "movement points"),
        ({"a": fighter("a", tactics=["run and shoot"])}, "fighters.a.tactics.0", "movement points"),
        ({"a": fighter("a", tactics=["attack if target.ac > 9"])}, "fighters.a.tactics.0", "'ac'"),
        ({"a": fighter("a", tactics=["cast mend"])}, "fighters.a.tactics.0", "`techniques`"),
        ({"a": user("fire blot")}, "fighters.a.techniques", "'fire bolt'"),
        (
            {"a": user("heavy cut", melee=None, ranged="bow (1d6)")},
            "fighters.a.techniques",
            "melee",
        ),
        ({"techniques": art(test="T[BX] diff.5", damage=1)}, "techniques.art.test", "BX"),
        ({"techniques": art()}, "techniques.art", "does nothing"),
        ({"techniques": art(healing=1)}, "techniques.art", "heal a foe"),
        ({"techniques": art(conditions=["shaken"])}, "techniques.art.conditions.0", "dazed"),
        ({"techniques": {"walk": {"segments": 1, "damage": 1}}}, "techniques.walk", "Rename"),
        (corridor("A=B"), "field.legend.=", "d20 check"),
    ],
)
def test_what_makes_no_sense_is_refused(keys, place, words):
    with pytest.raises(InputError) as caught:
        sim.load(scenario(**keys))
    assert caught.value.place == place
    assert words in caught.value.problem
