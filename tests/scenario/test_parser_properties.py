"""Printed and then parsed, a thing is itself; and any text gives a value or an InputError."""

import operator
import random
from contextlib import suppress
from fractions import Fraction

import pytest

import sim
from sim.chances.questions import TRIALS
from sim.compile.maps import rows_of
from sim.engine.state.tactics import Preference
from sim.loading.scenario import blueprint_of
from sim.notation.conditions import WORDS, parse_condition
from sim.notation.percentile import NAMES, PercentileTest, parse_test
from sim.notation.surfaces import CLIMB_DCS, parse_climb, parse_narrow
from sim.notation.tactics import Vocabulary, parse_command
from sim.notation.verbs import AT_FOES, ATTACKS, MANNERS, SYNONYMS, VERBS
from sim.scenario.changes import as_settings, parse_changes
from sim.scenario.files import parse_json, parse_toml, parse_yaml

from arena import fighter, play, scenario

ODD = [
    *"\"'()[]{}.,:=<>%+-/\\#\n\t\0²٣İß\xa0\u2013\u201c\u201d\ud800",
    "0",
    "7",
    "9" * 30,
    "1,5",
    "",
]
VOCABULARY = Vocabulary(["roar"], {"name": {"big orc"}, "has": {"fireball"}, "on": set()})
DUEL = scenario()


@pytest.fixture
def lots():
    return random.Random(1)


def retyped(lots, text):
    case = lots.choice([str, str.upper, str.title])
    return case(text).replace(" ", lots.choice([" ", "  ", "\xa0"]))


def odds_of_trial(text):
    lots = random.Random(ascii(text))
    trial = TRIALS[lots.choice(sorted(TRIALS))]
    return sim.odds(trial.name, {lots.choice(trial.inputs).name: text})


PARSERS = {
    "tactics": (
        lambda text: parse_command(text, VOCABULARY),
        [*VERBS, *SYNONYMS, *MANNERS, *["if", "when", "and", "to", "at", "away", "big orc"] * 9],
    ),
    "conditions": (
        lambda text: parse_condition(text, VOCABULARY.known),
        [*WORDS, *["not", "and", "or", "target.", "hp <", "name =", "distance >", "m"] * 5],
    ),
    "climb": (parse_climb, list(CLIMB_DCS)),
    "narrow": (parse_narrow, ["cm", "m", "12"]),
    "percentile": (parse_test, [*NAMES, *["T[", "] diff.", "50", "T[BF] diff."] * 5]),
    "odds": (sim.odds, ["d20", "2d6", "vs", "ac", "/rand", "5-25", "T[BF] diff.", "climb"] * 4),
    "inputs of odds": (odds_of_trial, ["1", "-3", "m", "true", "light", "rope"] * 4),
    "changes": (
        lambda text: sim.load(DUEL, set=[text]),
        ["fighters.a.", "fighters.a.tactics.", "rules.", "field.", "hp=", "=null", "side="] * 9,
    ),
    "maps": (lambda text: sim.load(DUEL, set={"field.map": text}), ["A.B", "A", "B", "#~^"] * 9),
    "toml": (parse_toml, ["a = ", "[a]", '"""', "é", "True"] * 4),
    "json": (parse_json, ['{"a":', "}", "//", "/*", "true"] * 4),
    "yaml": (parse_yaml, ["a: ", "- ", "&a ", "*a", "<<: ", "? ", "!!", "|", "---"] * 4),
}


@pytest.mark.parametrize("name", PARSERS)
def test_any_text_gives_a_value_or_our_own_error(lots, name):
    parse, words = PARSERS[name]
    for _ in range(120 if name in ("changes", "maps") else 500):
        pieces = lots.choices([*words, *ODD], k=lots.randint(1, 6))
        with suppress(sim.InputError):
            parse(lots.choice(["", " "]).join(pieces))


def test_a_line_of_tactics(lots):
    for _ in range(300):
        verb, preference = lots.choice([*ATTACKS, *AT_FOES[:-1]]), lots.choice(list(Preference))
        lead = lots.choice(["", "walk", "step"]) if "charge" not in verb else ""
        name, test = lots.choice(["", "big orc"]), lots.choice(["", " if hp < 5"])
        line = f"{lead and f'{lead} and '}{verb} {preference.value} {name}{test}"
        read = parse_command(retyped(lots, line), VOCABULARY)
        assert (read.lead, read.verb, read.preference, read.name) == (lead, verb, preference, name)
        assert (read.condition is None) == (not test)


