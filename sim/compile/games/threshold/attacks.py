"""From a sheet's `attacks` to the engine's actions."""

from sim.compile.games.threshold.skills import RESISTED_BY, aim_of, sheet_of
from sim.compile.profile import AT_WILL, Profile
from sim.engine.rulesets.threshold.actions import SpecialAttack
from sim.engine.rulesets.threshold.stats import INJURY, NATURES, SpecialBlow
from sim.engine.state.blows import Reach
from sim.notation.distance import parse_distance
from sim.notation.wards import conditions_mask
from sim.scenario.schema.threshold import AttackSpec

# The harms that leave a condition in place of a wound.
CONDITIONS = {"stunning": "stunned", "fear": "frightened"}


def attack_slots(profile: Profile) -> dict[str, int]:
    return {
        name: profile.slot("attack", name, own.uses if isinstance(own.uses, int) else AT_WILL)
        for name, own in sorted(sheet_of(profile).attacks.items())
    }


def blow_of(profile: Profile, name: str, spec: AttackSpec) -> SpecialBlow:
    nature = NATURES.index(spec.harm) if spec.harm in NATURES else INJURY
    aim = aim_of(profile, spec, bool(spec.range))
    blow = SpecialBlow(name, aim, RESISTED_BY[spec.harm], nature)
    blow.ranged, blow.spell = bool(spec.range), bool(spec.school)
    if spec.harm in CONDITIONS:
        segments = spec.rounds * profile.rulings["segments_per_round"]
        conditions = conditions_mask([CONDITIONS[spec.harm]])
        blow.effect = profile.book.conditions.effect(spec.harm, segments, conditions)
    return blow


def special_attack(profile: Profile, name: str) -> SpecialAttack:
    spec = sheet_of(profile).attacks[name]
    attack = SpecialAttack(
        profile.row(spec.action, spec.segments),
        blow_of(profile, name, spec),
        Reach(1, spec.squares) if spec.range else profile.touch_reach,
        parse_distance(spec.radius),
    )
    attack.slot = attack_slots(profile)[name]
    return attack
