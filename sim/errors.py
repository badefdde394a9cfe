"""What users are told when something is wrong."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from operator import index
from typing import Any, SupportsIndex

from sim import limits

MOST_LISTED = 100
MOST_MISTAKES = 50
# An option and any value after it. A user's words in quotes, and whole commands are passed over.
OPTION = (
    r"(?<!\w)'[^'\n]*'|\"[^\"\n]*\"|`[^`\n]*`|: segsim \w+ .*|(?<!\S)"
    r"(?P<option>--[a-z][a-z-]*|-n\b)(?: (?P<value>[A-Z]{3,}\b|[^\s,]*[=\d][^\s,]*(?<!\.)))?"
)
ARGUMENTS = {"n": "fights", "with": "with_"}
SWITCHES = ("overwrite", "resume", "roster")


class Worded(BaseException):
    """Its message is written with the command's options. In Python, it names arguments."""

    def for_command(self) -> str:
        return str(self.args[0])

    def __str__(self) -> str:
        return with_arguments(self.for_command())


def with_arguments(message: str) -> str:
    """So "add --overwrite" becomes "add overwrite=True"."""

    def argument(match: re.Match[str]) -> str:
        if match["option"] is None:
            return match[0]
        name = match["option"].lstrip("-").replace("-", "_")
        name, value = ARGUMENTS.get(name, name), match["value"]
        if value:
            return f"{name}={value}" if value.isupper() else f'{name}="{value}"'
        return f"{name}=True" if name in SWITCHES else f"`{name}`"

    return re.sub(OPTION, argument, message)


class InputError(Worded, ValueError):
    """Bad input. The message names the file, the place in it, the fault and the cure.

    Attributes:
        result: what had been played, if only a file of it could not be written; else None.
    """

    result: Any = None

    def __init__(self, problem: str, place: str = "", file: str = "") -> None:
        super().__init__(problem)
        self.problem = problem
        self.place = place
        self.file = file

    def for_command(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.problem) if part)

    def __str__(self) -> str:
        place = (
            self.place.removeprefix("-n ").strip("()") if self.place[:3] == "-n " else self.place
        )
        if place.startswith("--"):
            option, *path = place[2:].split(" ", 1)
            place = " ".join([ARGUMENTS.get(option, option.replace("-", "_")), *path])
        return ": ".join(part for part in (self.file, place, with_arguments(self.problem)) if part)


class AuditError(RuntimeError):
    """The two clocks played a fight differently, so no figure of the batch can be trusted."""


class WorkerError(Worded, RuntimeError):
    """Workers died again and again over the same fights, or a cluster was lost."""


class Interrupted(Worded, KeyboardInterrupt):
    """Ctrl-C stopped a batch or a study. What it had stored is kept, for `resume=True`.

    Attributes:
        figures: what was known by then, as `--json` prints it.
        result: a `Batch` of the fights finished. None if there was none, and for a study.
    """

    def __init__(
        self, message: str, figures: dict[str, Any] | None = None, result: Any = None
    ) -> None:
        super().__init__(message)
        self.figures = figures or {}
        self.result = result


@contextmanager
def located(place: str = "", file: str = "") -> Iterator[None]:
    """Give an InputError from inside the place and the file that it lacks."""
    try:
        yield
    except InputError as error:
        error.place = error.place or place
        error.file = error.file or file
        raise


def all_of(mistakes: list[InputError], total: int = 0) -> InputError:
    """One error that tells them all. `total` counts those that were too many to word."""
    first, *others = mistakes[:MOST_MISTAKES]
    lines = [first.problem, *(f"  also {own.place}: {own.problem}" for own in others)]
    if (unshown := max(total, len(mistakes)) - len(lines)) > 0:
        lines.append(f"  and {unshown:,} more")
    return InputError("\n".join(lines), first.place, first.file)


class Mistakes:
    """Gathers the errors of parts that do not depend on each other, to raise them together."""

    def __init__(self) -> None:
        self.found: dict[str, InputError] = {}

    @contextmanager
    def noted(self, place: str = "") -> Iterator[None]:
        try:
            with located(place):
                yield
        except InputError as error:
            self.found.setdefault(str(error), error)

    def raise_any(self) -> None:
        if self.found:
            raise all_of(list(self.found.values()))


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        text = str(value).lower() if isinstance(value, bool) else repr(value)
    except (ValueError, RecursionError):
        return "so large a value"
    return text if len(text) <= 80 else f"{text[:77]}..."


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The cure for an unknown word: the nearest known one, or else the list of them."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold()[:100], by_folded, n=1, cutoff=0.6)
    if close:
        return f"Did you mean {by_folded[close[0]]!r}?"
    names = list(by_folded.values())
    more = f", and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    return otherwise or f"Use one of: {', '.join(names[:MOST_LISTED])}{more}."


def whole_number(value: object, least: int, most: int) -> int:
    """A count, a seed or the like. NumPy's integers serve, and so does 1e6."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if (
        isinstance(value, bool)
        or not isinstance(value, SupportsIndex)
        or not least <= index(value) <= most
    ):
        raise InputError(
            f"{quoted(value)} will not do. Use a whole number from {least} to {most:,}."
        )
    return index(value)


def check_depth(depth: int) -> None:
    if depth > limits.NESTING:
        raise InputError(
            f"lists and tables are nested past the limit of {limits.NESTING} levels. Flatten them."
        )
