"""Putting a sheet together for the engine."""

import re

from sim.engine.actions.base import Action
from sim.engine.blows import PRECISION, Rider, mask_of
from sim.engine.conditions import CONDITIONS, PINNED
from sim.engine.effects import Effect
from sim.engine.gear import Hand, Make, Outfit
from sim.engine.rules import NEVER
from sim.engine.sheet import Armour, Arms, Body, Magic, Play, Riding, Sheet
from sim.engine.tally import Ledger, Pursuit
from sim.notation.distance import parse_distance
from sim.notation.feats import is_listed
from sim.notation.scores import bonus_of
from sim.notation.wards import conditions_kept_off, parse_bonds, parse_regeneration
from sim.scenario.assembly.castings import spell_of
from sim.scenario.assembly.deeds import has_gear
from sim.scenario.assembly.kit import Kit
from sim.scenario.assembly.manoeuvres import grappling_of
from sim.scenario.assembly.melee import Melee
from sim.scenario.assembly.opposition import hide_of
from sim.scenario.assembly.profile import Profile, amount_of
from sim.scenario.assembly.repertoire import CARRIED
from sim.scenario.assembly.skills import legs_of, skills_of

# By size, from Fine to Colossal: kilograms, and eighths of a Medium creature's load.
WEIGHTS = (0, 0, 2, 15, 80, 500, 4_000, 30_000, 120_000)
LOAD_EIGHTHS = (1, 2, 4, 6, 8, 16, 32, 64, 128)
HEAVY_LOAD_AT_TEN = 45
MOUNTED_FEATS = (
    "Mounted Combat",
    "Mounted Archery",
    "Ride-By Attack",
    "Spirited Charge",
    "Trample",
)
ARMOUR_HP_A_POINT = 5
NOT_THERE = Make("", 0, 0, 0)


def build_sheet(kit: Kit, play: Play) -> Sheet:
    profile, spec, skills = kit.profile, kit.profile.spec, skills_of(kit)
    note_feats(profile)
    note_idle_traits(kit)
    flat_footed = spec.ac if spec.flat_footed_ac is None else spec.flat_footed_ac
    return Sheet(
        name=profile.name,
        initiative=spec.initiative,
        arrives=arrival_of(profile),
        holds_field=not profile.summoned_as and not profile.rider,
        body=body_of(profile),
        # Being flat-footed takes a Dexterity bonus away, and never a penalty.
        armour=Armour(spec.ac, spec.touch_ac, min(flat_footed, spec.ac), bonus_of(spec.dexterity)),
        grappling=grappling_of(kit),
        skills=skills,
        legs=legs_of(kit, skills),
        riding=Riding(
            starts_mounted=spec.mounted,
            war_trained="war-trained" in spec.traits,
            mounted_combat=profile.has_feat("Mounted Combat"),
            military_saddle="military saddle" in spec.gear,
        ),
        arms=arms_of(kit),
        magic=magic_of(kit),
        play=play,
        lasting_effects=lasting_effects_of(profile),
        ledger=Ledger([line.fired for line in play.lines]),
    )


def arrival_of(profile: Profile) -> int:
    """A mount comes when its rider does."""
    if profile.summoned_as or (profile.rider and profile.rider.arrives != 0):
        return NEVER
    arrives = 0 if profile.rider else profile.spec.arrives
    return arrives if isinstance(arrives, int) else NEVER


def note_feats(profile: Profile) -> None:
    for feat in profile.spec.feats:
        if is_listed(feat, "counted"):
            profile.note(f"the feat {feat}, beyond what the sheet's numbers already count")
        elif not is_listed(feat, "simulated"):
            profile.note(f"the feat {feat}")


def note_idle_traits(kit: Kit) -> None:
    profile, spec = kit.profile, kit.profile.spec
    if spec.poison and not any("poison" in weapon.entry.extras for weapon in kit.weapons()):
        profile.note('its poison, for none of its attacks says "plus poison"')
    if spec.rend is not None and not (kit.melee and kit.melee.rending_weapon()):
        profile.note("its rend, for it has no pair of natural weapons")
    grapples = " ".join([spec.melee or "", *(spec.tactics or [])]).lower()
    if spec.constrict is not None and not re.search(r"\b(grab|grapple|python)\b", grapples):
        profile.note("its constriction, for it has no grab, and no line to grapple")
    for feat in MOUNTED_FEATS if not profile.steed else ():
        if profile.has_feat(feat):
            profile.note(f"the feat {feat}, for it has no mount")
    if "ferocity" in spec.traits and not profile.constitution:
        profile.note("its ferocity, for it has no Constitution to last on")


