"""The threshold game in its own words: margins, wounds, stamina and prices."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from sim.compile.gaits import distance_of
from sim.compile.games.threshold import skills
from sim.compile.games.threshold.attacks import special_attack
from sim.compile.kit import Kit
from sim.engine.actions.attacks import Attack
from sim.engine.core.gaits import GAITS
from sim.engine.rulesets.threshold.stats import Aim, Talent
from sim.engine.rulesets.threshold.terms import Terms
from sim.engine.state.fighter import Fighter
from sim.notation.distance import in_squares, parse_distance
from sim.render.events import Event
from sim.render.formatters.base import Column, RulesetFormatter, Teller
from sim.render.wording import counted, group_name, rate_decimals


def roll(event: Event) -> str:
    change = event["total"] - event["die"]
    total = f"{event['die']} {change:+} = {event['total']}" if change else event["die"]
    result = "success" if event["margin"] >= 0 else "failure"
    return (
        f"{total} on {event['lowest']}-{event['highest']} against {event['threshold']}, "
        f"{result} {event['margin']:+}"
    )


def initiative(event: Event) -> str:
    surprised = f", surprised until segment {event['first_turn']}" if event["first_turn"] else ""
    return (
        f"of side {event['side']}, stamina {event['hp']}, at ({event['x']}, {event['y']}): "
        f"initiative {event['total']}{surprised}"
    )


def attack(event: Event) -> str:
    skill = f" ({event['skill']})" if event["skill"] else ""
    return f"tries {event['weapon']} on {event['target']}{skill}: {roll(event)}"


def wound_words(event: Event) -> str:
    nature = "" if event["nature"] == "injury" else f" of {event['nature']}"
    return f"a {event['grade']} wound{nature}"


def wound(event: Event) -> str:
    verb = "counters, and deals" if event["counter"] else "deals"
    hampered = (
        f", and rolls at -{event['penalty']}" if event["penalty"] and event["stamina"] else ""
    )
    return (
        f"{verb} {wound_words(event)}: {event['target']} has stamina {event['stamina']}{hampered}"
    )


def first_aid(event: Event) -> str:
    tried = f"treats {wound_words(event)} on {event['target']} (Medicine): {roll(event)}"
    if event["margin"] < 0:
        return tried
    left = f"at -{event['penalty']}" if event["penalty"] else "with no penalty"
    return f"{tried}; {event['target']} rolls {left}"


def handling(event: Event) -> str:
    result = "obeys" if event["margin"] >= 0 else "pays no heed"
    return f"tells {event['target']} to {event['order']} (Handling): {roll(event)}; it {result}"


def describe_talent(talent: Talent, terms: Terms) -> dict[str, Any]:
    return {
        "skill": talent.name or None,
        "lowest": terms.lowest(talent.bonus),
        "highest": 20 + talent.bonus,
    }


def describe_attack(action: Attack, aim: Aim, terms: Terms, harm: str) -> dict[str, Any]:
    return {
        "name": action.subject,
        "action": action.id,
        "segments": action.segments,
        "reach": [action.reach.nearest, action.reach.farthest],
        "harm": harm,
        "resisted_by": skills.RESISTING_SKILLS[skills.RESISTED_BY[harm]],
        "at_humanoids": describe_talent(aim.at_humanoid, terms),
        "at_beasts": describe_talent(aim.at_beast, terms),
    }


def describe_attacks(kit: Kit) -> list[dict[str, Any]]:
    profile, terms, attacks = kit.profile, Terms(kit.profile.rulings), []
    if kit.melee:
        style, aim = kit.melee.style(), skills.aim_of(profile, None, ranged=False)
        attacks.append(describe_attack(style.mounted or style.armed, aim, terms, "blow"))
    if kit.ranged:
        aim, reload = skills.aim_of(profile, None, ranged=True), kit.ranged.reload()
        extras = {
            "increment": kit.ranged.weapon.increment,
            "reload": reload.segments if reload else None,
            "uses": profile.spec.ammunition,
        }
        attacks.append(describe_attack(kit.ranged.shot(), aim, terms, "shot") | extras)
    for name, spec in skills.sheet_of(profile).attacks.items():
        aim = skills.aim_of(profile, spec, bool(spec.range))
        extras = {
            "radius": parse_distance(spec.radius) or None,
            "uses": spec.uses if isinstance(spec.uses, int) else None,
        }
        attacks.append(
            describe_attack(special_attack(profile, name), aim, terms, spec.harm) | extras
        )
    return attacks


def talent_words(talent: dict[str, Any]) -> str:
    return f"{talent['lowest']}-{talent['highest']} ({talent['skill'] or 'no skill'})"


def attack_words(attack: dict[str, Any]) -> str:
    nearest, farthest = attack["reach"]
    facts = [
        counted(attack["segments"], "segment"),
        f"reach {farthest}" if nearest == 1 else f"reach {nearest} to {farthest}",
        f"{attack['harm']}, resisted by {skills.title_of(attack['resisted_by'])}",
    ]
    optional: dict[str, Callable[[int], str]] = {
        "increment": lambda squares: f"range increment {in_squares(squares)}",
        "reload": lambda segments: f"{segments} to reload",
        "radius": lambda squares: f"radius {in_squares(squares)}",
        "uses": lambda uses: counted(uses, "use"),
    }
    facts += [words(attack[key]) for key, words in optional.items() if attack.get(key) is not None]
    return (
        f"{'; '.join(facts)}\nrolls {talent_words(attack['at_humanoids'])} at humanoids, "
        f"{talent_words(attack['at_beasts'])} at beasts and monsters"
    )


def price_line(summary: dict[str, Any], side: str) -> str:
    sheets = {name: own for name, own in summary["fighters"].items() if own["side"] == side}
    total = sum(own["price"] * own["count"] for own in sheets.values())
    parts = ", ".join(
        f"{group_name(name, own['count'])} at {own['price']:,}" for name, own in sheets.items()
    )
    rate = summary["sides"][side]["win_rate"]
    return f"Side {side} wins {rate:.{rate_decimals(summary)}%} for a price of {total:,} ({parts})."


class ThresholdFormatter(RulesetFormatter):
    health = "stamina"
    health_unit = "stamina"
    tellers: ClassVar[Mapping[str, Teller]] = {
        "initiative": initiative,
        "attack": attack,
        "wound": wound,
        "venom": lambda e: f"tries its {e['nature']} on {e['target']}: {roll(e)}",
        "first_aid": first_aid,
        "handling": handling,
        "fall": "is out",
        "arrive": "of side {side}, stamina {hp}, arrives at ({x}, {y})",
        # Only a user's process brings these about.
        "damage": lambda e: f"loses {e['amount']} stamina, and has {max(e['hp'], 0)}",
        "heal": "regains {amount} stamina, and has {hp}",
        "death": "is past help",
    }
    deeds: ClassVar[Mapping[str, str]] = {
        "school_spell": "casts {with} at {target}",
        "artillery": "lays its {with} on {target}",
        "special_attack": "turns its {with} on {target}",
        "order_animal": "calls out: {with}",
    }
    tables: ClassVar[Mapping[str, tuple[Column, ...]]] = {
        "Wounds carried out": (
            ("light", "light_wounds", True),
            ("serious", "serious_wounds", True),
            ("critical", "critical_wounds", True),
            ("days of\ncare", "days_of_care", True),
        ),
        "Outcome": (
            ("still\nstanding, %", "survival", True),
            ("escapes", "escapes", False),
            ("weight\ndealt", "damage_dealt", True),
            ("wounds of\npoison", "poisonings", False),
            ("wounds of\ndisease", "diseases", False),
            ("wounds\ndressed", "wounds_dressed", False),
        ),
        "Reactions and orders": (
            ("counter-\nattacks", "counter_attacks", True),
            ("opportunity\nattacks", "opportunity_attacks", True),
            ("spells\nspoiled", "spells_spoiled", False),
            ("orders\ngiven", "orders_given", False),
            ("orders\nobeyed", "orders_obeyed", False),
        ),
    }

    def describe_sheet(self, kit: Kit, fighter: Fighter) -> dict[str, Any]:
        profile, sheet = kit.profile, skills.sheet_of(kit.profile)
        as_written = (
            "type",
            "threshold",
            "stamina",
            "venom",
            "remedies",
            "wounds",
            "master",
            "mount",
        )
        return {
            **{key: getattr(sheet, key) for key in as_written},
            "price": skills.price_of(sheet, profile.rulings),
            "skills": {
                skill: {
                    "rank": rank,
                    "bonus": skills.BONUSES[rank],
                    "price": skills.cost_of(rank, profile.rulings),
                }
                for skill, rank in skills.ranks_of(sheet).items()
            },
            "thresholds": {
                skill: sheet.threshold + skills.bonus_in(sheet, skill)
                for skill in skills.RESISTING_SKILLS.values()
            },
            "initiative": fighter.sheet.initiative,
            "space": profile.space,
            "speed": profile.speed,
            "gaits": {gait: distance_of(profile, gait) for gait in GAITS},
            "attacks": describe_attacks(kit),
        }

    def sheet_lines(self, sheet: dict[str, Any]) -> list[tuple[str, str]]:
        ranks = [
            f"{skills.title_of(skill)} {own['rank']}: {own['bonus']:+}, for {own['price']}"
            for skill, own in sheet["skills"].items()
        ]
        thresholds = ", ".join(
            f"{skills.title_of(skill)} {own}" for skill, own in sheet["thresholds"].items()
        )
        gaits = ", ".join(f"{gait} {squares}" for gait, squares in sheet["gaits"].items())
        return [
            ("price", f"{sheet['price']:,}"),
            ("body", "{type}; stamina {stamina}; initiative {initiative:+}".format(**sheet)),
            ("threshold", f"{sheet['threshold']}; with {thresholds}"),
            ("skills", "\n".join(ranks) or "none"),
            ("squares", f"space {sheet['space']}, speed {sheet['speed']}: {gaits}"),
            *((attack["name"], attack_words(attack)) for attack in sheet["attacks"]),
            *((key, ", ".join(sheet[key])) for key in ("wounds", "remedies") if sheet[key]),
            *((key, sheet[key]) for key in ("venom", "master", "mount") if sheet[key]),
        ]

    def remarks(self, summary: dict[str, Any]) -> list[str]:
        return [price_line(summary, side) for side in summary["sides"]]


FORMATTER = ThresholdFormatter()
