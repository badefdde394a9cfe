"""Running sums over fights. They are exact integers, so chunks add up alike in any order."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from mypy_extensions import i64

if TYPE_CHECKING:
    from sim.engine.fight import Fight


class Pursuit(Enum):
    """What a segment was spent on."""

    ATTACKING = "attacking"
    MOVING = "moving"
    CASTING = "casting"
    DEFENDING = "defending"
    WASTED = "wasted"


class Counter:
    """A count in the fight being played, and its sums over the fights before."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.count: i64 = 0
        self.total = 0
        self.squares = 0
        self.products = 0

    def bank(self, whole: i64) -> None:
        """Add this fight. Products with the `whole` give a share its interval."""
        count: int = self.count
        self.total += count
        self.squares += count * count
        self.products += count * int(whole)

    def take_sums(self) -> tuple[int, int, int]:
        sums = (self.total, self.squares, self.products)
        self.total = self.squares = self.products = 0
        return sums


class Ledger:
    """The counts of one sheet; its copies write to the same ledger."""

    def __init__(self, lines: list[Counter]) -> None:
        self.counters: list[Counter] = list(lines)
        self.survivors = self.open("survivors")
        self.escapes = self.open("escapes")
        self.falls = self.open("falls")
        self.damage_dealt = self.open("damage_dealt")
        self.damage_taken = self.open("damage_taken")
        self.healing = self.open("healing")
        self.opportunity_attacks = self.open("opportunity_attacks")
        self.defences = self.open("defences")
        self.critical_defences = self.open("critical_defences")
        self.spells_spoiled = self.open("spells_spoiled")
        self.segments_standing = self.open("segments_standing")
        self.attacking = self.open("attacking")
        self.moving = self.open("moving")
        self.casting = self.open("casting")
        self.defending = self.open("defending")
        self.wasted = self.open("wasted")

    def open(self, name: str) -> Counter:
        counter = Counter(name)
        self.counters.append(counter)
        return counter

    def spend(self, pursuit: Pursuit, segments: i64) -> None:
        self.segments_standing.count += segments
        if pursuit is Pursuit.ATTACKING:
            self.attacking.count += segments
        elif pursuit is Pursuit.MOVING:
            self.moving.count += segments
        elif pursuit is Pursuit.CASTING:
            self.casting.count += segments
        elif pursuit is Pursuit.DEFENDING:
            self.defending.count += segments
        else:
            self.wasted.count += segments

    def clear(self) -> None:
        for counter in self.counters:
            counter.count = 0

    def bank(self) -> None:
        standing = self.segments_standing.count
        for counter in self.counters:
            if counter.count:
                counter.bank(standing)


class Tally:
    """Outcomes of the fights played so far, with a row for each if asked."""

    def __init__(self, keep_rows: bool) -> None:
        self.keep_rows = keep_rows
        self.length = Counter("segments")
        # Five numbers a fight: its number, the winning side (-1 for a draw), its length,
        # and the winner's fighters and hit points left.
        self.rows: list[int] = []

    def add(self, fight: Fight) -> None:
        self.length.count = fight.segment
        self.length.bank(0)
        winner = fight.winner
        if winner is not None:
            winner.wins += 1
        for ledger in fight.ledgers:
            ledger.bank()
        if not self.keep_rows:
            return
        if winner is None:
            self.rows.extend((fight.number, -1, fight.segment, 0, 0))
        else:
            row = (fight.number, winner.index, fight.segment, winner.standing, winner.hp_left())
            self.rows.extend(row)
