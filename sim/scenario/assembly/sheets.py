"""Putting a sheet together for the engine."""

from functools import cache

from sim import data
from sim.engine.actions.base import Wait
from sim.engine.actions.manoeuvres import StandUp
from sim.engine.blows import mask_of
from sim.engine.rules import NEVER
from sim.engine.sheet import Armour, Arms, Body, Hand, Play, Sheet
from sim.engine.tally import Ledger
from sim.errors import located
from sim.notation.conditions import parse_condition
from sim.notation.text import words_of
from sim.notation.wards import parse_regeneration
from sim.scenario.assembly.defences import defences_of, dodge_of
from sim.scenario.assembly.gaits import distance_of
from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.lines import build_line
from sim.scenario.assembly.manoeuvres import grappling_of
from sim.scenario.assembly.opposition import hide_of
from sim.scenario.assembly.profile import Profile, bonus_of, conditions_mask, effect_of, feat_words
from sim.scenario.schema import Modifiers

# Keeps the price of a segment within 64 bits.
MOST_OUTPUT = 10**7


def build_sheet(kit: Kit, tactics: list[str]) -> Sheet:
    profile, spec = kit.profile, kit.profile.spec
    note_feats(profile)
    play = play_of(kit, tactics)
    flat_footed = spec.ac if spec.flat_footed_ac is None else spec.flat_footed_ac
    return Sheet(
        name=profile.name,
        initiative=spec.initiative,
        body=body_of(profile),
        # Being flat-footed takes a Dexterity bonus away, and never a penalty.
        armour=Armour(
            spec.ac, spec.touch_ac, min(flat_footed, spec.ac), min(bonus_of(spec.dexterity), 0)
        ),
        grappling=grappling_of(profile),
        arms=arms_of(kit),
        play=play,
        spell_uses=kit.spellbook.uses + kit.potions.uses,
        spell_count=len(kit.spellbook.uses),
        lasting_effects=[
            effect_of(name, NEVER, conditions_mask([name]), "", Modifiers())
            for name in spec.conditions
        ],
        ledger=Ledger([line.fired for line in play.lines]),
    )


@cache
def listed_feats(kind: str) -> set[tuple[str, ...]]:
    return {words_of(feat) for feat in data.table("feats")[kind]}


def note_feats(profile: Profile) -> None:
    for feat in profile.spec.feats:
        if feat_words(feat) in listed_feats("counted"):
            profile.note(f"the feat {feat}, beyond what the sheet's numbers already count")
        elif feat_words(feat) not in listed_feats("simulated"):
            profile.note(f"the feat {feat}")


def body_of(profile: Profile) -> Body:
    spec = profile.spec
    regeneration, stopped_by = parse_regeneration(spec.regeneration)
    return Body(
        hp=spec.hp,
        constitution=profile.constitution,
        constitution_bonus=profile.constitution_bonus,
        hide=hide_of(spec),
        regeneration=regeneration,
        regeneration_stopped_by=mask_of(stopped_by),
        fast_healing=spec.fast_healing,
        fortitude=spec.fortitude,
        reflex=spec.reflex,
        will=spec.will,
        size=profile.size,
        space=profile.space,
    )


def arms_of(kit: Kit) -> Arms:
    profile, spec, melee = kit.profile, kit.profile.spec, kit.melee
    threatens = profile.natural_reach > 0 or bool(melee and melee.main.spec.reach)
    if melee and not threatens:
        profile.note(
            "entering a foe's square to attack: it strikes from the next one, and threatens none"
        )
    reflexes = max(bonus_of(spec.dexterity), 0) if profile.has_feat("Combat Reflexes") else 0
    return Arms(
        weapon=melee.weapon_threat() if melee else None,
        natural=melee.natural_threat() if melee else None,
        threatens=threatens,
        opportunities=1 + reflexes,
        precise_shot=profile.has_feat("Precise Shot"),
        loaded=kit.ranged.magazine if kit.ranged and profile.rulings["start_loaded"] else 0,
        ammunition=NEVER if spec.ammunition is None else spec.ammunition,
        in_hand=Hand(spec.in_hand) if spec.in_hand else None,
    )


def play_of(kit: Kit, tactics: list[str]) -> Play:
    profile, spec, idle = kit.profile, kit.profile.spec, Wait()
    lines = []
    for number, text in enumerate(tactics):
        with located(profile.place(f"tactics.{number}")):
            lines.append(build_line(kit, text, number, idle))
    follows = spec.follow and profile.segments("step") == 0
    return Play(
        lines=lines,
        has_swift_lines=any(line.order.swift for line in lines),
        idle=idle,
        stand_up=StandUp(profile.row("stand_up")),
        defences=defences_of(kit),
        defend=None if spec.defend is None else parse_condition(spec.defend),
        dodge=None if spec.defence == "none" else dodge_of(kit),
        follow_step=distance_of(profile, "step") if follows else 0,
        output=min(max(round(100 * kit.best_rate()), 1), MOST_OUTPUT),
    )
