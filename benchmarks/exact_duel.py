"""The mirror duel worked out exactly by icepool. Prints the answer and its seconds, as JSON."""

import json
import time

import icepool

HP, AC, BONUS, THREAT, SEGMENTS = 45, 18, 8, 19, 4
# Nobody outlasts this many blows more than once in a hundred million.
MOST_BLOWS = 60


def damage_of(face: int) -> icepool.Die[int] | int:
    hit = icepool.d8 + 4
    if face + BONUS < AC:
        return 0
    return (icepool.d20 + BONUS >= AC).if_else(2 @ hit, hit) if face >= THREAT else hit


def solve() -> dict[str, float]:
    blow = icepool.d20.map(damage_of)
    ends = icepool.map_and_time(
        lambda hp, damage: max(hp - damage, 0), HP, blow, time_limit=MOST_BLOWS
    )
    blows = ends.marginals[1]
    first = (blows <= blows).probability(True)
    # Each has the initiative half the time.
    a_wins = (first + (blows < blows).probability(True)) / 2
    length = SEGMENTS * icepool.lowest(blows, blows).mean()
    return {"a_wins": float(a_wins), "segments": float(length)}


if __name__ == "__main__":
    started = time.perf_counter()
    answer = solve()
    print(json.dumps({**answer, "seconds": time.perf_counter() - started}))
