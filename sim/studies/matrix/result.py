"""The result of `matrix`."""

import shlex
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sim.batch.intervals import wilson, z_for
from sim.errors import InputError, quoted, suggest
from sim.loading.scenario import Scenario, origin_of, resolved_with
from sim.render.caveats import of_worst_draws
from sim.render.document import (
    Block,
    Document,
)
from sim.results.base import NO_FILE, options_among
from sim.results.frames import BOUNDS, categories, typed_frame
from sim.results.replay import Replay
from sim.results.showcases import Showcase
from sim.studies.base import Study
from sim.studies.matrix import figures
from sim.studies.matrix.duels import code_of, schedule
from sim.studies.matrix.notes import condensed_notes
from sim.studies.matrix.wording import fights_a_pair, is_whole, render_matrix
from sim.studies.roster import duel_keys

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

RATING = {"rating": "float64", **BOUNDS}
WIN_RATE = {"win_rate": "float64", **BOUNDS}
# Of a duel's fights, so many are tried for one that its usual winner wins.
MOST_TRIED = 20


class Matrix(Study):
    """Everyone in a roster against everyone. `sim.matrix` makes one.

    found = sim.matrix("scenarios/roster.toml")
    found.matchups.pivot(index="fighter", columns="opponent", values="win_rate")
    """

    _kind = "matrix"
    _table_names = ("ratings", "matchups", "distances", "duels", "dominated", "cycles")

    @property
    def ratings(self) -> "pd.DataFrame":
        """A row for each entrant, the best first.

        Its columns are fighter, rating, low and high; its share of the Nash mixture, as nash,
        nash_low and nash_high; cr and price, where it has one; dominated, outlier and whole.
        """
        trend = self._summary["trend"]
        outliers = [own["name"] for own in trend["outliers"]] if trend else []
        rows = [
            {
                **own,
                "fighter": name,
                "whole": is_whole(own),
                "nash": own["nash"]["share"],
                **{f"nash_{end}": own["nash"][end] for end in BOUNDS},
                "dominated": bool(own["dominated_by"]),
                "outlier": name in outliers,
            }
            for name, own in self._summary["fighters"].items()
        ]
        numbers = dict.fromkeys(("nash", "nash_low", "nash_high", "cr", "price"), "float64")
        flags = dict.fromkeys(("dominated", "outlier", "whole"), "bool")
        return typed_frame(rows, {**self._named("fighter"), **RATING, **numbers, **flags})

    @property
    def matchups(self) -> "pd.DataFrame":
        """Each pair both ways: fighter, opponent, wins, draws, win_rate, low, high and beats."""
        types = {**self._named("fighter", "opponent"), "wins": "int64", "draws": "int64"}
        return typed_frame(self._summary["matchups"], {**types, **WIN_RATE, "beats": "bool"})

    @property
    def distances(self) -> "pd.DataFrame":
        """The ratings at each starting distance: fighter, distance, rating, low and high."""
        rows = [
            {**own, "fighter": name, "distance": at["distance"]}
            for at in self._summary["distances"]
            for name, own in at["fighters"].items()
        ]
        return typed_frame(rows, self._named("fighter") | self._distance() | RATING)

    @property
    def duels(self) -> "pd.DataFrame":
        """The matchups at each distance: fighter, opponent, distance, win_rate, low and high."""
        rows = [
            {"fighter": name, "opponent": other, "distance": at["distance"], "win_rate": rate}
            for at in self._summary["distances"]
            for name, rates in at["win_rate"].items()
            for other, rate in rates.items()
        ]
        z = z_for(len(rows))
        for row in rows:
            row["low"], row["high"] = wilson(row["win_rate"], self._summary["fights"], z)
        return typed_frame(rows, self._named("fighter", "opponent") | self._distance() | WIN_RATE)

    @property
    def dominated(self) -> "pd.DataFrame":
        """A row for each fighter, and each that it is dominated `by`."""
        fighters = self._summary["fighters"].items()
        rows = [{"fighter": name, "by": by} for name, own in fighters for by in own["dominated_by"]]
        return typed_frame(rows, self._named("fighter", "by"))

    @property
    def cycles(self) -> "pd.DataFrame":
        """A row for each link: cycle, fighter, the opponent that it beats, win_rate, low, high."""
        rows = [
            {**link, "cycle": number}
            for number, cycle in enumerate(self._summary["cycles"])
            for link in cycle["links"]
        ]
        return typed_frame(
            rows, {"cycle": "int64", **self._named("fighter", "opponent"), **WIN_RATE}
        )

    def _named(self, *columns: str) -> dict[str, Any]:
        """The types of columns that hold entrants: their categories are in the order of rating."""
        return dict.fromkeys(columns, categories(self._summary["ratings"]))

    def _distance(self) -> dict[str, Any]:
        return {"distance": categories(own["distance"] for own in self._summary["distances"])}

    def _has_table(self, name: str) -> bool:
        return name not in ("distances", "duels") or len(self._summary["distances"]) > 1

    def duel(self, a: str, b: str, distance: str | None = None) -> Scenario:
        """Two entrants' duel as a scenario, with the sides "a" and "b", to run or to study.

        sim.price(found.duel("archer", "pikeman"), side="a")
        """
        for name in (a, b):
            if name not in self._summary["ratings"]:
                cure = suggest(str(name), self._summary["ratings"])
                raise InputError(f"there is no entrant {quoted(name)}. {cure}")
        if a == b:
            raise InputError(f"{quoted(a)} cannot fight itself. Name two entrants.")
        keys, code = resolved_with(self.scenario, ())
        duel = duel_keys(keys, a, b, distance or self._summary["distances"][0]["distance"])
        return Scenario({**code_of(duel, code).put_back(duel), "name": f"{a} against {b}"})

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the matchups as a matrix, in the order of rating."""
        return self._with_caveats(figures.plot_matrix(self._summary, ax))

    def plot_ratings(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the ratings: against challenge rating or price where the entrants have them."""
        return self._with_caveats(figures.plot_ratings(self._summary, ax))

    @property
    def command(self) -> str:
        """The command that gives these figures again."""
        words, source = shlex.split(super().command), self._summary["source"]
        # A bestiary, or the starter roster, was made into a scenario that has no file.
        if source is not None and words[2] == NO_FILE:
            changes = [
                word for own in origin_of(self.scenario)["changes"] for word in ("--set", own)
            ]
            words[2:3] = [*source, *changes]
        return shlex.join(words)

    def _portable_options(self) -> list[str]:
        if self._summary["source"] is None:
            return super()._portable_options()
        # The scenario that was made of a bestiary holds only those who were chosen.
        return options_among(self._command_words(), "-n", "--distance")

    def _draws_caveat(self) -> list[str]:
        fights, duels = fights_a_pair(self._summary), self._summary["matchups"]
        rates = [own["draws"] / fights for own in duels if own["fighter"] < own["opponent"]]
        return of_worst_draws(rates, "duel")

    def _figure_size(self) -> tuple[float, float]:
        return figures.matrix_size(len(self._summary["ratings"]))

    def _document(self) -> Document:
        return replace(super()._document(), not_simulated=condensed_notes(self._summary))

    def _body(self) -> list[Block]:
        return render_matrix(self._summary)

    def _showcases(self) -> list[Showcase]:
        """The two best; and the matchup that goes most against the ratings, if one clearly does."""
        ratings = self._summary["ratings"]
        first, second, *_ = ratings
        chosen = {"The two best rated": (first, second)}
        gaps = {
            (own["fighter"], own["opponent"]): ratings[own["opponent"]] - ratings[own["fighter"]]
            for own in self._summary["matchups"]
            if own["beats"]
        }
        if max(gaps.values(), default=0) > 0:
            chosen["Against the ratings"] = max(gaps, key=lambda pair: gaps[pair])
        return [Showcase(title, self._fight_won_by(*pair)) for title, pair in chosen.items()]

    def _fight_won_by(self, winner: str, loser: str) -> dict[str, Replay]:
        summary, pair = self._summary, sorted((winner, loser))
        distance = max(summary["distances"], key=lambda own: own["win_rate"][winner][loser])[
            "distance"
        ]
        distances = [own["distance"] for own in summary["distances"]]
        duels = schedule(list(summary["ratings"]), distances, summary["fights"])
        duel = next(own for own in duels if [own.a, own.b, own.distance] == [*pair, distance])
        scenario, side = self.duel(duel.a, duel.b, distance), "ab"[pair.index(winner)]
        for number in duel.numbers[:MOST_TRIED]:
            replay = Replay(scenario, self.seed, number)
            if replay.winner == side:
                break
        return {f"{winner} against {loser}, from {distance}": replay}
