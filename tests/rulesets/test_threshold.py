"""The threshold game. With a rank, face f of the die rolls f - 1 + its bonus."""

import random
import re
from functools import cache
from pathlib import Path

import pytest

import sim
from sim import content, simpy_clock
from sim.engine import clock
from sim.errors import InputError
from sim.loading.scenario import blueprint_of
from sim.render.narration import tell

import arena

ROOT = Path(__file__).parents[2]
BOLT = {"schools": {"fire": 2}, "tactics": ["cast bolt"]}


def sheet(side, **keys):
    """Side a has the initiative and attacks; side b stands there."""
    usual = {"side": side, "melee": "sabre", "stamina": 20, "initiative": 50 * (side == "a")}
    return {**usual, "tactics": ["attack"] * (side == "a"), **keys}


def play(a=None, b=None, rounds=1, **keys):
    sheets = sheet("a", **a or {}), sheet("b", **b or {})
    return arena.play(*sheets, ruleset="threshold", rounds=rounds, **keys)


def scenario(a=None, b=None, **keys):
    return arena.scenario(sheet("a", **a or {}), sheet("b", **b or {}), ruleset="threshold", **keys)


def counted(fight, name, measure):
    return next(c.count for c in fight.fighters[name].ledger.counters if c.name == measure)


def bolt(**keys):
    return {**BOLT, "attacks": {"bolt": {"school": "fire", "range": "9 m", **keys}}}


def test_the_examples_of_the_text_are_told():
    dice = {"a attack": [9], "b attack": [10]}
    orc = {"skills": {"fighter": 3}, "tactics": ["attack"]}
    fight = play({"stamina": 3}, orc, dice=dice)
    assert [tell(event, "threshold") for event in fight.events[4:]] == [
        "a tries sabre on b: 9 on 1-20 against 12, failure -3",
        "b counters, and deals a light wound: a has stamina 2",
        "a attacks b with sabre [4 segments]",
        "b tries sabre on a (Fighter): 14 on 5-25 against 12, success +2",
        "b deals a serious wound: a has stamina 0",
        "a is out",
    ]


@pytest.mark.parametrize(
    ("face", "rules", "lost"),
    [(11, {}, 0), (12, {}, 1), (13, {}, 1), (14, {}, 2), (18, {}, 2), (19, {}, 4),
     (17, {"wound_margins": [0, 2, 5]}, 4), (1, {"counters": "always"}, -2), (1, {}, 0),
     (10, {"counters": "always"}, 0),
     (3, {"counters": "always", "counter_margins": [3, 6, 9]}, -4)],
)  # fmt: skip
def test_the_margin_gives_the_wound(face, rules, lost):
    fight = play(dice={"a attack": [face]}, rules=rules)
    assert fight.hp("a") - fight.hp("b") == lost


BEAST, ALL = {"type": "beast"}, {"fighter": 1, "hunter": 3, "marksman": 2, "engineering": 1}
GUN = {"attacks": {"gun": {"artillery": True, "range": "9 m", "segments": 4}}, "tactics": ["gun"]}
BOW = {"ranged": "longbow", "tactics": ["shoot"]}


@pytest.mark.parametrize(
    ("a", "b", "rules", "rolls"),
    [({}, {}, {}, ("Fighter", 1)), ({}, BEAST, {}, ("Hunter", 5)), (BOW, {}, {}, ("Marksman", 3)),
     (BOW, BEAST, {}, ("Hunter", 5)), (GUN, {}, {}, ("Engineering", 1)),
     (GUN, BEAST, {}, ("Hunter", 5)), (bolt(), BEAST, {}, ("School of fire", 3)),
     (GUN, BEAST, {"hunter_covers": "hand_weapons"}, ("Engineering", 1)),
     (bolt(), BEAST, {"hunter_covers": "everything"}, ("Hunter", 5)),
     ({}, {}, {"rank_roll": "flat"}, ("Fighter", 2))],
)  # fmt: skip
def test_the_best_skill_that_applies_attacks(a, b, rules, rolls):
    fight = play({"skills": ALL, **a}, b, rules=rules)
    assert fight.values("a", "attack", "skill", "total")[0] == rolls


