"""What does not change in a fight: a creature's numbers, weapons and tactics."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.blows import Blow, Hide, Reach
from sim.engine.tally import Ledger

if TYPE_CHECKING:
    from sim.engine.actions.base import Action
    from sim.engine.effects import Effect
    from sim.engine.tactics.conditions import Condition
    from sim.engine.tactics.lines import Line


class Hand(Enum):
    """What a fighter holds, or what an action needs it to hold."""

    EMPTY = "nothing"
    MELEE = "melee"
    RANGED = "ranged"


class Skill(Enum):
    FENCING = "fencing"
    POLEARM = "polearm"
    BRAWL = "brawl"
    DODGE = "dodge"


class Save(Enum):
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    WILL = "will"


@dataclass
class Defence:
    skill: Skill
    bonus: i64
    needs_weapon: bool


@dataclass
class Threat:
    """The blow that a fighter has ready for whoever provokes it."""

    blow: Blow
    reach: Reach


@dataclass
class Body:
    hp: i64
    # Dead at minus this; 0 for a creature with no Constitution, which is destroyed at 0.
    constitution: i64
    constitution_bonus: i64
    hide: Hide
    regeneration: i64
    regeneration_stopped_by: i64
    fast_healing: i64
    fortitude: i64
    reflex: i64
    will: i64
    # Size categories from Fine (0); space in squares.
    size: i64
    space: i64


@dataclass
class Armour:
    ac: i64
    touch: i64
    flat_footed: i64
    dexterity_penalty: i64


@dataclass
class Grappling:
    """Its figures for combat manoeuvres."""

    trip_bonus: i64
    trip_defence: i64
    # False for a creature that cannot be tripped.
    has_footing: bool


@dataclass
class Arms:
    weapon: Threat | None
    natural: Threat | None
    # Tiny creatures strike, but threaten nobody.
    threatens: bool
    opportunities: i64
    precise_shot: bool
    # Shots in the weapon when the fight begins, and shots carried in all.
    loaded: i64
    ammunition: i64
    # What it holds at first; None leaves that to its tactics.
    in_hand: Hand | None


@dataclass
class Play:
    lines: list[Line]
    # Swift lines overlap other actions, so their owner has a turn in every segment.
    has_swift_lines: bool
    idle: Action
    stand_up: Action
    # Best first. `defend` None means: when it pays.
    defences: list[Defence]
    defend: Condition | None
    # The dodge of a disengage, whichever defence the sheet prefers.
    dodge: Defence | None
    # Squares of the step that keeps a target in reach; 0 if it does not follow.
    follow_step: i64
    # Damage a segment, in hundredths: the price of a segment lost to defending.
    output: i64


@dataclass
class Sheet:
    name: str
    initiative: i64
    body: Body
    armour: Armour
    grappling: Grappling
    arms: Arms
    play: Play
    # Those of its spells, and then those of its potions.
    spell_uses: list[int]
    spell_count: i64
    lasting_effects: list[Effect]
    ledger: Ledger
