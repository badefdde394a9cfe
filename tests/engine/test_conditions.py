import pytest

from arena import dummy, fighter, play
from casting import cast, caster, lost

NIMBLE = {"dexterity": 16, "ac": 13, "touch_ac": 13, "flat_footed_ac": 10}


@pytest.mark.parametrize(
    ("conditions", "attack", "damage"),
    [
        (["shaken"], -2, 0),
        (["sickened"], -2, -2),
        (["dazzled"], -1, 0),
        (["fatigued"], -1, -1),
        (["exhausted"], -3, -3),
        (["exhausted", "fatigued"], -3, -3),
        (["entangled"], -2, 0),
        (["grappled"], -2, 0),
        (["prone"], -4, 0),
        (["shaken", "sickened", "dazzled"], -5, -2),
    ],
)
def test_what_a_condition_does_to_a_blow(conditions, attack, damage):
    a = fighter("a", conditions=conditions, melee="club +0 (9)")
    fight = play(a, rounds=1, dice={"a attack": [19]})
    assert (fight.values("a", "attack", "total"), lost(fight, "b")) == ([19 + attack], [9 + damage])


@pytest.mark.parametrize(
    ("condition", "melee", "ranged"),
    [
        ("dazed", 13, 13),
        ("fatigued", 12, 12),
        ("exhausted", 10, 10),
        ("entangled", 11, 11),
        ("grappled", 11, 11),
        ("blinded", 8, 8),
        ("stunned", 8, 8),
        ("pinned", 6, 6),
        ("prone", 9, 17),
        ("helpless", 1, 5),
        ("paralysed", 1, 5),
    ],
)
def test_what_a_condition_does_to_ac(condition, melee, ranged):
    b = dummy("b", conditions=[condition], **NIMBLE)
    archer = fighter("a", melee=None, ranged="longbow +0 (1)")
    assert play(b=b).values("a", "attack", "ac")[0] == melee
    assert play(archer, b, distance=5).values("a", "attack", "ac")[0] == ranged


@pytest.mark.parametrize(
    ("condition", "save", "change"),
    [
        ("shaken", "will", -2),
        ("frightened", "fortitude", -2),
        ("sickened", "reflex", -2),
        ("fatigued", "reflex", -1),
        ("exhausted", "reflex", -3),
        ("entangled", "reflex", -2),
        ("entangled", "will", 0),
        ("paralysed", "reflex", -3 - 5),
    ],
)
def test_what_a_condition_does_to_saves(condition, save, change):
    b = dummy("b", conditions=[condition], speed="0 m", **NIMBLE)
    assert cast({"damage": 1, "save": f"{save} half"}, b).values("b", "save", "total") == [
        1 + change
    ]


@pytest.mark.parametrize(
    ("condition", "change"), [("shaken", -2), ("sickened", -2), ("blinded", -4)]
)
def test_what_a_condition_does_to_checks(condition, change):
    a = fighter("a", conditions=[condition], bonds=30, tactics=["escape"])
    assert play(a, distance=5, rounds=11).values("a", "check", "total") == [1 + change]


@pytest.mark.parametrize(
    ("condition", "trot", "runs"),
    [("slowed", 6, True), ("fatigued", 12, False), ("exhausted", 6, False),
     ("entangled", 6, False), ("blinded", 6, False), ("grappled", 0, False)],
)  # fmt: skip
def test_what_a_condition_does_to_moving(condition, trot, runs):
    def moved(order):
        a = fighter("a", conditions=[condition], tactics=[f"{order} if segment = 0"])
        return sum(play(a, distance=40).values("a", "move", "squares"))

    assert (moved("trot"), moved("run") > 0) == (trot, runs)


@pytest.mark.parametrize("condition", ["dazed", "stunned", "paralysed", "helpless"])
def test_who_can_neither_act_nor_defend_nor_take_opportunities(condition):
    b = fighter("b", conditions=[condition], defence="dodge", defend="always", initiative=90)
    fight = play(caster("flare", tactics=["cast flare", "attack"]), b)
    assert [fight.find("b", kind) for kind in ("declare", "defence", "opportunity")] == [[]] * 3


@pytest.mark.parametrize(("face", "damage"), [(50, 0), (51, 1)])
def test_the_blind_miss_half_their_hits(face, damage):
    fight = play(
        fighter("a", conditions=["blinded"]), rounds=1, dice={"a attack": [15], "a check": [face]}
    )
    assert lost(fight, "b") == [damage]


@pytest.mark.parametrize(("ruling", "segments"), [("doubles_durations", 8), ("adds_segment", 5)])
def test_staggered(ruling, segments):
    fight = play(fighter("a", conditions=["staggered"]), rules={"staggered": ruling})
    assert fight.when("a", "attack")[0] == segments


def test_the_stunned_drop_their_weapon_and_lose_their_action():
    fight = cast({"conditions": ["stunned"], "rounds": 1}, fighter("b"), distance=1)
    assert fight.when("b", "drop") == [1]
    assert fight.values("b", "interrupted", "segment", "action") == [(1, "melee")]
    assert fight.deeds("b")[1][0] == 7


