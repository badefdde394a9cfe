"""Where everyone starts on open ground: two sides face to face, and more than two on a ring."""

import math
from dataclasses import dataclass
from itertools import combinations

from sim.compile.profile import space_of
from sim.engine.space.field import gap, squares
from sim.engine.state.fighter import Spot
from sim.notation.distance import parse_distance
from sim.scenario.schema.scenario import ScenarioSpec

# Turned a little, so that no post of a ring lies on a line of the grid.
RING_TURN = 0.3


@dataclass(frozen=True)
class Place:
    """In a formation: how far back, how far along its rank, and how big."""

    back: int
    along: int
    space: int


@dataclass(frozen=True)
class Post:
    """The middle square of a side's front rank, and the way to its rear."""

    x: int
    y: int
    rear_x: int
    rear_y: int

    def corner(self, back: int, depth: int, along: int) -> tuple[int, int]:
        offset = back if self.rear_x + self.rear_y > 0 else -back - depth + 1
        return (
            (self.x + offset, self.y + along) if self.rear_x else (self.x + along, self.y + offset)
        )

    def spot(self, place: Place) -> Spot:
        x, y = self.corner(place.back, place.space, place.along)
        return Spot(x, y, -(self.rear_x + self.rear_y))


def open_ground_spots(scenario: ScenarioSpec, names: list[str]) -> dict[str, list[list[Spot]]]:
    """By sheet and copy, a spot for each post. Those who come later start behind everyone."""
    fighters = scenario.fighters
    leads = fighters | {own.mount: own for own in fighters.values() if own.mount}
    behind = {name: parse_distance(leads[name].behind) for name in names}
    rear = max(behind.values()) + 1
    behind |= {name: behind[name] + rear for name in names if leads[name].arrives != 0}
    rolls = [
        [
            name
            for name in sorted(names)
            if fighters[name].side == side
            for _ in range(fighters[name].count)
        ]
        for side in sorted(scenario.side_names())
    ]
    formations = [
        form_up([(space_of(fighters[name]), behind[name]) for name in roll]) for roll in rolls
    ]
    posts = posts_for(formations, parse_distance(scenario.field.distance))
    spots: dict[str, list[list[Spot]]] = {name: [] for name in names}
    for roll, places in zip(rolls, formations, strict=True):
        for name, place in zip(roll, places, strict=True):
            spots[name].append([post.spot(place) for post in posts])
    return spots


def form_up(members: list[tuple[int, int]]) -> list[Place]:
    """Places for members given as (space, squares behind the front), each rank centred."""
    places: dict[int, Place] = {}
    clear_from = 0
    for behind in sorted({behind for _, behind in members}):
        rank = {index: space for index, (space, own) in enumerate(members) if own == behind}
        back, along = max(behind, clear_from), -(sum(rank.values()) // 2)
        for index, space in rank.items():
            places[index] = Place(back, along, space)
            along += space
        clear_from = back + max(rank.values())
    return [places[index] for index in range(len(members))]


def posts_for(formations: list[list[Place]], distance: int) -> list[Post]:
    if len(formations) == 2:
        return [Post(0, 0, -1, 0), Post(distance, 0, 1, 0)]
    places = [place for formation in formations for place in formation]
    depth = max(place.back + place.space for place in places)
    first = min(place.along for place in places)
    width = max(place.along + place.space for place in places) - first
    radius = 0.5
    while True:
        posts = ring(len(formations), radius)
        grounds = [ground(post, depth, first, width) for post in posts]
        if all(apart(one, other) >= distance for one, other in combinations(grounds, 2)):
            return posts
        radius += max(0.25, radius / 100)


def ring(count: int, radius: float) -> list[Post]:
    posts = []
    for index in range(count):
        angle = RING_TURN + 2 * math.pi * index / count
        east, north = math.cos(angle), math.sin(angle)
        outward = (
            (1 if east > 0 else -1, 0) if abs(east) > abs(north) else (0, 1 if north > 0 else -1)
        )
        posts.append(Post(math.floor(radius * east), math.floor(radius * north), *outward))
    return posts


Ground = tuple[int, int, int, int]


def ground(post: Post, depth: int, first: int, width: int) -> Ground:
    """The rectangle that any of the sides would fit in at this post: x, y, and its extents."""
    x, y = post.corner(0, depth, first)
    return (x, y, depth, width) if post.rear_x else (x, y, width, depth)


def apart(one: Ground, other: Ground) -> int:
    return squares(gap(one[0], one[2], other[0], other[2]), gap(one[1], one[3], other[1], other[3]))
