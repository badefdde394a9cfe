"""Reading a user's text file, however it was saved."""

import codecs
from pathlib import Path

from sim.errors import InputError


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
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
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")
