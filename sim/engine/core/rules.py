"""The rulings in force, decoded once so that no fight compares strings."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

# Later than any segment or moment of any fight, and larger than any budget.
NEVER: Final = 1 << 50


class Rules:
    """`sim/content/rulings.toml` explains each. Those that only shape a sheet are not here."""

    def __init__(self, rulings: dict[str, Any]) -> None:
        self.segments_per_round: i64 = rulings["segments_per_round"]
        # In a game of turns, the segments from one to the next; 0 if a free fighter acts at once.
        self.turn_every: i64 = 0
        self.last_segment: i64 = rulings["max_rounds"] * rulings["segments_per_round"] - 1
        self.effect_at_start: bool = rulings["effect_timing"] == "start"
        self.blows_together: bool = rulings["blows"] == "together"
        self.extra_blow_shortens: bool = rulings["extra_blow"] == "shorter"
        self.retarget: bool = rulings["target_gone"] == "retarget"
        self.quickened_per_round: bool = rulings["quickened_spells"] == "per_round"
        self.staggered_doubles: bool = rulings["staggered"] == "doubles_durations"
        self.massive_damage: bool = rulings["massive_damage"]
        self.regenerators_fight_on: bool = rulings["regenerators"] == "fight_on"
        self.spoiled_spell_frees: bool = rulings["spoiled_spell"] == "frees_caster"
        self.short_charge_keeps_bonus: bool = rulings["short_charge"] == "keeps_bonus"

        self.steps_while_busy: bool = rulings["steps"] == "every_segment"
        self.quarter_steps: bool = rulings["step_distance"] == "quarter"
        self.detour: i64 = rulings["opportunity_detour"]
        self.creature_cover: bool = rulings["creature_cover"]
        self.balance_each_move: bool = rulings["balance_checks"] == "per_move"
        self.catches_fallers: bool = rulings["catch_fallers"] != "never"
        self.catches_the_heavy: bool = rulings["catch_fallers"] == "always"
        self.withdrawal_covers_all: bool = rulings["withdrawal_covers"] == "whole_move"

        opportunities = rulings["opportunity_attacks"]
        self.opportunities: bool = opportunities != "off"
        self.opportunities_unlimited: bool = opportunities == "unlimited"
        self.opportunities_per_segment: bool = opportunities == "per_segment"
        self.opportunity_while_busy: bool = rulings["opportunity_while_busy"]

        self.defend_before: bool = rulings["defence_declared"] == "before"
        self.defence_cost: i64 = rulings["defence_cost"]
        self.critical_by_dice: bool = rulings["critical_basis"] == "dice"
        self.guard_cap: i64 = NEVER if rulings["guard_cap"] == "none" else rulings["guard_cap"]
        self.guards_expire: bool = rulings["guard_lasts"] == "one_round"
        self.guards_personal: bool = rulings["guard_against"] == "same_attacker"
        self.defend_opportunity: bool = rulings["defend_opportunity"]
        self.shot_dodge_dc: i64 = rulings["shot_dodge_dc"]
        self.difficulty_level: i64 = rulings["difficulty_level"]
        self.dodge_rays: bool = rulings["dodge_rays"]
        self.modifiers_reach_defence: bool = rulings["modifiers_reach_defence"]
        self.defend_unseen: bool = rulings["defend_unseen"]
        self.feint_stops_defence: bool = rulings["feint_stops_defence"]

        self.feint_has_blow: bool = rulings["feint_blow"]
        self.readied_is_paid_for: bool = rulings["readied_action"] == "paid_after"
        self.first_aid_hp: i64 = rulings["first_aid_hp"]
        self.keeps_missed_touch: bool = rulings["missed_touch"] == "held"
        every_segment = rulings["concentrate_every"] == "segment"
        self.concentration_period: i64 = 1 if every_segment else self.segments_per_round
