"""Notes for the user while fights are played, such as that the engine is not compiled."""

import sys
from functools import cache
from pathlib import Path

from sim.engine import clock

COMPILED = not clock.__file__.endswith(".py")


@cache
def tell_if_interpreted() -> None:
    if COMPILED:
        return
    # The build leaves this file when it cannot compile.
    left = Path(clock.__file__).with_name("not_compiled.txt")
    reason = (
        left.read_text(encoding="utf-8")
        if left.exists()
        else "it was imported from its source folder. "
        "Install it with `pip install .`, and start Python in another folder."
    )
    print(f"segsim is running interpreted, and so far slower: {reason}", file=sys.stderr)


def tell(note: str) -> None:
    print("".join(own if own.isprintable() else "\ufffd" for own in note), file=sys.stderr)
