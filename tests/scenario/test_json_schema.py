import json
import tomllib

import pytest
from jsonschema import Draft7Validator

import sim
from sim import content
from sim.scenario.rulesets import RULESETS

from generated import scenario_of

ORCS = {side: {"side": side, "from": "Orc"} for side in "ab"}


@pytest.fixture(scope="module")
def validator():
    return Draft7Validator(sim.schema())


def test_the_published_copy_is_current(root, validator):
    published = json.loads((root / "docs/scenario.schema.json").read_text(encoding="utf-8"))
    is_current = published == validator.schema
    assert is_current, "Write it again: segsim schema > docs/scenario.schema.json"
    Draft7Validator.check_schema(published)


def test_every_shipped_scenario_is_valid(root, validator):
    paths = [
        path
        for pattern in ("scenarios/**/*.toml", "tests/cases/*.toml", "benchmarks/*.toml")
        for path in root.glob(pattern)
    ]
    assert len(paths) > 20
    for text in [content.template(), *(path.read_text(encoding="utf-8") for path in paths)]:
        validator.validate(tomllib.loads(text))


def test_generated_scenarios_are_valid_as_written_and_in_full(validator):
    for number in range(3):
        validator.validate(scenario_of(number))
        validator.validate(sim.load(scenario_of(number)).to_dict())


@pytest.mark.parametrize(
    "keys",
    [
        {"fihgters": {}},
        {"rules": {"defense_cost": 1}},
        {"rules": {"blows": "all"}},
        {"durations": {"mele": 1}},
        {"field": {"legend": {"x": "lava"}}},
        {"spells": {"bless": {"modifiers": {"atack": 1}}}},
        {"expect": [{"side": "a", "winrate": [0, 1]}]},
        {"fighters": {"a": {"from": "Orc", "inititive": 1}}},
        {"fighters": {"a": {"from": "Orc", "hp": 0}}},
        {"fighters": {"a": {"from": "Orc", "ranks": {"swim": 1}}}},
        {"fighters": {"a": {"side": "a", "ac": 1}}},
        {"fighters": {"a": {"from": "Orc", "stamina": 3}}},
        {"ruleset": "threshold", "fighters": {"a": {"side": "a", "hp": 3}}},
    ],
    ids=str,
)
def test_a_misspelt_missing_or_foreign_key_is_not(validator, keys):
    assert validator.is_valid({"fighters": ORCS})
    assert not validator.is_valid({"fighters": ORCS, **keys})


@pytest.mark.parametrize("ruleset", list(RULESETS)[2:])
def test_one_rulesets_schema_takes_its_own_scenarios_alone(root, ruleset):
    own = Draft7Validator(sim.schema(ruleset=ruleset))
    for other in list(RULESETS)[2:]:
        keys = tomllib.loads((root / f"benchmarks/{other}_duel.toml").read_text(encoding="utf-8"))
        assert own.is_valid(keys) == (other == ruleset)


def test_every_key_is_described(validator):
    schema = validator.schema
    for table in [*schema["anyOf"], *schema["definitions"].values()]:
        assert [key for key, own in table["properties"].items() if not own["description"]] == []
    assert schema["definitions"]["Rulings"]["properties"].keys() == sim.rules().keys()
    assert schema["definitions"]["Durations"]["properties"].keys() == sim.actions().keys()
