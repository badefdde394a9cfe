"""Writing a file that a user has named."""

import os
import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sim.errors import InputError, quoted

# Seconds between tries. On Windows, a virus scanner or a sync client holds a new file a moment.
RENAME_WAITS = (0.02, 0.05, 0.1, 0.25, 0.5, 1.0)


def path_of(file: object, option: str) -> Path:
    if not isinstance(file, str | os.PathLike) or "\0" in str(file):
        raise InputError(f"{quoted(file)} is not a path. Name a file.", option)
    return Path(file)


def check_file_name(file: Path, endings: Sequence[str], option: str) -> None:
    """What can be known before any fight is played, so that none is played in vain."""
    if file.suffix.lower() not in endings:
        raise InputError(f"end the name with one of: {', '.join(endings)}.", option, str(file))
    if os.path.isdir(file):
        raise InputError("this is a folder. Name a file.", option, str(file))
    if os.path.exists(file) and not (file.is_file() and os.access(file, os.W_OK)):
        raise InputError("this cannot be replaced. Choose another path.", option, str(file))
    folder = next(parent for parent in file.absolute().parents if os.path.exists(parent))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        problem = f"cannot be written ({folder} is not a folder open to you). Choose another path."
        raise InputError(problem, option, str(file))


def check_replacing(file: Path, option: str, inputs: Iterable[Path], overwrite: bool) -> None:
    """An input is never written over, and any other file only if that is asked for."""
    if not os.path.lexists(file):
        return
    if any(is_same_file(file, own) for own in inputs):
        problem = "this is an input, and is never written over. Choose another name."
        raise InputError(problem, option, str(file))
    if not overwrite:
        problem = "this already exists. Choose another name, or add --overwrite."
        raise InputError(problem, option, str(file))


def is_same_file(one: Path, other: Path) -> bool:
    """By any link. Names that differ only in letter case are one file on most people's disks."""
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()


def rename(old: Path, new: Path) -> None:
    """Over any file of the new name."""
    for seconds in RENAME_WAITS:
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(seconds)
    old.replace(new)


@contextmanager
def writing(file: Path, option: str) -> Iterator[Path]:
    """Gives a path beside the file to write to, so that it is replaced whole or not at all."""
    target = Path(os.path.realpath(file))
    draft = target.with_name(f".segsim-{secrets.token_hex(6)}{file.suffix.lower()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        rename(draft, target)
    except OSError as error:
        closing = "Close it in any program that has it open, or choose"
        cure = closing if isinstance(error, PermissionError) else "Choose"
        problem = f"cannot be written ({error.strerror or error}). {cure} another path."
        raise InputError(problem, option, str(file)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
