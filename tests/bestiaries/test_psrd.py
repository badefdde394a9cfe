"""A sample of three published bestiaries. benchmarks/bestiaries.py surveys the whole of them."""

import pytest

import sim
from sim.importers.files import read_files
from sim.importers.reading import read_creature

FILES = ("psrd_creatures.csv", "d20pfsrd_bestiary.csv", "pathfinderfr_bestiaire.yml")
SAMPLE = 100


@pytest.fixture(scope="module", params=FILES)
def published(request, psrd):
    path = psrd.with_name(request.param)
    if not path.exists():
        pytest.skip(f"{path.name} is not ours to ship: put it beside the file in PSRD_CREATURES")
    return read_files([path])


def test_a_sample_loads_whole_and_fights(published):
    entries = [listed.entry() for listed in published[:: len(published) // SAMPLE]]
    creatures = [read_creature(entry) for entry in entries if entry.cells.get("hp")]
    assert sum(creature.attacks_whole for creature in creatures) >= 0.97 * len(creatures) > 80
    for creature in creatures[::8]:
        fighters = {"it": {"side": "a", **creature.sheet}, "foe": {"side": "b", "from": "Ranger"}}
        assert len(sim.run({"fighters": fighters}, 20, seed=1, workers=1).fights) == 20


def test_the_troll_is_the_same_in_every_file(published):
    """The figures are the Bestiary's, whether a file gives them or they are derived."""
    troll = next(listed for listed in published if listed.record.name == "Troll")
    sheet = read_creature(troll.entry()).sheet
    keys = ("hp", "ac", "touch_ac", "initiative", "bab", "cmd", "size", "type", "speed")
    assert [sheet[key] for key in keys] == [63, 16, 11, 2, 4, "22", "large", "humanoid", "30 ft"]
    fighters = {"it": {"side": "a", **sheet}, "foe": {"side": "b", "from": "Orc"}}
    (routine,) = sim.check({"fighters": fighters})["fighters"]["it"]["attacks"]
    assert [blow["damage"][:5] for blow in routine["blows"]] == ["1d8+5", "1d6+5", "1d6+5"]
