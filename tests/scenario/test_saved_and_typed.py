"""A scenario gives the same fights however it was saved or typed, or else says what is wrong."""

import json
import tomllib
import unicodedata

import pytest
import yaml

import sim
from sim.scenario.changes import as_toml
from sim.textfile import read_text
from sim.yamlfile import load_yaml

from generated import scenario_of

CLEAN = """\
name = "Mêlée à l'auberge"
[rules]
blows = "together"
[field]
distance = "4.5 m"
[sides.guet]
surprise = 2
[fighters."épéiste"]
side = "guet"
hp = 19
ac = 18
touch_ac = 12
initiative = -1
buckler = true
gear = ["climber's kit"]
melee = "halberd +5 (1d10+3/x3)"
tactics = ["attack weakest if hp >= 30%", "approach"]
[fighters.ogre]
side = "raiders"
from = "Ogre"
tactics = ["attack épéiste"]
"""
KEYS = tomllib.loads(CLEAN)
TEXTS = {
    "toml": CLEAN,
    "json": json.dumps(KEYS, ensure_ascii=False, indent=2),
    "yaml": yaml.safe_dump(KEYS, allow_unicode=True, sort_keys=False),
}


def read(folder, suffix, text, encoding="utf-8", newline="\n"):
    (folder / f"s.{suffix}").write_text(text, encoding, newline=newline)
    return sim.load(folder / f"s.{suffix}")


def curled(text):
    first, *pieces = text.replace("r's", "r\u2019s").split('"')
    return first + "".join("\u201c\u201d"[at % 2] + piece for at, piece in enumerate(pieces))


@pytest.mark.parametrize("suffix", TEXTS)
def test_every_encoding_and_line_end(tmp_path, suffix):
    clean = sim.load(KEYS).to_dict()
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac_roman"):
        assert read(tmp_path, suffix, TEXTS[suffix], encoding, "\r").to_dict() == clean, encoding
    assert read(tmp_path, f"{suffix}.TXT", TEXTS[suffix], "cp1252", "\r\n").to_dict() == clean


@pytest.mark.parametrize(
    "text", ["épée légère", "\xab\xa0été\xa0\xbb, fée", "\u20131, \u201cx\u201d", "l\u2019ogre"]
)
def test_windows_text_with_few_accents(tmp_path, text):
    text = f'name = "{text}"\n[fighters.ogre]\nside = "raiders"\nhp = 30\n'
    (tmp_path / "s").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "s", 100) == text


@pytest.mark.parametrize("suffix", TEXTS)
@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace(" ", "\xa0"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("-1", "\u22121"),
        lambda text: text.replace("4.5", "4,5").replace(">=", "≥").replace("1d10+3", "1D10 + 3"),
        lambda text: text.replace("touch_ac", "Touch-AC").replace("melee", "Mêlée"),
        lambda text: text.replace("fighters", "FIGHTERS").replace("together", "Together"),
        lambda text: text.replace("true", "True").replace("guet", "Guet", 1),
        lambda text: text.replace(" 19", ' "19"').replace(" 18", " 18.0").replace("true", '"oui"'),
        lambda text: f"\n```text\n{text}\n```\n",
        lambda text: text.replace('."épéiste"', ".épéiste"),
        curled,
    ],
)
def test_typing_changes_no_fight(tmp_path, suffix, retype):
    typed = read(tmp_path, suffix, retype(TEXTS[suffix]))
    assert same_fights(typed, KEYS)
    assert (typed.name, typed.sides) == ("Mêlée à l'auberge", ["guet", "raiders"])
    sheet = typed.to_dict()["fighters"]["épéiste"]
    assert [sheet[key] for key in ("hp", "touch_ac", "initiative", "buckler")] == [19, 12, -1, True]


def shouted(value, key=""):
    """Keys and texts in capitals, and numbers as text. The names of sheets, and maps, stay."""
    if key in ("map", "start", "side"):
        return value
    if isinstance(value, dict):
        named = key in ("fighters", "sides", "legend", "summons")
        return {own if named else own.upper(): shouted(value[own], own) for own in value}
    if isinstance(value, list):
        return [shouted(item) for item in value]
    return value if "'" in str(value) or "go to" in str(value) else str(value).upper()


