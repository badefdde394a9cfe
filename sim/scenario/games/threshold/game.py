"""The threshold game at the seam: its sheets in the common form, and what it adds to them."""

from typing import Any

from sim import content
from sim.engine.core.rules import Rules
from sim.engine.core.stats import STATS
from sim.engine.rulesets.threshold.ruleset import Threshold
from sim.engine.rulesets.threshold.stats import NATURES, Counts, Stats
from sim.engine.rulesets.threshold.terms import GRADES, Terms
from sim.engine.state.action import Action
from sim.engine.state.ruleset import Ruleset
from sim.engine.state.sheet import Sheet
from sim.notation.tactics import Vocabulary
from sim.notation.text import fold
from sim.scenario.assembly.forecast import Forecast
from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.lines import LineBuilder
from sim.scenario.assembly.profile import Profile
from sim.scenario.games.base import Game
from sim.scenario.games.threshold import play
from sim.scenario.games.threshold.attacks import attack_slots
from sim.scenario.games.threshold.checks import check_scenario, note_what_is_idle
from sim.scenario.games.threshold.lines import ANIMAL_ORDERS, ThresholdLines
from sim.scenario.games.threshold.schema import ThresholdScenario, ThresholdSheet, attack_line
from sim.scenario.games.threshold.skills import aim_of, bonus_in, price_of, sheet_of, sheets_of
from sim.scenario.schema.fighters import FighterSpec
from sim.scenario.schema.scenario import ScenarioSpec

# Of the common rulings and actions, those that can come into play.
RULINGS = (
    "segments_per_round", "max_rounds", "effect_timing", "natural_attacks",
    "routine_against_unarmed", "unarmed_target", "target_gone",
    "total_defence_lasts", "charge_penalty_lasts",
    "step_distance", "steps", "withdrawal_covers", "short_charge", "creature_cover",
    "opportunity_detour", "opportunity_attacks", "opportunity_while_busy", "readied_action",
    "thrown_needs_draw", "start_loaded", "weapon_swap",
)  # fmt: skip
DURATIONS = (
    "melee", "melee_light", "natural", "melee_against_unarmed", "mounted_melee", "charge", "bow",
    "throw", "crossbow", "repeating_crossbow", "reload_hand", "reload_light", "reload_heavy",
    "reload_great", "reload_repeating", "step", "walk", "trot", "run", "sprint", "withdraw",
    "draw", "sheathe", "pick_up", "drop_item", "door", "light_torch", "first_aid", "calm_mount",
    "total_defence", "stand_up", "ready", "speak",
)  # fmt: skip


class ThresholdGame(Game):
    name = "threshold"
    schema = ThresholdScenario
    roster = "threshold/roster"
    has_pathfinder_sheets = False
    measures = (
        "light_wounds", "serious_wounds", "critical_wounds", "poisonings", "diseases",
        "days_of_care", "counter_attacks", "wounds_dressed", "orders_given", "orders_obeyed",
    )  # fmt: skip

    def common_form(self, stated: Any) -> ScenarioSpec:
        assert isinstance(stated, ThresholdScenario)
        check_scenario(stated)
        return stated.in_common_form(
            {name: common_sheet(own, stated.rules) for name, own in stated.fighters.items()}
        )

    lacks_events = (
        "casting", "defended", "being_hit", "hitting", "being_hurt", "healed", "saved",
        "failed_save", "manoeuvred", "held",
    )  # fmt: skip
    lacks_steps = (
        "damage", "extra_damage", "heal", "save", "check", "manoeuvre", "use", "summon", "dispel",
    )  # fmt: skip
    lacks_stats = tuple(set(STATS) - {"attack", "ac", "segments", "blows", "speed", "checks"})

    def stats_left_out(self, rulings: dict[str, Any]) -> tuple[str, ...]:
        return () if Terms(rulings).stances_count else ("attack", "ac")

    def uses_ruling(self, key: str) -> bool:
        return key in RULINGS or self.name in content.table("rulings")[key].get("rulesets", [])

    def uses_duration(self, action: str) -> bool:
        return action in DURATIONS or self.name in content.table("actions")[action].get(
            "rulesets", []
        )

    def ruleset(self, rules: Rules, rulings: dict[str, Any]) -> Ruleset:
        return Threshold(rules, Terms(rulings))

    def strikes_unarmed_sooner(self, profile: Profile) -> bool:
        return bool(profile.rulings["unarmed_quicker"])

    def own_orders(self, kit: Kit) -> list[str]:
        return [*map(fold, attack_slots(kit.profile)), *ANIMAL_ORDERS]

    def line_builder(self, kit: Kit, words: Vocabulary, idle: Action) -> LineBuilder:
        return ThresholdLines(kit, words, idle)

    def default_tactics(self, kit: Kit, forecast: Forecast) -> list[str]:
        return play.default_tactics(kit, forecast.hazards)

    def finish_sheet(self, kit: Kit, sheet: Sheet) -> None:
        profile = kit.profile
        sheet.own = stats_of(profile, Counts(sheet.ledger))
        if sheet_of(profile).master:
            sheet.play.lines.insert(0, play.obedience(kit, sheet.play.idle))
        note_what_is_idle(kit)

    def facts(self, kit: Kit) -> dict[str, Any]:
        return {"price": price_of(sheet_of(kit.profile), kit.profile.rulings)}


def common_sheet(sheet: ThresholdSheet, rulings: dict[str, Any]) -> FighterSpec:
    agility = bonus_in(sheet, "agility") if rulings["agility_initiative"] else 0
    return sheet.in_common_form(
        hp=sheet.stamina,
        ac=10,
        # With none it makes no check to keep running, and is never dying.
        constitution="none",
        type=sheet.type,
        traits=[] if sheet.type == "humanoid" else ["no hands"],
        initiative=sheet.initiative + agility,
        speed=sheet.speed,
        melee=attack_line(sheet.melee_weapon) if sheet.melee_weapon else None,
        ranged=attack_line(sheet.ranged) if sheet.ranged else None,
        gear=["lit torch"] * sheet.torch,
        mount=sheet.mount,
    )


def stats_of(profile: Profile, counts: Counts) -> Stats:
    sheet = sheet_of(profile)
    melee, shot = aim_of(profile, None, ranged=False), aim_of(profile, None, ranged=True)
    stats = Stats(sheet.threshold, melee, shot, counts)
    stats.humanoid = sheet.type == "humanoid"
    stats.reflexes = bonus_in(sheet, "reflexes")
    stats.fortitude = bonus_in(sheet, "fortitude")
    stats.will = bonus_in(sheet, "will")
    stats.medicine = bonus_in(sheet, "medicine")
    stats.handling = bonus_in(sheet, "handling")
    stats.nursing = max(bonus_in(own, "medicine") for own in sheets_of(profile, friends=True))
    stats.bare_reach = profile.touch_reach.farthest
    stats.venom = NATURES.index(sheet.venom or "injury")
    stats.dresses |= sum(1 << NATURES.index(nature) for nature in set(sheet.remedies))
    stats.old_wounds = [GRADES.index(grade) for grade in sheet.wounds]
    stats.master = sheet.master or ""
    return stats
