"""A folder that a run is being stored in. Whenever the run stops, the folder makes sense."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sim.batch import resuming, storage
from sim.batch.interrupts import uninterrupted
from sim.batch.packing import header_of
from sim.batch.parts import DRAFT, Part, part_at, parts_in, sync_folder, write_part, write_whole
from sim.batch.settings import PathLike
from sim.batch.storage import FIGHTS, LOCK, MANIFEST, PLAN, REPLACEMENT, REPLAYS, TRIALS, Record
from sim.errors import InputError, WorkerError, located, quoted
from sim.outfile import rename

# These say nothing of whose folder it is: all but the first two are a file browser's.
LITTER = re.compile(
    rf"{re.escape(LOCK)}|{re.escape(DRAFT)}|\.DS_Store|\._.*|Icon\r|\.directory|Thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)


class Store:
    def __init__(self, folder: Path, plan: Record) -> None:
        self.folder = folder
        self.plan = plan
        # Where this run's files go: the folder, or its replacement.
        self.home = folder
        # What was stored of the same run before.
        self.earlier: Record = {}
        self.old_plan: bytes | None = None
        self.begun = self.added = False

    @property
    def parts_folder(self) -> Path:
        return self.home / storage.parts_folder(self.plan["kind"])

    @property
    def can_resume(self) -> bool:
        return not self.plan["functions"] and (self.added or bool(self.earlier))

    def finished_fights(self) -> int:
        """Those of the results that this run extends."""
        with suppress(InputError):
            return int(storage.read_record(self.home / MANIFEST)["summary"]["fights"])
        return 0

    def begin(self, overwrite: bool, resume: bool) -> None:
        if (self.folder / REPLACEMENT / MANIFEST).is_file():
            promote(self.folder)
        if resume and holds_a_run(self.folder):
            self.carry_on()
        elif holds_a_run(self.folder):
            check_replaceable(self.folder, overwrite)
            self.home = self.folder / REPLACEMENT
            clear(self.home)
            self.home.mkdir(exist_ok=True)
        self.begun = True
        storage.write_record(self.home / PLAN, self.plan)

    def carry_on(self) -> None:
        if holds_a_run(self.folder / REPLACEMENT):
            self.home = self.folder / REPLACEMENT
        if stored := resuming.latest_record(self.folder):
            resuming.check_resumable(stored, self.plan)
        else:
            self.check_by_parts()
        self.earlier = stored or self.plan
        if (self.home / PLAN).is_file():
            self.old_plan = (self.home / PLAN).read_bytes()

    def check_by_parts(self) -> None:
        """The plan or the manifest is lost, but each part knows which run it is of."""
        resuming.check_resumable(self.plan, self.plan)
        headers = (header_of(part) for part in all_parts(self.home))
        header = next(filter(None, headers), None)
        if header and header["run"] != self.plan["run"]:
            raise resuming.refused(
                "the manifest here is lost or damaged, and the parts are of another run. "
                f"Their seed is {header['seed']}: give the same command, with that --seed."
            )

    def add(self, numbers: range, ending: str, content: bytes) -> Part:
        with self.writing():
            part = write_part(self.parts_folder, numbers, ending, content)
        self.added = True
        return part

    def discard(self, part: Part) -> None:
        with self.writing():
            part.path.unlink(missing_ok=True)

    def finish(self, summary: Record) -> None:
        with self.writing(), uninterrupted():
            parts = [
                {
                    "file": part.path.relative_to(self.home).as_posix(),
                    "first": part.numbers.start,
                    "count": len(part.numbers),
                }
                for part in parts_in(self.parts_folder)
            ]
            manifest = {**self.plan, "summary": summary, "parts": parts}
            storage.write_record(self.home / MANIFEST, manifest)
            self.added = True
            (self.home / PLAN).unlink()
            if self.home != self.folder:
                promote(self.folder)

    def keep_replays(self, summary: Record, shown: Record) -> None:
        """After `finish`. Results are whole without them."""
        with self.writing():
            storage.write_replays(self.folder, summary, shown)

    def take_back(self) -> None:
        """A run that stored nothing leaves nothing."""
        if self.added or not self.begun:
            return
        if self.old_plan is not None:
            write_whole(self.home / PLAN, self.old_plan)
        elif self.earlier:
            (self.home / PLAN).unlink(missing_ok=True)
        else:
            clear(self.home)
            if self.home != self.folder:
                self.home.rmdir()

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cure = (
                "What was stored is kept: free some space, and give the command with --resume."
                if self.can_resume
                else "Choose another folder, or free some space."
            )
            problem = f"results cannot be stored here ({error.strerror or error}). {cure}"
            raise InputError(problem, "--out", str(self.folder)) from None


def stopped_note(done: str, store: Store | None) -> str:
    kept = ""
    if store and store.can_resume:
        kept = f" What was played is kept in {store.folder}: add --resume to carry on."
    return f"Interrupted after {done}.{kept}"


@contextmanager
def storing(out: PathLike, plan: Record, overwrite: bool, resume: bool) -> Iterator[Store]:
    if not isinstance(out, str | os.PathLike) or "\0" in str(out):
        raise InputError(f"{quoted(out)} is not a path. Name a folder.", "--out")
    store = Store(Path(out), plan)
    with ExitStack() as held:
        with located("--out", str(out)), store.writing(), uninterrupted():
            check_target(store.folder)
            held.enter_context(locked(store.folder))
            held.callback(take_back, store)
            store.begin(overwrite, resume)
        try:
            yield store
        except WorkerError as error:
            if not store.can_resume:
                raise
            raise WorkerError(
                f"{error.for_command()} What was played is kept in {out}: add --resume."
            ) from None


def take_back(store: Store) -> None:
    with suppress(OSError), uninterrupted():
        store.take_back()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system lifts the lock when its process ends, however that happens."""
    from filelock import FileLock, Timeout

    made = [own for own in (folder, *folder.parents) if not own.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(folder / LOCK).acquire(timeout=0)
        except Timeout:
            problem = "another run is writing here. Wait for it to end, or name a new folder."
            raise InputError(problem) from None
        with lock:
            try:
                yield
            finally:
                with suppress(OSError):
                    if os.listdir(folder) == [LOCK]:
                        (folder / LOCK).unlink()
    finally:
        for own in made:
            with suppress(OSError):
                own.rmdir()


def check_target(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError("this is a file. Name a new folder.")
    if folder.samefile("."):
        raise InputError("this is the current folder. Name a new one.")
    if not holds_a_run(folder):
        check_no_other_files(folder)


def check_replaceable(folder: Path, overwrite: bool) -> None:
    if overwrite:
        check_no_other_files(folder)
        return
    held = "an unfinished run is" if storage.is_unfinished(folder) else "results are already"
    raise InputError(
        f"{held} stored here. Name a new folder, or add --resume to carry on, "
        "or --overwrite to start again."
    )


def check_no_other_files(folder: Path) -> None:
    if other := next(other_files(folder, ours=holds_a_run(folder)), None):
        raise InputError(
            f"this folder holds other files, such as {quoted(other.name)}, "
            "and they are never replaced. Name a new folder."
        )


def other_files(folder: Path, ours: bool) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if ours and path.is_dir() and path.name in (FIGHTS, TRIALS, REPLACEMENT):
            yield from other_files(path, ours)
        elif not LITTER.fullmatch(path.name) and not (ours and is_our_name(path)):
            yield path


def is_our_name(path: Path) -> bool:
    return path.name in (MANIFEST, PLAN, REPLAYS) or bool(part_at(path))


def holds_a_run(folder: Path) -> bool:
    return storage.holds_results(folder) or storage.is_unfinished(folder) or bool(all_parts(folder))


def all_parts(home: Path) -> list[Part]:
    return [*parts_in(home / FIGHTS), *parts_in(home / TRIALS)]


def clear(home: Path) -> None:
    """Remove an unfinished run, and no file but its own."""
    for part in all_parts(home):
        part.path.unlink()
    (home / PLAN).unlink(missing_ok=True)
    remove_empty(home)


def remove_empty(home: Path) -> None:
    for folder in (home / FIGHTS, home / TRIALS):
        with suppress(OSError):
            (folder / DRAFT).unlink(missing_ok=True)
            folder.rmdir()


def promote(folder: Path) -> None:
    """Put a finished replacement in the old run's place. If cut short, it is simply done again."""
    new = folder / REPLACEMENT
    listed = {part["file"] for part in storage.read_record(new / MANIFEST)["parts"]}
    for part in all_parts(new):
        target = folder / part.path.relative_to(new)
        target.parent.mkdir(exist_ok=True)
        rename(part.path, target)
    for part in all_parts(folder):
        if part.path.relative_to(folder).as_posix() not in listed:
            part.path.unlink()
    for home in (folder, new):
        (home / PLAN).unlink(missing_ok=True)
        remove_empty(home)
    for name in (FIGHTS, TRIALS):
        sync_folder(folder / name)
    rename(new / MANIFEST, folder / MANIFEST)
    sync_folder(folder)
    with suppress(OSError):
        new.rmdir()
