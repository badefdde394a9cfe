"""The tables that ship with the product, read from the TOML files beside this one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    """The table of that name, such as "actions". It is shared: do not change it."""
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def template() -> str:
    return (FOLDER / "template.toml").read_text(encoding="utf-8")
