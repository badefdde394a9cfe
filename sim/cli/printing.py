"""What commands write to the terminal."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console

from sim.render.document import Document
from sim.render.pictures import PICTURE_TYPES
from sim.render.terminal import ForTerminal
from sim.render.wording import printable
from sim.results.outputs import ON_RESULT


@contextmanager
def printing_first(
    as_json: bool,
    out: Path | None,
    *files: Path | None,
    show: Callable[[Any], None] | None = None,
    in_full: bool = False,
) -> Iterator[None]:
    """Print a result as soon as there is one, so that a file which fails does not lose it."""

    def print_result(result: Any) -> None:
        if out is not None:
            tell(f"Stored in {out}")
        if as_json:
            print_json(result.to_dict())
        elif show:
            show(result)
        else:
            print_document(result._document(), in_full)
        sys.stdout.flush()

    token = ON_RESULT.set(print_result)
    try:
        yield
    finally:
        ON_RESULT.reset(token)
    for file in filter(None, files):
        tell(f"{'Drew' if file.suffix.lower() in PICTURE_TYPES else 'Wrote'} {file}")


def print_either(content: dict[str, Any], as_json: bool, document: Document) -> None:
    if as_json:
        print_json(content)
    else:
        print_document(document)


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2))


def print_document(document: Document, in_full: bool = False) -> None:
    Console().print(ForTerminal(document, "" if in_full else "--full"))


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
