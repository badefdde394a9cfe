"""Routes over the grid. A mover passes through allies, never foes, and stops on nobody."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.blows import Reach
from sim.engine.field import is_taken, magnitude, nearest_foe_from, reaches_from, squares
from sim.engine.rules import NEVER

if TYPE_CHECKING:
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter

# A search round foes gives up after this many squares: the mover is hemmed in.
SEARCH_LIMIT: Final = 400
HEADINGS: Final = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


class Square:
    """One square of a route, with the cost and the count of diagonals up to it."""

    def __init__(self) -> None:
        self.x: i64 = 0
        self.y: i64 = 0
        self.cost: i64 = 0
        self.diagonals: i64 = 0


class Route:
    """The route last planned. A fight has one, which every plan reuses."""

    def __init__(self) -> None:
        # squares[0] is where the mover stands, and squares[length] where the route ends.
        self.squares = [Square()]
        self.length: i64 = 0
        self.goal_x: i64 = 0
        self.goal_y: i64 = 0

    def start(self, mover: Fighter, diagonals: i64) -> None:
        first = self.squares[0]
        first.x, first.y, first.cost, first.diagonals = mover.x, mover.y, 0, diagonals
        self.length = 0

    def end(self) -> Square:
        return self.squares[self.length]

    def extend(self, x: i64, y: i64, budget: i64) -> bool:
        """Add a neighbouring square, if the budget allows."""
        last = self.end()
        cost, diagonals = last.cost + 1, last.diagonals
        if x != last.x and y != last.y:
            cost += diagonals & 1
            diagonals += 1
        if cost > budget:
            return False
        self.length += 1
        if self.length == len(self.squares):
            self.squares.append(Square())
        square = self.end()
        square.x, square.y, square.cost, square.diagonals = x, y, cost, diagonals
        return True

    def arrives(self) -> bool:
        return self.end().x == self.goal_x and self.end().y == self.goal_y

    def back_off(self, mover: Fighter) -> None:
        """Shorten the route until it ends on no ally."""
        while self.length and is_taken(self.end().x, self.end().y, mover, mover.side.members):
            self.length -= 1


def find_goal(fight: Fight, mover: Fighter, target: Fighter, reach: Reach) -> i64:
    """Aim the route at the nearest free spot in reach of the target, and give its distance.

    The distance is NEVER if the target is surrounded.
    """
    low_x = target.x - mover.space - reach.farthest + 1
    low_y = target.y - mover.space - reach.farthest + 1
    width = mover.space + target.space + 2 * reach.farthest - 1
    best: i64 = NEVER
    best_crow: i64 = NEVER
    for column in range(width):
        x = low_x + (column if mover.facing > 0 else width - 1 - column)
        if magnitude(x - mover.x) > best:
            continue
        for y in range(low_y, low_y + width):
            dx, dy = x - mover.x, y - mover.y
            cost, crow = squares(dx, dy), dx * dx + dy * dy
            if (
                (cost < best or (cost == best and crow < best_crow))
                and reaches_from(x, y, mover.space, target, reach)
                and not is_taken(x, y, mover, fight.fighters)
            ):
                best, best_crow = cost, crow
                fight.route.goal_x, fight.route.goal_y = x, y
    return best


def plan_straight(route: Route, mover: Fighter, budget: i64, blockers: list[Fighter]) -> bool:
    """Extend a fresh route straight at its goal, as far as the budget goes; False if blocked."""
    dx, dy = route.goal_x - mover.x, route.goal_y - mover.y
    count = max(magnitude(dx), magnitude(dy))
    for index in range(1, count + 1):
        x, y = mover.x + share(dx, index, count), mover.y + share(dy, index, count)
        if is_taken(x, y, mover, blockers):
            return False
        if not route.extend(x, y, budget):
            break
    return True


def share(whole: i64, index: i64, count: i64) -> i64:
    """whole * index / count, rounded alike in both directions."""
    part = (2 * magnitude(whole) * index + count) // (2 * count)
    return -part if whole < 0 else part


def plan_to_goal(route: Route, mover: Fighter, budget: i64, diagonals: i64) -> None:
    route.start(mover, diagonals)
    if not plan_straight(route, mover, budget, mover.side.foes):
        route.start(mover, diagonals)
        for x, y in search(mover, route.goal_x, route.goal_y):
            if not route.extend(x, y, budget):
                break


def search(mover: Fighter, goal_x: i64, goal_y: i64) -> list[tuple[int, int]]:
    """A* round the foes, in half squares. Failing that, the way to the closest square seen."""
    start: tuple[int, int] = (mover.x, mover.y)
    came_from: dict[tuple[int, int], tuple[int, int]] = {}
    closest, least_left = start, halves(goal_x - mover.x, goal_y - mover.y)
    frontier = [(0, least_left, 0, start, start)]
    pushed = 0
    while frontier and least_left > 0 and len(came_from) < SEARCH_LIMIT:
        guess, left, _, here, before = heappop(frontier)
        if here in came_from:
            continue
        came_from[here] = before
        if left < least_left:
            closest, least_left = here, left
        for ahead, aside in HEADINGS:
            x, y = here[0] + ahead * int(mover.facing), here[1] + aside
            if (x, y) not in came_from and not is_taken(x, y, mover, mover.side.foes):
                pushed += 1
                onward = halves(goal_x - x, goal_y - y)
                total = guess - left + halves(ahead, aside) + onward
                heappush(frontier, (total, onward, pushed, (x, y), here))
    way = []
    while closest != start:
        way.append(closest)
        closest = came_from[closest]
    return way[::-1]


def halves(dx: i64, dy: i64) -> int:
    dx, dy = magnitude(dx), magnitude(dy)
    return 2 * max(dx, dy) + min(dx, dy)


def plan_away(route: Route, mover: Fighter, budget: i64, diagonals: i64) -> None:
    """Take the heading that ends farthest from the nearest foe; none, if none gains ground."""
    best_x: i64 = 0
    best_y: i64 = 0
    best = nearest_foe_from(mover.x, mover.y, mover)
    for ahead, aside in HEADINGS:
        plan_heading(route, mover, ahead * mover.facing, aside, budget, diagonals)
        room = nearest_foe_from(route.end().x, route.end().y, mover)
        if room > best:
            best, best_x, best_y = room, ahead * mover.facing, aside
    plan_heading(route, mover, best_x, best_y, budget, diagonals)


def plan_heading(
    route: Route, mover: Fighter, dx: i64, dy: i64, budget: i64, diagonals: i64
) -> None:
    route.start(mover, diagonals)
    route.goal_x, route.goal_y = mover.x + dx * budget, mover.y + dy * budget
    plan_straight(route, mover, budget, mover.side.foes)
    route.back_off(mover)
