"""Tactics for a sheet that gives none, written as lines that a designer could have written."""

from sim.compile.castings import spell_of
from sim.compile.default_magic import Spellcraft, can_step
from sim.compile.forecast import Forecast
from sim.compile.gaits import distance_of, headroom, usual_speed
from sim.compile.kit import Kit
from sim.compile.repertoire import Entry
from sim.compile.simple_actions import has_gear
from sim.compile.skills import is_trained, skills_of
from sim.compile.strikes import own_blows
from sim.engine.abilities.outlook import chance_of
from sim.engine.actions.flying import STOREY
from sim.engine.combat.saddle import CONTROL_DC
from sim.notation.distance import in_squares, parse_distance
from sim.scenario.schema.effects import ActionSpec
from sim.scenario.schema.field import SideSpec

# Against foes who can shoot back, a shooter closes to this many range increments.
USEFUL_INCREMENTS = 2
EVEN_ROLL = 11


def default_tactics(kit: Kit, forecast: Forecast) -> list[str]:
    profile, hazards = kit.profile, forecast.hazards
    if profile.rider:
        fights = kit.can_strike and profile.has("war_trained")
        return ["stand up"] * ("prone" in hazards) + ["strike weakest"] * fights
    magic = Spellcraft(kit, forecast)
    lines = magic.reactions() + self_care_lines(kit, hazards)
    if profile.scenario.sides.get(profile.spec.side, SideSpec()).wins_by == "escape":
        lines.append("flee")
    lines += magic.help_lines() + light_lines(kit)
    lines += flying_lines(kit, forecast)
    lines += fighting_lines(kit, magic, forecast.foes_rate_at_range(kit))
    if kit.ranged and "shoot" not in lines and any(map(may_fly, forecast.foes_of(kit))):
        lines.append("shoot if target.altitude > 0 squares")
    # A creature that cannot move is given no line that needs it to.
    moves = ("approach", "walk", "charge", "power charge", "flee")
    return [line for line in lines if usual_speed(profile) or not line.startswith(moves)]


def may_fly(kit: Kit) -> bool:
    spells = (*kit.repertoire.active, *kit.repertoire.entries)
    lifts = any("fly_speed" in own.stat for spell in spells for own in spell.spec.modify or ())
    return (kit.profile.fly_speed > 0 or lifts) and headroom(kit.profile) >= STOREY


def lasting_rate_at_range(kit: Kit) -> float:
    """A breath that must recharge is no reason to stay out of reach."""
    casts = [own for own in kit.casts() if not own[1].spell.touch and not own[1].spell.recharge]
    return max([kit.ranged_rate(), *(kit.spell_rate(*own) for own in casts)])


def flying_lines(kit: Kit, forecast: Forecast) -> list[str]:
    """One who does best from afar gets out of reach, early on, of foes who do best up close."""
    foes = forecast.foes_of(kit)
    walkers = any(foe.melee_rate() > foe.rate_at_range() and not may_fly(foe) for foe in foes)
    pays = may_fly(kit) and walkers and lasting_rate_at_range(kit) > kit.melee_rate()
    return [f"fly up if altitude < {in_squares(STOREY)} and round <= 2"] * pays


def fighting_lines(kit: Kit, magic: Spellcraft, foes_rate_at_range: float) -> list[str]:
    shooter = kit.ranged_rate() > kit.melee_rate()
    lines = magic.attack_lines(magic.strong) + own_attack_lines(kit, magic) + strike_lines(kit)
    if shooter:
        lines += shooter_lines(kit, foes_rate_at_range > 0)
    lines += magic.stand_off_lines() + closing_lines(kit) + magic.attack_lines(magic.weak)
    field = kit.profile.scenario.field
    if not shooter and kit.ranged and not usual_speed(kit.profile):
        lines.append("shoot")
    elif not shooter and kit.ranged_rate() > 0 and kit.ranged_rate() >= foes_rate_at_range:
        lines.append(long_shot_line(kit))
    if kit.can_strike or magic.must_close:
        lines.append("approach")
    elif is_dark(kit):
        lines.append("approach to 1 square if not target.visible")
    if not shooter and kit.ranged and field.map and "shoot" not in lines:
        # At a foe that no way leads to.
        lines.append("shoot")
    return lines + last_resorts(kit)


def last_resorts(kit: Kit) -> list[str]:
    """For when a map leaves it no room for its long weapon, or its mount no way on."""
    if not kit.profile.scenario.field.map:
        return []
    wanted = {
        "strike barehanded": kit.melee and kit.melee.main.spec.reach,
        "dismount": kit.profile.steed,
    }
    return [line for line, needed in wanted.items() if needed]


def self_care_lines(kit: Kit, hazards: set[str]) -> list[str]:
    profile, spec = kit.profile, kit.profile.spec
    # One who can fight on one-handed does so, unless it is pinned.
    hampered = not kit.melee or kit.melee.main.two_handed or bool(spec.spells)
    heights = [parse_distance(terrain.height) for terrain in profile.scenario.field.legend.values()]
    wanted = {
        "climb if climbing": any(heights),
        "escape" if hampered else "escape if pinned": "held" in hazards,
        "escape if entangled and not threatened": "netted" in hazards,
        "stand up": "prone" in hazards,
        "shake off if blinded": "tricked" in hazards,
        "extinguish self if not threatened": "burning" in hazards,
        "calm mount": profile.steed and "frightened" in hazards,
        "dismount": profile.steed and not rides_well(kit),
        "mount if not threatened and round = 1": profile.steed
        and rides_well(kit)
        and not spec.mounted,
        "ready shield": spec.shield and not spec.shield.ready,
        "first aid if not threatened": is_trained(profile, "heal"),
    }
    return [line for line, needed in wanted.items() if needed]


