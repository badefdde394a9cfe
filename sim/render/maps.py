"""A scenario's map as it was understood, as data and as the terminal shows it."""

from typing import Any

from sim.compile.blueprint import Blueprint
from sim.engine.core.rules import NEVER
from sim.engine.core.terrain import DOOR, HEAVY_OBJECT, LOCKED_DOOR, TIGHT_PASSAGE, Terrain
from sim.notation.distance import in_squares
from sim.render.document import Block, labelled, text, verbatim

OBSTACLES = {
    DOOR: "closed; hardness {hardness}, {hp} hp",
    LOCKED_DOOR: "locked; hardness {hardness}, {hp} hp",
    HEAVY_OBJECT: "Strength DC {dc} to push",
    TIGHT_PASSAGE: "Escape Artist DC {dc} to enter",
}


def describe_map(blueprint: Blueprint) -> dict[str, Any] | None:
    chart, board = blueprint.chart, blueprint.sample.board
    if chart is None or board is None:
        return None
    terrains = {(terrain.mark, terrain.name): terrain for terrain in board.first}
    facts = facts_of if blueprint.ruleset.has_pathfinder_sheets else facts_without_d20
    return {
        "rows": chart.rows,
        "legend": [
            {"mark": mark, "terrain": name, "means": facts(terrains[mark, name])}
            for mark, name in sorted(terrains)
        ],
        "exits": len(board.places[""]),
        "starts": {
            name: [[spots[0].x, spots[0].y] for spots in blueprint.spots[name]]
            for name in blueprint.written.fighters
        },
    }


def facts_of(terrain: Terrain) -> list[str]:
    obstacle = OBSTACLES.get(terrain.obstacle, "")
    climb = "cannot be climbed" if terrain.climb_dc == NEVER else f"Climb DC {terrain.climb_dc}"
    facts = {
        "impassable": terrain.wall,
        "blocks sight": terrain.opaque,
        f"costs {terrain.cost}": terrain.cost > 1,
        "cover": terrain.cover,
        "dark": terrain.dark and not terrain.wall,
        "a way out": terrain.exit,
        obstacle.format(hardness=terrain.hardness, hp=terrain.hp, dc=terrain.obstacle_dc): obstacle,
        f"{in_squares(terrain.height)} high": terrain.height,
        climb: terrain.height and not terrain.stairs and not terrain.wall,
        "joins any heights": terrain.stairs,
        "whoever falls in is gone": terrain.drop,
        f"Balance DC {terrain.narrow_dc}": terrain.narrow_dc != NEVER,
        f"Balance DC {terrain.uneven_dc} to run or charge": terrain.uneven_dc != NEVER,
        f"Jump DC {terrain.jump_dc} for a mount": terrain.jump_dc != NEVER,
    }
    return [fact for fact, holds in facts.items() if holds]


def facts_without_d20(terrain: Terrain) -> list[str]:
    return [fact.partition("; hardness")[0] for fact in facts_of(terrain) if " DC " not in fact]


def render_map(chart: dict[str, Any], ruleset: str) -> list[Block]:
    rows = chart["rows"]
    legend = [(own["mark"], "; ".join([own["terrain"], *own["means"]])) for own in chart["legend"]]
    starts = [
        (name, "starts at " + ", ".join(f"({x}, {y})" for x, y in squares))
        for name, squares in chart["starts"].items()
    ]
    return [
        text(
            f"{ruleset} rules, on a map of {len(rows[0])} by {len(rows)} squares, of which "
            f"{chart['exits']} are exits. (0, 0) is the top left.\n"
        ),
        verbatim("\n".join(rows)),
        text(""),
        labelled(legend + starts),
    ]
