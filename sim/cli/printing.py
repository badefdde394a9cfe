"""What commands write to the terminal."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rich.console import Console, RenderableType

from sim.reports.wording import printable
from sim.results.base import Result


def print_result(
    result: "Result",
    as_json: bool,
    out: Path | None = None,
    plot: Path | None = None,
    export: Path | None = None,
) -> None:
    if export is not None:
        tell(f"Wrote {export}")
    if out is not None:
        tell(f"Stored in {out}")
    if plot is not None:
        tell(f"Drew {plot}")
    if as_json:
        print_json(result.to_dict())
    else:
        print_rich(result)


def print_either(
    content: dict[str, Any], as_json: bool, render: Callable[[dict[str, Any]], RenderableType]
) -> None:
    if as_json:
        print_json(content)
    else:
        print_rich(render(content))


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2))


def print_rich(content: RenderableType) -> None:
    Console(markup=False, highlight=False, emoji=False).print(content)


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