@pytest.mark.parametrize(("speed", "deed"), [("9 m", "sprint"), ("0 m", "melee")])
def test_the_frightened_flee_if_they_can_and_else_fight(speed, deed):
    assert play(fighter("a", conditions=["frightened"], speed=speed)).deeds("a")[0][1] == deed


def under(*effects, b=None, ask="always", rounds=2):
    """b is put under one effect a segment; a speaks whenever `ask` holds after that."""
    spells = {
        f"x{number}": {"level": 0, "harmful": True, "rounds": 9, **keys}
        for number, keys in enumerate(effects)
    }
    tactics = [*(f"cast {name}" for name in spells), f"speak if {ask}"]
    a = fighter("a", spells=list(spells), tactics=tactics)
    return play(a, b or dummy("b", speed="0 m"), distance=3, spells=spells, rounds=rounds)


def spoke(fight):
    return [when for when, action, _ in fight.deeds("a") if action == "speak"]


@pytest.mark.parametrize(("lesser", "worse"), [("shaken", "frightened"), ("fatigued", "exhausted")])
def test_two_sources_make_the_worse_condition_while_both_last(lesser, worse):
    first, second = {"conditions": [lesser], "rounds": 1}, {"conditions": [lesser]}
    assert spoke(under(first, second, ask=f"target.{worse}")) == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("first", "second", "total"),
    [((2, "luck"), (3, "Luck"), 3), ((3, "luck"), (2, "luck"), 3), ((2, "luck"), (3, "morale"), 5),
     ((2, ""), (3, ""), 5), ((2, "dodge"), (3, "dodge"), 5), ((-2, "luck"), (-3, "luck"), -5)],
)  # fmt: skip
def test_only_the_best_bonus_of_a_type_counts(first, second, total):
    effects = [{"modifiers": {"ac": by}, "bonus_type": kind} for by, kind in (first, second)]
    assert under(*effects).fighters["b"].modifiers.ac == total


def test_no_penalty_takes_a_score_below_one():
    b = under({"modifiers": {"strength": -40}}, b=dummy("b", strength=14)).fighters["b"]
    assert b.modifiers.strength == -5 - 2


def test_speed_is_in_squares():
    b = fighter("b", tactics=["trot away if segment = 2"])
    assert sum(under({"modifiers": {"speed": -2}}, b=b).values("b", "move", "squares")) == 8


def test_granted_reduction_does_not_add_to_ones_own():
    b = fighter("b", melee="club +0 (20)")
    fight = play(
        caster("stoneskin", dr=4), b, rules={"opportunity_attacks": "off"}, dice={"b attack": [15]}
    )
    assert lost(fight, "a") == [10]


@pytest.mark.parametrize(
    ("sheet", "condition"),
    [
        ({"immune": ["fear"]}, "frightened"),
        ({"immune": ["mind-affecting"]}, "shaken"),
        ({"immune": ["paralysis"]}, "paralysed"),
        ({"immune": ["stunning"]}, "stunned"),
        ({"immune": ["bleed"]}, "bleeding"),
        ({"immune": ["fatigue"]}, "exhausted"),
        ({"immune": ["blinded"]}, "blinded"),
        ({"immune": ["prone"]}, "prone"),
        ({"type": "undead"}, "fatigued"),
        ({"type": "construct"}, "stunned"),
        ({"type": "dragon"}, "paralysed"),
    ],
)
def test_immunity_keeps_a_condition_off(sheet, condition):
    effect, ask = {"conditions": [condition, "dazzled"], "damage": 1}, f"target.{condition}"
    assert spoke(under(effect, ask=ask))
    assert not spoke(under(effect, b=dummy("b", **sheet), ask=ask))


def test_immunity_to_one_condition_leaves_the_rest():
    effect = {"conditions": ["stunned", "blinded"]}
    assert spoke(under(effect, b=dummy("b", type="undead"), ask="target.blinded"))


def test_a_condition_that_it_already_has_is_not_cast_again():
    assert (
        cast({"conditions": ["blinded"], "rounds": 1}, dummy("b", conditions=["blinded"])).deeds(
            "a"
        )
        == []
    )


def bitten(poison=None, b=None, bites=1, rider="poison", dice=None, rounds=6, **keys):
    """Bites land in segments 1, 2..."""
    poison = {"dc": 14, "damage": 2, "rounds": 4, **(poison or {})}
    a = fighter(
        "a",
        melee=f"bite +0 (1 plus {rider})",
        poison=poison,
        tactics=[f"attack if segment < {bites}"],
    )
    dice = {"a attack": [15] * bites, **(dice or {})}
    return play(a, b or dummy("b"), durations={"natural": 1}, dice=dice, rounds=rounds, **keys)


