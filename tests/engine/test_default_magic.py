import pytest

from arena import dummy, fighter, play
from casting import caster, caught, lost


def player(**keys):
    return fighter("a", **{"tactics": None, **keys})


def casts(fight):
    return fight.values("a", "spell", "spell")


def test_the_strongest_spell_comes_first_and_a_cantrip_last():
    a = player(spells=["acid splash", "magic missile", "fireball"], melee=None)
    assert casts(play(a, distance=6)) == ["fireball", "magic missile", "acid splash"]


@pytest.mark.parametrize(
    ("sheet", "squares"),
    [
        ({"spells": ["burning hands"]}, 3),
        ({"spells": ["shocking grasp"]}, 1),
        ({"wands": ["scorching ray"]}, 6),
        ({"powers": {"fire breath": "at will"}}, 6),
        ({"powers": ["stunning gaze"]}, 6),
        ({"items": ["acid"]}, 4),
    ],
)
def test_with_no_weapon_it_closes_to_its_range_and_no_nearer(sheet, squares):
    fight = play(player(melee=None, **sheet), distance=30, rounds=4)
    assert casts(fight)
    assert abs(fight.fighters["a"].x - fight.fighters["b"].x) == squares


def test_a_breather_with_a_bite_uses_both():
    fight = play(player(melee="bite +0 (1)", powers={"fire breath": 1}), distance=20, rounds=4)
    assert casts(fight) == ["fire breath"]
    assert fight.find("a", "attack")


def test_a_pack_that_is_immune_breathes_over_its_own():
    sheet = {"powers": ["fire breath"], "immune": ["fire"], "behind": "3 m"}
    fight = play(player(**sheet), others={"c": dummy("a", immune=["fire"])})
    assert fight.when("a", "spell") == [1]
    assert lost(fight, "bc") == [4, 0]


def test_it_steps_out_of_reach_to_cast():
    fight = play(player(spells=["magic missile"], melee=None, initiative=-50))
    assert (casts(fight), fight.find("b", "opportunity")) == (["magic missile"], [])


@pytest.mark.parametrize(("concentration", "how"), [(6, "defensively"), (5, None)])
def test_it_casts_defensively_if_that_works_half_the_time(concentration, how):
    a = player(spells=["magic missile"], melee=None, speed="0 m", concentration=concentration)
    assert play(a).values("a", "declare", "how") == [how]


def wounding(damage):
    """b takes this much off the weakest as the fight begins."""
    b = caster(order="cast x at weakest", side="b", initiative=90)
    return {
        "b": b,
        "distance": 5,
        "spells": {"x": {"level": 0, "action": "swift", "range": "long", "damage": damage}},
    }


@pytest.mark.parametrize(("damage", "cured"), [(13, []), (14, ["c"])])
def test_it_walks_to_cure_an_ally_under_35_percent(damage, cured):
    others = {"c": dummy("a", hp=20, behind="4 squares")}
    assert (
        caught(play(player(spells=["cure light wounds"]), others=others, **wounding(damage)))
        == cured
    )


@pytest.mark.parametrize(("damage", "buffs"), [(50, ["heroism"]), (51, [])])
def test_the_badly_hurt_spend_no_time_on_buffs(damage, buffs):
    assert casts(play(player(spells={"heroism": "at will"}), **wounding(damage))) == buffs


@pytest.mark.parametrize(
    ("damage", "rounds", "kept"), [(30, 1, 1), (30, 2, 2), (30, 3, 2), (1, 2, 2)]
)
def test_two_buffs_at_most_and_only_those_that_leave_it_time_to_fight(damage, rounds, kept):
    buff = {"level": 1, "range": "personal", "modifiers": {"ac": 1}, "rounds": rounds}
    spells = dict.fromkeys("xyz", buff)
    a = player(spells=dict.fromkeys(spells, "at will"), melee=None, ranged=f"longbow +0 ({damage})")
    fight = play(a, spells=spells, distance=9, rounds=5)
    assert len(set(casts(fight))) == kept
    assert fight.find("a", "attack")


def test_a_brief_buff_waits_until_the_foe_is_near():
    deeds = [action for _, action, _ in play(player(powers=["rage"]), distance=40).deeds("a")]
    assert deeds[:2] == ["sprint", "extraordinary_power"]


def test_a_summons_waits_until_the_foe_is_near():
    fight = play(player(spells=["summon monster i"]), distance=40)
    assert (fight.deeds("a")[0][1], casts(fight)) == ("sprint", ["summon monster i"])


@pytest.mark.parametrize(("will", "action"), [(5, "spell_1_3"), (6, "melee")])
def test_a_weapon_comes_before_a_spell_that_is_nearly_always_saved_against(will, action):
    assert play(player(spells=["doom"]), dummy("b", will=will)).deeds("a")[0][1] == action


def test_it_cures_a_condition():
    x = {"level": 1, "range": "touch", "cures": ["sickened"]}
    a = player(spells={"x": "at will"}, conditions=["sickened"])
    assert casts(play(a, spells={"x": x}, distance=5)) == ["x"]


@pytest.mark.parametrize(("kind", "turned"), [("undead", ["turn undead"]), ("", [])])
def test_it_turns_only_undead(kind, turned):
    assert casts(play(player(powers=["turn undead"]), dummy("b", type=kind), distance=3)) == turned
