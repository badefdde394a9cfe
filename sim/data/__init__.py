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