@pytest.mark.parametrize(("harm", "threshold"), [("trap", 13), ("cold", 15), ("mind", 17)])
def test_the_harm_says_which_skill_resists(harm, threshold):
    fight = play(bolt(harm=harm), {"skills": {"reflexes": 1, "fortitude": 2, "will": 3}})
    assert fight.values("a", "attack", "threshold") == [threshold]


@pytest.mark.parametrize(
    ("field", "b", "rules", "threshold"),
    [({"dark": True}, {}, {}, 16), ({"dark": True}, {}, {"darkness_raises": 8}, 20),
     ({"distance": "21 squares"}, {}, {}, 14), ({}, {"tactics": ["total defence"]}, {}, 16),
     ({"distance": "21 squares"}, {}, {"range_raises": 0}, 12),
     ({}, {"tactics": ["total defence"]}, {"stances_count": False}, 12),
     ({"map": "....-."}, {}, {}, 16), ({"map": "....-."}, {}, {"cover_raises": 2}, 14)],
)  # fmt: skip
def test_the_field_raises_the_threshold(field, b, rules, threshold):
    fight = play({**BOW, "start": [0, 0]}, {**b, "start": [5, 0]}, field=field, rules=rules)
    assert fight.values("a", "attack", "threshold")[0] == threshold


@pytest.mark.parametrize(("ruling", "total"), [("add_up", 7), ("worst", 8)])
def test_wounds_hamper_rolls(ruling, total):
    a = {"wounds": ["light", "serious", "critical"]}
    fight = play(a, dice={"a attack": [10]}, rules={"wound_penalties": ruling})
    assert (fight.hp("a"), fight.values("a", "attack", "total")) == (13, [total])


def test_first_aid_takes_the_worst_wound_first():
    a = {"wounds": ["light", "critical", "serious"], "skills": {"medicine": 3}}
    fight = play({**a, "tactics": ["first aid"]}, dice={"a first aid": [18, 19, 12, 6]})
    rolls = fight.values("a", "first_aid", "threshold", "margin", "penalty")
    assert (rolls, fight.hp("a")) == ([(20, -1, 3), (20, 0, 1), (15, 0, 0), (10, 0, 0)], 13)


@pytest.mark.parametrize(("remedies", "treated"), [([], "injury"), (["poison"], "poison")])
def test_poison_is_a_wound_that_needs_its_remedy(remedies, treated):
    b = {"tactics": ["first aid"], "remedies": remedies, "skills": {"fortitude": 2}}
    dice, rules = {"a attack": [12], "a venom": [17]}, {"opportunity_attacks": "off"}
    fight = play({"venom": "poison"}, b, dice=dice, rules=rules)
    assert (fight.hp("b"), counted(fight, "b", "poisonings")) == (17, 1)
    assert fight.values("b", "first_aid", "nature") == [treated]


@pytest.mark.parametrize(
    ("rules", "faces", "days"),
    [({}, [9, 10, 4, 5, 5], 4), ({"care_order": "in_turn"}, [9, 10, 4, 5, 5], 5),
     ({"care": "certain"}, [], 2), ({"care": "certain", "undressed_wounds": "worsen"}, [], 3)],
)  # fmt: skip
def test_care_lowers_a_wound_a_grade_a_day(rules, faces, days):
    fight = play(b={"wounds": ["serious", "light"]}, dice={"b care": faces}, rules=rules)
    assert counted(fight, "b", "days_of_care") == days


def test_a_wound_spoils_a_spell_only_by_ruling():
    b = {"tactics": ["attack"], "initiative": 99}
    for spoils in (False, True):
        fight = play(bolt(), b, dice={"b attack": [12]}, rules={"wounds_spoil_spells": spoils})
        assert bool(fight.find("a", "spoiled")) == spoils


def test_a_blast_stuns_each_foe_near_for_a_round_a_grade():
    a = bolt(harm="stunning", radius="3 m", uses=1)
    fight = play(a, {"count": 2}, dice={"a attack": [10, 12]}, rounds=2, distance=3)
    assert [e["segments"] for e in fight.events if e["type"] == "effect"] == [6, 12]
    assert len(fight.find("a", "attack")) == 2


