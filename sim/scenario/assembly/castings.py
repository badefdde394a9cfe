"""The actions that use a spell, a potion, a scroll, a wand, an item or a power: time and risks."""

from collections.abc import Collection

from sim.engine.actions.base import SWIFT, TIMED, Row
from sim.engine.actions.magic import Cast, Deliver, Direct, Drink, Prepare, Touch
from sim.engine.conditions import BLINDED
from sim.engine.spells import Spell
from sim.engine.tally import Pursuit
from sim.errors import located
from sim.notation.scores import bonus_of
from sim.scenario.assembly.payloads import Payload, natural_dc
from sim.scenario.assembly.profile import Profile
from sim.scenario.assembly.repertoire import Entry, Repertoire, lowest_caster_level
from sim.scenario.schema.effects import ActionSpec, EffectSpec, ItemSpec, PowerSpec, SpellSpec

LEVEL_ROWS = ("spell_0", *["spell_1_3"] * 3, *["spell_4_6"] * 3, *["spell_7_9"] * 3)
POWER_ROWS = {
    "extraordinary": "extraordinary_power",
    "spell_like": "spell_like_power",
    "supernatural": "supernatural_power",
    "turning": "turn_undead",
}
COMBAT_CASTING_BONUS = 4
PENETRATION_BONUS = 2


def payload_of(profile: Profile, name: str, spec: EffectSpec) -> Payload:
    """For what is no spell: a power, an item or an action."""
    dc = getattr(spec, "dc", None)
    level = profile.spec.caster_level or profile.hit_dice
    return Payload(profile, name, spec, level, usual_dc(profile, spec) if dc is None else dc)


def usual_dc(profile: Profile, spec: EffectSpec) -> int:
    sheet, half_level = profile.spec, profile.hit_dice // 2
    if not isinstance(spec, PowerSpec):
        return natural_dc(profile)
    if spec.kind == "turning":
        return 10 + (sheet.caster_level or profile.hit_dice) // 2 + sheet.casting_bonus
    if spec.kind == "spell_like":
        return 10 + spec.level + sheet.casting_bonus
    return 10 + half_level + bonus_of(sheet.charisma) if spec.gaze else natural_dc(profile)


def spell_of(repertoire: Repertoire, entry: Entry) -> Spell:
    profile, spec, caster = repertoire.profile, entry.spec, repertoire.profile.spec
    if not isinstance(spec, SpellSpec):
        payload = payload_of(profile, entry.name, spec)
    elif entry.key == "spells":
        dc = 10 + spec.level + caster.casting_bonus
        payload = Payload(profile, entry.base_name, spec, repertoire.caster_level(), dc)
    else:
        # An item is made at the lowest caster level, and by the least gifted caster, that can.
        level, dc = lowest_caster_level(spec.level), 10 + spec.level + spec.level // 2
        payload = Payload(profile, entry.name, spec, level, dc)
    with located(profile.place(f"{entry.key}.{entry.name}")):
        spell = payload.spell(entry.slot)
    spell.level = getattr(spec, "level", 0)
    spell.has_charges = entry.key == "wands" or getattr(spec, "use", "") == "activate"
    usual = (caster.caster_level or payload.level) + caster.casting_bonus
    spell.concentration = usual if caster.concentration is None else caster.concentration
    resistible = spec.spell_resistance if isinstance(spec, SpellSpec) else is_spell_like(spec)
    if resistible:
        feat = entry.key == "spells" and profile.has_feat("Spell Penetration")
        spell.penetration = payload.level + PENETRATION_BONUS * feat
    return spell


def is_spell_like(spec: EffectSpec) -> bool:
    return isinstance(spec, PowerSpec) and spec.kind == "spell_like"


