"""What a command prints at Ctrl-C."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Group, RenderableType
from typer import Exit

from sim.cli.printing import print_json, print_rich, tell
from sim.errors import Interrupted
from sim.render.terminal import text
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
            print_rich(stop.result)
        elif stop.figures.get("variants"):
            print_rich(study_so_far(stop.figures))
        tell(str(stop))
        raise Exit(EXIT_CODE) from None


def study_so_far(figures: dict[str, Any]) -> RenderableType:
    played = f"{figures['fights_played']:,} of about {figures['fights_planned']:,} fights"
    lines = [
        text(figures["name"], "bold"),
        text(f"{figures['study']}, seed {figures['seed']}: unfinished, at {played}.", "dim"),
        text("The latest variants so far, with 95% intervals:", "dim"),
    ]
    for variant in figures["variants"]:
        rates = ", ".join(
            f"{side} {own['win_rate']:.1%} ({100 * own['low']:.1f} to {100 * own['high']:.1f})"
            for side, own in variant["sides"].items()
        )
        lines.append(text(f"\n{variant['changes'] or 'As written'}", "bold"))
        lines.append(text(f"{rates} of {counted(variant['fights'], 'fight')}"))
    return Group(*lines)
