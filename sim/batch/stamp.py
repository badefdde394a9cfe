"""Which engine this is. Fights are added together only if the same engine played them."""

import hashlib
import os
import socket
from functools import cache
from pathlib import Path

from sim.version import VERSION

PACKAGE = Path(__file__).parent.parent
# All that has a say in how a scenario's keys become fights. A checkout that was edited keeps its
# version, so the version alone is not enough.
DECIDING_FOLDERS = ("compile", "content", "engine", "notation", "scenario")
DECIDING_FILES = ("simpy_clock.py", "views.py")


def engine_stamp() -> dict[str, str]:
    """The same on any system, compiled or not."""
    return {"version": VERSION, "digest": source_digest()}


@cache
def source_digest() -> str:
    paths = [path for folder in DECIDING_FOLDERS for path in (PACKAGE / folder).rglob("*")]
    names = [
        path.relative_to(PACKAGE).as_posix()
        for path in paths
        if path.suffix in (".py", ".toml") and not path.name.startswith(".")
        # An installation has the example scenarios there, and a checkout has not.
        if PACKAGE / "content" / "examples" not in path.parents
    ]
    digest = hashlib.sha256()
    for name in sorted([*names, *DECIDING_FILES]):
        source = (PACKAGE / name).read_bytes().replace(b"\r\n", b"\n")
        digest.update(name.encode() + hashlib.sha256(source).digest())
    return digest.hexdigest()[:16]


def engine_name(stamp: dict[str, str]) -> str:
    return f"segsim {stamp['version']} (engine {stamp['digest']})"


def this_process() -> str:
    """Process numbers repeat from one machine of a cluster to the next."""
    return f"{socket.gethostname()}:{os.getpid()}"
