"""Putting the report together as one file."""

import base64
import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from sim.pages.pictures import pictures_of
from sim.pages.setting import Setting
from sim.pages.show import Show
from sim.render.formatters.base import formatter_of
from sim.render.html import table_of_frame, templates
from sim.render.plots.canvas import side_colours
from sim.render.spreadsheets import defused, with_texts
from sim.results.base import Result
from sim.studies.compare import Comparison
from sim.version import VERSION

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 2_000
STYLES = ("report.css", "viewer.css", "print.css")
SCRIPTS = ("page.js", "stage.js", "viewer.js")
POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{}'; "
    "base-uri 'none'; form-action 'none'"
)
# Colours of the palette that need white letters.
DARK = ("#0072B2", "#009E73", "#D55E00")


def page_of(result: Result) -> str:
    script = "\n".join(map(asset, SCRIPTS))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        templates()
        .get_template("report.html")
        .render(
            data_url=data_url,
            paint=paints_of(result.scenario.sides),
            most=MOST_ROWS,
            policy=POLICY.format(digest),
            style="\n".join(map(asset, STYLES)),
            script=script,
            version=VERSION,
            **contents_of(result),
        )
    )


def contents_of(result: Result) -> dict[str, Any]:
    summary, gallery, document = result.to_dict(), result._gallery(), result._document()
    if result._why_no_replay():
        document.caveats.append(
            f"Another engine, of segsim {summary['engine']['version']}, played these fights. "
            f"Their sheets are shown as segsim {VERSION} reads them."
        )
    return {
        "result": result,
        "summary": summary,
        "document": replace(document, not_simulated=result.not_simulated),
        "pictures": pictures_of(result),
        "shows": [Show(own.title, own.replays) for own in gallery.showcases],
        "replay_remarks": gallery.remarks,
        "health": formatter_of(result.scenario.ruleset).health_unit,
        "tables": {
            name: (table_of_frame(own, MOST_ROWS), len(own), csv_of(own))
            for name, own in result.tables().items()
        },
        "setting": Setting(result.scenario, {} if "study" in summary else summary["fighters"]),
        "after": Setting(result.after, {}) if isinstance(result, Comparison) else None,
        "command": result._portable_command(),
        "scenarios": {name: json.dumps(own, indent=1) for name, own in result._downloads().items()},
    }


def csv_of(frame: "pd.DataFrame") -> str:
    """As `export` writes it."""
    return "\N{BYTE ORDER MARK}" + with_texts(frame, defused).to_csv(index=False)


def paints_of(sides: list[str]) -> Callable[..., str]:
    """Gives a side's colours as CSS: those that the figures give it."""

    def paint(side: str, among: list[str] = sides) -> str:
        colour = side_colours(among)[side or None]
        return f"--side:{colour};--on-side:{'#fff' if colour in DARK else '#1b1d22'}"

    return paint


def asset(name: str) -> str:
    return (files("sim.render") / "assets" / name).read_text(encoding="utf-8")


def data_url(content: str, media_type: str) -> str:
    encoded = base64.b64encode(content.encode(errors="replace")).decode()
    return f"data:{media_type};base64,{encoded}"
