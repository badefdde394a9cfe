import pytest

from sim.engine.abilities.areas import Burst
from sim.engine.abilities.spells import Spell
from sim.engine.state.blows import Reach

from arena import dummy, fighter, play


def caster(spell, order=None, uses=1, **keys):
    return fighter("a", **{"spells": {spell: uses}, "tactics": [order or f"cast {spell}"], **keys})


BUFF = {"range": "personal", "modifiers": {"ac": 2}, "rounds": 1}


@pytest.mark.parametrize(
    ("spell", "action", "segments"),
    [
        ({**BUFF, "level": 0}, "spell_0", 1),
        ({**BUFF, "level": 1}, "spell_1_3", 2),
        ({**BUFF, "level": 3}, "spell_1_3", 2),
        ({**BUFF, "level": 4}, "spell_4_6", 3),
        ({**BUFF, "level": 6, "area": "3 m"}, "spell_4_6", 4),
        ({**BUFF, "level": 7}, "spell_7_9", 4),
        ({"level": 0, "damage": "1d3"}, "spell_0", 2),
        ({"level": 9, "damage": "1d6", "area": "3 m"}, "spell_7_9", 6),
        ({"level": 9, "damage": "1d6", "segments": 9}, "spell_special", 9),
    ],
)
def test_casting_time_is_the_levels_plus_each_surcharge(spell, action, segments):
    fight = play(caster("x"), distance=5, spells={"x": spell})
    assert (fight.deeds("a"), fight.when("a", "spell")) == ([(0, action, segments)], [segments])


@pytest.mark.parametrize(
    ("level", "dice"), [(1, "1d4+1"), (2, "1d4+1"), (3, "2d4+2"), (20, "5d4+5")]
)
def test_a_bolt_grows_with_caster_level_and_ignores_damage_reduction(level, dice):
    fight = play(caster("magic missile", caster_level=level), dummy("b", dr=50), distance=5)
    assert fight.values("a", "damage", "dice", "amount") == [(dice, 2 * int(dice[0]))]


def test_a_ray_is_a_touch_attack():
    mage = caster("acid splash", bab=2, dexterity=14)
    fight = play(
        mage, dummy("b", ac=30, touch_ac=12), distance=4, dice={"a attack": [8], "a damage": [3]}
    )
    assert (fight.values("a", "attack", "total", "ac"), fight.hp("b")) == ([(12, 12)], 97)


@pytest.mark.parametrize(("distance", "casts"), [(7, 1), (8, 0)])
def test_close_range_at_level_five_is_35_feet(distance, casts):
    assert len(play(caster("acid splash", caster_level=5), distance=distance).deeds("a")) == casts


def test_a_blast_is_rolled_once_and_each_victim_saves_for_half():
    others = {
        "c": dummy("b", resist={"fire": 5}),
        "d": dummy("b", reflex=3),
        "far": dummy("b", behind="30 m"),
    }
    dice = {"a spell": [5, 4, 3, 2, 1], "b save": [16], "c save": [2], "d save": [14]}
    fight = play(caster("fireball", casting_bonus=4), distance=10, others=others, dice=dice)
    assert [100 - fight.hp(name) for name in ("b", "c", "d", "far")] == [15, 10, 7, 0]


def test_a_blast_of_20_feet_covers_44_squares():

    probe, burst = play().fighters["b"], Burst(Spell("blast", 0, Reach(1, 100)), 4, 100)
    caught = 0
    for probe.x in range(-9, 9):
        for probe.y in range(-9, 9):
            caught += burst.catches(probe, probe)
    assert caught == 44


def test_a_blast_is_placed_to_spare_allies():
    fight = play(caster("fireball", behind="9 m"), others={"friend": dummy("a")})
    assert fight.values("a", "spell", "targets") == [["b"]]


def test_a_cure_takes_its_surcharge_and_brings_back_the_fallen():
    priest = caster("cure light wounds", "cast cure light wounds on weakest ally", caster_level=3)
    b = fighter("b", melee="club +0 (7)", tactics=["attack weakest if segment = 0"])
    dice = {"b attack": [15], "a spell": [4]}
    fight = play(
        priest,
        b,
        others={"c": fighter("a", hp=5, initiative=-50)},
        dice=dice,
        rules={"opportunity_attacks": "off"},
    )
    # c bleeds from -2 to -3 at the start of segment 6.
    assert fight.deeds("a") == [(5, "spell_1_3", 3)]
    assert fight.values("a", "heal", "segment", "hp") == [(8, 4)]
    assert fight.deeds("c")[1] == (8, "melee", 4)


def shot_at(mage, dice=None, **keys):
    """b throws at the mage in every segment from 1."""
    b = fighter("b", melee=None, ranged="shuriken +0 (3)")
    return play(mage, b, distance=2, dice=dice, **keys)


def test_a_buff_does_nothing_until_it_lands_and_lasts_its_rounds():
    fight = shot_at(caster("x"), spells={"x": {**BUFF, "level": 1}})
    assert fight.values("b", "attack", "ac") == [10, *[12] * 6, *[10] * 4]


