"""Choosing the fights of a batch that are worth watching."""

from typing import TYPE_CHECKING, Any, NamedTuple

from sim.loading.scenario import blueprint_of
from sim.render.formatters.base import formatter_of
from sim.render.wording import counted
from sim.results.replay import Replay
from sim.results.showcases import Gallery, Showcase

if TYPE_CHECKING:
    import pandas as pd

    from sim.results.base import Result

# The choice is made among the first fights: this many, if they are stored.
MOST_READ = 1_000_000


class Choice(NamedTuple):
    title: str
    row: "pd.Series[Any]"
    caption: str


def gallery_of(batch: "Result", rows: "pd.DataFrame") -> Gallery:
    """A typical fight, the closest and an upset, among some rows of `Batch.fights`."""
    named = rows.assign(winner=rows["winner"].astype(object).fillna(""))
    chosen, remarks = choices_of(batch, named)
    showcases = [
        Showcase(title, {f"{caption}.": Replay(batch.scenario, batch.seed, int(row["fight"]))})
        for title, row, caption in chosen
    ]
    return Gallery(showcases, remarks)


def choices_of(batch: "Result", rows: "pd.DataFrame") -> tuple[list[Choice], list[str]]:
    summary = batch.to_dict()
    whole = len(rows) == summary["fights"]
    among = ("" if whole else "the first ") + counted(len(rows), "fight")
    outcomes = {**summary["sides"], "": {**summary["draw_rate"], "wins": summary["draws"]}}
    seen = set(rows["winner"])
    usual, *others = sorted(
        (name for name in outcomes if name in seen), key=lambda name: -outcomes[name]["wins"]
    )
    caption = f"Of middling length and cost among the {outcome(usual)}"
    chosen = [Choice("A typical fight", most_typical(rows, usual), caption)]

    closest = closest_of(rows, batch)
    if closest is not None:
        left = f"{counted(closest['survivors'], 'fighter')} standing, with {closest['hp_left']:,}"
        unit = formatter_of(summary["ruleset"]).health_unit
        caption = f"Of {among}, its winner had least to spare: {left} {unit}"
        chosen.append(Choice("The closest", closest, caption))

    remarks = []
    if underdogs := [name for name in others if name]:
        underdog = underdogs[-1]
        clear = outcomes[underdog]["high"] < outcomes[usual]["low"]
        wins = f"wins {outcomes[underdog]['wins']:,} of {counted(summary['fights'], 'fight')}"
        caption = f"Side {underdog} {wins}, and this is a typical one"
        title = "An upset" if clear else "The other way"
        chosen.append(Choice(title, most_typical(rows, underdog), caption))
    elif usual:
        remarks.append(f"There is no upset to show: no side but {usual} won in {among}.")

    return chosen, remarks


def outcome(winner: str) -> str:
    return f"wins of side {winner}" if winner else "draws"


def most_typical(rows: "pd.DataFrame", winner: str) -> "pd.Series[Any]":
    """Of the fights with that outcome, the nearest to the median in length and hit points left."""
    own = rows[rows["winner"] == winner]
    figures = own[["segments", "hp_left"]]
    spread = figures.std().fillna(0).clip(lower=1)
    return own.iloc[int(((figures - figures.median()).abs() / spread).sum(axis=1).argmin())]


def closest_of(rows: "pd.DataFrame", batch: "Result") -> "pd.Series[Any] | None":
    """The fewest hit points left to a winner, and then the longest. An escape is not weighed."""
    by_arms = [
        side.name for side in blueprint_of(batch.scenario).sample.sides if not side.wins_by_escape
    ]
    won = rows[rows["winner"].isin(by_arms)]
    if won.empty:
        return None
    narrowest = won[won["hp_left"] == won["hp_left"].min()]
    longest: pd.Series[Any] = narrowest.iloc[int(narrowest["segments"].argmax())]
    return longest
