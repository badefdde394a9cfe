"""Putting the report together as one file."""

import base64
import hashlib
import json
from collections.abc import Callable
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.console import Group, RenderableType

from sim.pages.blocks import Block, blocks_of, grid_of_frame
from sim.pages.pictures import pictures_of
from sim.pages.setting import Setting
from sim.pages.show import Show
from sim.render import batch_summary
from sim.render.formatters.base import formatter_of
from sim.render.plots.canvas import side_colours
from sim.render.spreadsheets import defused, with_texts
from sim.render.terminal import heading, not_simulated
from sim.render.wording import counted, members_of, printable, rate_decimals, span
from sim.results.base import Result
from sim.results.batch import Batch
from sim.studies.base import Study
from sim.studies.compare import Comparison
from sim.version import VERSION

if TYPE_CHECKING:
    import pandas as pd

STYLES = ("report.css", "viewer.css", "print.css")
SCRIPTS = ("page.js", "stage.js", "viewer.js")
POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{}'; "
    "base-uri 'none'; form-action 'none'"
)
# Colours of the palette that need white letters.
DARK = ("#0072B2", "#009E73", "#D55E00")


class Outcome(NamedTuple):
    """A bar under a batch's headline. A draw has no side."""

    side: str
    members: str
    rate: float
    low: float
    high: float
    figure: str
    interval: str


def page_of(result: Result) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("sim.pages", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=as_text,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {"data_url": data_url, "counted": counted}
    environment.globals |= {"paint": paints_of(result.scenario.sides)}
    script = "\n".join(map(asset, SCRIPTS))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return environment.get_template("report.html").render(
        policy=POLICY.format(digest),
        style="\n".join(map(asset, STYLES)),
        script=script,
        version=VERSION,
        **contents_of(result),
    )


def contents_of(result: Result) -> dict[str, Any]:
    summary, is_batch = result.to_dict(), isinstance(result, Batch)
    gallery = result._gallery()
    return {
        "result": result,
        "summary": summary,
        "outcomes": outcomes_of(summary) if is_batch else [],
        "remarks": remarks_of(summary) if is_batch else [],
        "warnings": warnings_of(result),
        "pictures": pictures_of(result),
        "shows": [Show(own.title, own.replays) for own in gallery.showcases],
        "replay_remarks": gallery.remarks,
        "health": formatter_of(result.scenario.ruleset).health_unit,
        "findings": findings_of(result),
        "tables": [
            (name, grid_of_frame(own), csv_of(own)) for name, own in result.tables().items()
        ],
        "setting": Setting(result.scenario, summary["fighters"] if is_batch else {}),
        "after": Setting(result.after, {}) if isinstance(result, Comparison) else None,
        "not_simulated": list(blocks_of(not_simulated(result.not_simulated)))[1:],
        "command": result._portable_command(),
        "scenarios": {name: json.dumps(own, indent=1) for name, own in result._downloads().items()},
    }


def csv_of(frame: "pd.DataFrame") -> str:
    """As `export` writes it."""
    return "\N{BYTE ORDER MARK}" + with_texts(frame, defused).to_csv(index=False)


def warnings_of(result: Result) -> list[str]:
    is_batch = isinstance(result, Batch)
    warnings = result.caveats + (batch_summary.warnings_of(result._summary) if is_batch else [])
    if result._why_no_replay():
        warnings.append(
            f"Another engine, of segsim {result._summary['engine']['version']}, played these "
            f"fights. Their sheets are shown as segsim {VERSION} reads them."
        )
    return warnings


def outcomes_of(summary: dict[str, Any]) -> list[Outcome]:
    decimals, draws = rate_decimals(summary), summary["draw_rate"]
    rows = [
        (name, members_of(summary, name), own["win_rate"], own["low"], own["high"])
        for name, own in summary["sides"].items()
    ]
    rows += [("", "", draws["rate"], draws["low"], draws["high"])] * bool(summary["draws"])
    return [
        Outcome(*row, f"{row[2]:.{decimals}%}", span(row[3], row[4], decimals, 100)) for row in rows
    ]


def remarks_of(summary: dict[str, Any]) -> list[str]:
    return [batch_summary.length_line(summary), *formatter_of(summary["ruleset"]).remarks(summary)]


def findings_of(result: Result) -> list[Block]:
    if isinstance(result, Study):
        return list(blocks_of(result._body()))
    summary = result.to_dict()
    parts: list[RenderableType] = []
    for title, columns in formatter_of(summary["ruleset"]).tables.items():
        parts.append(heading(title, "a fight, for each group as a whole"))
        parts.append(batch_summary.fighter_table(summary, columns))
    parts.append(heading("Where the segments went", "% of the time spent standing"))
    return list(blocks_of(Group(*parts, batch_summary.time_table(summary))))


def paints_of(sides: list[str]) -> Callable[..., str]:
    """Gives a side's colours as CSS: those that the figures give it."""

    def paint(side: str, among: list[str] = sides) -> str:
        colour = side_colours(among)[side or None]
        return f"--side:{colour};--on-side:{'#fff' if colour in DARK else '#1b1d22'}"

    return paint


def as_text(value: object) -> object:
    """Markup that the templates made themselves is a subclass of `str`, and passes as it is."""
    return printable(value) if type(value) is str else value


def asset(name: str) -> str:
    return (files("sim.pages") / "assets" / name).read_text(encoding="utf-8")


def data_url(content: str, media_type: str) -> str:
    encoded = base64.b64encode(content.encode(errors="replace")).decode()
    return f"data:{media_type};base64,{encoded}"
