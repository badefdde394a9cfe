"""Where the percentile ruleset meets loading and the building of fights."""

from typing import Any

from sim.compile.forecast import Forecast
from sim.compile.games.base import Game
from sim.compile.games.percentile.default_play import default_tactics
from sim.compile.games.percentile.lines import IMPOSE_PRESENCE, PercentileLines
from sim.compile.games.percentile.techniques import (
    scenario_of,
    sheet_of,
    squares_a_walk,
    techniques_of,
)
from sim.compile.kit import Kit
from sim.compile.lines import LineBuilder
from sim.engine.core.rules import Rules
from sim.engine.rulesets.percentile.ruleset import Percentile
from sim.engine.rulesets.percentile.scores import SCORES, Stats
from sim.engine.state.action import Action
from sim.engine.state.ruleset import Ruleset
from sim.engine.state.sheet import Sheet
from sim.errors import InputError
from sim.notation.percentile import AVERAGE_SCORE
from sim.notation.tactics import Vocabulary
from sim.notation.text import fold
from sim.scenario.schema.fighters import FighterSpec
from sim.scenario.schema.percentile import (
    PercentileField,
    PercentileScenario,
    PercentileSheet,
    parse_weapon,
)
from sim.scenario.schema.scenario import ScenarioSpec

# Keys of a terrain that call for a d20 check, and the value of each that calls for none.
CHECKED_TERRAIN = {
    "climb": None, "slope": False, "narrow": None, "uneven": False, "sloping": False,
    "heavy": None, "tight": None,
}  # fmt: skip
FISTS = "unarmed strike (1d3)"


class PercentileGame(Game):
    def common_form(self, stated: Any) -> ScenarioSpec:
        assert isinstance(stated, PercentileScenario)
        check_terrain(stated.field)
        check_spellings(stated)
        common = stated.in_common_form(
            {name: common_sheet(name, own, stated.field) for name, own in stated.fighters.items()}
        )
        return common.model_copy(update={"field": without_jumps(stated.field)})

    def stats_left_out(self, rulings: dict[str, Any]) -> tuple[str, ...]:
        return ("attack", "damage", "ac")

    def ruleset(self, rules: Rules, rulings: dict[str, Any]) -> Ruleset:
        return Percentile(rules, rulings)

    def own_orders(self, kit: Kit) -> list[str]:
        return [IMPOSE_PRESENCE, *(known.name for known in techniques_of(kit))]

    def line_builder(self, kit: Kit, words: Vocabulary, idle: Action) -> LineBuilder:
        return PercentileLines(kit, words, idle)

    def default_tactics(self, kit: Kit, forecast: Forecast) -> list[str]:
        return default_tactics(kit)

    def finish_sheet(self, kit: Kit, sheet: Sheet) -> None:
        own, known = sheet_of(kit.profile), techniques_of(kit)
        scores = [getattr(own, key, 0) for key in SCORES]
        sheet.own = Stats(scores, scenario_of(kit.profile).field.cost, sheet.ledger)
        sheet.magic.spells = [technique.slot for technique in known if technique.spec.spell]
        note_idle_keys(kit)
        note_dear_ground(kit)

    def facts(self, kit: Kit) -> dict[str, Any]:
        return {"honour": sheet_of(kit.profile).honour}


def common_sheet(name: str, sheet: PercentileSheet, field: PercentileField) -> FighterSpec:
    unarmed = not (sheet.melee or sheet.ranged)
    if unarmed and not sheet.techniques and sheet.tactics is None:
        raise InputError(
            'it has no attack. Give it one, as in melee = "katana (1d10+2)", or tactics = [] to '
            "have it stand there.",
            f"fighters.{name}",
        )
    melee = FISTS if unarmed else sheet.melee
    return sheet.in_common_form(
        hp=sheet.hp,
        ac=10,
        # With none, it is gone at 0 hit points and never tires: neither calls for a d20.
        constitution="none",
        initiative=sheet.speed - AVERAGE_SCORE,
        speed=f"{sheet.movement // field.cost} squares",
        melee=melee and str(parse_weapon(melee)),
        ranged=sheet.ranged and str(parse_weapon(sheet.ranged)),
        gear=sheet.gear,
    )


def check_terrain(field: PercentileField) -> None:
    for mark, terrain in field.legend.items():
        for key, harmless in CHECKED_TERRAIN.items():
            if getattr(terrain, key) is not harmless:
                raise InputError(
                    f"{terrain.name} calls for a d20 check ({key}), which the percentile ruleset "
                    "lacks. Use a terrain with a cost, a wall, or a height with stairs.",
                    f"field.legend.{mark}",
                )


def without_jumps(field: PercentileField) -> PercentileField:
    """Only a mount jumps, so a low wall or a ditch is just its cost here."""
    legend = {mark: own.model_copy(update={"jump": None}) for mark, own in field.legend.items()}
    return field.model_copy(update={"legend": legend})


def check_spellings(stated: PercentileScenario) -> None:
    seen: set[str] = set()
    for name in stated.techniques:
        if fold(name) in seen:
            raise InputError("another technique has this name. Rename one.", f"techniques.{name}")
        seen.add(fold(name))


def note_idle_keys(kit: Kit) -> None:
    profile, sheet = kit.profile, sheet_of(kit.profile)
    if sheet.honour:
        profile.note("its honour, which has no effect in a fight")
    if not sheet.follow and not profile.rulings["free_step"]:
        profile.note("follow, for there is no step to follow with unless free_step is true")
    stated = scenario_of(profile)
    if profile.name == min(stated.fighters):
        used = {fold(name) for own in stated.fighters.values() for name in own.techniques}
        for name in stated.techniques:
            if fold(name) not in used:
                profile.note(f"the technique {name}, which neither it nor any other sheet has")


def note_dear_ground(kit: Kit) -> None:
    """Points are never saved up, so a square that costs more than a whole walk is a barrier."""
    profile, field = kit.profile, scenario_of(kit.profile).field
    movement = sheet_of(profile).movement
    if movement and not squares_a_walk(profile):
        profile.note(f"moving: a square costs {field.cost}, and its movement is {movement}")
        return
    for terrain in field.legend.values() if movement and field.map else ():
        if terrain.cost > squares_a_walk(profile):
            profile.note(
                f"a way round {terrain.name}, which its {movement} movement points cannot enter: "
                "it stops there if that is the cheapest way"
            )
