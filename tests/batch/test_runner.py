import tracemalloc

import pytest
from hypothesis import given, settings

import sim
from sim.batch import chunks

from arena import fighter, scenario
from generated import scenarios


def figures(batch):
    summary = batch.to_dict()
    del summary["engine"], summary["audit"]["clock"]
    return summary


def test_workers_change_nothing_and_lose_no_fight(root):
    batches = [sim.run(root / "scenarios/watch.toml", 10_007, seed=1, workers=n) for n in (1, 2, 3)]
    assert figures(batches[0]) == figures(batches[1]) == figures(batches[2])
    summary = batches[2].to_dict()
    assert sum(side["wins"] for side in summary["sides"].values()) + summary["draws"] == 10_007


@settings(max_examples=20)
@given(scenarios())
def test_workers_and_clocks_change_nothing_in_any_scenario(scenario):
    options = ({"workers": 1}, {"workers": 2}, {"clock": "simpy", "workers": 1})
    one, two, simpy = (figures(sim.run(scenario, 23, seed=2, **own)) for own in options)
    assert one == two == simpy


def test_workers_asked_for_are_used(root, monkeypatch):
    """The parent only plays the first fights, to time them."""
    played = []
    real = chunks.play_chunk
    monkeypatch.setattr(
        "sim.batch.workers.play_chunk", lambda *args: played.append(len(args[2])) or real(*args)
    )
    sim.run(root / "scenarios/watch.toml", 10_007, seed=1, workers=2)
    assert sum(played) < 1_000


def test_a_drawn_seed_gives_the_same_batch_again_and_another_does_not():
    first = sim.duel("Ogre", "Barbarian", 500)
    assert figures(sim.duel("Ogre", "Barbarian", 500, seed=first.seed)) == figures(first)
    assert not sim.duel("Ogre", "Barbarian", 500, seed=first.seed + 1).fights.equals(first.fights)


def test_a_stalemate_is_all_draws():
    wall = {"dr": 50, "hp": 5}
    summary = sim.run(
        scenario(fighter("a", **wall), fighter("b", **wall), rounds=100), 200
    ).to_dict()
    assert (summary["draws"], summary["segments"]["mean"]) == (200, 600)
    assert [side["win_rate"] for side in summary["sides"].values()] == [0, 0]


def test_the_audit_stops_a_batch_whose_clocks_differ(monkeypatch):
    honest = sim.duel("Ogre", "Wolf", 1_000, seed=1).to_dict()["audit"]
    assert honest == {"fights": 50, "agreed": 50, "clock": "simpy"}
    simpy = chunks.CLOCKS["simpy"]
    monkeypatch.setitem(
        chunks.CLOCKS, "simpy", lambda fight, number: simpy(fight, number + (number > 900))
    )
    with pytest.raises(sim.AuditError, match="fight 920 of seed 1"):
        sim.duel("Ogre", "Wolf", 1_000, seed=1)


def test_the_figures_are_those_of_the_replayed_fights(root):
    batch = sim.run(root / "scenarios/party.toml", 40, seed=8)
    replays = [batch.replay(number) for number in range(40)]
    assert list(batch.fights.fight) == list(range(40))
    assert list(batch.fights.winner) == [replay.winner for replay in replays]
    assert list(batch.fights.segments) == [replay.segments for replay in replays]
    events = [event for replay in replays for event in replay.events]
    for name, own in batch.to_dict()["fighters"].items():
        by_them = [event for event in events if event["actor"].startswith(name)]
        expected = {
            "damage_dealt": sum(e["amount"] for e in by_them if e["type"] == "damage"),
            "damage_taken": sum(
                e["amount"]
                for e in events
                if e["type"] == "damage" and e["target"].startswith(name)
            ),
            "healing": sum(e["amount"] for e in by_them if e["type"] == "heal"),
            "opportunity_attacks": sum(e["type"] == "opportunity" for e in by_them),
            "critical_defences": sum(e["type"] == "defence" and e["guards"] > 0 for e in by_them),
            "spells_spoiled": sum(e["type"] == "spoiled" for e in by_them),
        }
        assert {key: own[key] * 40 for key in expected} == pytest.approx(expected)
        assert sum(share["share"] for share in own["time"].values()) == pytest.approx(1)


def test_memory_does_not_grow_with_the_fights(root):
    scenario = sim.load(root / "tests/cases/first_blood.toml")

    def peak(fights):
        tracemalloc.start()
        sim.run(scenario, fights, seed=1, workers=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # One byte a fight would already be too much.
    assert peak(300_000) - peak(1_000) < 200_000
