"""Whole scenarios drawn by lot, with maps, spells, manoeuvres, mounts and abilities."""

import random

from generated_abilities import with_abilities
from hypothesis import strategies as st

from sim import content
from sim.notation.conditions import MEASURES, YES_OR_NO
from sim.notation.verbs import MANOEUVRES, VERBS, WITH_A_NAME
from sim.notation.wards import CONDITIONS as ALL_CONDITIONS

MELEE = [
    None, "dagger +4 (1d4+2/19-20)", "longsword +6 (1d8+3/19-20)", "halberd +5 (1d10+3/x3)",
    "longspear +5 (1d8+3/x3)", "bite +5 (1d6+2), 2 claws +5 (1d4+1 plus 1d4 fire)",
    "rapier +5 (1d6+1/18-20), dagger +5 (1d4)", "battleaxe +6 (1d8+2), bite +1 (1d4)",
    "unarmed strike +3 (1d3-2)", "greatsword +9 (10d6+20)", "bite +9 (1d4 plus trip)",
    "bite +9 (1d4 plus grab), 2 claws +9 (1 plus 1d4 bleed)", "sting +9 (1 plus poison)",
    "lance +7 (1d8+3/x3)", "claw +9 (1 plus paralysing touch)",
]  # fmt: skip
RANGED = [
    None, None, "longbow +6 (1d8/x3)", "light crossbow +5 (1d8/19-20)", "javelin +4 (1d6+2)",
    "repeating crossbow +5 (1d8)",
]  # fmt: skip
OWN_SPELLS = {
    "hold": {"level": 2, "save": "will negates", "conditions": ["helpless"], "rounds": 1},
    "riposte": {"level": 1, "action": "immediate", "damage": "2d6"},
    "gust": {"level": 1, "action": "swift", "conditions": ["prone"]},
    "call": {"level": 1, "summons": "Spider", "count": 2, "concentration": True, "rounds": 2},
}
OWN_ACTIONS = {
    "whirl": {"segments": 3, "blows": 2, "targets": 3, "conditions": ["stunned"], "rounds": 1},
    "shout": {"segments": 0, "range": "close", "conditions": ["frightened"], "rounds": 1},
}
SPELLS = [*content.table("spells"), *OWN_SPELLS, *OWN_SPELLS, "quickened magic missile", "hold"]
# By key of a sheet: the verb that uses it, and the names that it may hold.
REPERTOIRE = {
    "spells": ("cast", SPELLS),
    "powers": ("use", list(content.table("powers"))),
    "items": ("use", list(content.table("items"))),
    "scrolls": ("read", ["fireball", "summon monster i", "shocking grasp"]),
    "actions": ("use", list(OWN_ACTIONS)),
}
ORDERS = [
    *(verb for verb in VERBS if verb not in (*WITH_A_NAME, "go to", "ready")),
    *MANOEUVRES,
    "attack weakest", "strike strongest", "shoot farthest", "attack fallen", "charge",
    "approach to 4 squares", "approach weakest ally", "step away", "trot away", "walk and attack",
    "step and strike", "walk away and shoot", "walk and trip", "walk and bull rush",
    "drink potion", "ready strike", "ready shoot when target.casting",
    "ready trip when target.moving",
    "mount quickly", "dismount quickly", "pick pocket quickly", "dirty trick entangled",
]  # fmt: skip
CONDITIONS = [
    "hp < 50%", "threatened", "not target.casting", "distance > 3", "guards > 0 or round = 1",
    "target.segments_left <= 1 and allies > 0", "idle", "target.moving",
    *(f"not target.{word}" for word in YES_OR_NO[::3]), *(f"{word} >= 0" for word in MEASURES),
]  # fmt: skip
FEATS = list(content.table("feats"))
LEGEND = {
    "L": "locked door", "T": "thicket", "t": {"tight": 12}, "S": "slope", "I": "ice",
    "^": {"height": "6 m", "climb": 8}, "H": {"height": "3 m", "narrow": 12, "climb": 5},
}  # fmt: skip
GROUND = "." * 24 + "##++/,*-@@~~==:^^^>?!LTtSIH"
CORNERS = {"red": [5, 3], "blue": [11, 8], "green": [5, 16]}
ABILITIES = ["strength", "dexterity", "constitution", "hp"]


# A sheet has each of these keys a third of the time, with one of these values.
OPTIONAL = {
    "count": [2, 3],
    "bab": [7, 14],
    "initiative": [-2, 6],
    "size": ["tiny", "small", "large", "huge"],
    "speed": ["0 m", "1.5 m", "6 m", "10.5 m", "18 m"],
    "behind": ["1.5 m", "6 m"],
    "dr": [2, "5/slashing"],
    "regeneration": [3, "8 (fire)"],
    "constitution": ["none", 6, 16],
    "ammunition": [0, 1, 3],
    "defence": ["none", "parry", "dodge"],
    "defend": ["always", "never", *CONDITIONS],
    "conditions": [[]] * 20 + [[name] for name in ALL_CONDITIONS],
    "feats": [FEATS, FEATS[::2], FEATS[1::2]],
    "potions": [["cure light wounds"], ["heroism", "cure light wounds"]],
    "traits": [["pounce"], ["ferocity"]],
    "type": ["undead", "animal", "humanoid"],
    "gear": [["torch", "gauntlet", "pitons"], ["lit torch"], ["locked gauntlet"]],
    "ranks": [{"ride": 9, "climb": 2, "heal": 9, "sleight_of_hand": 15}],
    "hurry": [True],
    "climb_speed": ["3 m"],
    "hidden": ["dagger +5 (1d4)"],
    "shield": [{"ac": 2, "hp": 2, "hardness": 0}],
    "mana": [4],
    "protection": [2],
    "spell_resistance": [12],
    "sneak_attack": ["1d6"],
    "constrict": ["1d6"],
    "rend": ["1d6"],
}
RIDING = [
    "spur", "take cover", "run and shoot", "trot away and shoot", "charge", "mount", "overrun",
    "calm mount",
]  # fmt: skip


