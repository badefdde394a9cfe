"""What can befall a fighter in a scenario, so that default play has no line that it never needs."""

import re
from collections.abc import Iterable

from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.riders import rider_spec
from sim.scenario.schema.effects import EffectSpec
from sim.scenario.schema.scenario import ScenarioSpec

# By hazard, the words of tactics and attack lines that bring it about.
WORDS = {
    "prone": r"trip|overrun",
    "held": r"grab|grapple",
    "tricked": r"dirty.trick",
}
EVERYTHING = {*WORDS, "netted", "burning", "bleeding", "frightened"}


def hazards_of(scenario: ScenarioSpec, kits: Iterable[Kit]) -> set[str]:
    if scenario.processes:
        return EVERYTHING
    hazards = {hazard for kit in kits for hazard in brought_by(kit)}
    for terrain in scenario.field.legend.values():
        if (
            terrain.narrow is not None
            or terrain.uneven
            or terrain.sloping
            or terrain.height != "0 m"
        ):
            hazards.add("prone")
    return hazards


def brought_by(kit: Kit) -> set[str]:
    spec = kit.profile.spec
    extras = [words for weapon in kit.weapons() for words in weapon.entry.extras]
    said = " ".join([*extras, *(spec.tactics or [])]).lower()
    if re.search(r"\bpython\b", said):
        return EVERYTHING
    hazards = {hazard for hazard, words in WORDS.items() if re.search(rf"\b({words})\b", said)}
    hazards |= set(spec.conditions) | ({"held"} if spec.bonds is not None else set())
    if (
        spec.regeneration
        or spec.fast_healing
        or spec.mount
        or "heal" in {*spec.ranks, *spec.skills}
        or "first aid" in said
    ):
        # Whoever is brought back, or thrown, is left lying down.
        hazards.add("prone")
    riders = [effect for words in extras if (effect := rider_spec(kit.profile, words))]
    for effect in riders + [
        entry.spec for entry in kit.repertoire.entries if entry.key != "potions"
    ]:
        hazards |= inflicted_by(effect)
    return hazards


def inflicted_by(effect: EffectSpec) -> set[str]:
    hazards = {
        name
        for part in (effect, effect.on_save, effect.on_user)
        if part
        for name in part.conditions
    }
    if effect.healing is not None:
        hazards.add("prone")
    if (effect.escape_dc, effect.burst_dc) != (None, None):
        hazards.add("netted")
    return hazards | ({"frightened"} if "shaken" in hazards else set())
