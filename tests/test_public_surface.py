"""What is public stays: a name leaves `public_surface.toml` only with an upgrade step."""

import inspect
import tomllib
from functools import reduce
from pathlib import Path

import pytest
from typer.main import get_command

import sim
from sim.cli.app import build_app
from sim.studies.base import Options

HERE = Path(__file__).parent
PROMISED = tomllib.loads((HERE / "public_surface.toml").read_text(encoding="utf-8"))
PUBLIC = {name: getattr(sim, name) for name in sim.__all__}
COMMANDS = get_command(build_app("")).commands
HP = "fighters.a.hp"
PYTHON_ONLY = {"client", "progress"}
# A star is the first entry of a table or a list.
INNER_JSON = [
    *("Batch.sides.*", "Batch.draw_rate", "Batch.segments", "Batch.audit", "Batch.engine"),
    *("Batch.fighters.*", "Batch.fighters.*.time.*", "Batch.fighters.*.tactics.*"),
    *("Bestiary.creatures.*", "Comparison.sides.*", "Comparison.differences.*", "Sweep.points.*"),
    *("Matrix.fighters.*", "Matrix.matchups.*", "Prices.prices.*", "Rulings.rulings.*"),
    *("Tuning.points.*", "Tuning.search", "Exploit.sides.*", "Exploit.search"),
    *("Verification.checks.*", "check.fighters.*"),
]


def parameters_of(function):
    """Those that can be given by position, in order; and those that need their names."""
    found = [own for own in inspect.signature(function).parameters.values() if own.name != "self"]
    placed = [own.name for own in found if own.kind == own.POSITIONAL_OR_KEYWORD]
    named = [own.name for own in found if own.kind == own.KEYWORD_ONLY]
    if function is sim.duel:
        named += parameters_of(sim.run)[1]
    elif any(own.name == "options" for own in found):
        named += Options.__annotations__
    return placed, named


def options_of(command):
    return [word for own in command.params for word in own.opts if word[0] == "-"]


def one_of_each():
    """An object of each public class, by its class's name."""
    seen, quick = [], {"seed": 1, "workers": 1}
    duel = sim.load(HERE / "cases/first_blood.toml")
    watched = {"fighters.a.tactics": [lambda *views: seen.extend(views), "attack"]}
    sim.replay(duel, seed=1, set=watched)
    change, vary = {HP: 30}, {HP: [1, 30]}
    comparison = sim.compare(duel, 20, change=change, **quick)
    made = [
        *(duel, sim.run(duel, 20, **quick), sim.replay(duel, seed=1), *seen[:2]),
        *(sim.odds("d20+7 vs 15"), sim.bestiary(search="orc"), comparison, comparison.pair(0)),
        *(sim.InputError("problem"), sim.Interrupted("stopped")),
        sim.sweep(duel, 20, vary=vary, **quick),
        sim.matrix(duel, 20, distance=["1 square", "9 m"], **quick),
        sim.price(duel, 5, **quick),
        sim.rulings(duel, 5, change=change, **quick),
        sim.tune(duel, 20, vary=vary, roster=True, budget=200, **quick),
        sim.exploit(duel, 20, budget=100, **quick),
        sim.verify(duel, 100, set={"expect": [{"draws": ["0%", "50%"]}]}, **quick),
    ]
    return {type(own).__name__: own for own in made}


def attributes_of(thing):
    return [name for name in dir(thing) if name[0] != "_" and not hasattr(Exception, name)]


def tables_of(objects):
    tables = {
        f"{name}.{table}": frame
        for name, own in objects.items()
        for table, frame in (own.tables() if hasattr(type(own), "tables") else {}).items()
    }
    batch = objects["Batch"]
    # The later columns of events are those that the fight happens to have.
    return tables | {
        "Replay.events": tables["Replay.events"].loc[:, :"y"],
        "Batch.events": batch.events(0).loc[:, :"y"],
        "Batch.fights": batch.fights,
        "Batch.fighter_fights": batch.fighter_fights(0),
        "Bestiary.creatures": objects["Bestiary"].creatures,
        "Bestiary.skipped": objects["Bestiary"].skipped,
        "Odds.distribution": sim.odds("2d6").distribution,
    }


def json_keys_of(objects):
    whole = {name: own.to_dict() for name, own in objects.items() if hasattr(type(own), "to_dict")}
    whole["check"] = sim.check(objects["Scenario"])
    return {path: list(reduce(inside, path.split("."), whole)) for path in (*whole, *INNER_JSON)}


def inside(holder, key):
    if key != "*":
        return holder[key]
    return next(iter(holder.values() if isinstance(holder, dict) else holder))


def present_surface():
    objects = one_of_each()
    methods = {
        f"{name}.{method}": function
        for name, own in objects.items()
        for method, function in inspect.getmembers(type(own), inspect.isfunction)
        if method[0] != "_"
    }
    functions = {name: own for name, own in PUBLIC.items() if inspect.isfunction(own)} | methods
    parameters = {name: parameters_of(own) for name, own in functions.items()}
    return {
        "names": {"sim": sim.__all__},
        "options": {name: options_of(own) for name, own in COMMANDS.items()},
        "positional": {name: placed for name, (placed, _) in parameters.items() if placed},
        "keywords": {name: named for name, (_, named) in parameters.items() if named},
        "attributes": {name: attributes_of(own) for name, own in objects.items()},
        "columns": {name: list(frame.columns) for name, frame in tables_of(objects).items()},
        "json": json_keys_of(objects),
    }


def lacking(surface, wanted):
    return [
        f"{part}: {owner}: {name}"
        for part, owners in wanted.items()
        for owner, names in owners.items()
        for name in names
        if name not in surface[part].get(owner, ())
    ]


def test_the_surface_is_the_one_promised():
    present = present_surface()
    assert lacking(present, PROMISED) == [], "users depend on these: put them back"
    for name, placed in PROMISED["positional"].items():
        assert present["positional"][name][: len(placed)] == placed, f"{name}: keep their order"
    assert lacking(PROMISED, present) == [], "promise these in public_surface.toml, or hide them"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_a_function_with_the_same_options(name):
    placed, named = parameters_of(PUBLIC[name])
    # These two only say how a result is printed.
    words = {word for word in options_of(COMMANDS[name]) if word[1] == "-"} - {"--json", "--full"}
    options = {word[2:].replace("-", "_") for word in words}
    arguments = {own.name for own in COMMANDS[name].params if own.opts[0][0] != "-"}
    assert options <= {own.rstrip("_") for own in (*placed, *named)}
    assert set(named) - PYTHON_ONLY <= options | arguments
