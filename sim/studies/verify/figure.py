"""The picture of a verification: each check's interval, against the room that it was given."""

from typing import TYPE_CHECKING, Any

from sim.render.figures import GREY, PALETTE, wrapped
from sim.render.plots.canvas import axes_for, entitle, unbox
from sim.studies.verify.wording import Checked, expected, measured, subject_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A colour and a marker for each verdict, worst first.
MARKS = {"fail": (PALETTE[5], "X"), "undecided": (PALETTE[1], "s"), "pass": (PALETTE[2], "o")}
MOST_ROWS = 40
# Each row has its own scale, on which its bounds are 0 and 1. This much shows to either side.
MARGIN = 1.0


def rows_of(summary: dict[str, Any]) -> list[Checked]:
    checks: list[Checked] = summary["checks"]
    if len(checks) <= MOST_ROWS:
        return checks
    return sorted(checks, key=lambda check: list(MARKS).index(check["verdict"]))[:MOST_ROWS]


def size_of(summary: dict[str, Any]) -> tuple[float, float]:
    return 9, 1.9 + 0.45 * len(rows_of(summary))


def plot_checks(summary: dict[str, Any], ax: "Axes | None" = None) -> "Axes":

    ax = axes_for(ax, size_of(summary))
    rows = rows_of(summary)
    ax.axvspan(0, 1, color=GREY, alpha=0.18, linewidth=0)
    for place, check in enumerate(rows):
        draw_check(ax, place, check)
    several = len(summary["files"]) > 1
    labels = [
        "\n".join(wrapped(check["name"], 32, 1) * several + wrapped(subject_of(check), 32, 1))
        for check in rows
    ]
    ax.set_yticks(range(len(rows)), labels, parse_math=False, fontsize="small")
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.set_xticks([0, 1], ["least", "most"])
    ax.set_xlim(-MARGIN - 0.08, 1 + MARGIN + 0.08)
    left_out = len(summary["checks"]) - len(rows)
    more = f" ({left_out:,} more are not drawn)" if left_out else ""
    ax.set_xlabel(f"Each check and its interval, against its own bounds{more}")
    entitle(ax, summary["name"], summary["headline"], 64, 4)
    unbox(ax)
    return ax


def draw_check(ax: "Axes", place: int, check: Checked) -> None:
    room = check["most"] - check["least"] or 1e-9
    low, value, high = (
        min(max((check[key] - check["least"]) / room, -MARGIN), 1 + MARGIN)
        for key in ("low", "value", "high")
    )
    colour, marker = MARKS[check["verdict"]]
    # What lies off the scale is an arrow at its edge.
    marker = {-MARGIN: "<", 1 + MARGIN: ">"}.get(value, marker)
    ax.plot((low, high), (place, place), color=colour, linewidth=2)
    ax.plot(value, place, color=colour, marker=marker)
    ax.annotate(
        f"{check['verdict']}: {measured(check)}\nexpected {expected(check)}",
        (1, place),
        xycoords=("axes fraction", "data"),
        xytext=(8, 0),
        textcoords="offset points",
        va="center",
        fontsize="small",
    )
