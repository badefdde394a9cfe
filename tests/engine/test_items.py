import pytest

from arena import dummy, fighter, play
from casting import drawn, lost


def user(key, name, uses=1, order=None, **keys):
    verb = {"scrolls": "read", "potions": "drink"}.get(key, "use")
    return fighter("a", **{key: {name: uses}, "tactics": [order or f"{verb} {name}"], **keys})


@pytest.mark.parametrize(("ruling", "segments"), [("one_segment", 1), ("as_spell", 4)])
def test_a_scroll_is_at_the_lowest_caster_level_and_dc(ruling, segments):
    a = user("scrolls", "fireball", caster_level=10, casting_bonus=8)
    fight = play(a, distance=10, rules={"scroll_time": ruling})
    assert fight.deeds("a") == [(0, "read_scroll", segments)]
    assert (lost(fight, "b"), fight.values("b", "save", "dc")) == ([5], [14])


@pytest.mark.parametrize(("key", "provokes", "damage"), [("scrolls", [0], 0), ("wands", [], 2)])
def test_a_scroll_provokes_and_can_be_spoiled_and_a_wand_cannot(key, provokes, damage):
    b = fighter("b", initiative=90, melee=None, ranged="shuriken +0 (3)")
    others = {"c": dummy("b", initiative=80)}
    a = user(key, "magic missile", order=f"{'read' if provokes else 'use'} magic missile at b")
    fight = play(a, b, others=others, dice={"b attack": [19]})
    assert (fight.values("c", "opportunity", "target").count("a"), lost(fight, "b")) == (
        len(provokes),
        [damage],
    )


def test_the_blind_cannot_read():
    assert play(user("scrolls", "bless", conditions=["blinded"]), distance=5).deeds("a") == []


def test_a_wand_has_its_charges():
    fight = play(user("wands", "magic missile", 3), distance=5)
    assert fight.deeds("a") == [(segment, "activate_item", 1) for segment in range(3)]


@pytest.mark.parametrize(
    ("key", "sheet", "rules", "deeds"),
    [
        ("scrolls", {"packed": ["magic missile"]}, {}, ["retrieve_item", "read_scroll"] * 2),
        ("scrolls", {}, {"items_kept": "packed"}, ["retrieve_item", "read_scroll"] * 2),
        ("scrolls", {}, {"items_kept": "at_hand"}, ["read_scroll"] * 2),
        ("wands", {"packed": ["magic missile"]}, {}, ["retrieve_item", *["activate_item"] * 2]),
    ],
)
def test_what_is_packed_is_taken_out_first(key, sheet, rules, deeds):
    fight = play(user(key, "magic missile", 2, **sheet), distance=5, rules=rules)
    assert [action for _, action, _ in fight.deeds("a")] == deeds


def test_it_can_be_taken_out_and_prepared_ahead():
    tactics = ["use acid if segment = 6", "prepare acid"]
    fight = play(user("items", "acid", packed=["acid"], tactics=tactics), distance=3)
    assert fight.deeds("a") == [(0, "retrieve_item", 1), (1, "prepare_splash", 2), (6, "throw", 1)]


def test_a_potion_has_its_backlash():
    x = {
        "level": 1,
        "modifiers": {"attack": 2},
        "rounds": 9,
        "on_user": {"conditions": ["dazed"], "rounds": 1},
    }
    a = user("potions", "x", tactics=["drink x", "attack"])
    assert play(a, spells={"x": x}).deeds("a")[:2] == [(0, "drink_potion", 1), (7, "melee", 4)]


def test_an_item_of_ones_own_has_its_dc():
    items = {"horn": {"damage": 8, "save": "will half", "dc": 17}}
    for face, damage in ((17, 4), (16, 8)):
        assert lost(play(user("items", "horn"), items=items, dice={"b save": [face]}), "b") == [
            damage
        ]


@pytest.mark.parametrize(("ruling", "lands"), [(True, 3), (False, 1)])
def test_a_flask_is_prepared_and_then_thrown(ruling, lands):
    fight = play(user("items", "acid"), distance=3, rules={"splash_needs_preparing": ruling})
    assert fight.when("a", "attack") == [lands]


@pytest.mark.parametrize(("distance", "totals"), [(2, [1]), (3, [-1]), (10, [-7]), (11, [])])
def test_a_flask_has_five_increments_of_ten_feet(distance, totals):
    assert play(user("items", "acid"), distance=distance).values("a", "attack", "total") == totals


def thrown(dice, **sheet):
    foes = {name: dummy("b", ac=30) for name in "bcde"}
    a = user("items", "acid", order="use acid at b", **sheet)
    return play(**drawn("a...bc.e", ".d......", a=a, **foes), dice=dice)


def test_a_hit_splashes_those_beside_the_target_and_has_no_sneak_attack():
    fight = thrown({"a attack": [12], "a damage": [5]}, sneak_attack="9d6")
    assert lost(fight, "abcde") == [0, 5, 1, 0, 0]


@pytest.mark.parametrize(("face", "splashed"), [(1, [0, 0, 0, 1, 0]), (5, [0, 0, 1, 0, 1])])
def test_a_miss_lands_a_square_off_for_each_increment(face, splashed):
    assert lost(thrown({"a attack": [11], "a check": [face]}), "abcde") == splashed


@pytest.mark.parametrize(
    ("tactics", "face", "damage"),
    [([], None, 1 + 4), (["extinguish self"], 15, 1), (["extinguish self"], 14, 1 + 4),
     (["drop prone if burning", "extinguish self"], 13, 1)],
)  # fmt: skip
def test_alchemists_fire_burns_a_round_later_unless_put_out(tactics, face, damage):
    dice = {"a attack": [15], "b save": [face] if face else [], "b harm": [4] * (damage > 1)}
    fight = play(
        user("items", "alchemist's fire"),
        dummy("b", tactics=tactics),
        distance=2,
        dice=dice,
        rounds=3,
    )
    assert lost(fight, "b") == [damage]


def test_fire_is_not_thrown_at_the_fireproof():
    assert play(user("items", "alchemist's fire"), dummy("b", immune=["fire"])).deeds("a") == []


def test_a_thrower_is_attacking_and_not_casting():
    b = dummy("b", tactics=["speak if target.casting", "drop prone if target.attacking"])
    assert play(user("items", "acid"), b, distance=2).deeds("b") == [(0, "drop_prone", 0)]


@pytest.mark.parametrize(("sheet", "needed"), [({"dexterity": 14}, 20), ({"strength": 30}, 15)])
def test_a_net_is_slipped_at_dc_twenty_or_burst_at_twenty_five(sheet, needed):
    b = dummy("b", tactics=["escape"], **sheet)
    for face, ends in ((needed, [3]), (needed - 1, [])):
        fight = play(
            user("items", "net"), b, distance=2, dice={"a attack": [15], "b check": [face]}
        )
        assert (fight.deeds("b")[0], fight.when("b", "effect_ends")) == ((1, "escape_net", 2), ends)
