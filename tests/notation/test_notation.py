from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim import InputError
from sim.engine.core.dice import Dice, Stream
from sim.notation.attacks import parse_attacks
from sim.notation.dice import DiceExpression, parse_dice
from sim.notation.distance import parse_distance
from sim.notation.figures import amount_of
from sim.notation.manoeuvres import ManoeuvreScore, parse_manoeuvre_score
from sim.notation.tactics import parse_command
from sim.notation.wards import parse_reduction, parse_regeneration


@pytest.mark.parametrize(
    ("text", "mean", "lowest", "highest"),
    [
        ("2d20-d5+4", 22, 1, 43),
        ("1d6 + -1", 2.5, 0, 5),
        ("1D8 + 4", 8.5, 5, 12),
        ("1d4\u20131", 1.5, 0, 3),
        ("7", 7, 7, 7),
    ],
)
def test_signs_in_dice(text, mean, lowest, highest):
    amount, dice = amount_of(parse_dice(text)), Dice(0)
    stream = Stream(dice, "a", 0, "damage")
    dice.begin(0)
    rolls = [amount.roll(stream) for _ in range(20_000)]
    assert (parse_dice(text).mean, min(rolls), max(rolls)) == (mean, lowest, highest)
    assert sum(rolls) / len(rolls) == pytest.approx(mean, abs=0.25)


@pytest.mark.parametrize("text", ["1d0", "100000000d20", "1d1001", "1d6+999999999"])
def test_dice_that_cannot_be_rolled_name_the_limit(text):
    with pytest.raises(InputError, match="limit of 1"):
        parse_dice(text)


@given(
    st.lists(st.tuples(st.integers(-9, 9).filter(bool), st.integers(1, 100)), max_size=4),
    st.integers(-50, 50),
)
def test_dice_print_and_parse_back(pools, flat):
    dice = DiceExpression(tuple(pools), flat)
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(
    ("text", "squares"),
    [("9 m", 6), ("4,5 m", 3), ("30 ft.", 6), ("30FT", 6), ("1 square", 1), ("10 m", 6)],
)
def test_distances(text, squares):
    assert parse_distance(text) == squares


@pytest.mark.parametrize("text", ["9", "9 km", "-3 m", "1,500 ft", "far"])
def test_distances_that_could_be_misread(text):
    with pytest.raises(InputError, match="a number and a unit"):
        parse_distance(text)


def test_an_attack_line():
    (sword, claws), (slam,) = parse_attacks(
        "+1 flaming longsword +12/+7 (1d8+5/19\u201320/\u00d73 plus 1d6 fire and grab), "
        "2 claws \u20131 (1d4\u20131) or slam +3 touch (2d6 cold)"
    )
    assert (sword.name, sword.enhancement, sword.bonus) == ("flaming longsword", 1, 12)
    assert (str(sword.damage), sword.threat, sword.multiplier) == ("1d8+5", 19, 3)
    assert (sword.riders, sword.extras) == ([(parse_dice("1d6"), "fire")], ["grab"])
    assert (claws.count, claws.bonus, str(claws.damage)) == (2, -1, "1d4-1")
    assert (slam.touch, slam.quality) == (True, "cold")


def test_only_the_last_dice_of_a_sum_take_its_energy():
    ((attack,),) = parse_attacks("sword +1 (1d8+3+1d6 fire)")
    assert (str(attack.damage), attack.riders) == ("1d8+3", [(parse_dice("1d6"), "fire")])


@pytest.mark.parametrize(
    "line",
    [
        "",
        "sword",
        "sword +5",
        "sword (1d8)",
        "sword +5 (1d)",
        "sword +5 (1d8+)",
        "sword +5 (1d8/x0)",
        "sword +5 (1d8+3/20-19)",
        "sword +5 (1d8+3-19-20)",
        "sword +5 (1d8/25-20)",
        "sword +5 (3-10)",
        "sword +5 (1,5d8)",
        "sword +5 (ld8+3)",
        "sword +5 (1d8+3/19)",
        "sword +5 (1d8 or 1d10)",
        "sword +5 (1d8/19-20/18-20)",
        "sword +5 (1d8) 19-20",
        "sword +5 (1d8) x3",
        "sword +5 or axe +5 (1d8)",
        "+1 sword +2 +5 (1d8)",
        "2 claws (3) +5 (1d4)",
        "bite +5 (1d6) claw +5 (1d4)",
        "99 claws +5 (1d4)",
    ],
)
def test_attack_lines_that_are_refused(line):
    with pytest.raises(InputError):
        parse_attacks(line)


def test_wards():
    assert parse_reduction("10/cold iron and good or silver") == (
        10,
        [["cold iron", "good"], ["silver"]],
    )
    assert parse_reduction("5/\u2014") == parse_reduction(5) == (5, [])
    assert parse_regeneration("5 (acid or fire)") == (5, ["acid", "fire"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("atack", "Did you mean 'attack'"),
        ("attack wekest", "Did you mean 'weakest'"),
        ("attack if target.castng", "Did you mean 'casting'"),
        ("attack if hp <", "ends too soon"),
        ("attack if", "ends too soon"),
        ("attack if hp", "Compare it"),
        ("attack if hp < 0.5", "not whole"),
        ("attack if round > 2 m", "not measured in"),
        ("attack if __import__('os')", "goes wrong at"),
        ("attack if " + "not " * 30 + "idle", "limit of 20"),
        ("run and attack", "too long to couple"),
        ("withdraw nearest", "takes no target"),
        ("disram nearest", "Did you mean 'disarm'"),
    ],
)
def test_tactics_errors_point_at_the_word(line, message):
    with pytest.raises(InputError, match=message):
        parse_command(line)


PIECES = """attack cast walk and or not if to away ( ) / , + - 1 20 d d6 x3 plus fire hp < % m
target. sword ²"""


@given(
    st.one_of(
        st.text(max_size=30),
        st.lists(st.sampled_from([*PIECES.split(), " ", " "]), max_size=14).map("".join),
    )
)
def test_any_text_gives_a_value_or_our_own_error(text):
    for parse in (
        parse_dice,
        parse_distance,
        parse_reduction,
        parse_regeneration,
        parse_attacks,
        parse_command,
    ):
        with suppress(InputError):
            assert parse(text) is not None


def test_lost_spaces_are_put_back():
    (axe,), (slams,) = parse_attacks("orc double axe +3 (1d8/x3plus 1d6 acid) or2 slams +3 (1d6)")
    assert (axe.multiplier, len(axe.riders), slams.count) == (3, 1, 2)


@pytest.mark.parametrize(
    ("text", "score"),
    [
        (14, (14,)),
        ("+7 (+11 grapple, +9 trip)", (7, {"grapple": 11, "trip": 9})),
        (
            "20 (22 vs. bull rush or trip, 24 vs. sunder)",
            (20, {"bull rush": 22, "trip": 22, "sunder": 24}),
        ),
        ("20 (22 vs. bull rush, can't be tripped)", (20, {"bull rush": 22}, ("trip",))),
    ],
)
def test_manoeuvre_scores(text, score):
    assert parse_manoeuvre_score(text) == ManoeuvreScore(*score)
