"""The squares that a search has come to, and the queue of those that it has yet to spread from."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.core.rules import NEVER


class Cell:
    """A square, as the search that last touched it knows it."""

    def __init__(self) -> None:
        self.stamp: i64 = 0
        self.x: i64 = 0
        self.y: i64 = 0
        self.cost: i64 = NEVER
        # What the rest of the way is thought to cost.
        self.left: i64 = 0
        self.before: Cell = self
        self.settled = False
        self.has_foe = False
        self.has_ally = False
        # The foes who threaten it, and those who have had their chance on the way to it.
        self.threats: i64 = 0
        self.drawn: i64 = 0
        # Its priority in the frontier, lowest first, and its place there; -1 if it has none.
        self.key: i64 = 0
        self.place: i64 = -1


class Frontier:
    """A binary heap. `heapq` would box each key, which takes a quarter of a search's time."""

    def __init__(self) -> None:
        self.heap: list[Cell] = []

    def offer(self, cell: Cell, key: i64) -> None:
        """Add it, or lower its key."""
        heap, place = self.heap, cell.place
        if place < 0:
            place = len(heap)
            heap.append(cell)
        cell.key = key
        while place and heap[(place - 1) >> 1].key > key:
            self.seat(heap[(place - 1) >> 1], place)
            place = (place - 1) >> 1
        self.seat(cell, place)

    def take(self) -> Cell:
        heap = self.heap
        first, last = heap[0], heap.pop()
        size: i64 = len(heap)
        place: i64 = 0
        while 2 * place + 1 < size:
            child = 2 * place + 1
            if child + 1 < size and heap[child + 1].key < heap[child].key:
                child += 1
            if heap[child].key >= last.key:
                break
            self.seat(heap[child], place)
            place = child
        if size:
            self.seat(last, place)
        return first

    def seat(self, cell: Cell, place: i64) -> None:
        self.heap[place] = cell
        cell.place = place
