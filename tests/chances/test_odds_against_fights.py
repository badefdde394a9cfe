"""A trial asks for the same checks, in the same time, as the same deed in a fight."""

import pytest
from charts import chart, checks

import sim

from arena import fighter, play


def cross(rolls, inputs):
    length = int(inputs["length"].split()[0])
    drawing = " ".join(["~" * (length + 3), f"A{'=' * length}B~", "~" * (length + 3)])
    field = chart(drawing, {"=": {"name": "plank", "narrow": "10 cm"}})
    a = fighter(
        "a", speed=inputs["speed"], hurry=inputs["hurry"], skills={"balance": 5},
        tactics=[f"{inputs['gait']} if x < {length}"],
    )  # fmt: skip
    rules = {"balance_checks": inputs["balance_checks"]}
    fight = play(a, field=field, rules=rules, rounds=8, dice={"a check": rolls})
    arrival = next(at for at, x in fight.values("a", "move", "segment", "x") if x >= length)
    return len(checks(fight, "a")), arrival


@pytest.mark.parametrize("gait", ["walk", "trot"])
@pytest.mark.parametrize(("speed", "length"), [("9 m", 19), ("6 m", 13), ("7.5 m", 16)])
@pytest.mark.parametrize(
    ("hurry", "ruling"), [(False, "per_round"), (False, "per_move"), (True, "per_round")]
)
def test_a_beam(gait, speed, length, hurry, ruling):
    inputs = {"gait": gait, "speed": speed, "hurry": hurry, "balance_checks": ruling}
    inputs["length"] = f"{length} squares"
    odds = sim.odds("beam", inputs, bonus=5)
    unhindered, stalled_once = odds.distribution.outcome[:2]
    passes, stall = [20] * odds.checks, [odds.dc - odds.bonus - 1]
    assert cross(passes, inputs) == (odds.checks, unhindered)
    for before in range(min(odds.checks, 2)):
        rolls = passes[:before] + stall + passes[before:]
        assert cross(rolls, inputs) == (odds.checks + 1, stalled_once)


@pytest.mark.parametrize("hurry", [False, True])
@pytest.mark.parametrize(
    ("speed", "climb_speed"), [("9 m", "0 m"), ("4.5 m", "0 m"), ("9 m", "3 m"), ("4.5 m", "3 m")]
)
def test_a_wall(hurry, speed, climb_speed):
    body = {"hurry": hurry, "speed": speed, "climb_speed": climb_speed, "strength": 14}
    odds = sim.odds(
        "climb", body, height="13.5 m", surface="rope", ranks=3, use_rope=5, halfling=True
    )
    top = {"name": "face", "height": "13.5 m", "climb": "rope"}
    a = fighter(
        "a", tactics=["climb if x = 0"], ranks={"climb": 3, "use_rope": 5}, traits=["halfling"],
        **body,
    )  # fmt: skip
    rolls = [] if odds.check == 1 else [20] * odds.checks
    fight = play(a, field=chart("A^^B", {"^": top, "B": top}), rounds=3, dice={"a check": rolls})
    assert checks(fight, "a") == [(at + 1, odds.bonus, odds.dc) for at in range(odds.checks)]
    assert fight.when("a", "move") == [odds.distribution.outcome[0]]
