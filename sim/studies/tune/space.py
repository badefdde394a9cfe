"""The values that may be chosen, and how far each is from what the scenario has."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import prod
from typing import Any

from sim.errors import InputError
from sim.loading.scenario import Scenario, blueprint_of
from sim.notation.distance import UNITS_A_SQUARE
from sim.scenario.changes import split_key
from sim.scenario.shapes import shape_of
from sim.studies.ranges import measure_of

# For each path, the place of a value in its list.
Point = tuple[int, ...]


@dataclass(frozen=True)
class Axis:
    path: str
    values: list[Any]
    # The scenario's own value, which need not be among them.
    start: Any
    # Where each value lies, from 0 to 1; and how far that is from the start.
    positions: list[float]
    moves: list[float]
    # Whether they are words, of which none lies between two others.
    unordered: bool

    @property
    def home(self) -> int:
        """The place of the value that is nearest the start."""
        middle = len(self.values) // 2
        return min(range(len(self.values)), key=lambda at: (self.moves[at], abs(at - middle)))


def axis_of(path: str, values: list[Any], start: Any) -> Axis:
    amounts = {
        at: amount for at, own in enumerate(values) if (amount := amount_of(own)) is not None
    }
    if len(amounts) == len(values):
        order = sorted(amounts, key=amounts.__getitem__)
        values, numbers, origin = (
            [values[at] for at in order],
            sorted(amounts.values()),
            amount_of(start),
        )
    else:
        numbers = [float(at) for at in range(len(values))]
        origin = values.index(start) if start in values else None
    width = numbers[-1] - numbers[0] or 1
    # Texts that differ only in their numbers, as attack lines may, lie in the order given.
    patterns = {re.sub(r"[-+]?\d+", "", str(own)) for own in values}
    unordered = len(amounts) < len(values) and len(patterns) > 1
    if origin is None or unordered:
        moves = [float(own != start) for own in values]
    else:
        moves = [abs(number - origin) / width for number in numbers]
    positions = [(number - numbers[0]) / width for number in numbers]
    return Axis(path, values, start, positions, moves, unordered)


def amount_of(value: Any) -> float | None:
    """A number; or a distance in squares, so that metres and feet compare."""
    measure = measure_of(value)
    return measure and measure[0] / float(UNITS_A_SQUARE.get(measure[1], 1))


def value_at(scenario: Scenario, path: str) -> Any:
    """What the scenario has there, written or not. None if it has nothing."""
    holder: Any = scenario.to_dict()
    shape = shape_of(blueprint_of(scenario).ruleset.schema)
    with suppress(InputError, KeyError):
        while path:
            key, path = split_key(holder, shape, path)
            holder, shape = holder[key], shape.at(key)
        return holder.get(shape.chief) if shape.chief and isinstance(holder, dict) else holder
    return None


class Space:
    def __init__(self, scenario: Scenario, values: Mapping[str, list[Any]]) -> None:
        self.axes = [axis_of(path, own, value_at(scenario, path)) for path, own in values.items()]
        self.home: Point = tuple(axis.home for axis in self.axes)
        self.size = prod(len(axis.values) for axis in self.axes)

    def changes(self, point: Point) -> dict[str, Any]:
        return {axis.path: axis.values[at] for axis, at in zip(self.axes, point, strict=True)}

    def move(self, point: Point) -> float:
        """Each path's change as a share of its range, added up."""
        return round(sum(axis.moves[at] for axis, at in zip(self.axes, point, strict=True)), 9)

    def line(self, through: Point, way: int, most: int) -> Iterator[Point]:
        """Points that differ in one path: all of them, or so many from end to end."""
        last = len(self.axes[way].values) - 1
        count = min(last + 1, max(most, 2))
        return (moved(through, way, round(at * last / max(count - 1, 1))) for at in range(count))


def moved(point: Point, way: int, at: int) -> Point:
    return (*point[:way], at, *point[way + 1 :])
