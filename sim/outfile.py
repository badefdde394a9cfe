"""Writing a file that a user has named."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sim.errors import InputError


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
        draft.replace(target)
    except OSError as error:
        problem = f"cannot be written ({error.strerror or error}). Choose another path."
        raise InputError(problem, option, str(file)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
