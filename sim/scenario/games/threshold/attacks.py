"""From a sheet's `attacks` to the engine's actions."""

from sim.engine.blows import Reach
from sim.engine.conditions import FRIGHTENED, STUNNED
from sim.engine.effects import Effect
from sim.engine.rulesets.threshold.actions import SpecialAttack
from sim.engine.rulesets.threshold.stats import INJURY, NATURES, SpecialBlow
from sim.notation.distance import parse_distance
from sim.scenario.assembly.profile import Profile
from sim.scenario.games.threshold.schema import AttackSpec
from sim.scenario.games.threshold.skills import RESISTED_BY, aim_of, sheet_of

# The harms that leave a condition in place of a wound.
CONDITIONS = {"stunning": ("stunned", STUNNED), "fear": ("frightened", FRIGHTENED)}


def rationed_attacks(profile: Profile) -> dict[str, int]:
    """The uses of those that have a number of them, in the order of their slots."""
    attacks = sheet_of(profile).attacks.items()
    return {name: own.uses for name, own in attacks if isinstance(own.uses, int)}


def blow_of(profile: Profile, name: str, spec: AttackSpec) -> SpecialBlow:
    nature = NATURES.index(spec.harm) if spec.harm in NATURES else INJURY
    aim = aim_of(profile, spec, bool(spec.range))
    blow = SpecialBlow(name, aim, RESISTED_BY[spec.harm], nature)
    blow.ranged, blow.spell = bool(spec.range), bool(spec.school)
    if spec.harm in CONDITIONS:
        segments = spec.rounds * profile.rulings["segments_per_round"]
        blow.effect = Effect(spec.harm, segments, CONDITIONS[spec.harm][1])
    return blow


def special_attack(profile: Profile, name: str) -> SpecialAttack:
    spec = sheet_of(profile).attacks[name]
    attack = SpecialAttack(
        profile.row(spec.action, spec.segments),
        blow_of(profile, name, spec),
        Reach(1, spec.squares) if spec.range else profile.touch_reach,
        parse_distance(spec.radius),
    )
    if name in (rationed := list(rationed_attacks(profile))):
        attack.slot = rationed.index(name)
    return attack
