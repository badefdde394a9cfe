"""Stored results: a folder with a manifest, and a row for each fight in Parquet."""

import hashlib
import json
import os
import secrets
import shutil
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sim.batch.rows import table_of
from sim.errors import InputError, located
from sim.scenario.scenario import Scenario, origin_of
from sim.textfile import read_text
from sim.version import VERSION

FORMAT = "segsim results"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
ROWS = "fights.parquet"
MANIFEST_BYTES = 200_000_000
# Rows are written in groups of about this many numbers, which bounds the memory used.
BUFFERED_NUMBERS = 1_000_000


class Writer:
    """Fills a hidden folder beside the target, so that results appear whole or not at all."""

    def __init__(self, staging: Path, sides: list[str]) -> None:
        import pyarrow.parquet as pq

        self.staging = staging
        self.sides = sides
        self.buffer: array[int] = array("q")
        self.parquet = pq.ParquetWriter(
            staging / ROWS,
            table_of(self.buffer[:], sides).schema,
            compression="zstd",
            use_dictionary=["winner", "segments", "survivors", "hp_left"],
            column_encoding={"fight": "DELTA_BINARY_PACKED"},
        )

    def add_rows(self, rows: "array[int]") -> None:
        self.buffer.extend(rows)
        if len(self.buffer) >= BUFFERED_NUMBERS:
            self.flush()

    def flush(self) -> None:
        full, self.buffer = self.buffer, array("q")
        if full:
            self.parquet.write_table(table_of(full, self.sides))

    def finish(self, scenario: Scenario, summary: dict[str, Any]) -> None:
        self.flush()
        self.parquet.close()
        part = {"file": ROWS, "rows": summary["fights"], "sha256": hash_file(self.staging / ROWS)}
        manifest = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "kind": summary.get("study", "batch"),
            "product_version": VERSION,
            "seed": summary["seed"],
            "scenario": scenario.to_dict(),
            "origin": origin_of(scenario),
            "summary": summary,
            "parts": [part],
        }
        text = json.dumps({**manifest, "checksum": checksum(manifest)}, indent=1)
        (self.staging / MANIFEST).write_text(f"{text}\n", encoding="utf-8")
        for name in (ROWS, MANIFEST):
            with (self.staging / name).open("r+b") as file:
                os.fsync(file.fileno())


@contextmanager
def storing(folder: Path, sides: list[str], overwrite: bool) -> Iterator[Writer]:
    """Whatever goes wrong inside, the disk is left as it was."""
    made: list[Path] = []
    target = Path(os.path.realpath(folder))
    staging = target.with_name(f".segsim-{secrets.token_hex(6)}.part") if target.name else target
    try:
        check_target(folder, overwrite)
        made = [parent for parent in target.parents if not parent.exists()]
        staging.mkdir(parents=True)
        try:
            writer = Writer(staging, sides)
            try:
                yield writer
            finally:
                with suppress(OSError):
                    writer.parquet.close()
            check_target(folder, overwrite)
            move_into_place(staging, target)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        problem = (
            f"results cannot be stored here ({error.strerror or error}). "
            "Choose another folder, or free some space."
        )
        raise InputError(problem, "--out", str(folder)) from None
    finally:
        for parent in made:
            with suppress(OSError):
                parent.rmdir()


def check_target(folder: Path, overwrite: bool) -> None:
    with located("--out", str(folder)):
        if not folder.exists():
            return
        if not folder.is_dir():
            raise InputError("this is a file. Name a new folder.")
        if folder.samefile("."):
            raise InputError("this is the current folder. Name a new one.")
        names = {entry.name for entry in folder.iterdir()}
        if names and not (names <= {MANIFEST, ROWS} and holds_results(folder)):
            raise InputError(
                "this folder holds other files, and they are never replaced. Name a new folder."
            )
        if names and not overwrite:
            raise InputError(
                "results are already stored here. Name a new folder, or add --overwrite."
            )


def holds_results(folder: Path) -> bool:
    manifest = folder / MANIFEST
    return manifest.is_file() and f'"{FORMAT}"' in read_text(manifest, MANIFEST_BYTES)


def move_into_place(staging: Path, target: Path) -> None:
    """The old results are deleted only once the new ones stand in their place."""
    if not target.exists():
        staging.rename(target)
        return
    old = staging.with_suffix(".old")
    try:
        target.rename(old)
        staging.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
    shutil.rmtree(old)


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.is_file():
        problem = "no results are stored here. Name a folder that --out wrote."
        raise InputError(problem, file=str(folder))
    text = read_text(path, MANIFEST_BYTES)
    try:
        manifest = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(path) from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(
            "this is not segsim's manifest. Name a folder that --out wrote.", file=str(path)
        )
    version = manifest.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        problem = f"format {version} is newer than segsim {VERSION} can read. Upgrade segsim."
        raise InputError(problem, "format_version", str(path))
    if manifest.pop("checksum", None) != checksum(manifest):
        raise damaged(path)
    return manifest


def read_rows(folder: Path, manifest: dict[str, Any]) -> Any:
    """The stored fights, as an Arrow table."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    paths = [folder / Path(part["file"]).name for part in manifest["parts"]]
    for path, part in zip(paths, manifest["parts"], strict=True):
        if not path.is_file() or hash_file(path) != part["sha256"]:
            raise damaged(path)
    return pa.concat_tables([pq.read_table(path) for path in paths])


def damaged(path: Path) -> InputError:
    problem = "this file is missing, damaged or edited. Restore it, or run the batch again."
    return InputError(problem, file=str(path))


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checksum(manifest: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()
