"""Segments, with parries, dodges and critical defence."""

from typing import Any

from sim.engine.core.rules import Rules
from sim.engine.rulesets.house import House
from sim.engine.state.ruleset import Ruleset
from sim.scenario.games.base import Game


class HouseGame(Game):
    name = "house"
    has_defences = True
    lacks_events = lacks_stats = ()

    def ruleset(self, rules: Rules, rulings: dict[str, Any]) -> Ruleset:
        return House(rules)


GAME = HouseGame()
