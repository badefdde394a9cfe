"""Reading a user's text file, however it was saved."""

import codecs
from functools import partial
from itertools import islice
from pathlib import Path

from sim.errors import InputError

# Windows, Excel for the Mac, and "CSV (MS-DOS)". The first wins a tie.
CODE_PAGES = ("cp1252", "mac_roman", "cp850")
FRENCH = ("\xe9", "\xe8", " \xe0 ")
BLOCK_BYTES = 1 << 20
HIGH_BYTES = range(128, 256)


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
    if wide := wide_encoding(content):
        return content.decode(wide, "replace").removeprefix("\ufeff")
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        pass
    if is_mostly_utf8(content):
        strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in HIGH_BYTES}
        return content.decode("utf-8", "surrogateescape").translate(strays)
    # Each has its own bytes for the commonest French accents, which in the others are rare signs.
    likeliest = max(
        CODE_PAGES, key=lambda page: sum(content.count(own.encode(page)) for own in FRENCH)
    )
    return content.decode(likeliest, "replace")


def wide_encoding(content: bytes) -> str | None:
    """UTF-16 or UTF-32. With no mark, the zeros beside plain letters give UTF-16 away."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if content.startswith("\ufeff".encode(encoding)):
            return encoding
    start = content[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > 5 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def is_mostly_utf8(content: bytes) -> bool:
    """As when a few lines from an older file were pasted in."""
    read = content.decode("utf-8", "ignore")
    accents = len(read) - len(read.encode("ascii", "ignore"))
    return accents > len(content) - len(read.encode("utf-8"))
