"""Segments, with parries, dodges and critical defence."""

from typing import Any

from sim.engine.rules import Rules
from sim.engine.rulesets.base import Ruleset
from sim.engine.rulesets.house import House
from sim.scenario.games.base import Game


class HouseGame(Game):
    name = "house"
    has_defences = True

    def ruleset(self, rules: Rules, rulings: dict[str, Any]) -> Ruleset:
        return House(rules)


GAME = HouseGame()
