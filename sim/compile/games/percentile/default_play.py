"""Tactics for a percentile sheet that gives none."""

from math import ceil

from sim.compile.default_play import light_lines
from sim.compile.games.percentile.lines import IMPOSE_PRESENCE
from sim.compile.games.percentile.techniques import (
    Known,
    attack_test,
    chance_of,
    presence_test,
    scenario_of,
    sheet_of,
    squares_a_walk,
    techniques_of,
)
from sim.compile.kit import Kit
from sim.compile.profile import Profile
from sim.notation.dice import DiceExpression, parse_dice
from sim.notation.distance import in_squares
from sim.notation.percentile import AVERAGE_SCORE, PercentileTest, dodge_score
from sim.scenario.schema.field import SideSpec
from sim.scenario.schema.percentile import PercentileSheet, parse_weapon

# A shooter closes to this many range increments, where its tests are still worth making.
USEFUL_INCREMENTS = 2


def default_tactics(kit: Kit) -> list[str]:
    profile = kit.profile
    known = [own for own in techniques_of(kit) if own.uses and chance_of(profile, own.test)]
    escapes = profile.scenario.sides.get(profile.spec.side, SideSpec()).wins_by == "escape"
    lines = ["flee"] * escapes + light_lines(kit)
    lines += [line for own in known if not own.spec.hostile for line in help_lines(profile, own)]
    lines += presence_lines(profile)
    lines += fighting_lines(kit, [own for own in known if own.spec.hostile])
    moves = ("flee", "walk", "approach")
    return [line for line in lines if squares_a_walk(profile) or not line.startswith(moves)]


def fighting_lines(kit: Kit, attacks: list[Known]) -> list[str]:
    profile, melee, ranged = kit.profile, melee_rate(kit), ranged_rate(kit)
    attacks = sorted(attacks, key=lambda own: -technique_rate(profile, own))
    strong = [own for own in attacks if technique_rate(profile, own) > max(melee, ranged)]
    weak = [own for own in attacks if own not in strong]
    lines = [
        f"use {own.name} at weakest if target.has != '{own.name}'"
        for own in weak
        if outlasts_its_cost(profile, own)
    ]
    lines += [f"use {own.name} at weakest" for own in strong] + ["strike weakest"] * kit.can_strike
    if ranged > melee:
        lines += shooter_lines(kit)
    # It closes only as far as its best technique needs, and farther once that is spent.
    lines += [f"walk and use {own.name}" for own in strong]
    lines += ["walk and strike weakest"] * kit.can_strike
    lines += [f"use {own.name} at weakest" for own in weak if own.spec.harms]
    if kit.ranged and ranged <= melee:
        return [*lines, "approach", "shoot"]
    return lines + ["approach"] * bool(kit.can_strike or attacks) + ["shoot"] * bool(kit.ranged)


def shooter_lines(kit: Kit) -> list[str]:
    assert kit.ranged is not None
    useful = in_squares(USEFUL_INCREMENTS * kit.ranged.weapon.increment)
    clear = " and not threatened" * kit.can_strike
    has_shots = "" if kit.profile.spec.ammunition is None else " if ammunition > 0"
    return [f"shoot if target.distance <= {useful}{clear}", f"approach to {useful}{has_shots}"]


def help_lines(profile: Profile, known: Known) -> list[str]:
    whom = "" if known.spec.target == "self" else " on weakest ally"
    if known.spec.healing is not None:
        return [f"use {known.name}{whom} if target.hp < 50%"]
    near = in_squares(2 * squares_a_walk(profile) + 1)
    wanted = f"use {known.name}{whom} if distance <= {near} or foe.attacking"
    return [wanted] if outlasts_its_cost(profile, known) else []


def outlasts_its_cost(profile: Profile, known: Known) -> bool:
    """Whether keeping its effect up leaves time to fight. One with few uses always does."""
    spec = known.spec
    lasts: int = spec.rounds * profile.rulings["segments_per_round"]
    rationed = spec.recharge is not None or isinstance(known.stated_uses, int)
    return spec.lasts and (rationed or lasts * chance_of(profile, known.test) >= 2 * spec.segments)


def presence_lines(profile: Profile) -> list[str]:
    """For a side's one leader, against enough foes that they lose more time than it does."""
    sheet, rulings = sheet_of(profile), profile.rulings
    friends = [own for own in scenario_of(profile).fighters.values() if own.side == sheet.side]
    rivals = sum(own.count for own in friends if own.charisma >= sheet.charisma)
    # About half of a foe's tests pass, so each point of the penalty costs it a fiftieth.
    lost = rulings["segments_per_round"] * rulings["presence_penalty"] / AVERAGE_SCORE
    gain = lost * chance_of(profile, presence_test(profile))
    if rivals > 1 or sheet.charisma <= AVERAGE_SCORE or not gain:
        return []
    enough = max(ceil(profile.segments("impose_presence") / gain), 1)
    if enough > sum(foe.count for foe in foes_of(profile)):
        return []
    return [f"{IMPOSE_PRESENCE} if foes >= {enough} and foe.attacking"]


def foes_of(profile: Profile) -> list[PercentileSheet]:
    sheets = scenario_of(profile).fighters
    return [sheets[name] for name in sorted(sheets) if sheets[name].side != profile.spec.side]


def expected_damage(
    profile: Profile, test: PercentileTest | None, damage: float, defence: str, dodgeable: bool
) -> float:
    """Roughly, against the average foe."""
    foes, total = foes_of(profile), 0.0
    for foe in foes:
        stopped = 0 if defence == "none" else getattr(foe, f"{defence}_defence")
        lands = max(1 - dodgeable * dodge_score(foe.attributes) / 100, 0)
        # Dice can roll past a defence that their mean does not reach.
        total += foe.count * lands * max(damage - stopped, damage / 100)
    return chance_of(profile, test) * total / sum(foe.count for foe in foes)


def weapon_damage(profile: Profile, line: str | None, bonus: str) -> float:
    if line is None:
        return 0
    weapon = parse_weapon(line)
    test = attack_test(profile, bonus, weapon.bonus)
    return expected_damage(profile, test, weapon.damage.mean, "physical", True)


def melee_rate(kit: Kit) -> float:
    segments = int(kit.melee.against_armed().segments) if kit.melee else 1
    return weapon_damage(kit.profile, kit.profile.spec.melee, "BF") / max(segments, 1)


def ranged_rate(kit: Kit) -> float:
    if kit.ranged is None or kit.profile.spec.ammunition == 0:
        return 0
    damage = weapon_damage(kit.profile, kit.profile.spec.ranged, "BD")
    return damage / max(kit.ranged.segments_a_volley(), 1)


def technique_rate(profile: Profile, known: Known) -> float:
    spec = known.spec
    power = sheet_of(profile).intelligence - AVERAGE_SCORE if spec.spell and spec.harms else 0
    mean = (known.damage or DiceExpression()).mean + power
    damage = expected_damage(profile, known.test, mean, spec.opposed_by, spec.can_be_dodged)
    lingering = parse_dice(str(spec.damage_each_round or 0)).mean
    damage += expected_damage(profile, known.test, lingering, "none", spec.can_be_dodged)
    return damage / spec.segments
