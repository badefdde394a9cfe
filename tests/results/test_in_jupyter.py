"""Results, progress bars and workers in a notebook; and the examples of the docstrings."""

import doctest
import shutil
from importlib import import_module
from xml.etree import ElementTree

import nbformat
import pytest
from matplotlib import pyplot
from nbclient import NotebookClient

import sim

from arena import fighter, scenario

MARKUP = "<img src=x> & $1"
IN_A_KERNEL = """
import multiprocessing, sim
multiprocessing.set_start_method("spawn", force=True)

def swing(me, fight):
    return ["attack", "approach"]

options = {"seed": 1, "set": {"fighters.Ogre.tactics": swing}}
batch = sim.duel("Ogre", "Orc", 300, workers=2, progress=True, **options)
assert batch.win_rates.equals(sim.duel("Ogre", "Orc", 300, progress=False, **options).win_rates)
batch
"""


def page_of(result):
    return ElementTree.fromstring(result._repr_html_())


def test_each_result_shows_a_headline_and_a_table_with_names_as_text():
    keys = scenario(others={MARKUP: fighter(MARKUP)}, name=MARKUP)
    batch = sim.run(keys, 10, seed=1)
    study = sim.compare(keys, 10, change={"fighters.b.hp": 1}, seed=1)
    for result in (batch, study, batch.replay(0)):
        page = page_of(result)
        assert page.find(".//img") is None
        assert page.findtext("p/span") == MARKUP
        assert MARKUP in [cell.text for cell in page.iter("td")]
    assert page_of(study).findtext("p/strong") == study.headline


def test_a_long_table_shows_its_first_rows():
    page = page_of(sim.duel("9 Orc", "9 Orc", 1, seed=1).replay(0))
    assert len(page.findall("div/table/tbody/tr")) == 30
    assert any("the first 30 of" in own.text for own in page.findall("p") if own.text)


def test_a_kernel_shows_a_bar_and_a_table_and_sends_its_functions_to_workers(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(IN_A_KERNEL)])
    seen = []

    class Client(NotebookClient):
        def process_message(self, msg, cell, cell_index):
            seen.append(msg["content"].get("data", {}).get("text/html", ""))
            return super().process_message(msg, cell, cell_index)

    Client(notebook, timeout=100, resources={"metadata": {"path": tmp_path}}).execute()
    assert any('<progress value="1" max="300">' in html for html in seen)
    bar, result = (output for output in notebook.cells[0].outputs if "data" in output)
    assert bar.data["text/html"] == ""
    assert "<table" in result.data["text/html"]


@pytest.mark.parametrize(
    "module",
    [
        "api.batches",
        "api.together",
        *(f"results.{own}" for own in ("base", "batch", "odds", "replay")),
    ],
)
def test_the_examples_of_the_docstrings_hold(module, root, tmp_path, monkeypatch):
    shutil.copytree(root / "scenarios", tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testmod(import_module(f"sim.{module}"), extraglobs={"sim": sim})
    pyplot.close("all")
    assert outcome.attempted
    assert not outcome.failed
