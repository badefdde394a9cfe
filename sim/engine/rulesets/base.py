"""The seam between the timeline and a game's way of settling blows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

if TYPE_CHECKING:
    from sim.engine.blows import Blow
    from sim.engine.fight import Fight
    from sim.engine.fighter import Fighter
    from sim.engine.rules import Rules


class Ruleset:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def strike(
        self,
        fight: Fight,
        attacker: Fighter,
        target: Fighter,
        blow: Blow,
        modifier: i64,
        opportunity: bool,
    ) -> bool:
        """Settle one blow, damage and all, and say whether it hit."""
        raise NotImplementedError
