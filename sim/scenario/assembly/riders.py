"""What follows a hit, from the words after "plus" in an attack line."""

from sim.engine.blows import Blow, FollowUp
from sim.engine.follow_ups import FreeTrip, Grab, Inflict
from sim.engine.rules import NEVER
from sim.notation.damage import BLEED
from sim.scenario.assembly.castings import is_spell_like, payload_of
from sim.scenario.assembly.profile import Profile
from sim.scenario.assembly.repertoire import defined
from sim.scenario.schema.effects import EachRound, EffectSpec, PowerSpec
from sim.scenario.schema.fighters import PoisonSpec


def rider_spec(profile: Profile, words: str) -> EffectSpec | None:
    """The poison, the bleeding or the power that the words name, if they name one."""
    if words == "poison" and profile.spec.poison:
        return poison_power(profile.spec.poison)
    if bleed := BLEED.fullmatch(words):
        each_round = EachRound(damage=bleed[1] or bleed[2])
        return PowerSpec(conditions=["bleeding"], each_round=each_round, rounds=1)
    power = defined(profile.scenario, "powers").get(words)
    if power is None or power.spans or power.area or power.recharge is not None or power.on_user:
        return None
    return power if power.hostile else None


def poison_power(poison: PoisonSpec) -> PowerSpec:
    each_round = EachRound(damage=poison.damage, ability=poison.ability, saves=poison.saves)
    return PowerSpec(
        dc=poison.dc,
        save="fortitude negates",
        conditions=["poisoned"],
        each_round=each_round,
        rounds=poison.rounds,
    )


def is_simulated(profile: Profile, words: str, ranged: bool) -> bool:
    if words == "rend":
        return profile.spec.rend is not None
    return (words in ("trip", "grab") and not ranged) or rider_spec(profile, words) is not None


def follow_up_of(profile: Profile, words: str, plain_blow: Blow) -> FollowUp | None:
    if words in ("trip", "grab"):
        if plain_blow.ranged:
            return None
        return FreeTrip("trip") if words == "trip" else Grab(plain_blow)
    spec = rider_spec(profile, words)
    if spec is None:
        return None
    name = f"{profile.name}'s poison" if words == "poison" else words
    spell = payload_of(profile, name, spec).spell()
    if is_spell_like(spec):
        spell.penetration = spell.caster_level
    # The blow has already made the attack roll.
    spell.blow = None
    if spell.effect is not None and BLEED.fullmatch(words):
        spell.effect.segments = NEVER
    return Inflict(spell, bool({"poisoned", "bleeding"} & set(spec.conditions)))
