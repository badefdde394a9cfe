"""Each limit that docs/limits.md states: the figure itself is taken, and one more is refused."""

from itertools import pairwise
from pathlib import Path

import pytest

import sim
from sim.render.sheets import scenario_document
from sim.render.terminal import as_plain_text
from sim.scenario.changes import apply_changes
from sim.scenario.resolve import resolve

SHEET = {"hp": 9, "ac": 12, "melee": "club +1 (1d6)"}
DUEL = {"fighters": {side: {"side": side, **SHEET} for side in "ab"}}
THRESHOLD = {"ruleset": "threshold", "fighters.a": {"side": "a"}, "fighters.b": {"side": "b"}}


def chain(length, step):
    names = ["a", *(f"a{number}" for number in range(length))]
    links = list(pairwise(names))[::step]
    return {f"fighters.{heir}": {"from": parent} for parent, heir in links}


def own(**keys):
    return {f"fighters.a.{key}": value for key, value in keys.items()}


def spells(count):
    made = {f"s{number}": {"level": 1, "damage": 1} for number in range(count)}
    return {"spells": made, **own(spells=list(made))}


def drawn(squares):
    return {"field.map": "AB".ljust(squares, ".")}


LIMITS = {
    "entries": (1_000, lambda n: own(not_simulated=["x"] * n)),
    "chain": (20, lambda n: chain(n, 1)),
    "chain backwards": (20, lambda n: chain(n, -1)),
    "fighters": (1_000, lambda n: own(count=n - 1)),
    "sides": (50, lambda n: {f"fighters.{k}": {**SHEET, "side": f"s{k}"} for k in range(n - 2)}),
    "hit points": (100_000, lambda n: own(hp=n)),
    "bonus": (1_000, lambda n: own(attack_bonus=-n)),
    "modifier": (100, lambda n: {"spells.bless.modifiers.attack": n}),
    "dice": (1_000, lambda n: own(sneak_attack=f"{n}d6")),
    "die": (1_000, lambda n: own(sneak_attack=f"1d{n}")),
    "blows": (50, lambda n: {"actions.flurry": {"segments": 1, "blows": n}}),
    "spells": (150, spells),
    "tactics": (400, lambda n: own(tactics=["attack"] * n)),
    "condition": (20, lambda n: own(defend="not " * n + "prone")),
    "name": (80, lambda n: own(side="x" * n)),
    "text": (1_000, lambda n: {"name": "x" * n}),
    "action": (1_000, lambda n: {"durations.melee": n}),
    "round": (100, lambda n: {"rules.segments_per_round": n}),
    "rounds": (10_000, lambda n: {"rules.max_rounds": n}),
    "distance": (10_000, lambda n: {"field.distance": f"{n} squares"}),
    "speed": (200, lambda n: own(speed=f"{n} squares")),
    "space": (20, lambda n: own(space=f"{n} squares")),
    "reach": (20, lambda n: own(reach=f"{n} squares")),
    "map": (10_000, drawn),
    "height": (1_000, lambda n: {"field.legend.x.height": f"{n} squares"}),
    "cost": (20, lambda n: {"field.legend.x.cost": n}),
    "stamina": (1_000, lambda n: {**THRESHOLD, **own(stamina=n)}),
    "attacks": (20, lambda n: {**THRESHOLD, **own(attacks={f"x{k}": {} for k in range(n)})}),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_limit_is_reached_and_not_passed(limit):
    most, changes = LIMITS[limit]
    if limit in ("fighters", "sides"):
        resolve(apply_changes(DUEL, changes(most), Path()), Path(), "Too slow to build")
    else:
        sim.load(DUEL, set=changes(most))
    with pytest.raises(sim.InputError, match=f"{most:,}"):
        sim.load(DUEL, set=changes(most + 1))


def test_summons_count_as_fighters():
    changes = own(count=200, spells={"summon monster i": "at will"})
    with pytest.raises(sim.InputError, match="summons, 1,801 are over the limit of 1,000"):
        sim.load(DUEL, set=changes)


def test_sheets_cannot_multiply_a_large_one():
    heirs = {f"fighters.{number}": {"from": "a"} for number in range(11)}
    with pytest.raises(sim.InputError, match="limit of 1,000,000 characters"):
        sim.load(DUEL, set={**own(not_simulated=["x" * 1000] * 100), **heirs})


LAUGHS = "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9 if n else 'x'}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("suffix", "text", "message"),
    [
        ("yaml", LAUGHS, "limit of 1,000,000 characters"),
        ("yaml", "a: &a [*a]", "limit of 50 levels"),
        ("yaml", "".join(f"{' ' * depth}a:\n" for depth in range(60)), "limit of 50 levels"),
        ("json", '{"expect": ' + "[" * 200 + "]" * 200 + "}", "too deeply nested"),
        ("json", "[" * 500_000, "too deeply nested"),
        ("json", "{" + "/*" * 50_000, "not valid JSON"),
        ("toml", "a." * 400_000 + "a = 1", "limit of 50 levels"),
        ("toml", "a = " + "\u2018" * 50_000, "not valid TOML"),
        ("toml", "a = " + "\u201c" * 50_000, "not valid TOML"),
        ("toml", 'a = "' + '\\"' * 100_000, "not valid TOML"),
        ("toml", "name = 0x" + "f" * 9_000, "ordinary number"),
        ("toml", "name = " + "9" * 9_000, "too long"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_files_that_would_take_hours_or_all_memory(tmp_path, suffix, text, message):
    (tmp_path / f"s.{suffix}").write_text(text, encoding="utf-8")
    with pytest.raises(sim.InputError, match=message):
        sim.load(tmp_path / f"s.{suffix}")


def test_a_dict_that_holds_itself_and_an_endless_path():
    keys = {"fighters": {}}
    keys["fighters"]["a"] = keys
    for source, changes in ((keys, ()), (DUEL, {"name": keys}), (DUEL, {"a." * 9_000 + "a": 1})):
        with pytest.raises(sim.InputError, match="limit of 50 levels"):
            sim.load(source, set=changes)


def test_names_stay_text_in_the_terminal_and_name_no_file(tmp_path):
    name = "../[bold]x[/]"
    keys = {
        "name": "../a\x1b[2Jb",
        "fighters": {
            name: {"side": name, **SHEET, "not_simulated": ["\x07\u202e"]},
            **DUEL["fighters"],
        },
    }
    batch = sim.run(keys, 3, seed=1, workers=1, out=tmp_path / "in/out")
    for shown in (
        batch._document(),
        batch.replay(0)._document(),
        scenario_document(sim.check(keys)),
    ):
        printed = as_plain_text(shown, width=200)
        assert name in printed
        assert printed.replace("\n", "").isprintable()
    assert [path.name for path in (tmp_path / "in").iterdir()] == ["out"]
    assert not [path for path in tmp_path.rglob("*") if "[" in path.name]
