"""Where everyone starts on a map: on their marks, and as near as may be when those run out."""

from collections import deque
from collections.abc import Iterator
from statistics import mean

from sim.engine.field import HEADINGS
from sim.engine.fight import Fight
from sim.engine.fighter import Spot
from sim.engine.rules import NEVER
from sim.engine.terrain import OPEN, Board
from sim.engine.ways import way_to_creature
from sim.errors import InputError, quoted
from sim.scenario.assembly.maps import Chart, rows_of
from sim.scenario.assembly.profile import space_of
from sim.scenario.schema.field import SideSpec
from sim.scenario.schema.scenario import ScenarioSpec

Start = str | list[int]


def start_of(scenario: ScenarioSpec, name: str) -> tuple[Start, str]:
    """Its own start, its rider's, its side's, or its side's initial; and the key that says so."""
    fighters, side = scenario.fighters, scenario.fighters[name].side
    for own in [name, *(rider for rider in fighters if fighters[rider].mount == name)]:
        if (start := fighters[own].start) is not None:
            return start, f"fighters.{own}.start"
    if (start := scenario.sides.get(side, SideSpec()).start) is not None:
        return start, f"sides.{side}.start"
    drawn = set("".join(rows_of(scenario.field.map or "")))
    rivals = {other[0].lower() for other in scenario.side_names() if other != side}
    initials = [mark for mark in (side[0].upper(), side[0].lower()) if mark in drawn]
    if not initials or side[0].lower() in rivals:
        raise InputError(
            f"nothing says where {name} starts. Draw a letter on the map, and name it as "
            f'start = "{side[0].upper()}" for the fighter or under [sides.{side}].',
            f"fighters.{name}",
        )
    return initials[0], "field.map"


def start_marks(scenario: ScenarioSpec, names: list[str]) -> set[str]:
    sides = [side.start for side in scenario.sides.values()]
    starts = [start_of(scenario, name)[0] for name in names]
    return {start for start in starts + sides if isinstance(start, str)}


class Placement:
    def __init__(self, scenario: ScenarioSpec, chart: Chart) -> None:
        self.scenario = scenario
        self.chart = chart
        self.board: Board = chart.board()
        self.taken: set[tuple[int, int]] = set()

    def spots(self, names: list[str]) -> dict[str, list[Spot]]:
        """A spot for each copy. The biggest choose first, and then by name."""
        fighters = self.scenario.fighters
        corners = {
            name: [self.take_spot(name) for _ in range(fighters[name].count)]
            for name in sorted(names, key=lambda name: (-space_of(fighters[name]), name))
        }
        spots = {}
        for name, own in corners.items():
            foes = [
                x
                for foe in names
                if fighters[foe].side != fighters[name].side
                for x, _ in corners[foe]
            ]
            spots[name] = [Spot(x, y, 1 if mean(foes) >= x else -1) for x, y in own]
        return spots

    def marked(self, start: Start, key: str) -> list[tuple[int, int]]:
        chart = self.chart
        if isinstance(start, str):
            squares = [
                (x, y)
                for y, row in enumerate(chart.rows)
                for x, mark in enumerate(row)
                if mark == start
            ]
            if not squares:
                raise InputError(f"{quoted(start)} is not on the map. Draw it there.", key)
        else:
            squares = [(start[0], start[1])]
            if start[0] >= chart.width or start[1] >= chart.height:
                problem = (
                    f"{start} is off the map. Use up to [{chart.width - 1}, {chart.height - 1}]."
                )
                raise InputError(problem, key)
        if not any(self.board.can_stand(x, y, 1) for x, y in squares):
            raise InputError(f"nobody can stand on {quoted(start)}. Start it on open ground.", key)
        return [square for square in squares if self.board.can_stand(*square, 1)]

    def take_spot(self, name: str) -> tuple[int, int]:
        start, key = start_of(self.scenario, name)
        space, board = space_of(self.scenario.fighters[name]), self.board
        for x, y in self.outwards_from(self.marked(start, key)):
            for left, top in [(x - dx, y - dy) for dx in range(space) for dy in range(space)]:
                filled = {(left + dx, top + dy) for dx in range(space) for dy in range(space)}
                level = board.level(left, top, space) == board.level(x, y, 1)
                if level and board.can_stand(left, top, space) and not filled & self.taken:
                    self.taken |= filled
                    return left, top
        raise InputError(
            f"there is no room for {name} about {quoted(start)}. Draw more floor there.", key
        )

    def outwards_from(self, squares: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """Those squares, and then all that can be walked to from them, nearest first."""
        queue, seen = deque(squares), set(squares)
        while queue:
            x, y = queue.popleft()
            yield x, y
            for dx, dy in HEADINGS:
                if (x + dx, y + dy) not in seen and self.board.passage(
                    1, x, y, x + dx, y + dy
                ) == OPEN:
                    seen.add((x + dx, y + dy))
                    queue.append((x + dx, y + dy))


def cut_off(fight: Fight) -> list[str]:
    """The sheets of which some copy, as a fight begins, could get beside no foe on foot."""
    board, names = fight.board, []
    if board is None:
        return []
    for fighter in fight.fighters:
        if not fighter.present or not fighter.sheet.holds_field:
            continue
        foes = {foe.sheet.name: foe for foe in fighter.side.foes if foe.present}.values()
        ways = (way_to_creature(board, fighter.sheet.legs.walker, foe) for foe in foes)
        if all(way[fighter.y * board.width + fighter.x] == NEVER for way in ways):
            names.append(fighter.sheet.name)
    return list(dict.fromkeys(names))
