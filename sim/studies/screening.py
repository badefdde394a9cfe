"""Trying many changes at once, and setting aside those that do not touch a scenario at all."""

from typing import Any

from sim.batch.intervals import difference_of
from sim.batch.lab import block_of
from sim.batch.outcomes import Outcome, Pairing
from sim.batch.sums import Moments
from sim.loading.scenario import Scenario
from sim.render.wording import counted
from sim.studies.phrases import points_span

FEWEST_BY_DEFAULT = 1_000
FEWEST_SCREENED = 200
SHARE_SCREENED = 8


def usual_fights(scenario: Scenario, shares: int = 1) -> int:
    """For each change, in round hundreds. Several sheets that are each changed share them out."""
    whole = max(block_of(scenario), FEWEST_BY_DEFAULT)
    return max(round(whole // shares, -2), FEWEST_BY_DEFAULT // 2)


def screen_of(fights: int) -> range:
    """The first fights of a study, on which every change is tried."""
    return range(max(fights // SHARE_SCREENED, min(fights, FEWEST_SCREENED)))


def same_fights(one: Outcome, other: Outcome) -> bool:
    """Whether the same dice gave the same wins, lengths, damage and use of time, to the unit."""
    return traces_of(one) == traces_of(other)


def traces_of(outcome: Outcome) -> tuple[dict[str, int], Moments, dict[tuple[str, str], Moments]]:
    # Lines of tactics and abilities go by their places, which shift when a sheet loses one.
    sums, by_place = outcome.sums, ("line ", "uses ", "damage ")
    counts = {key: own for key, own in sums.counts.items() if not key[1].startswith(by_place)}
    return sums.wins, sums.length, counts


def screen_record(screen: range) -> dict[str, Any]:
    """`bound` is the most that a change which altered none of these fights does to a win rate."""
    return {"fights": len(screen), "bound": difference_of(0, 0, len(screen)).high}


def untouched_note(count: int, noun: str, screen: dict[str, Any]) -> str:
    if not count:
        return ""
    return (
        f"{counted(count, noun)} altered nothing in {counted(screen['fights'], 'fight')} "
        f"({points_span(-screen['bound'], screen['bound'], 2)} points): see untouched in --json."
    )


def correction_note(comparisons: int) -> str:
    if comparisons < 2:
        return ""
    return f"The intervals are widened so that all {comparisons:,} hold at once, 95 times in 100."


def telling_flip(pairing: Pairing, side: str) -> int | None:
    return next(iter(pairing.telling_flips(side)), None)
