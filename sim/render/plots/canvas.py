"""What every figure shares: axes, titles, legends, rows and colours."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from sim.render.figures import GREY, PALETTE, wrapped

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

Size = tuple[float, float]
# By side; None stands for a draw.
Colours = dict[str | None, str]

INK = "#222222"
FAINT = "#E4E4E4"
PURSUIT_COLOURS = {
    "attacking": PALETTE[1],
    "moving": PALETTE[4],
    "casting": PALETTE[3],
    "defending": PALETTE[2],
    "wasted": "#BDBDBD",
}
CAUTION = "#8C4A00"
MOST_CAVEATS = 2
MOST_ROWS = 60
LABEL_LETTERS = 26
# Of matplotlib's own font at 10 points, with a margin for capitals.
LETTER_INCHES = 0.078


def axes_for(ax: "Axes | None", size: Size) -> "Axes":
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(figsize=size, layout="constrained")[1]


def side_colours(sides: Iterable[str]) -> Colours:
    colours: Colours = {side: PALETTE[place % len(PALETTE)] for place, side in enumerate(sides)}
    return {**colours, None: GREY}


def short(name: str, letters: int = LABEL_LETTERS) -> str:
    """On one line. The middle goes, since it is the end that tells copies apart."""
    name = " ".join(wrapped(name, 1000, 1))
    return name if len(name) <= letters else f"{name[: letters - 9]}…{name[-8:]}"


def inches_across(ax: "Axes") -> float:
    """What the axes will have once their labels are laid out, which happens only on drawing."""
    figure, cell = ax.figure.figure, ax.get_subplotspec()
    whole = float(ax.figure.bbox.width / figure.dpi)
    if cell is None or figure.get_layout_engine() is None:
        return whole * float(ax.get_position(original=True).width)
    lines = [line for label in ax.get_yticklabels() for line in label.get_text().split("\n")]
    labels = LETTER_INCHES * max(map(len, lines), default=0) + 0.3 * bool(ax.get_ylabel())
    return max(whole * len(cell.colspan) / cell.get_gridspec().ncols - labels - 0.35, 1.5)


def entitle(ax: "Axes", name: str, finding: str, letters: int, lines: int = 3) -> None:
    """The name on one line, over the finding on up to `lines`, each of so many letters."""
    title = [*wrapped(name, letters, 1), *wrapped(finding, letters, lines)]
    ax.set_title("\n".join(title), loc="left", fontsize="medium", parse_math=False)


def note_caveats(ax: "Axes", caveats: Sequence[str]) -> None:
    """Under the title, which they qualify. Call last."""
    if not caveats:
        return
    letters = max(int(1.2 * inches_across(ax) / LETTER_INCHES), 24)
    lines = [line for own in caveats[:MOST_CAVEATS] for line in wrapped(f"! {own}", letters, 2)]
    if len(caveats) > MOST_CAVEATS:
        lines.append(f"! And {len(caveats) - MOST_CAVEATS} more, which the summary lists.")
    note = ax.annotate(
        "\n".join(lines), (0, 1), (0, 5), "axes fraction", "offset points",
        va="bottom", fontsize="small", color=CAUTION, parse_math=False,
    )  # fmt: skip
    note.set_gid("caveats")
    ax.set_title(
        ax.get_title("left"), loc="left", fontsize="medium", parse_math=False,
        pad=9 + 10.5 * len(lines),
    )  # fmt: skip


def unbox(ax: "Axes") -> None:
    ax.spines[["top", "right"]].set_visible(False)


def finish(ax: "Axes", name: str, finding: str, across: str, remark: str = "") -> None:
    """Call last. The title is the scenario's name and the finding; `across` labels the x axis."""
    letters = max(int(inches_across(ax) / LETTER_INCHES), 20)
    entitle(ax, name, finding, letters)
    label = [*wrapped(across, letters, 2), *wrapped(remark, letters, 2)]
    ax.set_xlabel("\n".join(label), parse_math=False)
    unbox(ax)


def legend_below(ax: "Axes", entries: "Sequence[tuple[str, Artist]]") -> None:
    """Call after `finish`, whose label it must clear."""
    from matplotlib.transforms import offset_copy

    if not entries:
        return
    labels = [short(label) for label, _ in entries]
    each = 0.85 * LETTER_INCHES * max(map(len, labels)) + 0.5
    drop = 22 + 13 * len(ax.get_xlabel().splitlines())
    legend = ax.legend(
        [handle for _, handle in entries],
        [""] * len(entries),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=offset_copy(ax.transAxes, ax.figure.figure, y=-drop, units="points"),
        ncols=max(min(int(inches_across(ax) / each), len(entries)), 1),
        frameon=False,
        fontsize="small",
        borderaxespad=0,
        columnspacing=1.2,
        handletextpad=0.5,
    )
    # Set afterwards: a legend reads "$" as mathematics, and skips what begins with "_".
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False)


def whiskers(
    values: Sequence[float], lows: Sequence[float], highs: Sequence[float]
) -> list[list[float]]:
    """Intervals as matplotlib's error bars take them: never negative, however they were rounded."""
    return [
        [abs(end - value) for value, end in zip(values, ends, strict=True)]
        for ends in (lows, highs)
    ]


def swatches(colours: Mapping[str, str]) -> "list[tuple[str, Artist]]":
    from matplotlib.patches import Patch

    return [(label, Patch(color=colour)) for label, colour in colours.items()]


def label_rows(ax: "Axes", names: Sequence[str]) -> None:
    """Row 0 is at the top."""
    ax.set_yticks(range(len(names)), [short(name) for name in names], parse_math=False)
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)


def rows_left_out(count: int, most: int = MOST_ROWS) -> str:
    return f"Only the first {most} of {count:,} rows are drawn." if count > most else ""


def size_for_rows(rows: int, each: float) -> Size:
    """Rows get thinner as they get many, down to what a label needs."""
    rows = min(rows, MOST_ROWS)
    return 8, 2.0 + max(min(each * rows, 6), 0.24 * rows)


def whole_ticks(ax: "Axes") -> None:
    from matplotlib import ticker

    ax.xaxis.set_major_locator(ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def in_percent(ax: "Axes", axis: str) -> None:
    from matplotlib import ticker

    (ax.xaxis if axis == "x" else ax.yaxis).set_major_formatter(ticker.PercentFormatter(1))
