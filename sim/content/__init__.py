"""The tables that ship with the product, read from the TOML files beside this one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    """The table of that name, such as "actions". It is shared: do not change it."""
    entries = read(FOLDER / f"{name}.toml")
    # A ruleset's own folder adds its own actions and rulings.
    for path in sorted(FOLDER.glob(f"*/{name}.toml")) if name in ("actions", "rulings") else []:
        entries |= {key: {**own, "rulesets": [path.parent.name]} for key, own in read(path).items()}
    # A long table goes on in the files of a folder of its name.
    for path in sorted(FOLDER.glob(f"{name}/*.toml")):
        entries |= read(path)
    return entries


@cache
def abilities() -> dict[str, dict[str, Any]]:
    """All that ship, but for spells, powers and items, which have their own tables."""
    tables = {"condition": "conditions", "feat": "feats", "trait": "traits", "power": "abilities"}
    return {
        name: {"kind": kind, **keys}
        for kind, own in tables.items()
        for name, keys in table(own).items()
    }


def read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def template() -> str:
    return (FOLDER / "template.toml").read_text(encoding="utf-8")


def examples() -> dict[str, str]:
    """The texts of the example scenarios. The build copies them here from the clone's folder."""
    shipped = FOLDER / "examples"
    folder = shipped if shipped.is_dir() else FOLDER.resolve().parent.parent / "scenarios"
    paths = [*sorted(folder.glob("*.toml")), *sorted(folder.glob("*/*.toml"))]
    return {own.relative_to(folder).as_posix(): own.read_text(encoding="utf-8") for own in paths}


def skill_bonuses(skill: str) -> dict[str, int]:
    """By name, what each shipped feat or trait adds to a skill."""
    return {
        name: modifier["add"]
        for name, keys in abilities().items()
        for modifier in keys.get("modify", [])
        if (modifier["stat"], modifier.get("of")) == ("skill", skill)
    }
