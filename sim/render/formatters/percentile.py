"""How percentile fights are told, and percentile sheets shown."""

from collections.abc import Mapping
from typing import Any, ClassVar

from sim.compile.games.percentile.techniques import (
    Known,
    attack_test,
    chance_of,
    scenario_of,
    sheet_of,
    squares_a_walk,
    techniques_of,
)
from sim.compile.kit import Kit
from sim.compile.profile import Profile
from sim.engine.state.fighter import Fighter
from sim.notation.distance import in_squares
from sim.notation.percentile import ATTRIBUTES, AVERAGE_SCORE, PercentileTest, dodge_score
from sim.render.events import Event
from sim.render.formatters.base import Column, RulesetFormatter, Teller
from sim.render.wording import counted
from sim.scenario.schema.percentile import parse_weapon

PLAIN_KEYS = ("hp", "physical_defence", "spiritual_defence", "honour", "movement", "ammunition")


def roll(event: Event) -> str:
    return f"d100 {event['die']} {event['total'] - event['die']:+} = {event['total']}"


def initiative(event: Event) -> str:
    surprised = f", surprised until segment {event['first_turn']}" if event["first_turn"] else ""
    return (
        f"of side {event['side']}, {event['hp']} hp, at ({event['x']}, {event['y']}): "
        f"initiative {roll(event)}{surprised}"
    )


def test(event: Event) -> str:
    aim = "" if event["target"] == event["actor"] else f" on {event['target']}"
    return (
        f"tests {event['with']}{aim}, T[{event['test']}] diff.{event['difficulty']}: "
        f"{roll(event)}, {'succeeds' if event['passed'] else 'fails'}"
    )


def dodge(event: Event) -> str:
    result = "dodges" if event["won"] else "fails to dodge"
    return f"{result}: d100 {event['die']} against ES {event['es']}"


def move(event: Event) -> str:
    place = f"({event['x']}, {event['y']})"
    if "points" not in event:
        return f"steps to {place}"
    return f"moves to {place}, for {counted(event['points'], 'movement point')}"


def describe_deed(
    profile: Profile, name: str, test: PercentileTest | None, segments: int, reach: int
) -> dict[str, Any]:
    return {
        "name": name,
        "test": test and str(test),
        "chance": chance_of(profile, test),
        "segments": segments,
        "mean_segments": segments and max(segments * AVERAGE_SCORE / sheet_of(profile).speed, 1),
        "range": reach,
    }


def describe_weapons(kit: Kit) -> list[dict[str, Any]]:
    profile, weapons = kit.profile, []
    for line, attack, bonus in (
        (profile.spec.melee, kit.melee.against_armed() if kit.melee else None, "BF"),
        (profile.spec.ranged, kit.ranged.shot() if kit.ranged else None, "BD"),
    ):
        if line and attack:
            weapon, reach = parse_weapon(line), attack.reach.farthest
            test = attack_test(profile, bonus, weapon.bonus)
            deed = describe_deed(profile, weapon.name, test, attack.segments, reach)
            weapons.append({**deed, "effects": [f"{weapon.damage} less physical defence"]})
    return weapons


def describe_technique(profile: Profile, known: Known) -> dict[str, Any]:
    spec = known.spec
    deed = describe_deed(profile, known.name, known.test, spec.segments, known.reach.farthest)
    power = f" {sheet_of(profile).intelligence - AVERAGE_SCORE:+} (BI)" if spec.spell else ""
    less = "" if spec.opposed_by == "none" else f" less {spec.opposed_by} defence"
    lasting = [f"{key.replace('_', ' ')} {by:+}" for key, by in spec.modifiers if by]
    lasting += spec.conditions
    lasting += [f"{spec.damage_each_round} damage a round"] * (spec.damage_each_round is not None)
    effects = {
        f"{known.damage}{power}{less}": known.damage is not None,
        f"heals {spec.healing}{power}": spec.healing is not None,
        f"{' and '.join(lasting)} for {counted(spec.rounds, 'round')}": lasting,
        f"on {'itself' if spec.target == 'self' else 'an ally'}": not spec.hostile,
        f"radius {spec.radius}": spec.radius,
        "no dodge": spec.hostile and not spec.can_be_dodged,
        f"rounds to recharge: {spec.recharge}": spec.recharge is not None,
        counted(known.uses, "use"): isinstance(known.stated_uses, int),
    }
    return {**deed, "uses": known.stated_uses, "effects": [key for key in effects if effects[key]]}


def deed_line(deed: dict[str, Any]) -> tuple[str, str]:
    odds = f"{deed['test']} ({deed['chance']:.0%})" if deed["test"] else "no test"
    time = counted(deed["segments"], "segment")
    if deed["mean_segments"] != deed["segments"]:
        time += f" ({deed['mean_segments']:.2f} at its Speed)"
    return deed["name"], ", ".join(
        [odds, time, f"to {in_squares(deed['range'])}", *deed["effects"]]
    )


class PercentileFormatter(RulesetFormatter):
    tellers: ClassVar[Mapping[str, Teller]] = {
        "initiative": initiative,
        "test": test,
        "dodge": dodge,
        "move": move,
        "death": "is out of the fight",
    }
    deeds: ClassVar[Mapping[str, str]] = {"impose_presence": "sets about imposing its presence"}
    tables: ClassVar[Mapping[str, tuple[Column, ...]]] = {
        "Damage": RulesetFormatter.tables["Damage"],
        "Tests": (
            ("tests", "tests", True),
            ("passed", "tests_passed", True),
            ("dodges\nrolled and won", "dodges", False),
            ("opportunity\nattacks", "opportunity_attacks", False),
            ("spells\nspoiled", "spells_spoiled", False),
        ),
    }

    def describe_sheet(self, kit: Kit, fighter: Fighter) -> dict[str, Any]:
        profile, sheet = kit.profile, sheet_of(kit.profile)
        scores = {name: getattr(sheet, name) for name in ATTRIBUTES.values()}
        return {
            **{key: getattr(sheet, key) for key in PLAIN_KEYS},
            "attributes": scores,
            "bonuses": {name: score - AVERAGE_SCORE for name, score in scores.items()},
            "es": dodge_score(sheet.attributes),
            "square_cost": scenario_of(profile).field.cost,
            "squares_a_walk": squares_a_walk(profile),
            "weapons": describe_weapons(kit),
            "techniques": [describe_technique(profile, known) for known in techniques_of(kit)],
        }

    def sheet_lines(self, sheet: dict[str, Any]) -> list[tuple[str, str]]:
        attributes = ", ".join(
            f"{name.capitalize()} {sheet['attributes'][name]} "
            f"(B{short[1]} {sheet['bonuses'][name]:+})"
            for short, name in ATTRIBUTES.items()
        )
        defences = "{hp} hp, ES {es}, physical {physical_defence}, spiritual {spiritual_defence}"
        squares = counted(sheet["squares_a_walk"], "plain square")
        walk = f"{squares} a walk, at {sheet['square_cost']} each"
        return [
            ("attributes", attributes),
            ("defences", defences.format(**sheet)),
            ("movement", f"{counted(sheet['movement'], 'point')}: {walk}"),
            *map(deed_line, sheet["weapons"] + sheet["techniques"]),
            *((key, str(sheet[key])) for key in ("ammunition", "honour") if sheet[key]),
        ]


FORMATTER = PercentileFormatter()