@pytest.mark.parametrize(("face", "lands"), [(9, True), (8, False)])
def test_damage_during_the_casting_forces_a_concentration_check(face, lands):
    mage = caster("shield of faith", caster_level=2, casting_bonus=3)
    fight = shot_at(mage, {"b attack": [15], "a check": [face]})
    assert fight.values("a", "check", "dc") == [14]
    assert (12 in fight.values("b", "attack", "ac")) == lands
    assert len(fight.deeds("a")) == 1


def test_casting_provokes_and_that_damage_counts_too():
    mage = caster("magic missile", initiative=-50)
    for timing in ("end", "start"):
        fight = play(mage, dice={"b attack": [15]}, rules={"effect_timing": timing})
        assert (fight.when("a", "spoiled"), fight.hp("b")) == ([0], 100)


@pytest.mark.parametrize(("ruling", "again"), [("frees_caster", 2), ("keeps_busy", 3)])
def test_after_a_spoiled_spell(ruling, again):
    fight = shot_at(
        caster("magic missile", uses=2), {"b attack": [15]}, rules={"spoiled_spell": ruling}
    )
    assert fight.deeds("a")[1][0] == again


@pytest.mark.parametrize(
    ("ruling", "casts"), [("per_segment", list(range(12))), ("per_round", [0, 6])]
)
def test_quickened_spells_overlap_an_attack_and_do_not_provoke(ruling, casts):
    spell = "quickened magic missile"
    mage = caster(spell, uses="at will", tactics=["attack", f"cast {spell}"])
    fight = play(mage, rules={"quickened_spells": ruling})
    assert (fight.when("a", "spell"), fight.when("a", "attack")) == (casts, [4, 8])
    assert fight.count("b", "opportunity_attacks") == 0


def test_shaken_twice_from_one_source_is_minus_two_for_the_longer_time():
    fear = {"level": 0, "conditions": ["shaken"], "rounds_per_level": 1}
    b = fighter("b", melee=None, ranged="javelin +0 (1)")
    others = {"c": caster("x", caster_level=1, initiative=40)}
    fight = play(
        caster("x", caster_level=2),
        b,
        others=others,
        spells={"x": {**fear, "area": "3 m", "damage": 1}},
        distance=5,
        rounds=3,
    )
    assert len(fight.find("b", "effect")) == 2
    totals = dict(fight.values("b", "attack", "segment", "total"))
    assert [totals[segment] for segment in (1, 3, 13, 15)] == [1, -1, -1, 1]


def test_bonuses_of_one_type_do_not_stack():
    spells = {"bless": 1, "heroism": 1, "x": 1}
    tactics = ["cast bless", "cast heroism on self", "cast x", "attack"]
    x = {"level": 0, "range": "personal", "modifiers": {"attack": 4, "damage": 3}, "rounds": 9}
    fight = play(
        fighter("a", spells=spells, tactics=tactics), spells={"x": x}, dice={"a attack": [10]}
    )
    assert fight.values("a", "attack", "total") == [16]
    assert fight.hp("b") == 96


@pytest.mark.parametrize(("save", "blows"), [(20, [4, 8]), (2, [11])])
def test_a_holding_spell_breaks_off_its_victims_action(save, blows):
    hold = {"level": 0, "save": "will negates", "conditions": ["helpless"], "rounds": 1}
    fight = play(caster("x"), fighter("b"), spells={"x": hold}, dice={"b save": [save]})
    assert fight.when("b", "attack") == blows


def test_a_spell_whose_target_has_fallen_goes_to_another():
    others = {
        "c": caster("magic missile", "cast magic missile at weakest", initiative=40),
        "d": dummy("b"),
    }
    mage = caster("magic missile", "cast magic missile at weakest")
    for ruling, hp in (("retarget", 98), ("lost", 100)):
        fight = play(
            mage, dummy("b", hp=1), others=others, distance=5, rules={"target_gone": ruling}
        )
        assert fight.hp("d") == hp


def test_a_potion_takes_its_segment_provokes_and_cannot_be_spoiled():
    a = fighter("a", potions={"cure moderate wounds": 1}, tactics=["drink potion"], caster_level=9)
    b = fighter("b", melee="club +0 (20)")
    fight = play(a, b, dice={"b attack": [15, 15], "a spell": [4, 5]})
    assert (fight.deeds("a"), fight.when("b", "opportunity")) == ([(5, "drink_potion", 1)], [5])
    # 2d8 and the lowest caster level for the spell, whatever the drinker's.
    assert fight.values("a", "heal", "segment", "amount") == [(6, 12)]


def test_by_default_a_potion_that_helps_is_drunk_before_closing_in():
    a = fighter("a", potions=["heroism", "cure light wounds"], tactics=None)
    fight = play(a, distance=5)
    assert [action for _, action, _ in fight.deeds("a")][:2] == ["drink_potion", "charge"]
    assert fight.values("a", "attack", "total")[0] == 5
