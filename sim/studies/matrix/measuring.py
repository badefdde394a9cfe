"""The `matrix` function: its options, and how many fights it plays."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any, Unpack

from sim import limits
from sim.batch.lab import Lab
from sim.batch.settings import PathLike
from sim.errors import InputError, located, quoted
from sim.loading.scenario import Source, file_of
from sim.notation.distance import parse_distance
from sim.render.pictures import PICTURE_TYPES, save_picture
from sim.studies.base import conduct, outputs_of
from sim.studies.matrix.duels import Duel, play_duels, schedule
from sim.studies.matrix.entry import Roster, roster_of, size_of
from sim.studies.matrix.figures import ratings_size
from sim.studies.matrix.result import Matrix
from sim.studies.matrix.wording import headline_of
from sim.studies.options import Options
from sim.studies.ranges import read_values
from sim.studies.roster import duel_notes, party_of

MOST_DISTANCES = 10
# By default: about this many fights of one against one in all, within these bounds for a pair.
USUAL_TOTAL = 250_000
FEWEST_BY_DEFAULT, MOST_BY_DEFAULT = 400, 10_000


def matrix(
    scenario: Source | None = None,
    fights: int | None = None,
    *,
    search: str | None = None,
    cr: str | float | tuple[float, float] | None = None,
    distance: str | Iterable[str] = (),
    plot_ratings: PathLike | None = None,
    **options: Unpack[Options],
) -> Matrix:
    """Play everyone in a roster against everyone, and rate them.

        sim.matrix("scenarios/roster.toml", distance=["1 square", "18 m"]).ratings
        sim.matrix("monsters.csv", cr="2..4").plot_ratings()

    Args:
        scenario: a scenario, whose sheets enter; a bestiary file; or None for the starter roster.
        fights: how many for each pair at each distance; by default up to 10,000, fewer for many.
        search: only those whose names hold these words.
        cr: only those of this challenge rating, such as 3, "1/2", "1..5" or (1, 5).
        distance: how far apart they start, once or several times; by default the scenario's.
        plot_ratings: a picture file for the ratings, as `plot` is for the matchups.
        options: those of `run`, but for `precision`, `clock` and `figure`.
    """
    cr = "..".join(map(str, cr)) if isinstance(cr, tuple | list) else cr
    search, cr = (None if own is None else str(own) for own in (search, cr))
    outputs = outputs_of(options)
    outputs.add("--plot-ratings", plot_ratings, PICTURE_TYPES, save_ratings)
    roster = roster_of(scenario, search, cr, options)
    keys = roster.scenario.to_dict()
    with located("--distance", str(file_of(roster.scenario) or "")):
        asked = checked_distances(distance)
    distances = asked or [keys["field"]["distance"]]
    flags = [("--search", search), ("--cr", cr), *(("--distance", own) for own in asked)]
    words = [word for flag, value in flags if value for word in (flag, value)]
    if fights is None:
        fights = usual_fights([size_of(keys, name) for name in roster.entrants], len(distances))
    measuring = partial(measure, roster, distances, words)
    return conduct(Matrix, roster.scenario, fights, measuring, options, outputs)


def save_ratings(found: Matrix, file: Path) -> None:
    save_picture(found.plot_ratings, file, ratings_size(found.to_dict()), "--plot-ratings")


def checked_distances(given: str | Iterable[str]) -> list[str]:
    """Each text is a distance, or a list or range of them as `--vary` takes."""
    texts = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    by_squares: dict[int, str] = {}
    for text in texts:
        for distance in read_values(str(text), MOST_DISTANCES) or [text]:
            by_squares.setdefault(parse_distance(str(distance), least=1), str(distance))
    if len(by_squares) > MOST_DISTANCES:
        raise InputError(f"these are over the limit of {MOST_DISTANCES} distances. Give fewer.")
    return list(by_squares.values())


def usual_fights(sizes: list[int], distances: int) -> int:
    duels = distances * len(sizes) * (len(sizes) - 1) / 2
    fights = int(round(USUAL_TOTAL / duels / mean(sizes) ** 2, -2))
    return min(max(fights, FEWEST_BY_DEFAULT), MOST_BY_DEFAULT)


def measure(
    roster: Roster, distances: list[str], words: list[str], lab: Lab, fights: int
) -> dict[str, Any]:
    # NumPy is slow to import.
    from sim.studies.matrix.findings import findings_of

    duels = schedule(roster.entrants, distances, fights)
    if len(duels) * fights > limits.FIGHTS:
        problem = f"{quoted(fights)} for each of {len(duels):,} duels is over the limit"
        raise InputError(f"{problem} of {limits.FIGHTS:,} in all. Use fewer.", "-n (fights)")
    play_duels(lab, duels)
    found = {
        **findings_of(roster, duels, lab.seed),
        "skipped": roster.skipped,
        "source": roster.source,
        "not_simulated": notes_of(roster, duels),
        "arguments": ["-n", str(fights), *words],
    }
    return {**found, "headline": headline_of(found)}


def notes_of(roster: Roster, duels: list[Duel]) -> list[str]:
    """What the duels leave out of the encounter, and what holds in every duel of a sheet.

    A note that holds in only some, such as that a skill has no use against one foe, is left out.
    """
    keys = roster.scenario.to_dict()
    notes = held_in_all(duels)
    for name in roster.entrants:
        owners = tuple(f"{member}: " for member in party_of(keys, name))
        own = held_in_all([duel for duel in duels if name in (duel.a, duel.b)])
        notes += [note for note in own if note.startswith(owners)]
    return list(dict.fromkeys(duel_notes(keys) + notes))


def held_in_all(duels: list[Duel]) -> list[str]:
    return [
        note for note in duels[0].outcome.notes if all(note in own.outcome.notes for own in duels)
    ]
