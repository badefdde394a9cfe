"""Playing every pair of a roster, each on dice of its own."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from sim.batch.lab import Lab
from sim.batch.outcomes import Outcome
from sim.batch.pickling import pickled
from sim.batch.trials import Trial, Variant
from sim.loading.scenario import resolved_with
from sim.notation.text import fold
from sim.scenario.code import Code
from sim.studies.roster import duel_keys

# No trial has more fights of one against one, so that the progress bar moves.
MOST_IN_TRIAL = 20_000
# One trial in so many has a fight played again on SimPy.
AUDITED_EVERY = 8


@dataclass
class Duel:
    a: str
    b: str
    distance: str
    # A sheet's dice go by its name, so on the same fight numbers all its duels would share its
    # luck, and the errors of their win rates would not be independent.
    numbers: range
    outcome: Outcome = field(default_factory=Outcome)


def schedule(names: list[str], distances: list[str], fights: int) -> list[Duel]:
    """By name, so that the order of the file changes nothing."""
    meetings = [(*pair, own) for own in distances for pair in combinations(sorted(names), 2)]
    return [
        Duel(a, b, distance, range(place * fights, (place + 1) * fights))
        for place, (a, b, distance) in enumerate(meetings)
    ]


def play_duels(lab: Lab, duels: list[Duel]) -> None:
    keys, code = resolved_with(lab.scenario, ())
    fights = len(duels[0].numbers)

    def trials() -> Iterator[Trial]:
        for place, duel in enumerate(duels):
            own = duel_keys(keys, duel.a, duel.b, duel.distance)
            functions = code_of(own, code)
            label = f"{duel.a} against {duel.b}"
            variant = Variant(json.dumps(own), pickled(functions) if functions else b"", label)
            size = sum(sheet["count"] for sheet in own["fighters"].values())
            block = max(4 * MOST_IN_TRIAL // size**2, 1)
            for start in range(0, fights, block):
                numbers = duel.numbers[start:][:block]
                yield Trial(variant, lab.seed, numbers, False, place % AUDITED_EVERY == 0)

    lab.plan(len(duels) * fights)
    with closing(lab.play_trials(trials())) as results:
        for trial, played in results:
            duels[trial.numbers.start // fights].outcome.add(played)


def code_of(duel: dict[str, Any], code: Code) -> Code:
    """The duellists' Python tactics, by their places among the lines that the duel has kept."""
    tactics = {}
    for name in code.tactics.keys() & duel["fighters"].keys():
        lines = duel["fighters"][name]["tactics"]
        places = [place for place, line in enumerate(lines) if fold(line).startswith("python ")]
        tactics[name] = dict(zip(places, code.tactics[name].values(), strict=True))
    return Code(tactics)
