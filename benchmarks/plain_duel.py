"""The mirror duel in plain Python, with no rule but its one weapon. Prints fights a second."""

import sys
import time
from random import randint

HP, AC, BONUS = 45, 18, 8


def blow() -> int:
    face = randint(1, 20)
    if face + BONUS < AC:
        return 0
    if face >= 19 and randint(1, 20) + BONUS >= AC:
        return randint(1, 8) + randint(1, 8) + 8
    return randint(1, 8) + 4


def first_striker_wins() -> bool:
    first = second = HP
    while (second := second - blow()) > 0:
        if (first := first - blow()) <= 0:
            return False
    return True


if __name__ == "__main__":
    fights, started = int(sys.argv[1]), time.perf_counter()
    for _ in range(fights):
        first_striker_wins()
    print(round(fights / (time.perf_counter() - started)))
