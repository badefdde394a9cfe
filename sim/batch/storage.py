"""The format of stored results, and reading them. Every later release must read format 1."""

import gzip
import hashlib
import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from sim.batch.parts import part_at, parts_in, write_whole
from sim.errors import InputError
from sim.textfile import read_bytes
from sim.version import VERSION

FORMAT = "segsim results"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
# What the manifest will say, but for the summary and the parts. It is there until the run ends.
PLAN = "plan.json"
# The fights that a report shows, which a later engine could not play again.
REPLAYS = "replays.json.gz"
FIGHTS, TRIALS = "fights", "trials"
# Where a run with --overwrite is stored until it is whole.
REPLACEMENT = "replacement"
LOCK = ".lock"
RECORD_BYTES = 1_000_000_000

Record = dict[str, Any]


class Damaged(InputError):
    """A stored file is not as it was written."""


def damaged(path: Path) -> Damaged:
    problem = (
        "this file is missing, damaged or edited. "
        "Restore it, or give the command that stored it again, with --resume."
    )
    return Damaged(problem, file=str(path))


def parts_folder(kind: str) -> str:
    return FIGHTS if kind == "batch" else TRIALS


def checksum(content: Record) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def write_record(path: Path, content: Record) -> None:
    record = {"format": FORMAT, "format_version": FORMAT_VERSION, **content}
    text = json.dumps({**record, "checksum": checksum(record)}, indent=1)
    write_whole(path, f"{text}\n".encode())


def is_record(path: Path) -> bool:
    """Whether segsim wrote it, even if it has been damaged since."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return f'"{FORMAT}"'.encode() in file.read(200)


def read_record(path: Path) -> Record:
    text = read_bytes(path, RECORD_BYTES)
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(path) from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        problem = "segsim did not write this. Name a folder that --out wrote."
        raise InputError(problem, file=str(path))
    version = record.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        problem = f"format {version} is newer than segsim {VERSION} can read. Upgrade segsim."
        raise InputError(problem, "format_version", str(path))
    if record.pop("checksum", None) != checksum(record):
        raise damaged(path)
    return record


def manifest_in(folder: Path) -> Path:
    """A replacement counts from the moment that it has a manifest, wherever its files still are."""
    newer = folder / REPLACEMENT / MANIFEST
    return newer if newer.is_file() else folder / MANIFEST


def holds_results(folder: Path) -> bool:
    return is_record(manifest_in(folder))


def is_unfinished(folder: Path) -> bool:
    return is_record(folder / PLAN) or is_record(folder / REPLACEMENT / PLAN)


def read_manifest(folder: Path) -> Record:
    path = manifest_in(folder)
    if path.is_file():
        return read_record(path)
    problem = (
        "this run is not finished. If it has stopped, give its command again, with --resume."
        if is_unfinished(folder)
        else "no results are stored here. Name a folder that --out wrote."
    )
    raise InputError(problem, file=str(folder))


def read_rows(folder: Path, manifest: Record, most: int | None = None) -> Any:
    """The stored fights, or the first so many, as an Arrow table."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    tables, wanted = [], manifest["summary"]["fights"] if most is None else most
    for listed in manifest["parts"]:
        if listed["first"] < wanted:
            content = read_part(folder, Path(listed["file"]).name)
            tables.append(pq.ParquetFile(pa.BufferReader(content)).read())
    return pa.concat_tables(tables).replace_schema_metadata().slice(0, wanted)


def read_part(folder: Path, name: str) -> bytes:
    for home in (folder, folder / REPLACEMENT):
        part = part_at(home / FIGHTS / name)
        if part and (content := part.content()):
            return content
    raise damaged(folder / FIGHTS / name)


def write_replays(folder: Path, summary: Record, shown: Record) -> None:
    content = json.dumps({"summary": checksum(summary), **shown}, separators=(",", ":"))
    write_whole(folder / REPLAYS, gzip.compress(content.encode(), mtime=0))


def read_replays(folder: Path, summary: Record) -> Record | None:
    """None if there are none, or they are damaged, or of an earlier run in this folder."""
    with suppress(OSError, EOFError, ValueError, KeyError, TypeError, zlib.error):
        shown: Record = json.loads(gzip.decompress((folder / REPLAYS).read_bytes()))
        return shown if shown["summary"] == checksum(summary) else None
    return None


def files_in(folder: Path) -> list[Path]:
    """Those that stored results are made of."""
    parts = [*parts_in(folder / FIGHTS), *parts_in(folder / TRIALS)]
    return [folder / MANIFEST, folder / REPLAYS, *(part.path for part in parts)]
