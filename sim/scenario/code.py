"""The Python functions that a scenario may hold, kept apart from its data."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sim.errors import InputError, quoted


@dataclass(frozen=True)
class Code:
    # By sheet, and by the number of the line that each stands in for.
    tactics: dict[str, dict[int, Callable[..., object]]] = field(default_factory=dict)
    processes: list[Callable[..., object]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.tactics or self.processes)

    def put_back(self, keys: dict[str, Any]) -> dict[str, Any]:
        """Put the functions in the place of their names, in a scenario's keys."""
        for name, functions in self.tactics.items():
            for number, function in functions.items():
                keys["fighters"][name]["tactics"][number] = function
        return {**keys, "processes": self.processes} if self.processes else keys


def split_code(written: dict[str, Any]) -> tuple[dict[str, Any], Code]:
    """The scenario with each function's name in its place, and the functions."""
    data, code = dict(written), Code()
    if isinstance(data.get("fighters"), dict):
        data["fighters"] = {
            name: without_functions(name, sheet, code) for name, sheet in data["fighters"].items()
        }
    processes = as_list(data.get("processes"))
    if isinstance(processes, list):
        for number, process in enumerate(processes):
            if callable(process):
                check_arguments(process, "(env, fight)", f"processes.{number}")
                code.processes.append(process)
        data["processes"] = [name_of(own) if callable(own) else own for own in processes]
    return data, code


def without_functions(name: str, sheet: Any, code: Code) -> Any:
    lines = as_list(sheet.get("tactics")) if isinstance(sheet, dict) else None
    if not isinstance(lines, list):
        return sheet
    for number, line in enumerate(lines):
        if callable(line):
            check_arguments(line, "(me, fight)", f"fighters.{name}.tactics.{number}")
            code.tactics.setdefault(name, {})[number] = line
    return {
        **sheet,
        "tactics": [f"python {name_of(own)}" if callable(own) else own for own in lines],
    }


def as_list(value: Any) -> Any:
    return [value] if callable(value) else value


def name_of(function: Callable[..., object]) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def check_arguments(function: Callable[..., object], wanted: str, place: str) -> None:
    try:
        inspect.signature(function).bind(None, None)
    except TypeError:
        problem = f"{quoted(name_of(function))} cannot be called so. Have it take {wanted}."
        raise InputError(problem, place) from None
    except ValueError:
        # Some built-in functions do not tell what they take.
        pass
