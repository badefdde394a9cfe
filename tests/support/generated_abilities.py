"""Abilities drawn by lot: any event, with any steps and modifiers that can go with it."""

from sim import content

VOCABULARY = content.table("vocabulary")
EVENTS = VOCABULARY["events"]
FIGURES = [1, 2, "1d4", "2 * tally", "min(tally, 3)", "level / 2", "1d6 - 2"]
AMOUNTS = [1, 4, -2, -5, "tally", "-min(tally, 3)"]
ASKED = ["hp < 50%", "tally < 3", "other.hp > 5", "round > 1", "threatened", "not other.prone"]
ASKED_OF_EVENTS = {
    "the roll": "event.die > 8",
    "the blow": "event.melee",
    "damage": "event.damage > 2",
}
CONDITIONS = ["shaken", "stunned", "prone", "blinded", "staggered", "frightened", "paralysed"]
OF_NO_ROLL = ("speed", "strength", "dexterity", "constitution", "dr", "spell_resistance")
WHOM = ["self", "other", "nearest foe", "allies", "foes", "everyone"]


def modifier_of(lots):
    modifier = {"stat": lots.choice(list(VOCABULARY["stats"])), "add": lots.choice(AMOUNTS)}
    if lots.random() < 0.3:
        modifier["type"] = lots.choice(["dodge", "morale"])
    asked = [own for own in ASKED if "other" not in own or modifier["stat"] not in OF_NO_ROLL]
    return modifier | ({"if": lots.choice(asked)} if lots.random() < 0.5 else {})


def simple_step(lots):
    figure, rounds = lots.choice(FIGURES), lots.choice([1, 2, "1d3"])
    return lots.choice(
        [
            {"damage": figure},
            {"damage": "1d4", "energy": "fire", "as_blow": True},
            {"heal": figure},
            {"apply": lots.choice(CONDITIONS[3:] + CONDITIONS[:2]), "rounds": rounds},
            {"apply": "prone"},
            {"apply": "mood", "modify": [modifier_of(lots)], "rounds": rounds},
            {"apply": "edge", "modify": [{"stat": "attack", "add": 2}], "once": True},
            {"remove": lots.choice(CONDITIONS[:2])},
            {"delay": lots.choice([-2, -1, 1, 3])},
            {"counter": "tally", "add": 1},
            {"manoeuvre": lots.choice(["trip", "disarm", "grapple", "bull rush"])},
            {lots.choice(["push", "pull"]): "3 m"},
            {"use": lots.choice(["magic missile", "fireball", "cure light wounds", "bless"])},
            {"dispel": True},
        ]
    )


def step_of(lots, has_other):
    whom = lots.choice(WHOM if has_other else [own for own in WHOM if own != "other"])
    foe, kind = "other" if has_other else "nearest foe", lots.random()
    if kind < 0.12:
        return {"strike": foe}
    if kind < 0.2:
        return {"move": lots.choice(["towards", "away"]), "distance": "3 m", "to": foe}
    if kind < 0.25:
        return {"zone": "3 m", "rounds": 2, "do": [simple_step(lots)], "to": foe}
    if kind < 0.28:
        return {"summon": "Spider", "rounds": 2, "to": foe}
    if kind < 0.4:
        return {"save": "reflex", "dc": 12, "fail": [simple_step(lots)], "to": whom}
    return {**simple_step(lots), "to": whom}


def answers_to(event):
    """The steps that change that event itself."""
    return [
        *[{"cancel": True}] * ("cancel" in EVENTS[event]),
        *[{"extra_damage": "1d6"}] * (event == "hitting"),
        *[{"change": "damage", "add": -2}] * (event == "being_hurt"),
        *[{"redirect": "self"}] * (event == "attacked"),
    ]


def trigger_of(lots):
    event, scope = lots.choice(list(EVENTS)), lots.choice(["", "", "", "ally.", "foe."])
    has_other = "other" in EVENTS[event] or scope == "foe."
    steps = [step_of(lots, has_other) for _ in range(lots.randint(1, 3))]
    if (answers := answers_to(event)) and lots.random() < 0.5:
        steps.append(lots.choice(answers))
    has = EVENTS[event].get("has", "").split(", ")
    asked = ASKED + [question for word, question in ASKED_OF_EVENTS.items() if word in has]
    optional = {
        "if": lots.choice(asked),
        "limit": lots.choice(["1/round", "2/fight"]),
        "chance": 50,
        "reaction": True,
    }
    return {
        "on": scope + event,
        "do": steps,
        **{key: value for key, value in optional.items() if lots.random() < 0.25},
    }


def ability_of(lots):
    kind = lots.random()
    if kind < 0.2:
        return {"modify": [modifier_of(lots)]}
    if kind < 0.27:
        return {"modify": [{**modifier_of(lots), "to": lots.choice(WHOM[3:5]), "within": "6 m"}]}
    if kind < 0.4:
        return {"segments": lots.randint(0, 3), "range": "9 m", "do": [step_of(lots, True)]}
    return trigger_of(lots)


def with_abilities(lots, scenario):
    """Each sheet has about half of them."""
    drawn = {f"gift {number}": ability_of(lots) for number in range(lots.randint(1, 6))}
    for ability in drawn.values():
        # Dozens of summoned creatures would only slow the tests.
        if any("summon" in step for step in ability.get("do", [])):
            ability["limit"] = "1/fight"
    drawn["tally keeper"] = {"on": "was_hit", "do": [{"counter": "tally", "add": 1}]}
    for sheet in scenario["fighters"].values():
        sheet["abilities"] = [name for name in drawn if lots.random() < 0.5]
    return {**scenario, "abilities": drawn}