SIGNS = {
    "<": operator.lt, "<=": operator.le, "≤": operator.le, ">": operator.gt, ">=": operator.ge,
    "=": operator.eq, "!=": operator.ne,
}  # fmt: skip


def condition(lots, depth, binds=0):
    """A text with no more brackets than it needs, and its truth at 5 hit points."""
    kind = lots.choice(["or", "and", "not", "hp"]) if depth else "hp"
    if kind == "hp":
        sign, number = lots.choice(list(SIGNS)), lots.randint(4, 6)
        return f"hp {sign} {number}", SIGNS[sign](5, number)
    strength = ["or", "and", "not"].index(kind)
    (left, one), (right, other) = (condition(lots, depth - 1, strength) for _ in range(2))
    if kind == "not":
        return f"not {left}", not one
    text, truth = f"{left} {kind} {right}", (one or other) if kind == "or" else (one and other)
    return f"({text})" if binds > strength else text, truth


def test_a_condition_means_in_a_fight_what_it_says(lots):
    for _ in range(25):
        text, truth = condition(lots, 3)
        played = play(fighter("a", hp=5, tactics=[f"attack if {retyped(lots, text)}"]))
        assert bool(played.when("a", "attack")) == truth, text


def test_a_surface(lots):
    for name, dc in CLIMB_DCS.items():
        assert parse_climb(retyped(lots, name)) == dc
    for width in range(31):
        dc = 10 if width >= 15 else 15 if width >= 5 else 20
        for text in (f"{width} cm", f"{width},0cm", f"0,{width:02} m", str(dc)):
            assert parse_narrow(retyped(lots, text)) == dc


def test_a_percentile_formula(lots):
    for _ in range(300):
        terms = tuple((lots.choice([1, -1]), lots.choice(NAMES)) for _ in range(lots.randint(0, 4)))
        test = PercentileTest(terms, lots.randint(-9, 9), lots.randint(-50, 200))
        assert parse_test(retyped(lots, str(test).replace("+", " + "))) == test


def test_a_question_of_odds(lots):
    for _ in range(100):
        sides, bonus, needed = lots.randint(2, 30), lots.randint(-9, 9), lots.randint(0, 30)
        roll = lots.choice([f"d{sides} {bonus:+}", f"1d{sides}{bonus:+}"])
        question = f"{roll} {lots.choice(['vs', 'vs. DC', '≥', 'versus'])} {needed}"
        exact = Fraction(sum(face + bonus >= needed for face in range(1, sides + 1)), sides)
        assert sim.odds(retyped(lots, question)).to_dict()["chance"] == pytest.approx(float(exact))


def value(lots, depth):
    text = "".join(
        lots.choices([*ODD[:-5], "7", "true", "null", " ", "x", "\x7f"], k=lots.randint(0, 4))
    )
    if not depth or lots.random() < 0.6:
        return lots.choice([text, text, text, lots.randint(-99, 99), 1.5, True])
    items = [value(lots, depth - 1) for _ in range(lots.randint(0, 3))]
    return lots.choice([items, {f"{text}{at}": item for at, item in enumerate(items)}])


def test_a_dotted_change(lots):
    for _ in range(1000):
        changes = {"fighters.a.x": value(lots, 2), "rules.y": None}
        assert parse_changes(as_settings(changes)) == changes


def test_a_map(lots):
    for _ in range(30):
        width = lots.randint(2, 9)
        rows = ["".join(lots.choices(".#,+~^", k=width)) for _ in range(lots.randint(0, 6))]
        rows.append("AB".ljust(width, "."))
        indent, end = lots.choice(["", "  ", "\t"]), lots.choice(["\n", "\r\n", " \n"])
        drawing = end + "".join(f"{indent}{row}{end}" for row in rows)
        assert rows_of(drawing) == rows
        board = blueprint_of(sim.load(DUEL, set={"field.map": drawing})).sample.board
        assert [square.wall for square in board.squares] == [mark == "#" for mark in "".join(rows)]
