from fractions import Fraction as F

import icepool
import pytest
from icepool import d

import sim
from sim.notation.percentile import dodge_score, parse_test


def spread(odds):
    return {row["outcome"]: row["chance"] for row in odds.to_dict()["distribution"]}


@pytest.mark.parametrize(
    ("text", "mean", "low", "high"),
    [
        ("2d6+3", 10, 5, 15),
        ("2d20-d5+4", 22, 1, 43),
        ("1d6 + -1", 2.5, 0, 5),
        ("/rand 20", 10.5, 1, 20),
        ("/rand 5-25", 15, 5, 25),
        ("7", 7, 7, 7),
        ("1000d20", 10_500, 1000, 20_000),
    ],
)
def test_the_mean_and_the_ends_of_a_roll(text, mean, low, high):
    odds = sim.odds(text)
    assert (odds.mean, odds.min, odds.max) == (mean, low, high)
    assert list(spread(odds)) == list(range(low, high + 1))
    assert sum(total * share for total, share in spread(odds).items()) == pytest.approx(mean)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d20-d5+4", 2 @ d(20) - d(5) + 4),
        ("3d1+d2-2d3+4d7-d7", 3 + d(2) - 2 @ d(3) + 4 @ d(7) - d(7)),
        ("40d6+d%", 40 @ d(6) + d(100)),
    ],
)
def test_every_total_has_the_chance_that_icepool_gives(text, die):
    assert spread(sim.odds(text)) == {total: float(die.probability(total)) for total in die}
    assert sim.odds(text).exact["variance"] == die.variance()
    assert sim.odds(f"{text} vs 17").exact["chance"] == die.probability(">=", 17)


@pytest.mark.parametrize(
    ("text", "inputs", "chance"),
    [
        ("d20+7 vs 15", {}, F(13, 20)),
        ("D20 + 7 VS. DC 15", {}, F(13, 20)),
        ("d20+20 vs 15", {}, 1),
        ("d20 vs 25", {}, 0),
        ("d20+20 vs AC 15", {}, F(19, 20)),
        ("d20 vs 25", {"natural": True}, F(1, 20)),
        ("/rand 5-25 vs 12", {}, F(14, 21)),
        ("/rand 20 vs 12", {}, F(9, 20)),
        ("T[BF+BD] diff.50", {"CF": 55, "CD": 48}, F(53, 100)),
        ("t[bf + bd] diff 70", {"cf": 55, "cd": 48}, F(33, 100)),
        ("T[CI-BV+5] diff.100", {"CI": 60, "CV": 55}, F(60, 100)),
        ("T[ES] diff.50", {"CF": 52, "CD": 48, "CV": 60}, F(76, 100)),
        ("T[] diff.100", {}, 0),
    ],
)
def test_the_chance_of_a_check(text, inputs, chance):
    assert sim.odds(text, inputs).exact["chance"] == chance


def test_the_examples_of_the_percentile_text():
    assert dodge_score({"CF": 52, "CD": 48, "CV": 60}) == 26
    assert 64 + parse_test("T[BF+BD] diff.50").bonus({"CF": 55, "CD": 48}) == 67
    assert "taken as 50: CD" in str(sim.odds("T[BF+BD] diff.50", CF=55))


@pytest.mark.parametrize("lead", [3, 0, -3])
def test_an_opposed_check_under_each_rule_for_ties(lead):
    margin = d(20) + lead - d(20)
    above, reaches = margin.probability(">", 0), margin.probability(">=", 0)
    rerolled = icepool.Die(margin).reroll([0], depth="inf").probability(">", 0)
    by_bonus = {3: reaches, 0: rerolled, -3: above}[lead]
    expected = {"first": reaches, "second": above, "reroll": rerolled, "higher bonus": by_bonus}
    for ties, chance in expected.items():
        assert sim.odds(f"d20+{4 + lead} vs d20+4", ties=ties).exact["chance"] == chance


@pytest.mark.parametrize(
    ("question", "inputs", "words"),
    [
        ("1d0", {}, "limit of 1,000 sides"),
        ("100000000d20", {}, "limit of 1,000 dice"),
        ("1000d1000", {}, "limit of 20,000"),
        ("/rand 1-999999999", {}, "limit of 20,000"),
        ("/rand 25-5", {}, "lower first"),
        ("1+" * 600 + "1", {}, "1,000 characters"),
        ("d20 vs", {}, "each side"),
        ("2d6 vs AC 7", {}, "single d20"),
        ("d1 vs d1", {"ties": "reroll"}, "always tie"),
        ("T[BX] diff.50", {}, "BC, BD"),
        ("T[BF]", {}, "diff.50"),
        ("2d6", {"rank": 1}, "no inputs"),
        ("tamming", {}, "Did you mean 'taming'"),
        ("taming rank=2", {}, "segsim odds taming --with"),
        ("taming", {"ranks": 1}, "Did you mean 'rank'"),
        ("taming", {"rank": 4}, "with_ rank: .* 0 to 3"),
        ("taming", {"rank": 10**5000}, "too large"),
        ("climb", {"surface": "smooth"}, "pitons"),
        ("climb", {"height": "1500 m"}, "limit of 200"),
        ("climb", {"hurry": "maybe"}, "true or false"),
        ("escape", {"bonds": "manacles", "opponent": 3}, "Leave it out"),
        ("healing", {"wounds": "9 light"}, "limit of 8"),
        ("defence", {"defence_declared": "after_hit"}, "ac=15"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_answered_is_refused_with_its_cure(question, inputs, words):
    with pytest.raises(sim.InputError, match=words):
        sim.odds(question, inputs)


@pytest.mark.parametrize(
    ("question", "reason"),
    [("d20+7 vs AC 30", "natural 20"), ("d20+20 vs AC 15", "natural 1"), ("d20+7 vs AC 15", None)],
)
def test_a_total_that_a_natural_roll_decides_is_explained(question, reason):
    notes = " ".join(sim.odds(question).to_dict()["notes"])
    assert reason in notes if reason else "natural" not in notes
