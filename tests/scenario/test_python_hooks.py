"""Tactics as Python functions, and SimPy processes that join a fight."""

import random

import cloudpickle
import pytest

import sim

from arena import dummy, fighter, play, scenario

WATCH = {
    "fighters": {
        "guard": {"side": "watch", "from": "Guard", "count": 2, "in_hand": "melee"},
        "orc": {"side": "raiders", "from": "Orc", "count": 3},
    }
}
BRIDGE = {"map": "A.....\n..##..\n.....B"}


def with_process(process, *fighters, **keys):
    return sim.replay(scenario(*fighters, processes=[process], **keys), seed=1)


def found(replay, kind, *keys):
    return [tuple(event[key] for key in keys) for event in replay.events if event["type"] == kind]


def as_list(me, fight):
    return ["strike weakest", "approach"]


def test_a_function_plays_the_same_fights_as_the_list_that_it_gives():
    listed, coded = (
        sim.run(WATCH, 60, seed=1, set={"fighters.guard.tactics": tactics})
        for tactics in (["strike weakest", "approach"], as_list)
    )
    assert coded.fights.equals(listed.fights)
    assert coded.to_dict()["fighters"]["guard"]["tactics"][0]["line"] == "python as_list"


def test_it_sees_what_a_foe_is_doing_and_picks_its_target():
    def spoiler(me, fight):
        return [("strike", foe) for foe in me.foes if foe.casting and foe.segments_left == 2]

    mage = fighter("b", spells=["magic missile"], tactics=["cast magic missile"])
    fight = play(fighter("a", tactics=spoiler), dummy("b"), others={"mage": mage})
    assert fight.values("a", "declare", "segment", "target") == [(1, "mage")]


def test_it_may_be_one_line_among_others_and_none_passes():
    def late(me, fight):
        return "total defence" if fight.segment >= 4 and me.test("hp > 50%") else None

    fight = play(fighter("a", tactics=[late, "strike"]), rounds=1)
    assert fight.deeds("a") == [(0, "melee", 4), (4, "total_defence", 1), (5, "total_defence", 1)]


def test_it_may_couple_a_walk():
    fight = play(fighter("a", tactics=lambda me, fight: "walk and strike"), distance=4)
    assert fight.values("a", "declare", "coupled", "segments") == [("walk", 5)]


def test_its_dice_are_the_fights_own_on_any_number_of_workers():
    def gambler(me, fight):
        return "total defence" if fight.roll("1d4") == 1 else ["strike", "approach"]

    changes = {"fighters.guard.tactics": gambler}
    one, two = (sim.run(WATCH, 200, seed=1, set=changes, workers=count) for count in (1, 2))
    assert one.to_dict()["fighters"] == two.to_dict()["fighters"]
    assert one.to_dict()["fighters"]["guard"]["time"]["defending"]["share"] > 0.05


def test_dice_of_its_own_fail_the_audit_with_the_cure():
    dice = random.Random(1)

    def gambler(me, fight):
        return dice.choice(["wait", ["strike", "approach"]])

    with pytest.raises(sim.AuditError, match=r"fight\.roll"):
        sim.run(WATCH, 20, seed=1, set={"fighters.guard.tactics": gambler})


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda me: "strike", r"tactics\.0: .*\(me, fight\)"),
        (lambda me, fight: "strik", r"tactics\.0: .*Did you mean 'strike'"),
        (lambda me, fight: 7, "the function gave 7"),
        (lambda me, fight: "shoot", "no way to do"),
        (lambda me, fight: me.foes[0].hurt(5), "may only read"),
    ],
)
def test_a_faulty_function_is_told_so(function, message):
    with pytest.raises(sim.InputError, match=message):
        sim.replay(scenario(fighter("a", tactics=function)))


def test_a_misspelt_attribute_is_named():
    with pytest.raises(AttributeError, match="Did you mean 'casting'"):
        sim.replay(scenario(fighter("a", tactics=lambda me, fight: me.castin)))


