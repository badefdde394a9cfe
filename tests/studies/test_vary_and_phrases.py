import numpy as np
import pytest

from sim import InputError
from sim.studies import phrases
from sim.studies.ranges import parse_varies, parse_vary, vary_arguments
from sim.studies.sides import chosen_side


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..3", [1, 2, 3]),
        ("1..-1", [1, 0, -1]),
        ("10..65 step 25", [10, 35, 60]),
        ("10..60:25", [10, 35, 60]),
        ("0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("3..6m", ["3 m", "4.5 m", "6 m"]),
        ("10 ft..30 ft by 10 ft", ["10 ft", "20 ft", "30 ft"]),
        ("1..2 squares", ["1 square", "2 squares"]),
        ("3,6,9 m", ["3 m", "6 m", "9 m"]),
        ("1..2, 7, 2", [1, 2, 7]),
        ("parry,dodge", ["parry", "dodge"]),
        ("true,false,null", [True, False, None]),
        ("0,2,none", [0, 2, "none"]),
        ('[["attack"], ["trip", "attack"]]', [["attack"], ["trip", "attack"]]),
        ("hp < {10..30:10}%", ["hp < 10%", "hp < 20%", "hp < 30%"]),
    ],
)
def test_values_as_they_are_typed(text, values):
    assert parse_vary(f"a.b={text}") == ("a.b", values)


@pytest.mark.parametrize(
    ("vary", "cure"),
    [
        ("a", "PATH=VALUES"),
        ("a=", "no values"),
        ("a=1..", "not a range"),
        ("a=1..5:0", "step of 0"),
        ("a=1..5 km", "not a unit"),
        ("a=3 m..30 ft", "mixes units"),
        ("a=[parry]", "in quotes"),
        ("a=1..999999999999", "limit of 1,000"),
        ({"a": range(10**30)}, "limit of 1,000"),
        ({"a": 3}, "Give a list"),
        (["a=1", "a=2"], "twice"),
    ],
)
def test_bad_values_are_refused_with_a_cure(vary, cure):
    with pytest.raises(InputError, match=f"vary.*{cure}"):
        parse_varies(vary)


def test_values_from_python_can_be_typed_again():
    vary = {"a": range(9, 0, -4), "b": np.array([2, 5]), "c": ["x, y", "3"], "d": [None, 1]}
    values = {"a": [9, 5, 1], "b": [2, 5], "c": ["x, y", "3"], "d": [None, 1]}
    assert parse_varies(vary) == parse_varies(vary_arguments(vary)[1::2]) == values


def test_a_difference_is_worded_with_its_interval_rounded_outwards():
    name = phrases.changes_name({"durations.melee_light": 2})
    finding = phrases.difference_phrase(
        {"difference": 0.182, "low": 0.1769, "high": 0.1871}, "rogue"
    )
    assert f"{name}: {finding}" == (
        "Light weapons at 2 segments: +18.2 points for the rogue, 17.6 to 18.8"
    )
    assert phrases.points_span(-0.0101, 0.0201) == "-1.1 to +2.1"


def test_an_unknown_side_suggests_the_nearest():
    with pytest.raises(InputError, match=r"side.*Did you mean 'watch'"):
        chosen_side(["watch", "raiders"], "wach")
