"""What changes how a headline must be read stands beside it, in every medium."""

import pandas as pd
import pytest

import sim

from arena import fighter, scenario

BEASTS = """Name,HP,AC,Melee,Spells,Senses,Feats
Mage,30,12,dagger +2 (1d4),fireball,low-light vision,Mobility
Boar,18,14,gore +4 (1d8+4),,scent,Run
Wisp,18,14,,lightning bolt,,
Toad,1,14,,,,
"""
CAVEAT = "Not simulated, for Mage: its spells."


@pytest.fixture
def beasts(tmp_path):
    (tmp_path / "b.csv").write_text(BEASTS)
    return tmp_path / "b.csv"


def test_missing_spells_are_a_caveat_and_trivia_are_not(beasts, tmp_path):
    batch = sim.duel("Mage", "Boar", 50, bestiary=beasts, seed=1, out=tmp_path / "kept")
    assert batch.caveats == batch.to_dict()["caveats"] == [CAVEAT] == batch.replay(0).caveats
    assert len(batch.not_simulated) > 5
    assert str(batch).splitlines()[4:6] == [f"{batch.headline}.", f"! {CAVEAT}"]
    assert batch._repr_html_().index(CAVEAT) < batch._repr_html_().index("<table")
    assert f"! {CAVEAT}" in [text.get_text() for text in batch.plot().texts]
    page = sim.report(tmp_path / "kept", tmp_path / "page.html").read_text(encoding="utf-8")
    assert page.index(CAVEAT) < page.index("</header>")
    batch.export(tmp_path / "a.xlsx")
    assert CAVEAT in list(pd.read_excel(tmp_path / "a.xlsx", sheet_name="about").value)


def test_a_study_has_them_too(beasts):
    rated = sim.matrix(beasts, 20, seed=1)
    assert rated.caveats == [CAVEAT]
    assert str(rated).index(CAVEAT) < str(rated).index("Ratings")
    assert f"! {CAVEAT}" in [text.get_text() for text in rated.plot().texts]


def test_a_side_that_is_harmless_for_want_of_its_attacks_is_refused(beasts):
    with pytest.raises(sim.InputError, match=r"nobody on side a can do any harm.*its spells"):
        sim.duel("Wisp", "Boar", 10, bestiary=beasts)
    with pytest.raises(sim.InputError, match="nobody on side a"):
        sim.run(scenario(fighter("a", melee="touch +5 (1d6 Str damage)", tactics=None)), 10)
    for harmless in ("Toad", "Wisp + Mage"):
        assert sim.duel(harmless, "Boar", 10, bestiary=beasts).caveats
    sim.duel("Wisp", "Boar", 10, bestiary=beasts, set={"fighters.Wisp.tactics": []})


def test_a_change_that_touched_no_fight_is_a_caveat(root):
    watch, idle = root / "scenarios/watch.toml", "durations.spell_1_3"
    compared = sim.compare(watch, 50, change={idle: 1}, seed=1)
    assert "points" not in compared.headline
    found = [
        compared,
        sim.compare(watch, 50, change={idle: 1, "fighters.ogre.hp": 9}, seed=1),
        sim.sweep(watch, 50, vary=[f"{idle}=1,2", "fighters.ogre.hp=9,30"], seed=1),
        sim.tune(watch, 50, vary=f"{idle}=1..3", budget=400, seed=1),
        sim.rulings(watch, 20, change={idle: 1}, seed=1),
    ]
    assert all(own.caveats[0].startswith(f"Changing {idle} touched none") for own in found)
    assert sim.compare(watch, 50, change={"fighters.ogre.hp": 9}, seed=1).caveats == []
