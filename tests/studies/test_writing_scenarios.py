"""The file that `--write` makes."""

import pytest

import sim
from sim.loading.writing import write_scenario

SOURCE = """# A note at the top.
name = "Gate"

[fighters.guard]   # the watch
side = "watch"
from = "Guard"
hp   = 19          # tough enough?
tactics = [
  # Keep the point up.
  "strike",        # always
  "charge",
  "approach",
]

[fighters.orc]
side = "orcs"
from = "Orc"
"""


def loaded(folder, text=SOURCE, **changes):
    (folder / "gate.toml").write_bytes(text.encode())
    return sim.load(folder / "gate.toml", set=changes)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_the_changed_values_are_touched(tmp_path, ending):
    changes = {"fighters.guard.hp": 25, "fighters.guard.tactics": ["trip", "strike", "approach"]}
    write_scenario(loaded(tmp_path, SOURCE.replace("\n", ending), **changes), tmp_path / "b.toml")
    wanted = (
        SOURCE.replace("19", "25").replace('  "charge",\n', "").replace("[\n", '[\n  "trip",\n')
    )
    assert (tmp_path / "b.toml").read_bytes().decode() == wanted.replace("\n", ending)


@pytest.mark.parametrize("suffix", [".toml", ".json", ".yaml"])
@pytest.mark.parametrize(
    "changes",
    [
        {"fighters.orc.hp": 9, "durations.melee": 3, "field.distance": "3 m"},
        {"fighters.guard.tactics": None, "fighters.guard.ranged": None},
        {"fighters.guard.side": "09", "fighters.orc.side": "1e3", "name": "tRue"},
    ],
)
def test_what_is_written_loads_as_the_changed_scenario(tmp_path, suffix, changes):
    scenario = loaded(tmp_path, **changes)
    write_scenario(scenario, tmp_path / f"b{suffix}")
    assert sim.load(tmp_path / f"b{suffix}").to_dict() == scenario.to_dict()


def test_a_relative_bestiary_is_still_found_from_another_folder(tmp_path):
    (tmp_path / "beasts.csv").write_text("name,hp,ac,melee\nGrub,7,12,bite +2 (1d4)\n")
    scenario = loaded(tmp_path, 'bestiary = "beasts.csv"\n' + SOURCE.replace('"Orc"', '"Grub"'))
    write_scenario(scenario, target := tmp_path / "tuned/deep/gate.toml")
    assert target.read_text().startswith('bestiary = "../../beasts.csv"\n# A note')
    assert sim.load(target).to_dict()["fighters"]["orc"]["hp"] == 7


def test_a_file_is_replaced_whole(tmp_path):
    scenario, source = loaded(tmp_path, **{"fighters.guard.hp": 25}), tmp_path / "gate.toml"
    write_scenario(scenario, source)
    assert source.read_text() == SOURCE.replace("19", "25")
    assert [path.name for path in tmp_path.iterdir()] == ["gate.toml"]


def test_a_path_through_a_file_is_refused(tmp_path):
    with pytest.raises(sim.InputError, match="cannot be written"):
        write_scenario(loaded(tmp_path), tmp_path / "gate.toml/b.toml")
