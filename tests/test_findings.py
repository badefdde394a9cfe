"""The balance review can be made again, and its page quotes the tables that are kept."""

import csv
import re
import runpy
from pathlib import Path

import pytest

import sim

ROOT = Path(__file__).parent.parent
KEPT = ROOT / "results" / "findings"
PAGE = " ".join((ROOT / "docs/findings.md").read_text(encoding="utf-8").split())
PAGE = PAGE.replace("\N{MINUS SIGN}", "-")

NUMBER = r"[-+]?\d+(?:\.\d+)?"
ESTIMATE = re.compile(rf"({NUMBER})(?:%| [a-z ]+?)? \(({NUMBER}) to ({NUMBER})\)")


@pytest.fixture
def make(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["findings", *map(str, arguments)])
        runpy.run_path(str(ROOT / "benchmarks/findings"), run_name="__main__")

    return run


def rows(file):
    return list(csv.DictReader(file.read_text(encoding="utf-8").splitlines()))


def numbers(row):
    return [float(cell) for cell in row.values() if re.fullmatch(NUMBER + r"(e-\d+)?", cell)]


def shows(quoted, value):
    """Whether a quoted number is a rounding of a value that was itself kept to four places."""
    return abs(float(quoted) - value) <= 0.56 * 10 ** -len(quoted.partition(".")[2])


def holds(row, estimate):
    return any(
        all(any(shows(quoted, scale * value) for value in row) for quoted in estimate)
        for scale in (100, 1)
    )


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("scenarios/findings/*.toml")), ids=lambda file: file.stem
)
def test_every_scenario_plays_and_is_won(file):
    assert sim.run(file, 5, seed=1, workers=1).win_rates.wins.sum() > 0


def test_a_quick_run_writes_the_same_files_elsewhere(make, tmp_path):
    kept = {file.name: file.read_bytes() for file in KEPT.glob("spells*")}
    make("3", "--quick", "--workers", "1", "--out", tmp_path)
    assert {file.name for file in tmp_path.iterdir()} == set(kept)
    assert {name: (KEPT / name).read_bytes() for name in kept} == kept
    # Reaches owe nothing to luck, so those of a quick run are the review's own.
    reaches = rows(tmp_path / "spells_reach.csv")
    assert reaches
    assert all(row in rows(KEPT / "spells_reach.csv") for row in reaches)


def test_an_unknown_question_is_refused_with_the_choices(make, capsys):
    with pytest.raises(SystemExit, match="2"):
        make("9")
    assert "give 1 to 8, or weapons, missiles" in capsys.readouterr().err


def test_every_estimate_on_the_page_is_a_row_of_a_table():
    kept = [numbers(row) for file in KEPT.glob("*.csv") for row in rows(file)]
    estimates = set(ESTIMATE.findall(PAGE))
    assert len(estimates) > 50
    assert [own for own in estimates if not any(holds(row, own) for row in kept)] == []


@pytest.mark.parametrize(
    ("words", "table", "keys"),
    [
        ("beat a greatsword", "weapons_duels", ("7", "paired_light", "heavy")),
        ("beats a twin", "weapons_cliffs", ("7", "heavy")),
        ("javelins beat a bow", "missiles_stand_offs", ("Quick Draw", "7", "javelin", "9")),
        ("one of level 4,", "spells_stopped", ("4", "damage", "charge")),
        ("They give a glaive", "opportunity", ("glaive against sword",)),
        ("Trip pays at every level:", "manoeuvres", ("7", "trip", "Improved feat")),
        ("A polearm beats it", "defence_styles", ("as written", "polearm", "1")),
        ("four scrolls beats its twin", "exploits_suspects", ("scrolls", "7", "as written")),
        ("CR explains", "creatures_fit", ("house", "explained")),
        ("Intelligence beats Speed", "percentile_against_speed", ("spell", "as written")),
    ],
)
def test_a_headline_quotes_its_own_row(words, table, keys):
    found = [row for row in rows(KEPT / f"{table}.csv") if (*row.values(),)[: len(keys)] == keys]
    assert holds(numbers(found[0]), ESTIMATE.search(PAGE, PAGE.index(words)).groups())


def test_reaches_follow_from_the_table_of_gaits():
    # At a speed of 6 squares a charge covers 12, and a sprint 48; a blow reaches 1, and a step 1.
    reaches = {(row["bab"], row["segments"]): row for row in rows(KEPT / "spells_reach.csv")}
    assert float(reaches["7", "3"]["charge"]) == 1.5 * (12 + 1)
    assert float(reaches["7", "6"]["sprint"]) == 1.5 * (48 + 1 + 1)
