"""The figures of a batch and of one fight draw what happened."""

import matplotlib
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import sim

from arena import dummy, fighter, scenario

pytestmark = pytest.mark.filterwarnings("error")
# Side a fells b with its first blow, in segment 4, unless it rolls a natural 1.
ONE_BLOW = scenario(fighter("a", melee="club +100 (1d1+9)", hp=30), dummy("b", hp=10), rounds=1)


def drawn(result, kind):
    ax = Figure(figsize=result._figure_size(kind), layout="constrained").add_subplot()
    assert result.plot(ax, kind) is ax
    return ax


def marked(ax, label):
    """Each mark's segment and lane."""
    lines = [line for line in ax.lines if line.get_label() == label]
    return [(round(x), round(y)) for line in lines for x, y in line.get_xydata()]


@pytest.fixture(scope="module")
def one_blow():
    return sim.run(ONE_BLOW, 400, seed=1, workers=1)


@pytest.mark.parametrize(
    ("name", "ruleset"),
    [("bridge", "house"), ("three_way", "d20"), ("full_attack", None), ("percentile_patrol", None),
     ("boarding", None)],
)  # fmt: skip
def test_every_figure_is_drawn_in_every_ruleset_and_leaves_no_trace(root, name, ruleset):
    batch = sim.run(root / f"scenarios/{name}.toml", 25, seed=1, ruleset=ruleset, workers=1)
    style, figures = dict(matplotlib.rcParams), pyplot.get_fignums()
    assert ("falls" in batch.figure_kinds) == (name not in ("three_way", "full_attack"))
    for result in (batch, batch.replay(0)):
        for kind in result.figure_kinds:
            assert drawn(result, kind).get_title("left").startswith(batch.scenario.name)
    assert {**matplotlib.rcParams, "backend": ""} == {**style, "backend": ""}
    assert pyplot.get_fignums() == figures


def test_a_single_fight_in_which_nothing_happens_has_only_the_figures_that_make_sense():
    batch = sim.run(scenario(dummy("a")), 1, seed=1)
    assert batch.figure_kinds == ("win_rates", "length", "damage", "survival", "time")
    titles = [drawn(batch, kind).get_title("left") for kind in ("damage", "survival", "hp_left")]
    assert all("\nNobody" in title for title in titles)
    assert "a draw" in drawn(batch.replay(0), "timeline").get_title("left")


def test_stored_results_without_their_functions_offer_what_they_hold(tmp_path):
    sim.run(scenario(fighter("a", tactics=lambda me, fight: "attack")), 2, out=tmp_path / "out")
    assert sim.open(tmp_path / "out").figure_kinds == ("win_rates", "length", "time")


def test_lengths_are_drawn_by_winner(one_blow):
    won = one_blow.win_rates.win_rate[0]
    assert won == pytest.approx(0.95, abs=0.04)
    wins, draws = (patch.get_data() for patch in drawn(one_blow, "length").patches)
    assert list(wins.values) == pytest.approx([0, 0, 0, 0, won, 0, 0])
    assert list(draws.values - draws.baseline) == pytest.approx([0, 0, 0, 0, 0, 0, 1 - won])
    assert wins.edges[4] == 3.5


def test_survival_drops_in_the_segment_of_the_blow(one_blow):
    ax, lost = drawn(one_blow, "survival"), one_blow.win_rates.win_rate[0]
    assert list(ax.lines[0].get_ydata()) == [1] * 5
    assert list(ax.lines[1].get_ydata()) == pytest.approx([1, 1, 1, 1, 1 - lost])
    assert f"b has the lowest survival: {1 - lost:.1%}" in ax.get_title("left")


def test_convergence_follows_the_fights_in_order(one_blow):
    fights, rates = drawn(one_blow, "convergence").lines[0].get_data()
    won = (one_blow.fights.winner == "a").tolist()
    assert list(rates) == pytest.approx([sum(won[:count]) / count for count in fights])
    assert fights[-1] == 400