@pytest.mark.parametrize(
    ("order", "face", "obeys", "bites"),
    [("attack", 14, 0, False), ("attack", 15, 1, True), ("heel", 9, 0, False),
     ("heel", 10, 1, False), ("protect", 15, 1, True), ("guard", 15, 1, True),
     ("follow a", 10, 1, False)],
)  # fmt: skip
def test_an_animal_obeys_on_a_handling_roll(order, face, obeys, bites):
    dog = {"dog": {"side": "a", "type": "beast", "master": "a", "tactics": []}}
    fight = play({"tactics": [f"order {order}"]}, others=dog, dice={"a handling": [face]}, rounds=2)
    assert (counted(fight, "a", "orders_obeyed"), bool(fight.find("dog", "attack"))) == (
        obeys,
        bites,
    )


def test_a_masterless_animal_attacks():
    dog = {"dog": {"side": "b", "type": "beast", "master": "b", "tactics": []}}
    for ruling in ("attack", "act_alone"):
        a, rules = {"tactics": ["attack b"]}, {"masterless_animals": ruling}
        fight = play(a, {"stamina": 1}, others=dog, dice={"a attack": [12]}, rules=rules, rounds=2)
        assert bool(fight.find("dog", "attack")) == (ruling == "attack")


def test_an_order_to_attack_lapses_with_its_foe():
    dog = {"dog": {"side": "a", "type": "beast", "master": "a", "tactics": []}}
    dice, b = {"a handling": [15], "dog attack": [12]}, {"count": 2, "stamina": 1}
    for ruling in ("one_foe", "whole_fight"):
        a, rules = {"tactics": ["order attack"]}, {"attack_order": ruling}
        fight = play(a, b, others=dog, dice=dice, rules=rules, rounds=3)
        assert (len(fight.find("dog", "attack")) > 1) == (ruling == "whole_fight")


@pytest.mark.parametrize(("order", "threshold"), [("calm mount", 10), ("order calm", 15)])
def test_handling_masters_fear(order, threshold):
    ridden = order == "calm mount"
    horse = {"side": "b", "from": "Horse", "tactics": [], **({} if ridden else {"master": "b"})}
    a = {**bolt(harm="fear", uses=1, rounds=9), "tactics": ["cast bolt at horse"]}
    b = {"tactics": [order], **({"mount": "horse"} if ridden else {})}
    dice = {"a attack": [10], "b handling": [threshold - 1, threshold]}
    fight = play(a, b, others={"horse": horse}, dice=dice, rounds=3, distance=4)
    assert fight.values("b", "handling", "margin") == [-1, 0]
    assert fight.find("horse", "effect_ends")


def test_a_sheet_has_a_price_and_idle_skills_are_told():
    a = {"skills": {"fighter": 3, "rogue": 2, "agility": 2}, "schools": {"fire": 1}}
    usual = sim.check(scenario(a))
    other = sim.check(scenario(a, rules={"rank_costs": "total", "agility_initiative": False}))
    found = [
        (own["fighters"]["a"]["price"], own["fighters"]["a"]["initiative"])
        for own in (usual, other)
    ]
    assert found == [(850 + 350 + 350 + 100, 53), (500 + 250 + 250 + 100, 50)]
    assert "a: Rogue, which costs 350 and has no use in a fight" in usual["not_simulated"]


@pytest.mark.parametrize(
    ("a", "words"),
    [({"ac": 5}, "ruleset"), ({"melee": "sabre +5 (1d8)"}, "name alone"),
     ({"tactics": ["trip"]}, "means nothing"), ({"tactics": ["attack if hp < 3"]}, '"stamina"'),
     ({"tactics": ["attack if target.ac < 3"]}, "means nothing"),
     ({"skills": {"fihgter": 1}}, "fighter"),
     ({"schools": {"arcane": 1}}, "vague"), ({**bolt(), "schools": {}}, "no rank"),
     ({"type": "beast", "master": "b"}, "another side"), ({"tactics": ["cast zap"]}, "no attack")],
)  # fmt: skip
def test_what_makes_no_sense_is_refused(a, words):
    with pytest.raises(InputError, match=words):
        sim.load(scenario(a))