def line(lots, orders):
    return lots.choice(orders) + lots.choice(["", "", f" if {lots.choice(CONDITIONS)}"])


def sheet_of(lots, side):
    sheet = {
        "side": side,
        "hp": lots.randint(1, 60),
        "ac": lots.randint(8, 18),
        "dexterity": 14,
        "melee": lots.choice(MELEE),
        "ranged": lots.choice(RANGED),
        "poison": {"dc": 18, "damage": "1d8", "ability": lots.choice(ABILITIES)},
        **{key: lots.choice(values) for key, values in OPTIONAL.items() if lots.random() < 1 / 3},
    }
    own_orders = []
    for key, (verb, names) in REPERTOIRE.items():
        if lots.random() < (0.4 if key == "spells" else 0.15):
            sheet[key] = {name: lots.choice([1, 3, "at will"]) for name in lots.choices(names, k=2)}
            own_orders += [f"{verb} {name}" for name in sheet[key]]
            own_orders += [
                f"dismiss {name} if round > 2" for name in sheet[key] if key == "spells"
            ][:1]
    if not sheet["melee"] and (not sheet["ranged"] or "actions" in sheet):
        sheet["melee"] = MELEE[1]
    if lots.random() < 0.75:
        lines = own_orders + [line(lots, ORDERS) for _ in range(lots.randint(1, 6))]
        sheet["tactics"] = [*lots.sample(lines, len(lines)), "attack", "approach"]
    return {key: value for key, value in sheet.items() if value is not None}


def mount_for(lots, name, rider):
    """Seats the rider, and gives its mount's sheet."""
    rider |= {"size": "medium", "mount": name, "mounted": lots.random() < 0.7}
    if "tactics" in rider:
        rider["tactics"][:0] = [line(lots, RIDING) for _ in range(lots.randint(0, 2))]
    return {
        "side": rider["side"],
        "from": lots.choice(["Horse", "Warhorse"]),
        "hp": lots.choice([3, 25]),
    }


def field_of(lots):
    field = {"dark": lots.random() < 0.15}
    if lots.random() < 0.5:
        return {
            **field,
            "distance": f"{lots.choice([1, 2, 3, 6, 20])} squares",
            "escape": "30 squares",
        }
    # The ends are left open, for everyone to start on.
    left = lots.choice("..^")
    rows = [f"{left * 6}{''.join(lots.choices(GROUND, k=5))}......." for _ in range(20)]
    return {**field, "map": "\n".join(rows), "legend": LEGEND}


def some_of(lots, choices):
    """A few keys, each with one of its choices."""
    return {
        key: lots.choice(choices[key]) for key in lots.sample(sorted(choices), lots.randint(0, 8))
    }


def scenario_of(number):
    lots = random.Random(number)
    sides = ["red", "blue", *lots.choices(["red", "blue", "green"], k=lots.randint(0, 3))]
    field, sheets = field_of(lots), {}
    for place, side in enumerate(sides):
        sheet = sheets[f"f{place}"] = sheet_of(lots, side)
        if "map" in field and sheet.get("size") == "huge":
            sheet["count"] = 1
        if side in sides[:place] and lots.random() < 0.25:
            sheet["arrives"] = 4
        if lots.random() < 0.2:
            sheets[f"mount{place}"] = mount_for(lots, f"mount{place}", sheet)
    places = {
        side: {"start": CORNERS[side]} if "map" in field else {} for side in dict.fromkeys(sides)
    }
    places["red"]["surprise"] = lots.choice([0, 0, 3])
    places["blue"]["wins_by"] = lots.choice(["victory"] * 9 + ["escape"])
    rulings = {key: ruling["choices"] for key, ruling in content.table("rulings").items()}
    scenario = {
        "ruleset": lots.choice(["house", "house", "d20"]),
        "rules": {**some_of(lots, rulings), "max_rounds": 8},
        "durations": some_of(lots, dict.fromkeys(content.table("actions"), (0, 1, 3))),
        "field": field,
        "sides": places,
        "spells": OWN_SPELLS,
        "actions": OWN_ACTIONS,
        "fighters": sheets,
    }
    return with_abilities(lots, scenario) if number % 2 else scenario


def scenarios():
    """Hypothesis draws only the number: by itself it favours fights in which little happens."""
    return st.integers(0, 2**32).map(scenario_of)
