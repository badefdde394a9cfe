"""What a command prints at Ctrl-C."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from typer import Exit

from sim.cli.printing import print_document, print_json, tell
from sim.errors import Interrupted
from sim.render.document import Block, Document, text
from sim.render.wording import counted

EXIT_CODE = 130


@contextmanager
def answering_ctrl_c(as_json: bool) -> Iterator[None]:
    try:
        yield
    except Interrupted as stop:
        if as_json:
            print_json(stop.figures)
        elif stop.result is not None:
            print_document(stop.result._document())
        elif stop.figures.get("variants"):
            print_document(study_so_far(stop.figures))
        tell(stop.for_command())
        raise Exit(EXIT_CODE) from None


def study_so_far(figures: dict[str, Any]) -> Document:
    played = f"{figures['fights_played']:,} of about {figures['fights_planned']:,} fights"
    lines: list[Block] = [
        text(figures["name"], "strong"),
        text(f"{figures['study']}, seed {figures['seed']}: unfinished, at {played}.", "aside"),
        text("The latest variants so far, with 95% intervals:", "aside"),
    ]
    for variant in figures["variants"]:
        rates = ", ".join(
            f"{side} {own['win_rate']:.1%} ({100 * own['low']:.1f} to {100 * own['high']:.1f})"
            for side, own in variant["sides"].items()
        )
        lines.append(text(f"\n{variant['changes'] or 'As written'}", "strong"))
        lines.append(text(f"{rates} of {counted(variant['fights'], 'fight')}"))
    return Document(body=lines)