def casting_row(profile: Profile, spec: SpellSpec) -> Row:
    if spec.action:
        return profile.row(f"cast_{spec.action}")
    if spec.segments is not None:
        return profile.row(
            "spell_special", profile.scenario.durations.get("spell_special", spec.segments)
        )
    surcharges = {
        "spell_damage": spec.damage is not None
        or spec.healing is not None
        or bool(spec.each_round and spec.each_round.damage),
        "spell_area": spec.area,
        "spell_summon": spec.summons,
    }
    rows = [LEVEL_ROWS[spec.level], *(row for row, applies in surcharges.items() if applies)]
    return profile.row(rows[0], sum(map(profile.segments, rows)))


def own_row(name: str, spec: ActionSpec) -> Row:
    swift = spec.segments == 0
    return Row(name, spec.segments, spec.provokes and not swift, SWIFT if swift else TIMED)


def row_of(profile: Profile, entry: Entry) -> Row:
    spec = entry.spec
    if isinstance(spec, ActionSpec):
        return own_row(entry.name, spec)
    if isinstance(spec, PowerSpec):
        return profile.row(POWER_ROWS[spec.kind])
    if not isinstance(spec, SpellSpec):
        return profile.row("activate_item" if getattr(spec, "use", "") == "activate" else "throw")
    if entry.key == "spells":
        return (
            casting_row(profile, spec)
            if entry.name == entry.base_name
            else profile.row("cast_quickened")
        )
    if entry.key == "scrolls":
        as_spell = profile.rulings["scroll_time"] == "as_spell"
        return profile.row(
            "read_scroll", max(casting_row(profile, spec).segments, 1) if as_spell else None
        )
    return profile.row("drink_potion" if entry.key == "potions" else "activate_item")


def cast_of(repertoire: Repertoire, entry: Entry, manners: Collection[str] = ()) -> Cast:
    profile, spell = repertoire.profile, spell_of(repertoire, entry)
    row = profile.game.row_of_use(profile, row_of(profile, entry), entry.spec)
    cast = (Drink if entry.key == "potions" else Cast)(row, spell)
    cast.subject = entry.name
    cast.counterable = entry.key in ("spells", "scrolls")
    cast.fragile = cast.counterable or is_spell_like(entry.spec)
    cast.quickened = entry.name != entry.base_name
    cast.combat_casting = COMBAT_CASTING_BONUS * profile.has_feat("Combat Casting")
    cast.heedless = "recklessly" in manners
    cast.preparations = preparations_of(repertoire, entry, spell)
    if "defensively" in manners and not profile.rulings["defensive_casting"]:
        profile.note("casting defensively, which the rulings forbid: it casts as usual")
    elif "defensively" in manners and cast.provokes:
        cast.defensive, cast.provokes, cast.manner = True, False, "defensively"
    if entry.key == "scrolls":
        cast.forbidden_by |= BLINDED
    cast.needs_feet = isinstance(entry.spec, ItemSpec) and entry.spec.use != "activate"
    if cast.needs_feet or (entry.key == "actions" and spell.hostile):
        for action in (cast, *cast.preparations):
            action.pursuit = Pursuit.ATTACKING
    return cast


def preparations_of(repertoire: Repertoire, entry: Entry, spell: Spell) -> list[Prepare]:
    profile, spec, rulings = repertoire.profile, entry.spec, repertoire.profile.rulings
    rows = ["retrieve_item"] * repertoire.is_packed(entry)
    if isinstance(spec, ItemSpec) and spec.use == "splash" and rulings["splash_needs_preparing"]:
        rows.append("prepare_splash")
    if isinstance(spec, SpellSpec) and entry.key == "spells" and spec.action != "immediate":
        rows += ["prepare_components"] * (
            spec.components or rulings["spell_components"] == "every_spell"
        )
    return [Prepare(profile.row(row), spell, row == "retrieve_item") for row in rows]


def deliveries_of(repertoire: Repertoire, entry: Entry) -> list[Deliver]:
    """What can be done with it once it is cast: touching with it, or directing it."""
    profile, spell = repertoire.profile, spell_of(repertoire, entry)
    if spell.directed:
        return [Direct(profile.row("direct_spell"), spell)]
    held = spell.touch and entry.key in ("spells", "scrolls")
    return [Touch(profile.row("touch"), spell)] if held else []
