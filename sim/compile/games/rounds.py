"""Plain Pathfinder on the same sheets, field and tactics: the control for what segments change."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from sim import content
from sim.compile.games.base import Game
from sim.compile.games.rounds_lines import RoundsLines
from sim.compile.kit import Kit
from sim.compile.lines import LineBuilder
from sim.compile.profile import Profile
from sim.compile.weapons import first_alternative
from sim.engine.actions.movement import Move
from sim.engine.core import kinds
from sim.engine.core.gaits import GAITS
from sim.engine.core.rules import Rules
from sim.engine.play.move_orders import Approach
from sim.engine.rulesets.rounds.advance import Advance
from sim.engine.rulesets.rounds.ruleset import Rounds, squares_covered
from sim.engine.state.action import FREE, IMMEDIATE, SWIFT, TIMED, Action, Row
from sim.engine.state.ruleset import Ruleset
from sim.engine.state.sheet import Sheet
from sim.notation.attacks import steps_at
from sim.notation.tactics import Vocabulary
from sim.scenario.schema.effects import ActionSpec, EffectSpec, ItemSpec, SpellSpec

TABLE = content.table("rounds/kinds")
KINDS = {
    "free": kinds.FREE_ACTION,
    "step": kinds.FIVE_FOOT_STEP,
    "swift": kinds.SWIFT_ACTION,
    "immediate": kinds.IMMEDIATE_ACTION,
    "move": kinds.MOVE_ACTION,
    "standard": kinds.STANDARD_ACTION,
    "attack": kinds.ATTACK_ACTION,
    "full_round": kinds.FULL_ROUND,
    "long": kinds.LONG_ACTION,
}
KIND_OF = {action: KINDS[kind] for kind, actions in TABLE["kinds"].items() for action in actions}
RATIONS = {kinds.FIVE_FOOT_STEP: SWIFT, kinds.IMMEDIATE_ACTION: IMMEDIATE}


class RoundsProfile(Profile):
    def adapted(self, row: Row) -> Row:
        if row.id == "concentrate":
            # It is paid for as its caster's turn begins, and is never declared by a line.
            return Row(row.id, 0, False, FREE, kinds.STANDARD_ACTION)
        provokes = TABLE["provokes"].get(row.id, row.provokes)
        return row_of_kind(self, replace(row, provokes=provokes), kind_of(self, row.id))

    def row_of_use(self, row: Row, spec: EffectSpec) -> Row:
        length = self.rulings["segments_per_round"]
        if isinstance(spec, ActionSpec) and not getattr(spec, "takes", None):
            kind = kind_by_length(self, spec.segments)
            several_blows = spec.blows > 1 and kind == kinds.STANDARD_ACTION
            return row_of_kind(self, row, kinds.FULL_ROUND if several_blows else kind)
        if isinstance(spec, ItemSpec) and row.kind == kinds.ATTACK_ACTION:
            return row_of_kind(self, row, kinds.STANDARD_ACTION)
        if not isinstance(spec, SpellSpec) or row.ration != TIMED or row.id == "drink_potion":
            return row
        if spec.segments is not None:
            stated = self.scenario.durations.get("spell_special", spec.segments)
            kind = kind_by_length(self, stated)
            # A scroll or a wand is never quicker than a standard action.
            least = kind if row.id == "spell_special" else kinds.STANDARD_ACTION
            return row_of_kind(self, replace(row, segments=stated), max(kind, least))
        kind = KIND_OF["spell_summon"] if spec.summons else row.kind
        return row_of_kind(self, replace(row, segments=length), kind)

    def blows_in_row(self, action: str, hand: str = "blows") -> int:
        if hand == "off_hand" or (action in ("crossbow", "throw") and not rearms_freely(self)):
            return 1
        return steps_at(self.spec.bab)

    def gait_distance(self, gait: str, speed: int) -> int | None:
        return int(squares_covered(GAITS.index(gait), speed))

    def approach(self, moves: list[Move], scout: Move) -> Approach:
        return Advance(moves, scout, self.rulings["approach_runs"] == "always")


class RoundsGame(Game):
    profile_class = RoundsProfile

    def rules(self, rulings: dict[str, Any]) -> Rules:
        rules = Rules({**rulings, **TABLE["settled"]})
        rules.turn_every = rules.segments_per_round
        return rules

    def ruleset(self, rules: Rules, rulings: dict[str, Any]) -> Ruleset:
        return Rounds(rules, rulings["spare_move"] == "any_line")

    def first_turns(self, surprise: dict[str, int], segments_per_round: int) -> dict[str, int]:
        """Any head start is one surprise round, which those with the least sit out."""
        least, most = min(surprise.values()), max(surprise.values())
        return {side: segments_per_round * (own == least < most) for side, own in surprise.items()}

    def line_builder(self, kit: Kit, words: Vocabulary, idle: Action) -> LineBuilder:
        return RoundsLines(kit, words, idle)

    def finish_sheet(self, kit: Kit, sheet: Sheet) -> None:
        profile = kit.profile
        sheet.play.follows = profile.spec.follow
        for gait in GAITS:
            for held in profile.holdings.sources("pace", gait):
                profile.note(f"{held.name}, which Pathfinder's moves have no place for")
        for held, stat, modifier in profile.holdings.folded:
            if stat == "segments" and modifier.of not in held.spec.in_rounds:
                profile.note(f"what {held.name} does to the segments of {modifier.of}")
        if kit.ranged and kit.ranged.weapon.listed_as in ("sling", "sling staff", "blowgun"):
            profile.note(f"the move action that loads its {kit.ranged.weapon.listed_as}")


def kind_of(profile: Profile, action: str) -> int:
    for held in profile.holdings.held:
        if action in held.spec.in_rounds:
            return KINDS[held.spec.in_rounds[action]]
    if action in ("draw", "ready_shield") and profile.spec.bab >= 1:
        return kinds.PART_OF_MOVE
    return KIND_OF[action]


def kind_by_length(profile: Profile, segments: int) -> int:
    """For what a designer has timed in segments."""
    if segments == 0:
        return kinds.SWIFT_ACTION
    if segments <= profile.rulings["longest_standard_action"]:
        return kinds.STANDARD_ACTION
    within_round = segments <= profile.rulings["segments_per_round"]
    return kinds.FULL_ROUND if within_round else kinds.LONG_ACTION


def row_of_kind(profile: Profile, row: Row, kind: int) -> Row:
    """Its segments are what default play weighs it by: a round for all that is done once in one."""
    if kind < kinds.MOVE_ACTION:
        return Row(row.id, 0, row.provokes, RATIONS.get(kind, FREE), kind)
    segments = 1 if kind < kinds.STANDARD_ACTION else profile.rulings["segments_per_round"]
    if kind == kinds.LONG_ACTION:
        segments = max(segments, row.segments)
    return Row(row.id, segments, row.provokes, TIMED, kind)


def rearms_freely(profile: Profile) -> bool:
    """Whether the next bolt or throwing weapon is ready at no cost, as a full attack needs."""
    spec = first_alternative(profile, profile.spec.ranged, ranged=True)[0].spec
    if spec.reload:
        return kind_of(profile, spec.reload) == kinds.FREE_ACTION
    needs_drawing = spec.draws and profile.rulings["thrown_needs_draw"]
    return not needs_drawing or kind_of(profile, "draw") == kinds.FREE_ACTION


GAME = RoundsGame()