@cache
def chance_to_win(own, other):
    """Of whoever strikes next. Each is (stamina, penalty, bonus), and they strike in turn."""
    if own[0] <= 0 or other[0] <= 0:
        return float(other[0] <= 0)
    return solve(own, other)


def outcomes(own, other):
    """The chance that a blow changes nothing, and its chance of winning by all that does."""
    rolls = range(own[2], 21 + own[2]) if own[2] else range(1, 21)
    idle = wins = 0
    for margin in (roll - own[1] - 12 for roll in rolls):
        grade = sum(abs(margin) >= edge for edge in ((0, 2, 7) if margin >= 0 else (3, 8, 13)))
        hit = other if margin >= 0 else own
        hit = (hit[0] - (0, 1, 2, 4)[grade], hit[1] + grade - 1, hit[2])
        idle += not grade
        if grade:
            wins += 1 - (chance_to_win(hit, own) if margin >= 0 else chance_to_win(other, hit))
    return idle / len(rolls), wins / len(rolls)


def solve(own, other):
    (idle, wins), (other_idle, other_wins) = outcomes(own, other), outcomes(other, own)
    # p = wins + idle (1 - q), and q = other_wins + other_idle (1 - p).
    return (wins + idle * (1 - other_wins - other_idle)) / (1 - idle * other_idle)


def test_a_duel_agrees_with_its_exact_odds():
    a, b = {"stamina": 6}, {"stamina": 6, "skills": {"fighter": 2}, "tactics": ["attack"]}
    fight, fights, wins = blueprint_of(sim.load(scenario(a, b, rounds=100))).build(1), 4000, 0
    for number in range(fights):
        clock.play(fight, number)
        wins += fight.winner.name == "a"
    exact = chance_to_win((6, 0, 0), (6, 0, 3))
    assert abs(wins / fights - exact) < 4 * (exact * (1 - exact) / fights) ** 0.5


def generated(seed):
    lot, roster = random.Random(seed), list(content.table("threshold/roster"))
    fighters = {
        f"f{n}": {"side": "ab"[n % 2], "from": lot.choice(roster), "count": lot.randint(1, 2)}
        for n in range(lot.randint(2, 5))
    }
    fighters["pet"] = {"side": "a", "from": lot.choice(["Hound", "Wyvern"]), "master": "f0"}
    fighters["horse"] = {"side": "b", "from": "Horse"}
    fighters["rider"] = {"side": "b", "from": lot.choice(["Archer", "Captain"]), "mount": "horse"}
    rulings = content.table("rulings")
    rules = {key: lot.choice(own["choices"]) for key, own in rulings.items() if lot.random() < 0.5}
    field = {"distance": f"{lot.randint(1, 15)} squares", "dark": lot.random() < 0.2}
    rules["max_rounds"] = 8
    return {"ruleset": "threshold", "rules": rules, "field": field, "fighters": fighters}


@pytest.mark.parametrize("seed", range(25))
def test_generated_fights_agree_on_both_clocks_and_can_be_told(seed):
    loaded = sim.load(generated(seed))
    used = blueprint_of(loaded).build(seed)
    fresh = blueprint_of(sim.load(loaded.to_dict())).build(seed)
    fresh.recording = True
    for number in range(3):
        clock.play(used, number)
    simpy_clock.play(fresh, 2)
    assert used.fingerprint() == fresh.fingerprint()
    told = " ".join(tell(event, "threshold") for event in fresh.events)
    assert not re.search(r"\b(d20|AC|hp|DC)\b", told)


def test_the_shipped_scenario_is_a_close_fight():
    fight, wins = blueprint_of(sim.load(ROOT / "scenarios/boarding.toml")).build(1), 0
    for number in range(60):
        clock.play(fight, number)
        wins += fight.winner.name == "crew"
    assert 0.15 < wins / 60 < 0.85
