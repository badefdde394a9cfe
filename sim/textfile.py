"""Reading a user's text file, however it was saved."""

from functools import partial
from itertools import islice
from pathlib import Path

import chardet

from sim.errors import InputError

# The last three are those of Windows, Excel for the Mac, and "CSV (MS-DOS)".
ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "mac_roman", "cp850",
)  # fmt: skip
BLOCK_BYTES = 1 << 20


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            # One read would reserve the whole limit.
            blocks = iter(partial(file.read, BLOCK_BYTES), b"")
            content = b"".join(islice(blocks, most_bytes // BLOCK_BYTES + 1))
    except FileNotFoundError:
        raise InputError("there is no such file. Check the path.", file=str(path)) from None
    except IsADirectoryError:
        raise InputError("this is a folder. Name a file.", file=str(path)) from None
    except (OSError, ValueError) as error:
        problem = f"cannot be read ({error}). Check the path and its permissions."
        raise InputError(problem, file=str(path)) from None
    if len(content) > most_bytes:
        problem = f"the file is over the limit of {most_bytes:,} bytes. Split it."
        raise InputError(problem, file=str(path))
    return decode(content).replace("\r\n", "\n").replace("\r", "\n")


def decode(content: bytes) -> str:
    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)
    return content.decode(found["encoding"] or "utf-8", "replace").removeprefix("\ufeff")
