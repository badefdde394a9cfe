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
    return entries


def read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def template() -> str:
    return (FOLDER / "template.toml").read_text(encoding="utf-8")


def examples() -> dict[str, str]:
    """The texts of the example scenarios. The build copies them here from the clone's folder."""
    shipped = FOLDER / "examples"
    folder = shipped if shipped.is_dir() else FOLDER.resolve().parent.parent / "scenarios"
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.toml"))}