def same_fights(one, other):
    first, second = (sim.run(own, 2, seed=1, workers=1).fights for own in (one, other))
    return first.equals(second)


def test_shipped_and_generated_scenarios_play_the_same_in_capitals(root):
    paths = [*root.glob("scenarios/*.toml"), *root.glob("benchmarks/*_duel.toml")]
    shipped = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]
    for number, keys in enumerate([*map(scenario_of, range(2)), *shipped]):
        assert same_fights(shouted(keys), keys), keys.get("name", number)


def test_json_with_comments_and_a_last_comma(tmp_path):
    text = "// a\n" + TEXTS["json"].replace('"approach"', '"approach", /* b */')
    text = text.replace("auberge", "auberge // c,]").replace("{", '{"$schema": "s.json",', 1)
    assert read(tmp_path, "json", text).name == "Mêlée à l'auberge // c,]"


def test_yaml_anchors_and_the_words_of_yaml_1_2():
    read = load_yaml("a: &a {x: [1], y: 2}\nb: {y: 3, <<: *a}\nc: [no, 010, 1:30, '5', 1.5, ~]")
    assert read["b"] == {"x": [1], "y": 3}
    assert read["c"] == ["no", 10, "1:30", "5", 1.5, None]


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        ("toml", "hp = 19", "hp = 19\nhp = 9", "line 11: .*given twice"),
        ("json", '"hp": 19', '"hp": 19,\n"hp": 9', "'hp' is given twice"),
        ("yaml", "hp: 19", "hp: 19\n    hp: 9", "line 13: .*given twice"),
        ("toml", "hp = 19", "hp = 19\nHP = 9", "fighters.épéiste.hp: .*given twice"),
        ("toml", "fighters.ogre", 'fighters."Épéiste"', "also the name of 'épéiste'"),
        ("toml", "hp = 19", 'hp = "1,200"', "hp: .*no comma"),
        ("toml", "hp = 19", 'hp = "1.000"', "hp: .*no comma"),
        ("toml", "hp = 19", "hp = 19.5", "hp: .*whole number"),
        ("toml", '"4.5 m"', "4,5 m", "line 5: .*in quotes.*\n    distance = 4,5 m"),
        ("toml", "fighters.ogre", "fighters.big ogre", "line 18: .*name with spaces"),
        ("toml", "[rules]", 'bestiary = "C:\\mine.csv"', "line 2: .*write / for"),
        ("toml", "name", "{\\rtf1 name", "not plain text"),
        ("yaml", "  blows", "\tblows", "line 3: .*not tabs"),
        ("yaml", "distance: 4.5 m", "{distance: 4,5 m}", "field.5 m: there is no such key"),
        ("yaml", "rules:", "---\nrules:", "several YAML documents"),
        ("json", "19", "NaN", "hp: nan will not do"),
    ],
)
def test_what_is_ambiguous_or_broken_is_named(tmp_path, suffix, old, new, message):
    with pytest.raises(sim.InputError, match=message):
        read(tmp_path, suffix, TEXTS[suffix].replace(old, new))


def test_changes_in_any_case_and_through_short_forms():
    changes = [
        "Fighters.EPEISTE.HP=7",
        "fighters.épéiste.Buckler=False",
        "fighters.épéiste.shield=2",
        "fighters.épéiste.shield.hp=3",
        f"fighters.épéiste.potions={as_toml(['heroism'])}",
        "fighters.épéiste.potions.Heroism=2",
        "Rules.Defence-Cost=3",
        "name=7 #1",
    ]
    keys = sim.load(KEYS, set=changes).to_dict()
    own = keys["fighters"]["épéiste"]
    assert (own["hp"], own["buckler"], own["potions"]) == (7, False, {"heroism": 2})
    assert (own["shield"]["ac"], own["shield"]["hp"]) == (2, 3)
    assert (keys["rules"]["defence_cost"], keys["name"]) == (3, "7 #1")


def test_a_map_keeps_its_case_and_loses_its_typography():
    field = {"map": "\xa0G….g.R\n\xa0........", "legend": {"g": "Rubble"}}
    loaded = sim.load({**KEYS, "field": field}, set=["field.legend.G.cost=3"]).to_dict()
    assert {mark: loaded["field"]["legend"][mark]["cost"] for mark in "gG"} == {"g": 2, "G": 3}
