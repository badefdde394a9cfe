"""A scenario's sheets as the engine understood them, as data and as the terminal shows them."""

import json
from typing import Any

from rich.console import Group, RenderableType

from sim import data
from sim.engine.actions.attacks import Attack
from sim.engine.actions.magic import Cast
from sim.engine.fighter import Fighter
from sim.engine.sheet import Hand, Skill
from sim.notation.distance import in_squares, parse_distance
from sim.notation.tactics import GAITS
from sim.reports.terminal import heading, labelled, not_simulated, text
from sim.reports.wording import counted, group_name
from sim.scenario.assembly.blueprint import Blueprint
from sim.scenario.assembly.gaits import distance_of
from sim.scenario.assembly.kit import Kit

# Keys shown as they were written, where a sheet has them.
TRAITS = (
    "dr",
    "regeneration",
    "fast_healing",
    "resist",
    "immune",
    "conditions",
    "feats",
    "ammunition",
    "potions",
)


def describe_scenario(blueprint: Blueprint) -> dict[str, Any]:
    spec = blueprint.spec
    first_copies = {fighter.sheet.name: fighter for fighter in reversed(blueprint.sample.fighters)}
    rulings = data.table("rulings")
    return {
        "name": spec.name,
        "ruleset": spec.ruleset,
        "distance": parse_distance(spec.field.distance),
        "changed_rules": {
            key: own for key, own in spec.rules.items() if own != rulings[key]["default"]
        },
        "changed_durations": blueprint.changed_durations(),
        "surprise": {name: side.surprise for name, side in spec.sides.items() if side.surprise},
        "fighters": {
            name: describe_sheet(kit, first_copies[name], blueprint.tactics[name])
            for name, kit in blueprint.kits.items()
        },
        "not_simulated": blueprint.notes(),
    }


def describe_sheet(kit: Kit, fighter: Fighter, tactics: list[str]) -> dict[str, Any]:
    spec, sheet = kit.profile.spec, fighter.sheet
    plain_keys = (
        "side",
        "count",
        "hp",
        "ac",
        "touch_ac",
        "bab",
        "initiative",
        "fortitude",
        "reflex",
        "will",
    )
    armed = {Hand.MELEE: sheet.arms.weapon is not None, Hand.RANGED: kit.ranged is not None}
    return {
        **{key: getattr(spec, key) for key in plain_keys},
        "flat_footed_ac": sheet.armour.flat_footed,
        "trip_bonus": sheet.grappling.trip_bonus,
        "trip_defence": sheet.grappling.trip_defence if sheet.grappling.has_footing else None,
        "space": sheet.body.space,
        "speed": kit.profile.speed,
        "gaits": {gait: distance_of(kit.profile, gait) for gait in GAITS},
        "traits": {key: getattr(spec, key) for key in TRAITS if getattr(spec, key)},
        "in_hand": fighter.first_hand.value if armed.get(fighter.first_hand) else "nothing",
        "attacks": describe_attacks(kit),
        "spells": [describe_spell(kit, cast) for cast in kit.casts()],
        "defences": [{"skill": own.skill.value, "bonus": own.bonus} for own in sheet.play.defences],
        "defend": spec.defend or "when it pays",
        "default_play": spec.tactics is None,
        "tactics": tactics,
    }


def describe_attacks(kit: Kit) -> list[dict[str, Any]]:
    attacks = []
    if kit.melee:
        attacks.append(describe_attack(kit.melee.against_armed()))
    if kit.ranged:
        reload = kit.ranged.reload()
        extras = {
            "increment": kit.ranged.weapon.increment,
            "reload": reload.segments if reload else None,
            "draws": kit.ranged.leaves_hand,
        }
        attacks.append({**describe_attack(kit.ranged.shot()), **extras})
    return attacks


def describe_attack(attack: Attack) -> dict[str, Any]:
    blows = [
        {
            "weapon": blow.weapon,
            "bonus": blow.bonus,
            "touch": blow.touch,
            "damage": " plus ".join(
                [blow.damage.text if blow.damage else "", *(rider.name for rider in blow.riders)]
                + ["trip"] * blow.trips
            ),
            "threat": blow.threat,
            "multiplier": blow.multiplier,
        }
        for blow in attack.blows
    ]
    reach = [attack.reach.nearest, attack.reach.farthest]
    return {"action": attack.id, "segments": attack.segments, "reach": reach, "blows": blows}


