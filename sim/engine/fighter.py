"""One creature on the field, and its side."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.crowd import Crowd
from sim.engine.dice import Dice, Stream
from sim.engine.gaits import Stamina
from sim.engine.gear import Gear, Hand
from sim.engine.route import Route
from sim.engine.rules import NEVER
from sim.engine.sheet import Sheet, Threat
from sim.engine.terrain import Board

if TYPE_CHECKING:
    from sim.engine.actions.base import Action
    from sim.engine.climbing import Ascent
    from sim.engine.edges import Edge
    from sim.engine.effects import ActiveEffect
    from sim.engine.grapple import Hold
    from sim.engine.reactions import Readied
    from sim.engine.rulesets.guards import Guard
    from sim.engine.saddle import Saddle
    from sim.engine.spells import Spell
    from sim.engine.sustain import Sustained
    from sim.engine.tactics.lines import Line
    from sim.engine.ties import Tie


class Side:
    def __init__(self, name: str, index: i64, first_turn: i64, dice: Dice) -> None:
        self.name = name
        self.index = index
        self.first_turn = first_turn
        # Whether it wins as soon as one of its fighters gets away.
        self.wins_by_escape = False
        self.post_dice = Stream(dice, name, 0, "post")
        self.members: list[Fighter] = []
        self.foes: list[Fighter] = []
        # In a big fight: where they stand, and the longest reach that anyone threatens with.
        self.crowd: Crowd | None = None
        self.foe_crowds: list[Crowd] = []
        self.longest_reach: i64 = 0
        self.post: i64 = index
        self.standing: i64 = 0
        # Those who keep it in the fight: see `Fight.recount`.
        self.holding: i64 = 0
        self.output: i64 = 0
        self.wins: i64 = 0

    def hp_left(self) -> i64:
        left: i64 = 0
        for member in self.members:
            if member.standing:
                left += max(member.hp, 0)
        return left


class Spot:
    """Where a fighter starts: the corner of its space with the lowest x and y."""

    def __init__(self, x: i64, y: i64, facing: i64) -> None:
        self.x = x
        self.y = y
        # Ties between squares are broken along +x or -x, so mirrored sides play alike.
        self.facing = facing


class Fighter:
    """Built once for a batch, and reset in place for each fight.

    What `reset` sets is declared here with a value, so that mypyc need not check, at each use,
    that it has one.
    """

    x: i64 = 0
    y: i64 = 0
    facing: i64 = 0
    flat_footed: bool = False
    swift_segment: i64 = 0
    quickened_round: i64 = 0
    immediate_round: i64 = 0
    rend_round: i64 = 0
    opportunity_period: i64 = 0
    opportunities_used: i64 = 0
    defending_until: i64 = 0
    # The segment of its next turn: all that a clock needs to know.
    due: i64 = 0

    hp: i64 = 0
    standing: bool = False
    # Standing, and with nothing that keeps it from acting.
    able: bool = False
    prone: bool = False
    # Whether it is on the field at all, alive or dead.
    present: bool = False
    # Past any help or harm: dead, or not on the field.
    gone: bool = False
    stable: bool = False
    nonlethal: i64 = 0
    # Still to arrive, at a stated segment.
    expected: bool = False
    # Whether it counts among its side's `holding`.
    holds_field: bool = False
    regeneration_stopped: bool = False

    loaded: i64 = 0
    ammunition: i64 = 0

    space: i64 = 0
    z: i64 = 0
    # Conditions that come from where it is and what it holds, not from an effect.
    situation: i64 = 0
    strength_damage: i64 = 0
    dexterity_damage: i64 = 0
    constitution_damage: i64 = 0
    revived: bool = False
    pickpocketed: bool = False
    # The segment from which it needs another Balance check, and its move's squares at the last.
    balanced_until: i64 = 0
    balanced_at: i64 = 0

    conditions: i64 = 0
    attack_modifier: i64 = 0
    damage_modifier: i64 = 0
    ac_modifier: i64 = 0
    touch_modifier: i64 = 0
    save_modifier: i64 = 0
    check_modifier: i64 = 0
    # What its three bodily bonuses have gained or lost.
    strength_change: i64 = 0
    dexterity_change: i64 = 0
    constitution_change: i64 = 0
    speed: i64 = 0
    extra_reduction: i64 = 0
    spell_resistance: i64 = 0
    weapon_broken: bool = False

    hold: Hold | None = None
    ascent: Ascent | None = None
    saddle: Saddle | None = None
    # The mount that it sits on, or the rider that it bears.
    partner: Fighter | None = None
    sustained: Sustained | None = None
    readied: Readied | None = None
    # The segment by which a tie needs it to have a turn.
    upkeep: i64 = 0
    # The moment at which a summoned creature goes back.
    leaves: i64 = 0
    falling: bool = False

    mana: i64 = 0
    # A touch spell that has yet to find its mark.
    charge: Spell | None = None
    # The slots of the item that it has taken out, and of what it has got ready to use.
    retrieved: i64 = 0
    prepared: i64 = 0

    # None when it is unarmed.
    threat: Threat | None = None

    # The walk that is coupled with the action, until it has been made.
    walk: Action | None = None
    walk_length: i64 = 0
    declared_at: i64 = 0
    # An action lands in beats (blows, or legs of a move), counted from its origin.
    origin: i64 = 0
    length: i64 = 0
    beat: i64 = 0
    next_beat: i64 = 0
    ends: i64 = 0
    delayed: i64 = 0
    # Whether anything has come of the action yet.
    fruitful: bool = False

    def __init__(
        self,
        name: str,
        copy: int,
        sheet: Sheet,
        side: Side,
        spots: list[Spot],
        dice: Dice,
        board: Board | None,
    ) -> None:
        self.name = name
        self.sheet = sheet
        self.side = side
        self.ledger = sheet.ledger
        # One spot for each post that its side can be given.
        self.spots = spots
        # Its place among the fight's fighters.
        self.index: i64 = 0
        # Where its side's crowd has it filed; -1 if it does not.
        self.patch: i64 = -1
        self.next_in_patch: Fighter | None = None
        self.first_hand = Hand.EMPTY
        self.board = board
        # The mount that is its own, and the creatures that it can summon, by kind.
        self.steed: Fighter | None = None
        self.summons: dict[str, list[Fighter]] = {}

        # A stream a purpose, so that one more hit or defence shifts no other roll.
        self.initiative_dice = Stream(dice, sheet.name, copy, "initiative")
        self.attack_dice = Stream(dice, sheet.name, copy, "attack")
        self.confirm_dice = Stream(dice, sheet.name, copy, "confirm")
        self.damage_dice = Stream(dice, sheet.name, copy, "damage")
        self.extra_dice = Stream(dice, sheet.name, copy, "extra damage")
        self.defence_dice = Stream(dice, sheet.name, copy, "defence")
        self.manoeuvre_dice = Stream(dice, sheet.name, copy, "manoeuvre")
        self.save_dice = Stream(dice, sheet.name, copy, "save")
        self.check_dice = Stream(dice, sheet.name, copy, "check")
        self.spell_dice = Stream(dice, sheet.name, copy, "spell")
        self.harm_dice = Stream(dice, sheet.name, copy, "harm")
        self.script_dice = Stream(dice, sheet.name, copy, "script")

        self.initiative: i64 = 0
        # A random draw for the fight: it breaks ties of initiative, and between targets.
        self.lot: i64 = 0
        self.rank: i64 = 0

        self.effects: list[ActiveEffect] = []
        self.ties: list[Tie] = []
        self.guards: list[Guard] = []
        self.edges: list[Edge] = []
        self.gear = Gear(sheet.arms.outfit)
        self.stamina = Stamina(sheet.body.constitution_bonus, sheet.body.constitution == 0)
        self.uses: list[int] = []
        # By slot, the segment from which it can be used again.
        self.ready_at: list[int] = []

        # The move under way: its route, its length, and how it has gone so far.
        self.route = Route()
        self.move_distance: i64 = 0
        self.provoked: list[Fighter] = []
        self.diagonals: i64 = 0
        self.spare_squares: i64 = 0
        self.covered: i64 = 0
        self.in_motion = False
        # The square of the map that an order has in mind, and the one that its action is for.
        self.wanted_square: i64 = -1
        self.square: i64 = -1
        # From the opportunity attacks that its action drew as it began.
        self.provoked_damage: i64 = 0
        # Hits of the action under way that count towards a rend.
        self.rending_hits: i64 = 0
        # Counts the actions that it has lost, so that a move can tell when it was cut short.
        self.upsets: i64 = 0
        # Counts its moves and changes of weapon, which is how a habit knows that it is stale.
        self.shifts: i64 = 0
        self.habit: Line | None = None
        self.habit_shifts: i64 = 0
        self.altered = True
        self.reset()

    def reset(self) -> None:
        if self.altered:
            self.reset_alterations()
        spot = self.spots[self.side.post]
        self.x = spot.x
        self.y = spot.y
        self.facing = spot.facing
        self.reset_health()
        self.reset_arms()
        self.target: Fighter = self
        self.flat_footed = True
        self.swift_segment = -1
        self.quickened_round = -1
        self.immediate_round = -1
        self.rend_round = -1
        self.opportunity_period = -1
        self.opportunities_used = 0
        self.defending_until = 0
        self.stand_idle(0, self.side.first_turn)
        self.due = self.side.first_turn

    def reset_health(self) -> None:
        self.hp = self.sheet.body.hp
        self.standing = True
        self.able = True
        self.prone = False
        self.present = True
        self.gone = False
        self.stable = False
        self.holds_field = False
        self.regeneration_stopped = False
        if self.guards:
            self.guards.clear()

    def reset_arms(self) -> None:
        self.take_in_hand(self.first_hand)
        self.loaded = self.sheet.arms.loaded
        self.ammunition = self.sheet.arms.ammunition

    def reset_alterations(self) -> None:
        """Put back all that a plain exchange of blows never touches.

        Whatever changes one of these sets `altered`, as `add_up` does. A fighter with magic,
        or on a map, counts as altered from the start.
        """
        magic = self.sheet.magic
        self.altered = self.board is not None or bool(magic.uses) or magic.mana > 0
        self.space = self.sheet.body.space
        self.z = 0
        self.effects.clear()
        self.edges.clear()
        self.gear.reset()
        self.stamina.reset()
        self.reset_modifiers()
        self.reset_ties()
        self.reset_magic()
        self.situation = 0
        self.strength_damage = 0
        self.dexterity_damage = 0
        self.constitution_damage = 0
        self.nonlethal = 0
        self.expected = False
        self.revived = False
        self.pickpocketed = False
        self.balanced_until = 0
        self.balanced_at = 0

    def reset_modifiers(self) -> None:
        self.conditions = 0
        self.attack_modifier = 0
        self.damage_modifier = 0
        self.ac_modifier = 0
        self.touch_modifier = 0
        self.save_modifier = 0
        self.check_modifier = 0
        self.strength_change = 0
        self.dexterity_change = 0
        self.constitution_change = 0
        self.speed = self.sheet.legs.speed
        self.extra_reduction = 0
        self.spell_resistance = self.sheet.body.spell_resistance
        self.weapon_broken = False

    def reset_ties(self) -> None:
        self.ties.clear()
        self.hold = None
        self.ascent = None
        self.saddle = None
        self.partner = None
        self.sustained = None
        self.readied = None
        self.upkeep = NEVER
        self.leaves = NEVER
        self.falling = False

    def reset_magic(self) -> None:
        magic = self.sheet.magic
        if magic.uses:
            self.uses = magic.uses.copy()
            self.ready_at = [0] * len(magic.uses)
        self.mana = magic.mana
        self.charge = None
        self.retrieved = -1
        self.prepared = -1

    def take_in_hand(self, hand: Hand) -> None:
        self.holding: Hand = hand
        self.shifts += 1
        arms = self.sheet.arms
        self.threat = arms.natural
        if hand is Hand.MELEE and arms.weapon is not None:
            self.threat = arms.weapon
        elif hand is Hand.HIDDEN:
            self.threat = arms.hidden
        if self.altered:
            self.weapon_broken = hand is not Hand.EMPTY and self.gear.weapon(hand).is_broken()

    def stand_idle(self, since: i64, until: i64) -> None:
        """Do nothing between two segments."""
        self.action: Action = self.sheet.play.idle
        self.walk = None
        self.walk_length = 0
        self.declared_at = since
        self.origin = since
        self.length = until - since
        self.beat = 0
        self.next_beat = NEVER
        self.ends = until
        self.delayed = 0
        self.fruitful = False
        self.upsets += 1

    def move_to(self, x: i64, y: i64) -> None:
        """The one way to change its square during a fight."""
        self.x, self.y = x, y
        self.shifts += 1
        if self.patch >= 0 and self.side.crowd is not None:
            self.side.crowd.refile(self)

    def is_idle(self) -> bool:
        return self.action is self.sheet.play.idle

    def mount(self) -> Fighter | None:
        """The creature that it is riding."""
        return self.partner if self.partner is self.steed else None

    def carrier(self) -> Fighter:
        """Whose legs take it about: its mount's, or its own."""
        partner = self.partner
        return partner if partner is not None and partner is self.steed else self
