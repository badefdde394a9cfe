"""What holds of every scenario."""

from itertools import combinations

from hypothesis import given

import sim
from sim import timeline
from sim.engine import clock
from sim.engine.field import distance
from sim.scenario.scenario import blueprint_of

from generated import scenarios

FIGHTS = range(4)


def engine(scenario, recording=True):
    fight = blueprint_of(sim.load(scenario)).build(seed=5)
    fight.recording = recording
    return fight


def story(fight, number, play=clock.play):
    play(fight, number)
    return fight.events, fight.fingerprint()


@given(scenarios())
def test_both_clocks_play_the_same_fights(scenario):
    loaded = sim.load(scenario)
    one, other = engine(loaded), engine(loaded)
    for number in FIGHTS:
        assert story(one, number) == story(other, number, timeline.play)


@given(scenarios())
def test_neither_recording_nor_earlier_fights_change_a_fight(scenario):
    used = engine(scenario, recording=False)
    for number in FIGHTS:
        assert story(used, number)[1] == story(engine(scenario), number)[1]


@given(scenarios())
def test_the_order_of_the_file_changes_nothing(scenario):
    def backwards(value):
        return (
            {k: backwards(value[k]) for k in reversed(value)} if isinstance(value, dict) else value
        )

    assert story(engine(scenario), 0) == story(engine(backwards(scenario)), 0)


@given(scenarios())
def test_the_resolved_scenario_plays_the_same_fights(scenario):
    loaded = sim.load(scenario)
    again = sim.load(loaded.to_dict())
    assert (again.to_dict(), again.not_simulated) == (loaded.to_dict(), loaded.not_simulated)
    assert story(engine(loaded), 0) == story(engine(again), 0)


@given(scenarios())
def test_with_no_defence_house_and_d20_are_the_same(scenario):
    changes = {f"fighters.{name}.defence": "none" for name in scenario["fighters"]}
    house, d20 = (
        sim.load(scenario).with_changes({**changes, "ruleset": name}) for name in ("house", "d20")
    )
    assert story(engine(house), 0) == story(engine(d20), 0)


@given(scenarios())
def test_every_fight_ends_in_a_sound_state(scenario):
    fight = engine(scenario)
    limit = 8 * scenario["rules"].get("segments_per_round", 6)
    for number in FIGHTS:
        clock.play(fight, number)
        standing = [fighter for fighter in fight.fighters if fighter.standing]
        assert all((fighter.hp > 0) == fighter.standing for fighter in fight.fighters)
        assert (fight.segment < limit) == (len({fighter.side for fighter in standing}) == 1)
        assert (fight.segment == limit) == (fight.winner is None)
        assert all(distance(one, other) > 0 for one, other in combinations(standing, 2))
        dealt, taken = (
            [getattr(own, key).count for own in fight.ledgers]
            for key in ("damage_dealt", "damage_taken")
        )
        assert sum(dealt) == sum(taken)
        check_events(fight)


def check_events(fight):
    """Time runs forward, the fallen do nothing, and every segment stood is booked."""
    segments = [event["segment"] for event in fight.events]
    assert segments == sorted(segments)
    up_since = dict.fromkeys((fighter.name for fighter in fight.fighters), 0)
    stood = 0
    for event in fight.events:
        if event["type"] == "fall":
            stood += event["segment"] - up_since.pop(event["actor"])
        elif event["type"] == "recover":
            up_since[event["actor"]] = event["segment"]
        elif event["type"] in ("declare", "wait", "attack", "move", "defence", "spell", "guard"):
            assert event["actor"] in up_since
    stood += sum(fight.segment - since for since in up_since.values())
    assert stood == sum(ledger.segments_standing.count for ledger in fight.ledgers)
    assert all(counter.count >= 0 for ledger in fight.ledgers for counter in ledger.counters)


@given(scenarios())
def test_every_fight_can_be_told(scenario):
    replay = sim.replay(scenario, 0, seed=1)
    assert replay.narration.endswith(f"{replay.segments}." if replay.winner else "segments.")
