import pytest

from arena import dummy, fighter, play


def defender(defence="dodge", **keys):
    return fighter("b", **{"defence": defence, "defend": "always", **keys})


def test_a_defence_at_the_attack_total_avoids_even_a_natural_20():
    dice = {"a attack": [20, 20], "b defence": [15, 14]}
    fight = play(b=defender(dodge=5), dice=dice)
    assert fight.values("b", "defence", "won") == [True, False]
    assert fight.when("a", "damage") == [8]


def test_a_defence_has_no_automatic_1_or_20():
    assert play(b=defender(dodge=30), dice={"a attack": [15]}).hp("b") == 100
    assert play(b=defender(dodge=-9), dice={"a attack": [15], "b defence": [20]}).hp("b") == 99


def test_a_critical_hit_is_confirmed_against_ac_alone():
    fight = play(b=defender(dodge=15), dice={"a attack": [20], "a confirm": [10]}, rounds=1)
    assert (fight.hp("b"), len(fight.find("b", "defence"))) == (98, 1)


@pytest.mark.parametrize(("ruling", "defences"), [("before", [4, 8]), ("after_hit", [8])])
def test_when_a_defence_is_declared(ruling, defences):
    fight = play(b=defender(), rules={"defence_declared": ruling}, dice={"a attack": [5, 15]})
    assert fight.when("b", "defence") == defences


@pytest.mark.parametrize(("cost", "blows"), [(0, [4, 8]), (1, [5, 10]), (2, [6])])
def test_a_defence_earlier_in_an_actions_last_segment_still_delays_it(cost, blows):
    fight = play(b=defender(dodge=-5), rules={"defence_cost": cost})
    assert fight.when("b", "attack") == blows


def test_a_defence_puts_off_only_what_has_not_landed():
    fight = play(fighter("a", melee="dagger +0 (1d4)"), defender(dodge=-5, bab=7), rounds=1)
    assert fight.when("b", "attack") == [2, 5]


def test_an_idle_defenders_next_declaration_is_put_off():
    fight = play(b=defender(dodge=-5, tactics=["attack if segment >= 4"]))
    assert fight.deeds("b")[0][0] == 5


def test_the_flat_footed_and_the_helpless_do_not_defend():
    assert play(b=defender(dodge=-5), sides={"a": {"surprise": 4}}).when("b", "defence") == [8]
    assert play(b=defender(conditions=["helpless"])).when("b", "defence") == []


def test_the_defend_condition_is_followed():
    fight = play(b=defender(defend="hp < 100"), dice={"a attack": [15]})
    assert fight.when("b", "defence") == [8]
    assert play(b=defender(defend="never")).when("b", "defence") == []


@pytest.mark.parametrize(
    ("keys", "skill", "bonus", "delay"),
    [
        ({"defence": "parry", "melee": "rapier +6 (1d6)"}, "fencing", 6, 0),
        ({"defence": "parry", "melee": "halberd +6 (1d6)", "attack_bonus": 1}, "polearm", 7, 1),
        ({"defence": "parry", "melee": "handaxe +6 (1d6)", "parry": 2}, "brawl", 2, 1),
        (
            {
                "defence": "parry",
                "melee": "bite +6 (1d6)",
                "buckler": True,
                "strength": 14,
                "bab": 3,
            },
            "brawl",
            6,
            1,
        ),
        ({"defence": "dodge", "bab": 3, "ac": 14, "touch_ac": 14}, "dodge", 7, 1),
        ({"defence": "best", "melee": "rapier +6 (1d6)", "dodge": 6}, "fencing", 6, 0),
        ({"defence": "best", "melee": "rapier +6 (1d6)", "dodge": 7}, "dodge", 7, 1),
    ],
)
def test_skills_and_bonuses(keys, skill, bonus, delay):
    fight = play(b=defender(**keys))
    assert fight.values("b", "defence", "skill", "total", "delay")[0] == (skill, bonus + 1, delay)


def test_natural_weapons_do_not_parry_and_nothing_parries_a_shot():
    assert play(b=defender("parry", melee="bite +6 (1d6)")).count("b", "defences") == 0
    assert play(archer(), defender("parry"), distance=5).count("b", "defences") == 0


def test_a_fencing_parry_is_free_only_while_attacking_with_the_sword_or_idle():
    fencer = {"melee": "rapier +6 (1d6)", "spells": {"acid splash": "at will"}}
    for tactics, delay in (([], 0), (["attack"], 0), (["cast acid splash"], 1)):
        fight = play(b=defender("parry", tactics=tactics, **fencer))
        assert fight.values("b", "defence", "delay")[0] == delay


