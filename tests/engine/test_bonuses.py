"""Bonuses whose size or presence depends on the roll: dodge, Strength and haste."""

import pytest

from arena import dummy, fighter, play

WEAVE = {"weave": {"modify": [{"stat": ["ac", "touch_ac"], "add": 4, "type": "dodge"}]}}
WARY = {"weave": {"modify": [{**WEAVE["weave"]["modify"][0], "if": "other.hp > 0"}]}}


@pytest.mark.parametrize("abilities", [WEAVE, WARY])
@pytest.mark.parametrize("melee", ["club +0 (1)", "touch +0 (1)"])
@pytest.mark.parametrize(
    ("keys", "ac"),
    [
        ({"initiative": 90}, 14),
        ({"initiative": 90, "conditions": ["blinded"]}, 8),
        ({"arrives": 0, "initiative": 90, "conditions": ["stunned"]}, 8),
    ],
)
def test_a_dodge_bonus_goes_with_the_dexterity_bonus(abilities, melee, keys, ac):
    target = dummy("b", abilities=["weave"], **keys)
    fight = play(fighter("a", melee=melee), target, abilities=abilities)
    assert fight.values("a", "attack", "ac")[0] == ac


@pytest.mark.parametrize("abilities", [WEAVE, WARY])
@pytest.mark.parametrize(("conditions", "cmd"), [([], 14), (["blinded"], 8)])
def test_so_does_its_share_of_cmd(abilities, conditions, cmd):
    target = dummy("b", abilities=["weave"], conditions=conditions, initiative=90)
    fight = play(fighter("a", tactics=["trip"]), target, abilities=abilities)
    assert fight.values("a", "manoeuvre", "cmd")[0] == cmd


def test_total_defence_is_a_dodge_bonus():
    def ac(conditions):
        target = fighter("b", tactics=["total defence"], conditions=conditions, initiative=90)
        return play(fighter("a"), target, ruleset="rounds").values("a", "attack", "ac")[0]

    assert (ac([]), ac(["blinded"])) == (14, 8)


@pytest.mark.parametrize(
    ("melee", "strength", "change", "damage"),
    [
        ("longsword +30 (10)", 18, 4, [12]),
        ("greatsword +30 (10)", 18, 4, [13]),
        ("bite +30 (10)", 18, 4, [13]),
        ("longsword +30 (10), dagger +30 (10)", 18, 4, [12, 11]),
        ("2 daggers +30/+30 (10)", 18, 4, [12, 11]),
        ("bite +30 (10), 2 hooves +25 (10)", 18, 4, [12, 11, 11]),
        ("2 claws +30 (10)", 18, 4, [12, 12]),
        # From +3 to +4: one and a half times goes from 4 to 6.
        ("greatsword +30 (10)", 16, 2, [12]),
        # From +1 to -1: a penalty is neither multiplied nor halved.
        ("greatsword +30 (10)", 12, -4, [8]),
        ("longsword +30 (10), dagger +30 (10)", 12, -4, [8, 9]),
    ],
)
def test_a_change_of_strength_counts_as_the_weapon_is_held(melee, strength, change, damage):
    might = {"might": {"modify": [{"stat": "strength", "add": change}]}}
    striker = fighter("a", melee=melee, strength=strength, abilities=["might"])
    dice = {"a attack": [10] * len(damage)}
    fight = play(striker, abilities=might, ruleset="rounds", rounds=1, dice=dice)
    assert fight.values("a", "damage", "amount") == damage


def test_a_rend_has_half_as_much_strength_again():
    might = {"might": {"modify": [{"stat": "strength", "add": 4}]}}
    troll = fighter("a", melee="2 claws +30 (10)", strength=18, rend="10", abilities=["might"])
    fight = play(troll, abilities=might, ruleset="rounds", rounds=1, dice={"a attack": [10, 10]})
    assert fight.values("a", "damage", "amount") == [12, 12, 13]


@pytest.mark.parametrize("ruleset", ["rounds", "house"])
def test_haste_gives_a_blow_at_the_best_bonus(ruleset):
    def bonuses(tactics):
        caster = fighter("a", bab=7, melee="longsword +9/+4 (1)", spells=["haste"], tactics=tactics)
        fight = play(caster, ruleset=ruleset, rounds=3)
        return [total - 1 for total in fight.values("a", "attack", "total")]

    assert bonuses(["strike"])[:3] == [9, 4, 9]
    assert bonuses(["cast haste on self", "strike"])[:4] == [10, 10, 5, 10]


@pytest.mark.parametrize(("speed", "hasted"), [("6 m", 8), ("9 m", 12), ("18 m", 18)])
def test_haste_adds_six_squares_but_at_most_doubles_a_speed(speed, hasted):
    caster = fighter("a", speed=speed, spells=["haste"], tactics=["cast haste on self"])
    assert play(caster).fighters["a"].modifiers.speed == hasted