def rides_well(kit: Kit) -> bool:
    """Whether its mount needs no controlling, or it would manage that half the time."""
    return kit.profile.steed_has("war_trained") or EVEN_ROLL + skills_of(kit).ride >= CONTROL_DC


def is_dark(kit: Kit) -> bool:
    return kit.profile.scenario.field.has_darkness


def light_lines(kit: Kit) -> list[str]:
    """One who fights with both hands lights its torch when the foe is near, and drops it."""
    profile = kit.profile
    if not has_gear(profile, "torch"):
        return []
    one_handed = (
        kit.melee and not kit.melee.main.two_handed and kit.melee_rate() >= kit.ranged_rate()
    )
    near = f"distance <= {in_squares(parse_distance(profile.scenario.field.light_radius))}"
    lights = is_dark(kit) and not parse_distance(profile.spec.darkvision)
    if one_handed:
        return ["light torch if in_dark"] * lights
    return [f"light torch if in_dark and {near}"] * lights + [f"drop torch if {near}"]


def own_attack_lines(kit: Kit, magic: Spellcraft) -> list[str]:
    """Its own actions that are blows, if they are worth more a segment than its usual ones."""
    lines = []
    for entry in kit.repertoire.usable("actions"):
        spec = entry.spec
        if not isinstance(spec, ActionSpec) or not spec.blows:
            continue
        melee, rate = spec.weapon == "melee", worth_of_blows(kit, magic, entry, spec)
        usual = kit.melee_rate() if melee else kit.ranged_rate()
        if rate >= usual:
            lines.append(f"use {entry.name} at weakest" + ("" if melee else " if not threatened"))
        elif 2 * rate >= usual and int(spec.targets or 1) > 1:
            lines.append(f"use {entry.name} at weakest if foes_in_reach > 1")
    return lines


def worth_of_blows(kit: Kit, magic: Spellcraft, entry: Entry, spec: ActionSpec) -> float:
    """A segment: their damage, and what comes with each hit."""
    melee = spec.weapon == "melee"
    weapon = kit.ways_to_strike()[0].main if melee else kit.ranged and kit.ranged.weapon
    if not weapon:
        return 0
    blows, spell = own_blows(kit, entry, spec, weapon), spell_of(kit.repertoire, entry)
    hits = sum(chance_of(blow.bonus, kit.foes.ac) for blow in blows) / 100
    # What it does to its user is done once, hit or miss.
    whole = magic.worth_of(spell)
    spell.effect_on_user = None
    each_hit = magic.worth_of(spell)
    return (kit.foes.damage_of(blows) + hits * each_hit + whole - each_hit) / spec.segments


def strikes_with_power(kit: Kit) -> bool:
    if not kit.profile.holdings.total("attack_traded"):
        return False
    plain, mighty = (kit.usual_attack(power) for power in (False, True))
    return kit.foes.damage_past_fencers(mighty.blows) > kit.foes.damage_past_fencers(plain.blows)


def strike_lines(kit: Kit) -> list[str]:
    if not kit.can_strike:
        return []
    profile, attack = kit.profile, kit.usual_attack()
    grabs, cleaves = profile.holdings.does("grapple"), profile.holdings.total("cleave_foes") > 1
    wanted = {
        "grapple if holding": grabs,
        "cleave if foes_in_reach > 1": cleaves and attack.count == 1,
        f"{'power attack' if strikes_with_power(kit) else 'strike'} weakest": True,
    }
    return [line for line, needed in wanted.items() if needed]


def closing_lines(kit: Kit) -> list[str]:
    if not kit.can_strike:
        return []
    strike, power = strike_lines(kit)[-1], "power " * strikes_with_power(kit)
    legend = kit.profile.scenario.field.legend.values()
    perilous = any(own.narrow is not None or own.uneven or own.sloping for own in legend)
    lines = [f"step and {strike}"] * can_step(kit) + [f"{power}charge" + " carefully" * perilous]
    # A lance or a pounce is worth more than a step.
    if kit.profile.has("full_charge") or kit.profile.steed:
        lines.reverse()
    return [*lines, f"walk and {strike}"]


def shooter_lines(kit: Kit, under_fire: bool) -> list[str]:
    assert kit.ranged is not None
    # With a melee weapon to fall back on, it does not stay unarmed within a foe's reach.
    lines = ["step away and shoot if threatened"] if can_step(kit) and not kit.can_strike else []
    clear = ["not threatened"] if kit.can_strike else []
    farthest = kit.ranged.reach.farthest
    if under_fire and usual_speed(kit.profile) and not kit.profile.scenario.field.map:
        farthest = USEFUL_INCREMENTS * kit.ranged.weapon.increment
        clear.append(f"target.distance <= {in_squares(farthest)}")
    lines.append("shoot" + (f" if {' and '.join(clear)}" if clear else ""))
    if kit.can_strike and kit.profile.scenario.field.map:
        lines.append("draw ranged if not threatened")
    has_shots = "" if kit.profile.spec.ammunition is None else " if ammunition > 0"
    return [*lines, f"approach to {in_squares(farthest)}{has_shots}"]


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
