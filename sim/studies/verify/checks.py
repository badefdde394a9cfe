"""The checks that a scenario's `[[expect]]` tables ask for."""

import math
import re
from dataclasses import dataclass
from typing import Any

from sim.batch.intervals import Estimate
from sim.errors import InputError, located, quoted, suggest
from sim.notation.text import plain
from sim.scenario.scenario import Scenario, blueprint_of, file_of

MEASURES = ("win_rate", "segments", "draws")
EXAMPLES = {"win_rate": '["45%", "55%"]', "segments": "[12, 30]", "draws": '["0%", "2%"]'}


@dataclass(frozen=True)
class Check:
    measure: str
    # Only a win rate has one.
    side: str | None
    least: float
    most: float

    def verdict(self, estimate: Estimate) -> str:
        _, low, high = estimate
        assert low is not None
        assert high is not None
        if self.least <= low and high <= self.most:
            return "pass"
        return "fail" if high < self.least or low > self.most else "undecided"


def checks_of(scenario: Scenario) -> list[Check]:
    checks = []
    for number, written in enumerate(scenario.to_dict()["expect"]):
        with located(f"expect.{number}", str(file_of(scenario) or "")):
            check_keys(written)
            side = side_of(written, scenario.sides)
            for measure in (key for key in MEASURES if key in written):
                with located(f"expect.{number}.{measure}"):
                    bounds = bounds_of(measure, written[measure])
                checks.append(Check(measure, side if measure == "win_rate" else None, *bounds))
    return checks


def check_keys(written: dict[str, Any]) -> None:
    known = ("side", *MEASURES)
    for key in (own for own in written if own not in known):
        cure = "Did you mean 'segments'?" if key == "length" else suggest(key, known)
        raise InputError(f"there is no key {quoted(key)}. {cure}")
    if not any(key in written for key in MEASURES):
        raise InputError(f"it expects nothing. Add one of: {', '.join(MEASURES)}.")


def side_of(written: dict[str, Any], sides: list[str]) -> str | None:
    side: str | None = written.get("side")
    if side is None and "win_rate" in written:
        raise InputError(f"a win_rate needs a side. Use one of: {', '.join(sides)}.")
    if side is not None and side not in sides:
        raise InputError(f"there is no side {quoted(side)}. {suggest(str(side), sides)}")
    return side


def bounds_of(measure: str, written: Any) -> tuple[float, float]:
    ends = [end_of(measure, own) for own in written] if isinstance(written, list) else []
    if len(ends) != 2 or not 0 <= ends[0] <= ends[1] <= (1e9 if measure == "segments" else 1):
        raise InputError(
            f"{quoted(written)} will not do. Write the least and then the most, "
            f"such as {EXAMPLES[measure]}."
        )
    return ends[0], ends[1]


def end_of(measure: str, written: Any) -> float:
    """NaN if it is no number."""
    if type(written) is float:
        return written
    match = re.fullmatch(r"(\d{1,12}(?:[.,]\d{1,20})?) ?(%?)", plain(str(written)))
    if not match or (match[2] and measure == "segments"):
        return math.nan
    number = float(match[1].replace(",", "."))
    return round(number / 100, 12) if match[2] else number


def longest_fight(scenario: Scenario) -> int:
    """The segments after which it is a draw."""
    return int(blueprint_of(scenario).sample.rules.last_segment) + 1