def test_titles_state_findings_with_their_intervals(one_blow):
    assert "keeps 30.000 (29.990 to 30.010) of its 30" in drawn(one_blow, "hp_left").get_title(
        "left"
    )
    assert "a deals the most damage" in drawn(one_blow, "damage").get_title("left")
    assert "b wastes 100.0% (99.7 to 100.0)" in drawn(one_blow, "time").get_title("left")


def test_a_figure_of_a_huge_batch_says_which_fights_it_is_drawn_from(one_blow):
    huge = sim.Batch(one_blow.scenario, {**one_blow.to_dict(), "fights": 10**9})
    assert "the first 10,000 of 1,000,000,000 fights" in drawn(huge, "survival").get_xlabel()


def test_falls_are_drawn_on_their_square():
    keys = {**ONE_BLOW, "field": {"map": "....\n.AB.\n...."}}
    batch = sim.run(keys, 50, seed=1, set={"fighters.a.start": "A", "fighters.b.start": "B"})
    ax = drawn(batch, "falls")
    (disc,) = ax.collections[-1].get_paths()
    assert list(disc.get_extents().get_points().mean(axis=0)) == pytest.approx([2, 1], abs=0.01)
    rate = batch.win_rates.win_rate[0]
    assert f"(2, 1): somebody falls there in {rate:.1%}" in ax.get_title("left")


def test_a_timeline_marks_what_the_events_tell(root):
    replay = sim.replay(root / "scenarios/watch.toml", 3, seed=1)
    ax, lanes = drawn(replay, "timeline"), {"guard 1": 0, "guard 2": 1, "ogre": 2}

    def told(kind, key="type"):
        events = (event for event in replay.events if event["type"] == kind and event[key])
        return sorted((event["segment"], lanes[event["actor"]]) for event in events)

    assert sorted(marked(ax, "hit")) == told("damage")
    assert sorted(marked(ax, "falls")) == told("fall")
    assert sorted(marked(ax, "guard spent")) == told("guard")
    assert sorted(marked(ax, "critical defence")) == told("defence", "guards")
    assert len(marked(ax, "hit") + marked(ax, "miss")) == len(told("attack") + told("guard"))
    (delays,) = (own for own in ax.collections if own.get_label() == "delay of a defence")
    assert {path.get_extents().width for path in delays.get_paths()} == {1}


def test_a_timeline_marks_an_opportunity_attack():
    keys = scenario(fighter("a", ranged="longbow +0 (1d8)", melee=None, tactics=["shoot"]))
    keys["fighters"]["b"] = dummy("b", initiative=100)
    assert marked(drawn(sim.replay(keys, seed=1), "timeline"), "opportunity attack")[0] == (0, 1)


def test_forty_long_and_odd_names_stay_on_the_page_and_apart():
    names = [f"{'Éléonore de Châteauneuf-sur-Loire' if n % 2 else '$a^$'} {n}" for n in range(40)]
    sides = ("_$x^$", "Les défenseurs du très ancien pont de pierre")
    sheets = {name: {"side": sides[n // 20], "from": "Orc"} for n, name in enumerate(names)}
    ax = drawn(sim.replay({"name": "Une bataille " * 6, "fighters": sheets}, seed=1), "timeline")
    ax.figure.draw_without_rendering()
    page, whole = ax.figure.bbox, ax.get_tightbbox()
    assert page.contains(whole.x0, whole.y0)
    assert page.contains(whole.x1, whole.y1)
    assert ax._left_title.get_window_extent().x1 <= page.x1
    boxes = [label.get_window_extent() for label in ax.get_yticklabels()]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    assert len({label.get_text() for label in ax.get_yticklabels()}) == 40


def test_letters_that_the_font_lacks_are_told_of_once(tmp_path):
    batch = sim.run(scenario(name="武士と忍者"), 1, seed=1)
    with pytest.warns(UserWarning, match="the font lacks letters") as raised:
        batch.save_plot(tmp_path / "a.png")
    assert len(raised) == 1
