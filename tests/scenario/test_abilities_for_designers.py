"""What a designer is told of an ability: by `check`, by mistakes, and by results."""

import pytest

import sim

from arena import dummy, fighter, scenario

BURN = {"on": "hit", "do": [{"damage": 3, "energy": "fire"}]}


def owning(ability, **keys):
    a = fighter("a", melee="club +30 (1)", abilities=["gift"])
    return scenario(a, dummy("b"), abilities={"gift": ability}, **keys)


def refusal(keys):
    with pytest.raises(sim.InputError) as caught:
        sim.load(keys)
    return str(caught.value)


@pytest.mark.parametrize(
    ("keys", "place", "cure"),
    [
        ({"on": "hti"}, "on", "'hit'"),
        ({"on": "ally.died"}, "on", "'went_down'"),
        ({"when": "hit"}, "when", "'on'"),
        ({"if": "event.damge > 1"}, "if", "damage"),
        ({"on": "hurt", "if": "event.melee"}, "", "was_hit"),
        ({"on": "round", "do": [{"heal": "event.damage"}]}, "", "no event.damage on round"),
        ({"chance": 0.5}, "chance", "percentage"),
        ({"limit": "often"}, "limit", "1/round"),
        ({"do": [{"aply": "shaken"}]}, "do.0", "'apply'"),
        ({"do": [{"apply": "shakn"}]}, "do.0", "'shaken'"),
        ({"do": [{"cancel": True}]}, "", "being_hit"),
        ({"modify": [{"stat": "atack", "add": 1}]}, "modify.0", "'attack'"),
    ],
)
def test_a_mistake_names_the_key_and_the_nearest_word(keys, place, cure):
    message = refusal(owning({**BURN, **keys}))
    assert f"abilities.gift.{place}".rstrip(".") in message
    assert cure in message


def test_all_the_mistakes_of_a_file_come_at_once():
    keys = owning({"on": "hti", "if": "hpp < 3", "do": [{"damage": "1d"}]})
    keys["fighters"]["b"]["acc"] = 3
    message = refusal(keys)
    places = ["gift.on", "gift.if", "gift.do.0.damage", "fighters.b.acc"]
    assert [own for own in places if own not in message] == []


def test_check_says_on_whom_a_failed_save_falls():
    def understood(**keys):
        step = {"save": "will", "dc": 12, "fail": [{"apply": "shaken", "rounds": 1}], **keys}
        return str(sim.check(owning({"on": "hit", "do": [step]})))

    assert "gives shaken to the other" in understood()
    assert "gives shaken to itself" in understood(to="self")


def figures_of(batch):
    rows = batch.abilities.query("ability == 'gift'")
    return dict(zip(rows.measure, rows.value, strict=True))


def test_results_count_uses_and_damage_and_a_path_changes_a_figure():
    keys = owning({**BURN, "on": "declared", "limit": "2/fight"})
    assert figures_of(sim.run(keys, 20, seed=1)) == {"uses": 2, "damage": 6}
    changed = sim.run(keys, 20, seed=1, set={"abilities.gift.do.0.damage": 10})
    assert figures_of(changed) == {"uses": 2, "damage": 20}


def test_a_path_reaches_a_shipped_ability():
    keys = scenario(fighter("a", conditions=["shaken"]))
    replay = sim.replay(keys, seed=1, set={"abilities.shaken.modify.0.add": -7})
    attack = next(own for own in replay.events if own["type"] == "attack")
    assert attack["total"] - attack["die"] == -7


@pytest.mark.parametrize(("event", "idle"), [("hit", False), ("healed", True)])
def test_one_that_never_fires_is_a_caveat_of_a_batch_and_of_a_comparison(event, idle):
    keys = owning({**BURN, "on": event})
    assert ("never fired" in str(sim.run(keys, 20, seed=1).caveats)) == idle
    compared = sim.compare(keys, 20, change={"fighters.a.abilities.gift": False}, seed=1)
    assert ("touched none" in str(compared.caveats)) == idle
