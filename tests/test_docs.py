"""The examples of the README and the manual work, and the manual misses no key."""

import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import sim
from sim.notation.conditions import WORDS
from sim.notation.verbs import VERBS
from sim.reports.narration import TELLERS
from sim.scenario.schema import effects, field, fighters

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages_with(*languages):
    pages = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("sh", "python")
def test_commands_and_code_run_and_print_what_is_shown(page, tmp_path):
    shutil.copytree(ROOT / "scenarios", tmp_path / "scenarios")
    (tmp_path / "beasts.csv").write_text("".join(blocks(page, "csv")))
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [["-m", "sim", *shlex.split(line, comments=True)[1:]] for line in lines]
    commands += [["-c", block] for block in blocks(page, "python")]
    printed = "".join(
        subprocess.check_output([sys.executable, *command], cwd=tmp_path, text=True)
        for command in commands
    )
    assert printed
    for block in blocks(page, "text"):
        assert " ".join(block.split()) in " ".join(printed.split())


@pages_with("toml")
def test_scenario_examples_load(page):
    for block in blocks(page, "toml"):
        keys = tomllib.loads(block)
        extras = {side: {"side": side, "from": "Orc"} for side in ("x", "y")}
        keys["fighters"] = {**extras, **keys.get("fighters", {})}
        assert len(sim.check(keys)["fighters"]) >= 2


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("scenarios", fighters.FighterSpec.model_fields),
        ("magic", effects.SpellSpec.model_fields),
        ("magic", {*effects.PowerSpec.model_fields, *effects.ItemSpec.model_fields}),
        (
            "own-actions",
            set(effects.ActionSpec.model_fields) - set(effects.EffectSpec.model_fields),
        ),
        ("maps", {*field.TerrainSpec.model_fields, *field.FieldSpec.model_fields}),
        ("tactics", [*VERBS, *WORDS]),
        ("commands", TELLERS),
    ],
)
def test_the_manual_names_every_key(page, words):
    text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    assert [word for word in words if not re.search(rf"`{word}[` ]", text)] == []


def test_the_manual_names_every_ruling():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [key for key in sim.rules() if not re.search(rf"`{key}[` ]", text)] == []


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
