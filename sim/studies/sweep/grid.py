"""The points of a sweep, and the lines through them along which a curve can be read."""

import math
import re
from dataclasses import dataclass
from itertools import product
from typing import Any

from sim.notation.distance import UNITS_A_SQUARE
from sim.studies.phrases import path_name, value_name
from sim.studies.ranges import measure_of

# A number inside a text. Its sign is its own only if no digit comes before, as one does in 1d8-1.
INNER_NUMBER = r"((?:(?<!\d)[-+])?\d{1,12}(?:\.\d{1,6})?)"


@dataclass(frozen=True)
class Axis:
    path: str
    values: list[Any]
    # Where each value lies on a scale; None if they are mere choices, such as parry and dodge.
    positions: list[float] | None
    # What goes before and after a position, to write it as a value.
    prefix: str = ""
    suffix: str = ""

    @property
    def name(self) -> str:
        return path_name(self.path)

    @property
    def is_whole(self) -> bool:
        """Whether its values are counts, with none between two that follow each other."""
        is_distance = self.suffix.strip() in UNITS_A_SQUARE.keys() - {"squares"}
        return not is_distance and all(own == int(own) for own in self.positions or ())

    @property
    def order(self) -> list[int]:
        """The places of its values, from the least to the greatest."""
        places = list(range(len(self.values)))
        return sorted(places, key=self.positions.__getitem__) if self.positions else places

    def label(self, place: int) -> str:
        return value_name("", self.values[place])

    def position(self, value: Any) -> float:
        assert self.positions is not None
        return self.positions[self.values.index(value)]


def axis_of(path: str, values: list[Any]) -> Axis:
    scale = measured(values) or numbered(values)
    if scale is None or len(set(scale[0])) < len(values):
        return Axis(path, values, None)
    positions, prefix, suffix = scale
    return Axis(path, values, positions, prefix, " segments" if "durations." in path else suffix)


def measured(values: list[Any]) -> tuple[list[float], str, str] | None:
    """Numbers, or distances. Distances in mixed units are put in the first one's."""
    measures = [own for own in map(measure_of, values) if own and math.isfinite(own[0])]
    if len(measures) < len(values):
        return None
    units, unit = {own[1] for own in measures}, measures[0][1]
    suffix = unit if unit in ("", "%") else f" {unit}"
    if len(units) == 1:
        return [number for number, _ in measures], "", suffix
    if units <= UNITS_A_SQUARE.keys():
        scale = {own: float(UNITS_A_SQUARE[unit] / UNITS_A_SQUARE[own]) for own in units}
        return [number * scale[own] for number, own in measures], "", suffix
    return None


def numbered(values: list[Any]) -> tuple[list[float], str, str] | None:
    """Texts that are the same but for one number, as "hp < 10%" and "hp < 20%" are."""
    if not all(isinstance(value, str) for value in values):
        return None
    parts = [re.split(INNER_NUMBER, value) for value in values]
    if len({len(own) for own in parts}) > 1:
        return None
    varying = [place for place, own in enumerate(zip(*parts, strict=True)) if len(set(own)) > 1]
    # Splitting puts the numbers at the odd places.
    if len(varying) != 1 or varying[0] % 2 == 0:
        return None
    (place,), first = varying, parts[0]
    sign = "+" if all(own[place].startswith("+") for own in parts) else ""
    prefix, suffix = "".join(first[:place]) + sign, "".join(first[place + 1 :])
    return [float(own[place]) for own in parts], prefix, suffix


@dataclass(frozen=True)
class Line:
    """The points along one axis, in rising order, with any other path held still."""

    axis: Axis
    held: dict[str, Any]
    points: list[int]
    positions: list[float]


class Grid:
    def __init__(self, varied: dict[str, list[Any]]) -> None:
        self.axes = [axis_of(path, values) for path, values in varied.items()]
        # The last path moves fastest.
        self.points = [dict(zip(varied, own, strict=True)) for own in product(*varied.values())]

    def point(self, *places: int) -> int:
        """Its number, from the place of its value on each axis."""
        return places[0] if len(places) == 1 else places[0] * len(self.axes[1].values) + places[1]

    def lines(self) -> list[Line]:
        return [line for number in range(len(self.axes)) for line in self.lines_along(number)]

    def lines_along(self, number: int) -> list[Line]:
        axis = self.axes[number]
        if axis.positions is None or len(axis.values) < 2:
            return []
        positions = sorted(axis.positions)
        if len(self.axes) == 1:
            return [Line(axis, {}, axis.order, positions)]
        other, way = self.axes[1 - number], 1 if number == 0 else -1
        return [
            Line(
                axis,
                {other.path: other.values[held]},
                [self.point(*(place, held)[::way]) for place in axis.order],
                positions,
            )
            for held in other.order
        ]

    def axis(self, path: str) -> Axis:
        return next(axis for axis in self.axes if axis.path == path)