def describe_spell(kit: Kit, cast: Cast) -> dict[str, Any]:
    spell, book = cast.spell, kit.spellbook
    return {
        "name": spell.name,
        "level": spell.level,
        "segments": cast.segments,
        "uses": book.stated_uses[spell.slot],
        "range": 0 if spell.personal else spell.reach.farthest,
        "radius": spell.burst.radius if spell.burst else None,
        "attack": spell.blow.bonus if spell.blow else None,
        "damage": spell.damage.text if spell.damage else None,
        "healing": spell.healing.text if spell.healing else None,
        "lasts": spell.effect.segments if spell.effect else None,
        "save": f"{book.specs[spell.name].save}, DC {spell.dc}" if spell.save else None,
    }


def render_scenario(scenario: dict[str, Any]) -> RenderableType:
    changes = [
        (title, ", ".join(f"{key} = {json.dumps(value)}" for key, value in scenario[key].items()))
        for title, key in (
            ("rulings", "changed_rules"),
            ("durations", "changed_durations"),
            ("surprise", "surprise"),
        )
        if scenario[key]
    ]
    start = (
        f"{scenario['ruleset']} rules; the sides start {in_squares(scenario['distance'])} apart."
    )
    parts: list[RenderableType] = [text(f"{scenario['name']}: valid", "bold"), text(start)]
    if changes:
        parts.append(labelled(changes))
    for name, sheet in scenario["fighters"].items():
        parts += [
            heading(group_name(name, sheet["count"]), f"side {sheet['side']}"),
            labelled(sheet_lines(sheet)),
        ]
    return Group(*parts, not_simulated(scenario["not_simulated"]))


def sheet_lines(sheet: dict[str, Any]) -> list[tuple[str, str]]:
    gaits = ", ".join(f"{gait} {squares}" for gait, squares in sheet["gaits"].items())
    cmd = sheet["trip_defence"]
    footing = "cannot be tripped" if cmd is None else f"CMD {cmd}"
    defences = ", ".join(
        f"{own['skill']}{'' if own['skill'] == Skill.DODGE.value else ' parry'} {own['bonus']:+}"
        for own in sheet["defences"]
    )
    return [
        (
            "body",
            "{hp} hp; AC {ac}, touch {touch_ac}, flat-footed {flat_footed_ac}".format(**sheet),
        ),
        (
            "bonuses",
            "base attack {bab:+}, initiative {initiative:+}; "
            "Fort {fortitude:+}, Ref {reflex:+}, Will {will:+}".format(**sheet),
        ),
        ("squares", f"space {sheet['space']}, speed {sheet['speed']}: {gaits}"),
        *((key.replace("_", " "), trait_words(value)) for key, value in sheet["traits"].items()),
        *((attack["action"], attack_words(attack)) for attack in sheet["attacks"]),
        *((spell["name"], spell_words(spell)) for spell in sheet["spells"]),
        ("trips", f"CMB {sheet['trip_bonus']:+}; {footing}"),
        ("in hand", sheet["in_hand"]),
        ("defence", f"{defences}; defends: {sheet['defend']}" if defences else "none"),
        (
            "default play" if sheet["default_play"] else "tactics",
            "\n".join(sheet["tactics"]) or "none",
        ),
    ]


def trait_words(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{kind} {points}" for kind, points in value.items()]
    return ", ".join(value) if isinstance(value, list) else str(value)


def attack_words(attack: dict[str, Any]) -> str:
    nearest, farthest = attack["reach"]
    facts = [counted(attack["segments"], "segment")]
    if "increment" in attack:
        facts.append(
            f"-2 for each {in_squares(attack['increment'])} past the first, up to {farthest}"
        )
        facts += [f"{attack['reload']} to reload"] * (attack["reload"] is not None)
        facts += ["the next must be drawn"] * attack["draws"]
    else:
        facts.append(f"reach {farthest}" if nearest == 1 else f"reach {nearest} to {farthest}")
    blows = [
        f"{blow['weapon']} {blow['bonus']:+}{' touch' * blow['touch']} ({blow['damage']}, "
        f"{'' if blow['threat'] == 20 else str(blow['threat']) + '-'}20/x{blow['multiplier']})"
        for blow in attack["blows"]
    ]
    return "\n".join(["; ".join(facts), *blows])


def spell_words(spell: dict[str, Any]) -> str:
    uses = spell["uses"] if isinstance(spell["uses"], str) else counted(spell["uses"], "use")
    optional = {
        "radius": "radius {}", "attack": "touch attack {:+}", "damage": "deals {}",
        "healing": "heals {}", "lasts": "lasts {} segments", "save": "{}",
    }  # fmt: skip
    facts = [
        f"level {spell['level']}",
        counted(spell["segments"], "segment"),
        uses,
        f"range {spell['range']}",
    ]
    facts += [
        wording.format(spell[key]) for key, wording in optional.items() if spell[key] is not None
    ]
    return "; ".join(facts)
