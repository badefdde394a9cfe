"""Segments, with parries, dodges and critical defence."""

from typing import Any

from sim.compile.games.base import Game
from sim.engine.core.rules import Rules
from sim.engine.rulesets.house import House
from sim.engine.state.ruleset import Ruleset


class HouseGame(Game):
    def ruleset(self, rules: Rules, rulings: dict[str, Any]) -> Ruleset:
        return House(rules)


GAME = HouseGame()
