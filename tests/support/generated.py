"""Hypothesis strategies for whole scenarios."""

from hypothesis import strategies as st

from sim import data

MELEE = [
    None, "dagger +4 (1d4+2/19-20)", "longsword +6 (1d8+3/19-20)", "halberd +5 (1d10+3/x3)",
    "longspear +5 (1d8+3/x3)", "bite +5 (1d6+2), 2 claws +5 (1d4+1 plus 1d4 fire)",
    "rapier +5 (1d6+1/18-20), dagger +5 (1d4)", "battleaxe +6 (1d8+2), bite +1 (1d4)",
    "unarmed strike +3 (1d3-2)", "greatsword +9 (10d6+20)", "bite +9 (1d4 plus trip)",
]  # fmt: skip
RANGED = [
    None, None, "longbow +6 (1d8/x3)", "light crossbow +5 (1d8/19-20)", "javelin +4 (1d6+2)",
    "repeating crossbow +5 (1d8)",
]  # fmt: skip
SPELLS = {
    "fireball": 1, "magic missile": 2, "quickened magic missile": 3, "cure light wounds": 3,
    "bless": 1, "slow": 1, "doom": 1, "shocking grasp": 2, "acid splash": "at will", "hold": 1,
}  # fmt: skip
ORDERS = [
    "attack", "attack weakest", "strike strongest", "shoot farthest", "attack fallen", "charge",
    "approach", "approach to 4 squares", "approach weakest ally", "step", "step away", "walk",
    "trot away", "run", "sprint", "flee", "withdraw", "disengage", "walk and attack",
    "step and strike", "walk away and shoot", "reload", "draw melee", "total defence", "wait",
    "trip", "walk and trip", "stand up", "drink potion",
]  # fmt: skip
CONDITIONS = [
    "hp < 50%", "threatened", "not target.casting", "distance > 3", "guards > 0 or round = 1",
    "target.segments_left <= 1 and allies > 0", "idle", "target.moving",
]  # fmt: skip
HOLD = {"level": 2, "save": "will negates", "conditions": ["helpless"], "rounds": 1}


def tactics(spells):
    orders = st.sampled_from(ORDERS + [f"cast {spell}" for spell in spells] * 2)
    conditions = st.sampled_from([""] * 8 + [f" if {text}" for text in CONDITIONS])
    lines = st.lists(st.tuples(orders, conditions).map("".join), max_size=4)
    return lines.map(lambda own: [*own, "attack", "approach"])


@st.composite
def fighters(draw, side):
    spells = draw(st.lists(st.sampled_from(sorted(SPELLS)), max_size=3, unique=True))
    optional = {
        "count": st.integers(1, 3),
        "bab": st.sampled_from([0, 7, 14]),
        "initiative": st.integers(-2, 6),
        "size": st.sampled_from(["tiny", "medium", "large", "huge"]),
        "speed": st.sampled_from(["0 m", "1.5 m", "6 m", "10.5 m", "18 m"]),
        "behind": st.sampled_from(["0 m", "1.5 m", "6 m"]),
        "dr": st.sampled_from([2, "5/slashing"]),
        "regeneration": st.sampled_from([3, "8 (fire)"]),
        "constitution": st.sampled_from(["none", 6, 16]),
        "ammunition": st.integers(0, 3),
        "defence": st.sampled_from(["best", "none", "parry", "dodge"]),
        "defend": st.sampled_from(["always", "never", *CONDITIONS]),
        "conditions": st.sampled_from([[], [], ["staggered"], ["shaken"]]),
        "feats": st.sampled_from([["Combat Reflexes", "Fast Walk"], ["Rapid Reload"]]),
        "potions": st.sampled_from([["cure light wounds"], ["heroism", "cure light wounds"]]),
        "tactics": tactics(spells),
    }
    sheet = {
        "side": side,
        "hp": draw(st.integers(1, 40)),
        "ac": draw(st.integers(8, 18)),
        "dexterity": 14,
        "melee": draw(st.sampled_from(MELEE)),
        "ranged": draw(st.sampled_from(RANGED)),
        "spells": {spell: SPELLS[spell] for spell in spells},
        **draw(st.fixed_dictionaries({}, optional=optional)),
    }
    if not (sheet["melee"] or sheet["ranged"] or spells):
        sheet["melee"] = MELEE[1]
    return {key: value for key, value in sheet.items() if value is not None}


def some_of(choices):
    """A few keys, each with one of its choices."""
    pairs = [(key, value) for key, values in choices.items() for value in values]
    return st.lists(st.sampled_from(pairs), max_size=6).map(dict)


@st.composite
def scenarios(draw):
    sides = ["red", "blue", *draw(st.lists(st.sampled_from(["red", "blue", "green"]), max_size=3))]
    rulings = {key: ruling["choices"] for key, ruling in data.table("rulings").items()}
    actions = list(data.table("actions"))
    return {
        "ruleset": draw(st.sampled_from(["house", "house", "d20"])),
        "rules": {**draw(some_of(rulings)), "max_rounds": 8},
        "durations": draw(some_of(dict.fromkeys(actions, (0, 1, 3)))),
        "field": {"distance": f"{draw(st.sampled_from([1, 2, 3, 6, 20]))} squares"},
        "sides": {"red": {"surprise": draw(st.sampled_from([0, 0, 3]))}},
        "spells": {"hold": HOLD},
        "fighters": {f"f{place}": draw(fighters(side)) for place, side in enumerate(sides)},
    }
