"""A key that overrides a creature's moves what it gives; and one reader serves every file."""

import pytest

import sim

from arena import dummy, fighter, play, scenario


def sheet(base, **own):
    heir = {"from": "a", "side": "b", **own}
    return sim.load(scenario(fighter("a", **base), heir)).to_dict()["fighters"]["b"]


@pytest.mark.parametrize(
    ("line", "moved"),
    [
        ("greatsword +7/+2 (2d6+6)", "greatsword +9/+4 (2d6+9)"),
        ("longsword +7 (1d8+4), dagger +7 (1d4+2)", "longsword +9 (1d8+6), dagger +9 (1d4+3)"),
        ("bite +7 (1d8+6)", "bite +9 (1d8+9)"),
        ("bite +7 (1d8+4), 2 hooves +2 (1d4+2)", "bite +9 (1d8+6), 2 hooves +4 (1d4+3)"),
    ],
)
def test_strength_18_to_22_moves_attacks_and_damage_by_how_they_are_held(line, moved):
    assert sheet({"melee": line, "strength": 18}, strength=22)["melee"] == moved


def test_strength_moves_a_throw_and_manoeuvres_but_not_a_bow_or_a_stated_line():
    base = {"strength": 14, "cmb": "+5 (+9 grapple)", "cmd": "16 (20 vs. trip)"}
    moved = sheet({**base, "ranged": "javelin +3 (1d6+2)"}, strength=8, melee="club +1 (1d6)")
    assert [moved[key] for key in ("ranged", "melee", "cmb", "cmd")] == [
        "javelin +3 (1d6-1)", "club +1 (1d6)", "+2 (+6 grapple)", "13 (17 vs. trip)",
    ]  # fmt: skip
    assert sheet({"ranged": "longbow +3 (1d8)"}, strength=20)["ranged"] == "longbow +3 (1d8)"


def test_the_other_scores_move_what_they_give():
    base = {"ac": 16, "touch_ac": 13, "flat_footed_ac": 13, "dexterity": 16, "hit_dice": 5}
    base |= {"melee": "rapier +6 (1d6)", "ranged": "longbow +6 (1d8)", "bab": 3, "hp": 30}
    moved = sheet(base, dexterity=20, constitution=14, wisdom=6)
    keys = ("ac", "touch_ac", "flat_footed_ac", "reflex", "hp", "fortitude", "will", "initiative")
    assert [moved[key] for key in keys] == [18, 15, 13, 2, 40, 2, -2, 52]
    assert (moved["melee"], moved["ranged"]) == ("rapier +8 (1d6)", "longbow +8 (1d8)")


def test_a_sweep_of_an_ogres_strength_moves_its_wins(root):
    vary = "fighters.ogre.strength=10,30"
    swept = sim.sweep(root / "scenarios/watch.toml", 200, vary=vary, side="raiders", seed=1)
    weak, strong = swept.points.query("side == 'raiders'").itertuples()
    assert weak.high < strong.low


@pytest.mark.parametrize("key", ["touch_ac", "flat_footed_ac"])
def test_a_part_of_ac_above_the_whole_is_refused_but_follows_a_changed_ac(key):
    with pytest.raises(sim.InputError, match=f"fighters.a.{key}: 81 is above its `ac` of 18"):
        sim.load(scenario(fighter("a", ac=18, **{key: 81})))
    lowered = sim.load(scenario(fighter("a", ac=18, **{key: 15})), set={"fighters.a.ac": 12})
    assert lowered.to_dict()["fighters"]["a"][key] == 12


@pytest.mark.parametrize(
    ("column", "key", "words"),
    [
        ("Regeneration", "regeneration", "5 (good weapons and spells, silver weapons)"),
        ("DR", "dr", "DR 5/silver"),
        ("Type", "type", "ooze"),
        ("Type", "type", "Undead"),
        ("Type", "type", "outsider (elemental, fire)"),
        ("Immune", "immune", "sneak attacks"),
        ("Immune", "immune", "mind-affecting effects"),
        ("Immune", "immune", "weapon damage"),
        ("CMD", "cmd", "— (can't be tripped)"),
    ],
)
def test_a_scenario_and_a_bestiary_read_the_same_words_alike(tmp_path, column, key, words):
    file = tmp_path / "b.csv"
    file.write_text(f'Name,HP,AC,Melee,{column}\nIt,100,10,club +0 (1d6),"{words}"', "utf-8")
    listed = play(fighter("a"), {"from": "It", "side": "b"}, bestiary=str(file))
    typed = play(fighter("a"), dummy("b", **{key: [words] if key == "immune" else words}))

    def facts(record):
        own = record.fighters["b"].sheet
        body = own.body
        wards = (
            body.mitigation.immune,
            body.mitigation.reduction,
            body.immune,
            body.regeneration_stopped_by,
        )
        return (*wards, body.constitution, own.grappling.cmd)

    assert facts(listed) == facts(typed) != facts(play())


def test_an_ooze_takes_neither_precision_damage_nor_a_critical_hit():
    rogue = fighter("a", melee="dagger +30 (4/11-20)", sneak_attack="8")
    ooze = dummy("b", type="ooze", conditions=["blinded"])
    assert play(rogue, ooze, dice={"a attack": [20]}).values("a", "damage", "amount") == [4]


@pytest.mark.parametrize(
    "line",
    ["chill touch +6 incorporeal (1d6 cold)", "claw +6 incorporeal touch (1)", "+6 touch (1)"],
)
def test_these_are_touch_attacks(line):
    record = play(fighter("a", melee=line), dummy("b", ac=20, touch_ac=12))
    assert record.values("a", "attack", "total", "ac")[0] == (7, 12)


def creature(tmp_path, text):
    (tmp_path / "b.csv").write_text(text)
    duel = scenario(b={"from": "It", "side": "b"}, bestiary=str(tmp_path / "b.csv"))
    return sim.load(duel).to_dict()["fighters"]["b"]


def test_a_figure_given_twice_loads_if_the_two_agree(tmp_path):
    sheet = 'Name,HP,AC,Saves,Fort,Melee\nIt,18,14,"Fort +6, Ref +3, Will +1",{},gore +4 (1d8)'
    assert creature(tmp_path, sheet.format(6))["fortitude"] == 6
    with pytest.raises(sim.InputError, match="two values for fortitude"):
        creature(tmp_path, sheet.format(61))


def test_a_bow_in_a_column_of_weapons_shoots(tmp_path):
    read = creature(tmp_path, "Name,HP,AC,Weapon,Attack bonus,Damage\nIt,20,14,longbow,6,1d8+2")
    assert (read["ranged"], read.get("melee")) == ("longbow +6 (1d8+2)", None)


@pytest.mark.parametrize("name", ["", "It"])
def test_attacks_on_the_next_row_belong_to_the_creature_above(tmp_path, name):
    rows = f"Name,HP,AC,Melee\nIt,30,15,bite +6 (1d6+3)\n{name},,,2 claws +6 (1d6+3)\n"
    rows += "Elf,5,12,bite +1 (1)"
    assert creature(tmp_path, rows)["melee"] == "bite +6 (1d6+3), 2 claws +6 (1d6+3)"


def test_an_attack_needs_no_name(tmp_path):
    assert (
        creature(tmp_path, "Name,HP,AC,Attack\nIt,9,12,+6 (1d8+2)")["melee"] == "attack +6 (1d8+2)"
    )