@pytest.mark.parametrize(
    ("saves", "faces", "doses"),
    [(1, [14], []), (1, [13], [1, 6, 12, 18, 24]), (1, [13, 13, 14], [1, 6]),
     (2, [13, 14, 13, 14, 14], [1, 12])],
)  # fmt: skip
def test_poison_harms_at_each_failed_save_until_enough_are_made_in_a_row(saves, faces, doses):
    fight = bitten({"saves": saves}, dice={"b save": faces})
    assert fight.when("a", "ability_damage") == doses


def test_three_doses_of_a_four_round_poison_add_four_to_the_dc_and_four_rounds():
    fight = bitten({"ability": "hp"}, bites=3, rounds=12)
    assert fight.values("b", "save", "dc") == [14, 16, 18, *[18] * 8]


@pytest.mark.parametrize("sheet", [{"dr": 5}, {"immune": ["poison"]}, {"type": "undead"}])
def test_who_is_not_poisoned(sheet):
    fight = bitten(b=dummy("b", **sheet))
    assert (fight.find("b", "save"), fight.find("b", "effect")) == ([], [])


@pytest.mark.parametrize(("damage", "change"), [(1, 0), (3, -1), (4, -2)])
@pytest.mark.parametrize("ability", ["strength", "dexterity", "constitution"])
def test_each_two_points_of_ability_damage_cost_one(ability, damage, change):
    b = bitten({"ability": ability, "damage": damage}, rounds=1).fighters["b"]
    assert getattr(b.modifiers, ability) == change


@pytest.mark.parametrize(("damage", "blows"), [(9, [4]), (10, [])])
def test_with_no_strength_left_it_is_helpless(damage, blows):
    assert bitten({"damage": damage}, fighter("b"), rounds=1).when("b", "attack") == blows


@pytest.mark.parametrize(("damage", "deaths"), [(9, []), (10, [1])])
def test_with_no_constitution_left_it_dies(damage, deaths):
    assert (
        bitten({"ability": "constitution", "damage": damage}, rounds=1).when("b", "death") == deaths
    )


def test_lost_constitution_costs_hit_points_that_no_cure_gives_back():
    b = dummy("b", hit_dice=5, potions=["cure critical wounds"], tactics=["drink potion"])
    fight = bitten({"ability": "constitution", "damage": 4}, b, rounds=1)
    assert (fight.values("b", "heal", "amount"), fight.hp("b")) == ([1], 90)


def test_bleeding_goes_on_each_round():
    assert lost(bitten(rider="bleed 1d4", rounds=3, dice={"b harm": [3, 4]}), "b") == [8]


def test_only_the_worst_bleed_of_a_kind_counts():
    def bleed(damage, ability="hp"):
        return {"conditions": ["bleeding"], "each_round": {"damage": damage, "ability": ability}}

    fight = under(bleed(2), bleed(5), bleed(3, "strength"), rounds=3)
    assert (lost(fight, "b"), fight.values("a", "ability_damage", "amount")) == ([5 + 5], [3])


@pytest.mark.parametrize(
    ("sheet", "bleeds"),
    [
        ({"potions": ["cure light wounds"], "tactics": ["drink potion"]}, 0),
        ({"fast_healing": 1}, 2),
    ],
)
def test_only_magic_healing_stops_bleeding(sheet, bleeds):
    fight = bitten(b=dummy("b", **sheet), rider="bleed 3", rounds=3)
    assert fight.values("a", "damage", "amount").count(3) == bleeds


@pytest.mark.parametrize(("sheet", "damage"), [({}, 4), ({"resist": {"fire": 3}}, 1)])
def test_burning_is_a_d6_of_fire_a_round(sheet, damage):
    fight = play(dummy("a"), dummy("b", conditions=["burning"], **sheet), dice={"b harm": [4]})
    assert lost(fight, "b") == [damage]


def felled(damage, dice=None, **sheet):
    a = fighter("a", melee=f"club +0 ({damage})", tactics=["attack b if segment = 0"])
    b, others = (
        dummy("b", **{"hp": 5, "constitution": 14, **sheet}),
        {"c": dummy("b", behind="9 m")},
    )
    return play(a, b, others=others, rounds=4, dice={"a attack": [15], **(dice or {})})


@pytest.mark.parametrize(
    ("damage", "faces", "hp"),
    [(5, [], 0), (8, [11], -3), (8, [10, 12], -4), (8, [], -14), (18, [20], -13)],
)
def test_the_dying_lose_a_point_a_round_until_they_make_dc_ten_less_their_debt(damage, faces, hp):
    assert felled(damage, {"b check": faces}).hp("b") == hp


@pytest.mark.parametrize(("damage", "death"), [(19, 4), (18, 6)])
def test_death_is_at_minus_constitution(damage, death):
    assert felled(damage).when("b", "death") == [death]


def test_with_ferocity_it_fights_on_staggered_and_fading_until_it_dies():
    fight = felled(16, traits=["ferocity"], tactics=["attack"])
    assert fight.deeds("b")[:2] == [(0, "melee", 4), (4, "melee", 8)]
    assert fight.when("b", "fall") == fight.when("b", "death") == [18]
