"""The threshold game at the seam: its sheets in the common form, and what it adds to them."""

from typing import Any

from sim.compile.forecast import Forecast
from sim.compile.games.base import Game
from sim.compile.games.threshold import play
from sim.compile.games.threshold.attacks import attack_slots
from sim.compile.games.threshold.checks import check_scenario, note_what_is_idle
from sim.compile.games.threshold.lines import ANIMAL_ORDERS, ThresholdLines
from sim.compile.games.threshold.skills import aim_of, bonus_in, price_of, sheet_of, sheets_of
from sim.compile.kit import Kit
from sim.compile.lines import LineBuilder
from sim.compile.profile import Profile
from sim.engine.core.rules import Rules
from sim.engine.rulesets.threshold.ruleset import Threshold
from sim.engine.rulesets.threshold.stats import NATURES, Counts, Stats
from sim.engine.rulesets.threshold.terms import GRADES, Terms
from sim.engine.state.action import Action
from sim.engine.state.ruleset import Ruleset
from sim.engine.state.sheet import Sheet
from sim.notation.tactics import Vocabulary
from sim.notation.text import fold
from sim.scenario.schema.fighters import FighterSpec
from sim.scenario.schema.scenario import ScenarioSpec
from sim.scenario.schema.threshold import ThresholdScenario, ThresholdSheet, attack_line


class ThresholdProfile(Profile):
    @property
    def strikes_unarmed_sooner(self) -> bool:
        return bool(self.rulings["unarmed_quicker"])


class ThresholdGame(Game):
    profile_class = ThresholdProfile

    def common_form(self, stated: Any) -> ScenarioSpec:
        assert isinstance(stated, ThresholdScenario)
        check_scenario(stated)
        return stated.in_common_form(
            {name: common_sheet(own, stated.rules) for name, own in stated.fighters.items()}
        )

    def stats_left_out(self, rulings: dict[str, Any]) -> tuple[str, ...]:
        return () if Terms(rulings).stances_count else ("attack", "ac")

    def ruleset(self, rules: Rules, rulings: dict[str, Any]) -> Ruleset:
        return Threshold(rules, Terms(rulings))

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
