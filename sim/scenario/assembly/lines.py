"""From a line of tactics as written to the engine's line."""

from sim.engine.actions.attacks import TotalDefence
from sim.engine.actions.base import Action
from sim.engine.blows import Reach
from sim.engine.effects import NO_OPPORTUNITIES
from sim.engine.tactics.lines import Line
from sim.engine.tactics.orders import (
    Always,
    CastOn,
    Coupled,
    GetUp,
    Go,
    Order,
    Quaff,
    StrikeOrShoot,
    TripUp,
)
from sim.engine.tactics.targets import Group
from sim.engine.tally import Counter
from sim.errors import InputError
from sim.notation.distance import parse_distance
from sim.notation.tactics import ATTACKS, GAITS, Command, parse_command
from sim.scenario.assembly import gaits
from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.manoeuvres import trip_of

TOTAL_DEFENCE_AC = 4


def build_line(kit: Kit, text: str, number: int, idle: Action) -> Line:
    command = parse_command(text)
    group = group_of(kit, command)
    order = order_of(kit, command, group, idle)
    if order is not None and command.lead:
        order = couple(kit, command, group, order)
    if order is None:
        kit.profile.note(f'the line "{text}", which its sheet gives it no way to do')
        order = Always(None)
    return Line(
        order, group, command.preference, command.condition, Counter(f"line {number}"), idle
    )


def group_of(kit: Kit, command: Command) -> Group:
    allowed = [Group.FOES, Group.ALLIES, Group.FALLEN]
    if command.verb in ATTACKS:
        allowed = [Group.FOES, Group.FALLEN]
    elif command.verb in ("charge", "trip"):
        allowed = [Group.FOES]
    elif command.verb == "cast":
        hostile = kit.spellbook.cast(command.spell).spell.hostile
        allowed = [Group.FOES] if hostile else [Group.ALLIES, Group.SELF]
    if command.group not in (None, *allowed):
        choices = " or ".join(group.value for group in allowed)
        raise InputError(
            f"that order cannot be aimed at {command.group and command.group.value}. Use {choices}."
        )
    return command.group or allowed[0]


def order_of(kit: Kit, command: Command, group: Group, idle: Action) -> Order | None:
    """None if the sheet lacks what the order needs."""
    verb, profile = command.verb, kit.profile
    if verb in ATTACKS:
        return attack_order(kit, verb, group is Group.FALLEN)
    if verb == "cast":
        return CastOn(kit.spellbook.cast(command.spell))
    if verb == "drink":
        drinks = kit.potions.drinks(command.spell)
        return Quaff(drinks) if drinks else None
    if verb == "trip":
        return TripUp(trip_of(profile, reach_towards(kit, command, group)))
    if verb == "stand up":
        return GetUp()
    if verb == "wait":
        return Always(idle)
    if verb == "total defence":
        stance = profile.stance(verb, "total_defence_lasts", TOTAL_DEFENCE_AC, NO_OPPORTUNITIES)
        return Always(TotalDefence(profile.row("total_defence"), stance))
    if verb in ("charge", "draw melee", "reload", "draw ranged"):
        return weapon_order(kit, verb)
    return move_order(kit, command, group)


def weapon_order(kit: Kit, verb: str) -> Order | None:
    if kit.melee and verb in ("charge", "draw melee"):
        return kit.melee.charge() if verb == "charge" else kit.melee.ready()
    if kit.ranged and verb in ("reload", "draw ranged"):
        return kit.ranged.load() if verb == "reload" else kit.ranged.ready()
    return None


def attack_order(kit: Kit, verb: str, finishing: bool) -> Order | None:
    strike = kit.melee.strike(finishing) if kit.melee and verb != "shoot" else None
    shoot = kit.ranged.shoot(finishing) if kit.ranged and verb != "strike" else None
    return StrikeOrShoot(strike, shoot) if strike and shoot else strike or shoot


def move_order(kit: Kit, command: Command, group: Group) -> Order | None:
    profile, verb = kit.profile, command.verb
    start = parse_distance(profile.scenario.field.distance)
    far = verb == "approach" and start > gaits.distance_of(profile, "sprint") > 0
    if far or verb in ("run", "sprint", "flee"):
        profile.note("the limits that endurance sets on running and sprinting")
    if verb == "flee":
        moves = gaits.possible_moves(profile, None)
        return Go(gaits.fastest_of(moves)) if moves else None
    reach = reach_towards(kit, command, group)
    stand_off = command.stand_off
    if not stand_off and not kit.melee and kit.ranged and group is not Group.ALLIES:
        stand_off = kit.ranged.weapon.increment if verb == "approach" else 0
    if verb == "approach":
        return gaits.approach(profile, reach, stand_off)
    towards = verb in GAITS and not command.away
    move = gaits.move_of(profile, verb, reach if towards else None, stand_off)
    return Go(move) if move.distance else None


def reach_towards(kit: Kit, command: Command, group: Group) -> Reach:
    """How near a move must bring it: within its weapon's reach, or close enough to touch."""
    if kit.melee is None or group is Group.ALLIES or command.verb == "cast":
        return kit.profile.touch_reach
    return kit.melee.reach


def couple(kit: Kit, command: Command, group: Group, order: Order) -> Order | None:
    if order.swift:
        raise InputError("a swift action overlaps a move anyway. Give each its own line.")
    reach = None if command.lead_away else reach_towards(kit, command, group)
    move = gaits.move_of(kit.profile, command.lead, reach)
    if move.segments > 1:
        kit.profile.note(
            f"a {command.lead} of {move.segments} segments is too long to couple with an action"
        )
    return Coupled(move, order) if move.distance else None
