"""The files of a stored run. Each appears whole or not at all, and its name holds its checksum."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sim.outfile import rename

DRAFT = ".draft"
NAME = re.compile(r"(\d{13})-(\d{13})-([0-9a-f]{16})\.(?:parquet|json\.gz)")


@dataclass(frozen=True)
class Part:
    path: Path
    # Of its fights; or, in a study, of its trials in the order stored.
    numbers: range
    checksum: str

    def content(self) -> bytes | None:
        """None if it is missing or damaged."""
        try:
            content = self.path.read_bytes()
        except OSError:
            return None
        return content if checksum_of(content) == self.checksum else None


def checksum_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def part_at(path: Path) -> Part | None:
    named = NAME.fullmatch(path.name)
    return Part(path, range(int(named[1]), int(named[2])), named[3]) if named else None


def parts_in(folder: Path) -> list[Part]:
    """In order."""
    names = sorted(os.listdir(folder)) if folder.is_dir() else []
    return [part for name in names if (part := part_at(folder / name))]


def write_part(folder: Path, numbers: range, ending: str, content: bytes) -> Part:
    checksum = checksum_of(content)
    path = folder / f"{numbers.start:013}-{numbers.stop:013}-{checksum}{ending}"
    folder.mkdir(exist_ok=True)
    write_whole(path, content)
    return Part(path, numbers, checksum)


def write_whole(path: Path, content: bytes) -> None:
    """The folder's lock is held, so one name serves for every draft."""
    draft = path.with_name(DRAFT)
    try:
        # What a killed run left may be a link, and must not be written through.
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """So that a rename outlasts a power cut, where the system can promise that."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