def body_of(profile: Profile) -> Body:
    spec = profile.spec
    regeneration, stopped_by = parse_regeneration(spec.regeneration)
    # A load grows fourfold with each 10 points of Strength above 10.
    load = (
        HEAVY_LOAD_AT_TEN
        * min(spec.strength / 10, 1)
        * 4 ** (min(max(spec.strength - 10, 0), 80) / 10)
    )
    return Body(
        kind=profile.kind,
        hp=spec.hp,
        hit_dice=profile.hit_dice,
        strength=spec.strength,
        dexterity=spec.dexterity,
        constitution=profile.constitution,
        constitution_bonus=profile.constitution_bonus,
        hide=hide_of(spec),
        immune=conditions_kept_off([*spec.immune, profile.kind]),
        spell_resistance=spec.spell_resistance,
        regeneration=regeneration,
        regeneration_stopped_by=mask_of(stopped_by),
        fast_healing=spec.fast_healing,
        ferocious="ferocity" in spec.traits,
        fortitude=spec.fortitude,
        reflex=spec.reflex,
        will=spec.will,
        size=profile.size,
        space=profile.space,
        darkvision=parse_distance(spec.darkvision),
        weight=WEIGHTS[profile.size] if spec.weight is None else spec.weight,
        heavy_load=round(load * LOAD_EIGHTHS[profile.size] / 8),
    )


def arms_of(kit: Kit) -> Arms:
    profile, spec, melee = kit.profile, kit.profile.spec, kit.melee
    threatens = profile.natural_reach > 0 or bool(melee and melee.main.spec.reach)
    if melee and not threatens:
        profile.note(
            "entering a foe's square to attack: it strikes from the next one, and threatens none"
        )
    reflexes = max(bonus_of(spec.dexterity), 0) if profile.has_feat("Combat Reflexes") else 0
    sneak = None if spec.sneak_attack is None else amount_of(spec.sneak_attack)
    counted = kit.ranged and kit.ranged.weapon.counts("Point-Blank")
    return Arms(
        weapon=melee.weapon_threat() if melee else None,
        hidden=kit.hidden.weapon_threat() if kit.hidden else None,
        natural=(melee and melee.natural_threat()) or Melee(profile, kit.fists).natural_threat(),
        threatens=threatens,
        opportunities=1 + reflexes,
        ever_ready=profile.has_feat("Combat Reflexes"),
        precise_shot=profile.has_feat("Precise Shot"),
        point_blank_shot=profile.has_feat("Point-Blank Shot") and not counted,
        sneak_attack=Rider(sneak, PRECISION, f"{sneak.text} sneak attack") if sneak else None,
        loaded=kit.ranged.magazine if kit.ranged and profile.rulings["start_loaded"] else 0,
        ammunition=NEVER if spec.ammunition is None else spec.ammunition,
        throws=bool(kit.ranged and kit.ranged.thrown),
        in_hand=Hand(spec.in_hand) if spec.in_hand else None,
        outfit=outfit_of(kit),
    )


def outfit_of(kit: Kit) -> Outfit:
    profile, spec = kit.profile, kit.profile.spec
    shield, armour = spec.shield, spec.armour
    armour_hp = armour.hp or max(ARMOUR_HP_A_POINT * armour.ac, 1) if armour else 0
    return Outfit(
        melee=kit.melee.main.make if kit.melee and kit.melee.grip else NOT_THERE,
        ranged=kit.ranged.weapon.make if kit.ranged else NOT_THERE,
        hidden=kit.hidden.main.make if kit.hidden else NOT_THERE,
        shield=Make("shield", shield.hardness, shield.hp, shield.ac) if shield else NOT_THERE,
        armour=Make("armour", armour.hardness, armour_hp, armour.ac) if armour else NOT_THERE,
        torch=Make("torch", 0, 1, 0) if has_gear(profile, "torch") else NOT_THERE,
        shield_ready=shield.ready if shield else True,
        torch_lit="lit torch" in spec.gear,
        has_gauntlet=has_gear(profile, "gauntlet"),
        locked="locked gauntlet" in spec.gear and spec.in_hand != "nothing",
    )


def magic_of(kit: Kit) -> Magic:
    repertoire = kit.repertoire
    gazes = [entry for entry in repertoire.usable("powers") if getattr(entry.spec, "gaze", False)]
    loose = [entry for entry in repertoire.of(*CARRIED) if not repertoire.is_packed(entry)]
    cures = [
        entry
        for entry in repertoire.entries
        if entry.spec.healing is not None and entry.spec.range != "personal"
    ]
    return Magic(
        uses=list(repertoire.uses),
        spell_count=len(repertoire.of("spells")),
        potions=[entry.slot for entry in repertoire.of("potions")],
        loose_items=[spell_of(repertoire, entry) for entry in loose],
        cures=[spell_of(repertoire, entry) for entry in cures],
        mana=kit.profile.spec.mana,
        gazes=[spell_of(repertoire, entry) for entry in gazes],
        concentrate=Action(kit.profile.row("concentrate"), Pursuit.CASTING),
    )


def lasting_effects_of(profile: Profile) -> list[Effect]:
    effects = [
        Effect(name, NEVER, CONDITIONS[name]) for name in dict.fromkeys(profile.spec.conditions)
    ]
    if "poisoned" in profile.spec.conditions:
        profile.note("being poisoned from the start, which names no poison and so does no harm")
    if profile.spec.bonds is not None:
        bonds = Effect("bonds", NEVER, PINNED)
        bonds.escape_dc, bonds.ropes = parse_bonds(profile.spec.bonds)
        bonds.bonds = True
        effects.append(bonds)
    return effects
