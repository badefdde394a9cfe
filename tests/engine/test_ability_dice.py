"""Each ability rolls its own dice."""

import sim

from arena import dummy, fighter, scenario

BURNS = {
    name: {"on": "hit", "do": [{"damage": "1d100", "energy": name}]} for name in ("fire", "acid")
}


def rolls(*abilities):
    striker = fighter("a", melee="club +30 (1)", abilities=list(abilities))
    keys = scenario(striker, dummy("b", hp=9000), abilities=BURNS, rounds=4)
    events = sim.replay(keys, seed=1).events
    return [own["rolled"] for own in events if own.get("dice") == "1d100"]


def test_one_more_ability_shifts_no_roll_of_another():
    alone, both = rolls("fire"), rolls("fire", "acid")
    assert len(alone) > 4
    assert alone in (both[::2], both[1::2])


def test_two_abilities_do_not_roll_alike():
    assert rolls("fire") != rolls("acid")
