"""The inputs of a question, as `--with` gives them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sim import content, limits
from sim.chances.answer import Answer
from sim.errors import InputError, located, quoted, suggest, whole_number
from sim.notation.distance import parse_distance
from sim.notation.text import fold
from sim.scenario.rulings import checked_choice, describe_choices
from sim.scenario.schema.spelling import TRUTHS, loose

Written = Mapping[str, Any] | Iterable[str]
FLAGS = {**TRUTHS, "1": True, "0": False}


@dataclass(frozen=True)
class Input:
    name: str
    # As a user would write it; None if it can be left out.
    default: int | str | None
    meaning: str
    read: Callable[[str], Any]
    # Whether reading it makes something that `--with` would not take back, as with a distance.
    keeps_text: bool = False


class Given:
    """Every input of a question, read, with defaults for those that were not written."""

    def __init__(self, inputs: Sequence[Input], written: Mapping[str, Any]) -> None:
        self.inputs = {as_key(own.name): own for own in inputs}
        self.written: dict[str, Any] = {}
        for name, value in written.items():
            if as_key(name) not in self.inputs:
                raise InputError(unknown(name, [own.name for own in inputs]), "--with")
            if value is not None:
                self.written[self.inputs[as_key(name)].name] = value
        self.values: dict[str, Any] = {}
        self.texts: dict[str, str] = {}
        for own in inputs:
            value = self.written.get(own.name, own.default)
            with located(f"--with {own.name}"):
                self.values[own.name] = None if value is None else own.read(as_text(value))
            if own.keeps_text:
                self.texts[own.name] = as_text(value)

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def in_force(self) -> dict[str, Any]:
        """Every input's value, in a form that gives the same answer again."""
        return {name: self.texts.get(name, value) for name, value in self.values.items()}

    def refuse(self, name: str, problem: str) -> InputError:
        return InputError(problem, f"--with {name}")

    def forbid(self, name: str, unless: str) -> None:
        """An input that would change nothing here is a mistake."""
        if self.values[name] != self.inputs[name].default:
            raise self.refuse(name, f"it counts only {unless}. Leave it out.")


@dataclass(frozen=True)
class Trial:
    name: str
    summary: str
    inputs: Sequence[Input]
    answer: Callable[[Given], Answer]


def unknown(name: str, known: list[str]) -> str:
    if not known:
        return f"this question takes no inputs. Leave out {quoted(name)}."
    listed = f"The inputs are: {', '.join(known)}."
    cure = suggest(name, known, listed)
    return f"there is no input {quoted(name)}. {cure if cure == listed else f'{cure} {listed}'}"


def as_key(name: str) -> str:
    return loose(name)


def as_text(value: Any) -> str:
    """Python's values are read as the command line's are."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and abs(value) > limits.SEED:
        raise InputError("that number is far too large. Use a smaller one.")
    if len(str(value)) > limits.TEXT_LENGTH:
        raise InputError(
            f"this is over the limit of {limits.TEXT_LENGTH:,} characters. Shorten it."
        )
    return fold(str(value)).strip("\"'")


def by_name(written: Written) -> dict[str, Any]:
    """From a mapping, or from "NAME=VALUE" texts."""
    if isinstance(written, Mapping):
        return {str(name): value for name, value in written.items()}
    values = {}
    for setting in written if isinstance(written, list | tuple) else [written]:
        name, equals, value = (part.strip() for part in str(setting).partition("="))
        if not (name and equals):
            problem = f"{quoted(setting)} is not NAME=VALUE. Write it like rank=2 or hurry=true."
            raise InputError(problem, "--with")
        values[name] = value
    return values


def as_number(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[-+]?\d{1,18}", text) else text


def number(
    name: str,
    default: int | None,
    meaning: str,
    least: int = -limits.BONUS,
    most: int = limits.BONUS,
) -> Input:
    return Input(name, default, meaning, lambda text: whole_number(as_number(text), least, most))


def flag(name: str, meaning: str, default: bool | None = False) -> Input:
    def read(text: str) -> bool:
        if text not in FLAGS:
            raise InputError(f"{quoted(text)} will not do. Use true or false.")
        return FLAGS[text]

    return Input(name, default, meaning, read)


def choice(name: str, default: str | None, meaning: str, choices: Iterable[str]) -> Input:
    known = {as_key(word): word for word in choices}

    def read(text: str) -> str:
        if as_key(text) not in known:
            raise InputError(f"{quoted(text)} is not a choice. {suggest(text, known.values())}")
        return known[as_key(text)]

    return Input(name, default, f"{meaning}: {', '.join(known.values())}", read)


def distance(name: str, default: str, meaning: str, least: int, most: int) -> Input:
    """It is read in squares."""
    return Input(
        name, default, meaning, lambda text: parse_distance(text, least, most), keeps_text=True
    )


def ruling(key: str) -> Input:
    listed = content.table("rulings")[key]
    meaning = f"the ruling: {describe_choices(listed)}".replace("'", "")
    return Input(key, listed["default"], meaning, lambda text: checked_choice(listed, text))