@pytest.mark.parametrize(
    ("rules", "attack", "defence", "guards"),
    [
        ({}, (5, 5), (14, 5), 0),
        ({}, (5, 5), (15, 5), 1),
        ({}, (2, 3), (15, 5), 3),
        ({}, (2, -5), (3, 0), 2),
        ({"guard_cap": 2}, (2, 3), (15, 5), 2),
        ({"guard_cap": 0}, (2, 3), (15, 5), 0),
        ({"critical_basis": "dice"}, (4, 20), (13, 20), 2),
        ({"critical_basis": "dice"}, (4, 20), (13, 0), 0),
        ({"critical_basis": "dice"}, (9, 0), (5, 20), 0),
    ],
)
def test_guards_banked(rules, attack, defence, guards):
    fight = play(
        fighter("a", melee=f"club {attack[1]:+} (1d6)"),
        defender(dodge=defence[1], ac=30),
        rules=rules,
        dice={"a attack": [attack[0]], "b defence": [defence[0]]},
        rounds=1,
    )
    assert fight.values("b", "defence", "guards") == [guards]
    assert fight.count("b", "critical_defences") == (guards > 0)


def test_a_fencing_parry_banks_nothing():
    fight = play(b=defender("parry", melee="rapier +0 (1d6)"), dice={"b defence": [20]})
    assert fight.values("b", "defence", "won", "guards")[0] == (True, 0)


TWO_GUARDS = {"a attack": [5], "b defence": [15]}


def test_a_guard_is_spent_before_any_roll_and_costs_no_time():
    fight = play(b=defender(), dice=TWO_GUARDS, rounds=3)
    assert (fight.when("b", "guard"), fight.when("a", "attack")) == ([8, 12], [4, 16])
    assert fight.when("b", "attack") == [5, 9, 13]


def test_guards_that_last_one_round():
    fight = play(b=defender(), dice=TWO_GUARDS, rounds=3, rules={"guard_lasts": "one_round"})
    assert fight.when("b", "guard") == [8]


@pytest.mark.parametrize(("ruling", "spent_on"), [("anyone", ["c", "a"]), ("same_attacker", ["a"])])
def test_whom_a_guard_holds_against(ruling, spent_on):
    others = {"c": fighter("a", initiative=40)}
    fight = play(b=defender(), others=others, dice=TWO_GUARDS, rules={"guard_against": ruling})
    assert fight.values("b", "guard", "attacker") == spent_on


def archer(**keys):
    return fighter("a", melee=None, ranged="longbow +0 (1d8)", **keys)


@pytest.mark.parametrize(
    ("rules", "total", "ac"),
    [
        ({}, 14, 12),
        ({}, 15, 14),
        ({}, 29, 14),
        ({}, 30, None),
        ({"difficulty_level": 5}, 15, 20),
        ({"shot_dodge_dc": 10}, 20, None),
    ],
)
def test_dodging_a_shot(rules, total, ac):
    dice = {"a attack": [13 if ac else 20], "b defence": [10]}
    b = defender(dodge=total - 10, tactics=[])
    fight = play(archer(), b, distance=5, rules=rules, dice=dice, rounds=1)
    assert fight.values("b", "shot_dodge", "ac", "delay") == [(ac, 1)]
    assert (fight.hp("b") < 100) == (ac == 12)


def test_a_guard_does_not_stop_a_shot():
    bow = archer(behind="9 m", feats=["Precise Shot"])
    fight = play(b=defender(), others={"c": bow}, dice={**TWO_GUARDS, "b defence": [1, 15]})
    assert (fight.when("c", "attack"), fight.when("b", "guard")) == ([3, 6, 9], [8])


@pytest.mark.parametrize("allowed", [True, False])
def test_dodging_rays(allowed):
    mage = fighter("a", spells={"acid splash": 1}, tactics=["cast acid splash"])
    fight = play(mage, defender(), distance=4, rules={"dodge_rays": allowed})
    assert fight.count("b", "defences") == allowed


@pytest.mark.parametrize(("reach", "total"), [(True, 5), (False, 1)])
def test_whether_modifiers_reach_the_defence(reach, total):
    fight = play(b=defender(tactics=["total defence"]), rules={"modifiers_reach_defence": reach})
    assert fight.values("b", "defence", "total")[0] == total


def test_d20_has_no_defence():
    assert play(b=defender(), ruleset="d20").count("b", "defences") == 0


def test_default_play_defends_when_it_pays():
    def defences(**keys):
        return play(fighter("a", melee="club +8 (1d6)"), fighter("b", **keys)).count(
            "b", "defences"
        )

    assert defences(defence="dodge", dodge=10) > 0
    assert defences(defence="dodge", dodge=-5) == 0
    # However poor, a fencing parry is free.
    assert defences(defence="best", melee="rapier -5 (1d6)", dodge=-4) > 0
    assert play(b=dummy("b", defence="dodge", dodge=0)).count("b", "defences") > 0
