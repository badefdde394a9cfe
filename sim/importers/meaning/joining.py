"""Which attacks go together, in a list that has lost its "and" and its "or".

By the rules, natural weapons that go with a held one are all secondary: at -5, or -2 with
Multiattack. So one at its full bonus belongs to another way of attacking.
"""

from sim.notation.attacks import AttackEntry
from sim.notation.weapons import is_natural, naming_of


def ways_among(
    attacks: list[AttackEntry], strength: int, humanoid: bool
) -> list[list[AttackEntry]]:
    """Each attack joins those before it, unless it cannot go with one of them."""
    if not any(is_held(attack, humanoid) for attack in attacks):
        return [attacks]
    ways: list[list[AttackEntry]] = []
    for attack in attacks:
        if ways and all(go_together(other, attack, strength, humanoid) for other in ways[-1]):
            ways[-1].append(attack)
        else:
            ways.append([attack])
    return ways


def is_held(attack: AttackEntry, humanoid: bool) -> bool:
    naming = naming_of(attack)
    if naming.listed_as:
        return not is_natural(naming)
    return bool(attack.later or attack.enhancement) or (humanoid and attack.count == 1)


def go_together(first: AttackEntry, second: AttackEntry, strength: int, humanoid: bool) -> bool:
    held = [attack for attack in (first, second) if is_held(attack, humanoid)]
    if not held:
        return limb_of(first) != limb_of(second)
    if len(held) == 2:
        # An off hand adds half as much Strength.
        return own_damage(second) < own_damage(first)
    weapon, natural = (first, second) if held[0] is first else (second, first)
    behind = own_bonus(weapon) - natural.bonus
    full_strength = strength >= 2 and natural.damage.flat >= strength
    return behind >= (4 if full_strength else 2)


def limb_of(attack: AttackEntry) -> str:
    return naming_of(attack).listed_as or attack.name


def own_bonus(weapon: AttackEntry) -> int:
    """Without what the weapon's make adds."""
    naming = naming_of(weapon)
    return weapon.bonus - (weapon.enhancement or naming.says("masterwork") or naming.says("mwk"))


def own_damage(weapon: AttackEntry) -> int:
    return weapon.damage.flat - weapon.enhancement
