"""Tactics for a sheet that gives none, written as lines that a designer could have written."""

from sim.engine.actions.magic import Cast
from sim.notation.distance import in_squares
from sim.scenario.assembly.gaits import distance_of
from sim.scenario.assembly.kit import Kit

# An ally is cured when it has less than this left.
CURE_BELOW = "35%"
# Against foes who can shoot back, a shooter closes to this many range increments.
USEFUL_INCREMENTS = 2


def default_tactics(kit: Kit, foes_rate_at_range: float, may_fall: bool) -> list[str]:
    casts = sorted(kit.casts(), key=lambda cast: (-cast.spell.level, -kit.spell_rate(cast)))
    weapon_rate = max(kit.melee_rate(), kit.ranged_rate())
    hostile = [cast for cast in casts if cast.spell.hostile]
    strong = [cast for cast in hostile if beats_weapons(kit, cast, weapon_rate)]
    weak = [cast for cast in hostile if cast not in strong]
    shooter = kit.ranged_rate() > kit.melee_rate()
    lines = ["stand up"] * may_fall + potion_lines(kit)
    lines += helpful_lines([cast for cast in casts if not cast.spell.hostile])
    lines += [line for cast in strong for line in hostile_lines(kit, cast)]
    lines += melee_lines(kit)[:1]
    if shooter:
        lines += shooter_lines(kit, foes_rate_at_range > 0)
    lines += stand_off_lines(strong)
    lines += melee_lines(kit)[1:]
    lines += [line for cast in weak for line in hostile_lines(kit, cast)]
    rooted = kit.profile.speed == 0
    if not shooter and kit.ranged and rooted:
        lines.append("shoot")
    elif not shooter and kit.ranged_rate() > 0 and kit.ranged_rate() >= foes_rate_at_range:
        lines.append(long_shot_line(kit))
    if kit.melee or any(cast.spell.touch for cast in hostile):
        lines.append("approach")
    # A creature that cannot move is given no line that needs it to.
    return [
        line for line in lines if not (rooted and line.startswith(("approach", "walk", "charge")))
    ]


def beats_weapons(kit: Kit, cast: Cast, weapon_rate: float) -> bool:
    spell = cast.spell
    special = cast.swift or spell.effect is not None or spell.burst is not None
    return special or kit.spell_rate(cast) >= weapon_rate


def can_step(kit: Kit) -> bool:
    return distance_of(kit.profile, "step") > 0


def potion_lines(kit: Kit) -> list[str]:
    """It drinks only where that provokes nobody."""
    return [
        f"drink {drink.spell.name} if not threatened"
        + (f" and hp < {CURE_BELOW}" if drink.spell.healing else "")
        for drink in kit.potions.drinks()
    ]


def helpful_lines(casts: list[Cast]) -> list[str]:
    lines = []
    for cast in casts:
        if cast.spell.healing is not None:
            cure = f"cast {cast.spell.name} on weakest ally if target.hp < {CURE_BELOW}"
            lines.append(cure)
            if cast.spell.touch and not cast.swift:
                lines.append(f"walk and {cure} and not threatened")
    for cast in casts:
        if cast.spell.healing is None:
            lines.append(
                f"cast {cast.spell.name} on self" + ("" if cast.swift else " if not threatened")
            )
    return lines


def hostile_lines(kit: Kit, cast: Cast) -> list[str]:
    spell = cast.spell
    order = f"cast {spell.name} at {'strongest' if spell.damage is None else 'weakest'}"
    if cast.swift:
        return [order]
    if spell.touch:
        return [order, f"walk and {order}"]
    return [f"step away and {order} if threatened", order] if can_step(kit) else [order]


def stand_off_lines(strong: list[Cast]) -> list[str]:
    ranges = [cast.spell.reach.farthest for cast in strong if not cast.spell.touch]
    return [f"approach to {in_squares(min(ranges))} if spells > 0"] if ranges else []


def melee_lines(kit: Kit) -> list[str]:
    """The first is the plain attack; the others close in."""
    if kit.melee is None:
        return []
    stepping = ["step and strike weakest"] if can_step(kit) else []
    return ["strike weakest", *stepping, "charge", "walk and strike weakest"]


def shooter_lines(kit: Kit, under_fire: bool) -> list[str]:
    assert kit.ranged is not None
    # With a melee weapon to fall back on, it does not stay unarmed within a foe's reach.
    lines = ["step away and shoot if threatened"] if can_step(kit) and not kit.melee else []
    clear = ["not threatened"] if kit.melee else []
    farthest = kit.ranged.reach.farthest
    if under_fire and kit.profile.speed:
        farthest = USEFUL_INCREMENTS * kit.ranged.weapon.increment
        clear.append(f"target.distance <= {in_squares(farthest)}")
    lines.append("shoot" + (f" if {' and '.join(clear)}" if clear else ""))
    return [*lines, f"approach to {in_squares(farthest)}"]


def long_shot_line(kit: Kit) -> str:
    """A better fighter than shot shoots only at what it cannot charge, and reloads farther off."""
    assert kit.ranged is not None
    charge = distance_of(kit.profile, "trot")
    if not kit.ranged.magazine:
        return f"shoot if distance > {in_squares(charge)}"
    return (
        f"shoot if loaded and distance > {in_squares(charge)} or distance > "
        f"{in_squares(4 * charge)}"
    )