def test_stored_results_open_without_the_function_and_replay_with_it(tmp_path):
    batch = sim.run(WATCH, 30, seed=1, set={"fighters.guard.tactics": as_list}, out=tmp_path / "x")
    stored = sim.open(tmp_path / "x")
    assert stored.fights.equals(batch.fights)
    with pytest.raises(sim.InputError, match=r"tactics\.0: this names a Python function"):
        stored.replay(3)
    mended = stored.scenario.with_changes({"fighters.guard.tactics": as_list})
    assert sim.replay(mended, 3, seed=1).events == batch.replay(3).events


def test_a_process_acts_at_its_own_time_and_can_end_the_fight():
    def rockfall(env, fight):
        while True:
            yield env.timeout(3)
            fight.fighter("b").hurt(40)

    replay = with_process(rockfall, dummy("a"))
    assert found(replay, "damage", "segment", "hp") == [(3, 60), (6, 20), (9, -20)]
    assert (replay.winner, replay.segments) == ("a", 9)


def test_a_process_interrupts_an_action():
    def thunder(env, fight):
        yield env.timeout(2.5)
        fight.fighter("a").afflict("dazed", rounds=1)

    replay = with_process(thunder)
    assert found(replay, "declare", "segment") == [(0,), (9,)]
    assert found(replay, "attack", "segment") == []


def test_a_process_calls_reinforcements():
    def horn(env, fight):
        yield env.timeout(5)
        fight.note("A horn sounds.")
        fight.fighter("late").arrive()

    late = fighter("b", arrives="when called", tactics=["total defence"])
    replay = with_process(horn, others={"late": late})
    assert [event["segment"] for event in replay.events if event["actor"] == "late"][:2] == [5, 5]
    assert "  A horn sounds.\n" in replay.narration


def test_a_process_brings_the_floor_down_for_one_fight_only():
    def collapse(env, fight):
        yield env.timeout(1)
        if fight.number % 2:
            for x, y in fight.squares("B"):
                fight.set_terrain(x, y, "chasm")

    keys = scenario(dummy("a"), processes=[collapse], field=BRIDGE)
    batch = sim.run(keys, 10, seed=1)
    assert list(batch.fights.segments) == [12, 1] * 5
    assert batch.to_dict()["engine"]["clock"] == batch.to_dict()["audit"]["clock"] == "simpy"


def test_a_process_heals_cures_moves_and_removes():
    def god(env, fight):
        a, b = fight.fighters[:2]
        a.hurt(10, "fire")
        a.heal(4)
        a.afflict("blinded")
        a.cure("blinded")
        a.move_to(5, 0)
        assert (a.hp, a.blinded, a.x, a.distance_to(b), fight.terrain(2, 1)) == (
            99,
            False,
            5,
            2,
            "wall",
        )
        yield env.timeout(2)
        b.leave()

    replay = with_process(god, dummy("a", resist={"fire": 5}), field=BRIDGE)
    assert (replay.winner, replay.segments) == ("a", 2)


def test_a_process_must_yield():
    with pytest.raises(sim.InputError, match="must yield"):
        with_process(lambda env, fight: None)


def test_a_scenario_with_a_bestiary_keeps_its_functions_when_pickled(tmp_path):
    (tmp_path / "beasts.csv").write_text("name,hp,ac,melee\nBoar,9,12,gore +2 (1d6)\n")
    careful = fighter("a", tactics=lambda me, fight: "total defence")
    loaded = sim.load({**scenario(careful), "bestiary": tmp_path / "beasts.csv"})
    copy = cloudpickle.loads(cloudpickle.dumps(loaded))
    assert found(sim.replay(copy), "declare", "action")[0] == ("total_defence",)


def test_a_process_that_fells_everyone_at_once_makes_a_draw():
    def cave_in(env, fight):
        yield env.timeout(1)
        for each in fight.fighters:
            each.hurt(200)

    replay = with_process(cave_in)
    assert (replay.winner, replay.segments) == (None, 1)


def test_a_process_that_yields_a_number_is_told_what_to_yield():
    def hasty(env, fight):
        yield 3

    with pytest.raises(sim.InputError, match=r"env\.timeout"):
        with_process(hasty)
