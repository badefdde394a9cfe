"""Sheets, workbooks and lists, as people save them."""

import csv
import datetime
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sim
from sim.importers import limits
from sim.importers.files import read_entries

ROWS = [
    ["Nom", "FP", "CA", "PV", "VD", "Corps à corps"],
    ["Bête des marais", "1/2", 14, 18, "4,5 m", "morsure +4 (1d8+4), 2 griffes +4 (1d4)"],
    ["Rat", 1, 12, 4, "6 m", "morsure +1 (1d3)"],
]
FIELDS = ["name", "cr", "ac", "hp", "speed", "melee"]
CELLS = [dict(zip(FIELDS, map(str, row), strict=True)) for row in ROWS[1:]]
BOAR = "Boar,18,14,gore +4 (1d8)"
HEADER = "Name,HP,AC,Melee"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets")


def saved(folder, content, name="beasts.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, change=lambda sheet: None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(content)
    return content.getvalue()


def with_part(workbook, name, edit):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(content, "w", 8) as new:
        for part in old.namelist():
            new.writestr(part, edit(old.read(part)) if part.endswith(name) else old.read(part))
    return content.getvalue()


def cells_in(path):
    return [entry.cells for entry in read_entries(path)]


def reasons_in(path):
    found = sim.bestiary(path)
    return found.names, " ".join(own["reason"] for own in found.to_dict()["skipped"])


TITLED = [["Marsh, north"], [], ["", ""], *ROWS[:2], [""] * 6, *ROWS[:1], *ROWS[2:]]
SHOUTED = [[f" {header.upper().replace('À', 'A')}\xa0" for header in ROWS[0]], *ROWS[1:]]
KEYED = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
BARS = ["| " + " | ".join(map(str, row)) + " |" for row in ROWS]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bom.csv", as_csv(ROWS).encode("utf-8-sig")),
        ("windows.csv", ("sep=;\n" + as_csv(ROWS, delimiter=";")).encode("cp1252")),
        ("unicode.txt", as_csv(ROWS, delimiter="\t").encode("utf-16")),
        ("titled.csv", as_csv(TITLED)),
        ("shouted.tsv", as_csv(SHOUTED, delimiter="\t")),
        ("indexed.csv", as_csv([[n or "", *row] for n, row in enumerate(ROWS)])),
        ("cornered.csv", as_csv([["", *ROWS[0][1:]], *ROWS[1:]])),
        ("table.md", "\n".join(["# Marsh", BARS[0], "|---|:-:|", *BARS[1:]])),
        ("titled.xlsx", as_xlsx([["", *row] for row in TITLED])),
        ("list.json", json.dumps({"creatures": KEYED})),
        ("flow.yaml", json.dumps({own["Nom"]: own for own in KEYED}, ensure_ascii=False)),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_every_way_of_saving_gives_the_same_cells(folder, name, content):
    entries = read_entries(saved(folder, content, name))
    assert [(entry.cells, entry.language) for entry in entries] == [(own, "fr") for own in CELLS]


WORDS = st.text('abé,;"|+ 1(\t\n', max_size=12).map(lambda text: f"z{text}z")


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_whatever_csv_writes_is_read_back(folder, rows, delimiter):
    table = [["Name", "Melee", "HP", "AC"], *([*row, 5, 10] for row in rows)]
    read = cells_in(saved(folder, as_csv(table, delimiter=delimiter)))
    assert [(own["name"], own["melee"]) for own in read] == [
        tuple(" ".join(cell.split()) for cell in row) for row in rows
    ]


PIECES = [HEADER, BOAR, "- name: x", "  hp: ", "Boar CR 1", "AC 14", "hp 5", *'\n\n,;"[{:(&*-1']


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25),
    st.sampled_from(["csv", "txt", "yml", "json", "xlsx"]),
)
def test_any_text_gives_creatures_or_our_own_error(folder, pieces, suffix):
    try:
        found = sim.bestiary(saved(folder, "".join(pieces), f"any.{suffix}"))
    except sim.InputError:
        return
    assert found.names or found.to_dict()["skipped"]


@pytest.mark.parametrize(
    ("headers", "row", "expected"),
    [
        ("Attack,Damage", "+4,1d8", {"attack_bonus": "+4", "damage": "1d8"}),
        ("Weapon,Attack,Dmg", "axe,4,1d8", {"melee": "axe", "attack_bonus": "4", "damage": "1d8"}),
        (
            "Melee,Damage,Ranged,Damage",
            "axe +4,1d8,sling +2,1d4",
            {"melee": "axe +4", "damage": "1d8", "ranged": "sling +2", "ranged_damage": "1d4"},
        ),
        ("Ranged,Damage", "sling +2,1d4", {"ranged": "sling +2", "ranged_damage": "1d4"}),
        (
            "Attack 1,Damage 1,Attack 2,Damage 2",
            "bite +4,1d6,2 claws +2,1d4",
            {"melee": "bite +4 (1d6) | 2 claws +2 (1d4)"},
        ),
        ("Speed (m),Reach (squares)", "9,2", {"speed": "9 m", "reach": "2 squares"}),
        ("Speed,Base speed", "20 ft.,30", {"speed": "20 ft."}),
        ("Space/Reach", "2-1/2 ft./0 ft.", {"space": "2-1/2 ft.", "reach": "0 ft."}),
        ("Saves", '"Fort +4, Will -1"', {"fortitude": "+4", "will": "-1"}),
        ("Vol", "18 m", {"fly_speed": "18 m"}),
        ("Class1,Class1_Lvl,Class2,Class2_Lvl", "monk,2,bard,1", {"classes": "monk 2/bard 1"}),
        ("subtype1,subtype2", "air,evil", {"creature_subtype": "air, evil"}),
        ("Init,BAB,CR", "1-,1.2E+01,'1/2", {"init": "-1", "base_attack": "12", "cr": "1/2"}),
    ],
)
def test_what_columns_mean(folder, headers, row, expected):
    (cells,) = cells_in(saved(folder, f"Name,Hit Points (HP),AC,{headers}\nBoar,18,14,{row}"))
    assert cells == {"name": "Boar", "hp": "18", "ac": "14", **expected}


def test_headers_may_take_two_rows(folder):
    text = "Name,HP,AC,,Saves,,Speed\n,,Normal,Touch,Fort,Ref,(squares)\nBoar,18,14,11,4,1,6"
    assert cells_in(saved(folder, text)) == [
        {"name": "Boar", "hp": "18", "ac": "14", "touch_ac": "11"}
        | {"fortitude": "4", "reflex": "1", "speed": "6 squares"}
    ]


def test_a_cell_that_is_not_understood_is_told_in_the_list_and_in_results(folder):
    path = saved(
        folder, f"{HEADER},Rage,Level,Saves,# Atk,Attacks,Treasure\n{BOAR},+2,3,4/1/0,2,2,none"
    )
    columns = sim.bestiary(path).to_dict()["columns"]
    assert columns == {
        "not_understood": ["Rage", "Level", "Saves", "# Atk", "Attacks"],
        "ignored": ["Treasure"],
    }
    notes = sim.duel("Boar", "Orc", 1, bestiary=path, seed=1, workers=1).not_simulated
    assert "Boar: '+2' in the column 'Rage', which is not understood" in notes


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Sow,18,14, touch 12,gore +4 (1d8)", "line 2: it has more cells than there are columns"),
        ("Sow,18,14, touch 12,", "more cells than"),
        ('Sow,18,"14,gore +4 (1d8)', "a quote opens a cell and none closes it"),
        ("Sow,18,14,#NAME?", "the spreadsheet's error #NAME?"),
        (",18,14,gore +4 (1d8)", "it has no name"),
        ("Total,36,28,", "a row of totals"),
        ("S" * 81 + ",18,14,gore +4 (1d8)", "limit of 80 characters"),
        ("Sow,18,14," + "x" * 10_001, "limit of 10,000 characters"),
        ("Sow,18,14," + "x" * 200_000, "limit of 100,000 characters"),
    ],
    ids=range(9),
)
def test_a_bad_row_is_skipped_with_its_reason_and_spoils_no_other(folder, row, reason):
    names, reasons = reasons_in(saved(folder, f'{HEADER}\n{row}\n{BOAR}\n"Hog",1,1,bite +1 (1d2)'))
    assert names == ["Boar", "Hog"]
    assert reason in reasons


def test_two_columns_for_one_field_must_agree(folder):
    names, reasons = reasons_in(saved(folder, f"{HEADER},PV\n{BOAR},18\nSow{BOAR[4:]},20"))
    assert names == ["Boar"]
    assert "'18' under 'HP', and '20' under 'PV'" in reasons


def test_a_workbook_with_merged_cells_dates_formulas_and_other_sheets(folder):
    def change(sheet):
        sheet.merge_cells("B2:B3")
        sheet.parent.create_sheet("Notes").append(["Ask about the boar"])
        for title in ("More", "Hidden"):
            other = sheet.parent.create_sheet(title)
            other.append(["Name", "AC", "HP", "Melee"])
            other.append([title, 10, 5.0, "bite +1 (1d2)"])
        other.sheet_state = "hidden"

    rows = [ROWS[0], [*ROWS[1][:1], datetime.date(2024, 2, 1), *ROWS[1][2:]], ROWS[2]]
    path = saved(folder, as_xlsx([*rows, ["Sum of parts", 1, 12, "=2+2"]], change), "own.xlsx")
    creatures = sim.bestiary(path).to_dict()["creatures"]
    assert [(own["cr"], own["hp"]) for own in creatures] == [(0.5, 18), (0.5, 4), (None, 5)]
    assert "Sheet, row 4: its 'PV' is a formula that was never calculated" in reasons_in(path)[1]
    assert "Notes: no row names the columns" in reasons_in(path)[1]


def excel_like(strings, rows):
    """As Excel writes: texts kept apart, and referred to by number."""
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    theme = b"application/vnd.openxmlformats-officedocument.theme+xml"
    book = with_part(as_xlsx([]), "Types].xml", lambda xml: xml.replace(theme, kind))
    book = with_part(book, "theme1.xml", lambda _: f'<sst xmlns="{main}">{strings}</sst>')
    sheet = f'<x:worksheet xmlns:x="{main}"><x:sheetData>{rows}</x:sheetData></x:worksheet>'
    return with_part(book, "sheet1.xml", lambda _: sheet)


def row_of(*strings):
    return "<x:row>" + "".join(f'<x:c t="s"><x:v>{n}</x:v></x:c>' for n in strings) + "</x:row>"


STRINGS = "".join(f"<si><t>{text}</t></si>" for text in ("Name", "HP", "AC", "12", "x" * 9000))


def test_shared_and_styled_texts(folder):
    styled = "<si><r><t>Marsh </t></r><r><rPr/><t>Boar</t></r>"
    styled += "<rPh sb='0' eb='1'><t>bor</t></rPh></si>"
    book = excel_like(STRINGS + styled, row_of(0, 1, 2) + "<x:row/>" + row_of(5, 3, 3))
    (entry,) = read_entries(saved(folder, book, "own.xlsx"))
    assert entry.cells == {"name": "Marsh Boar", "hp": "12", "ac": "12"}
    assert entry.place.endswith("row 3")


NESTED = """# A comment
- Nom: Azur
  CA: {valeur: 18, contact: 11, calcul: armure +5}
  PV:
    calcul: 2d10+4
    valeur: 15
  Vol: 4
  VolSpécial: +2 contre la peur
  VD: {cases: 3, mètres: 4.5}
  AttaqueCàC:
  - {attaque: marteau, bonus: +4, dommages: 1d8+1}
  - {attaque: toucher, bonus: '-1', dommages: 1d6 feu, type: contact, portée: 3}
- Nom: Torn
  PV: [5
- {name: 'No', hp: 3, ac: 9, saves: {fort: 2}, attacks: [bite +1 (1d2)]}
"""


def test_nested_keys_and_an_item_that_is_not_yaml(folder):
    path = saved(folder, NESTED, "own.yml")
    first, last = read_entries(path)
    assert first.cells == {
        "name": "Azur", "ac": "18", "touch_ac": "11", "ac_parts": "armure +5", "hd": "2d10+4",
        "hp": "15", "will": "4; +2 contre la peur", "speed": "4.5 m",
        "melee": "marteau +4 (1d8+1) | toucher -1 contact (1d6 feu)",
    }  # fmt: skip
    assert first.unread == {"AttaqueCàC portée": "3"}
    assert (last.name, last.language, last.cells["fortitude"]) == ("No", "en", "2")
    assert "line 13: at line 15, this is not valid YAML" in reasons_in(path)[1]


def test_an_item_may_borrow_from_another(folder):
    text = "- &boar\n  name: Boar\n  hp: 18\n  ac: 14\n- <<: *boar\n  name: Sow\n"
    assert cells_in(saved(folder, text, "own.yml"))[1] == {"name": "Sow", "hp": "18", "ac": "14"}


LAUGHS = "- &a0 [ha, ha]\n" + "".join(f"- &a{n + 1} [{f'*a{n}, ' * 9}*a{n}]\n" for n in range(12))
ENTITIES = b'<!DOCTYPE a [<!ENTITY b "c">]>'


@pytest.mark.parametrize(
    ("name", "content", "lowered", "message"),
    [
        ("a.csv", "Name,HP,Armr\nBoar,1,2", {}, "line 1: there is no column for ac.*'Armr'"),
        ("a.txt", "Dear reader", {}, "no creature was found"),
        ("a.ods", "", {}, r"\.ods files cannot be read.*xlsx"),
        ("a.xlsx", HEADER, {}, "not an xlsx workbook"),
        ("a.json", "[" * 100_000, {}, "nested too deeply"),
        ("a.yml", LAUGHS, {}, "aliases repeat more than the limit"),
        ("a.csv", HEADER + ",x" * 500, {}, "limit of 500"),
        ("a.csv", HEADER + f"\n{BOAR}" * 100, {"ROWS": 10}, "limit of 10 rows"),
        ("a.yml", "- name: Boar\n" * 11, {"ROWS": 10}, "limit of 10 creatures"),
        ("a.csv", HEADER + f"\n{BOAR}" * 9, {"CELLS": 30}, "limit of 30 cells"),
        ("a.txt", "\n" * 20, {"LINES": 10}, "limit of 10 lines"),
        ("a.xlsx", as_xlsx(ROWS), {"UNZIPPED_BYTES": 2000}, "unzipped, it is over the limit"),
        ("a.xlsx", excel_like("<si/>" * 999, ""), {"XML_TAGS": 900}, "limit of 900 tags"),
        ("a.xlsx", with_part(as_xlsx(ROWS), "styles.xml", ENTITIES.__add__), {}, "damaged"),
        ("a.xlsx", excel_like(STRINGS, row_of(*[4] * 400) * 20), {}, "50,000,000 characters"),
    ],
    ids=range(15),
)
def test_refusals(folder, monkeypatch, name, content, lowered, message):
    for limit, value in lowered.items():
        monkeypatch.setattr(limits, limit, value)
    with pytest.raises(sim.InputError, match=f"{name}: .*{message}"):
        sim.bestiary(saved(folder, content, name))


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_a_header_with_one_accent_keeps_its_column(folder, encoding):
    text = "Nom;PV;CA;Corps à corps\nRat;4;12;morsure +1 (1d3)\n"
    assert cells_in(saved(folder, text.encode(encoding)))[0]["melee"] == "morsure +1 (1d3)"


@pytest.mark.parametrize(
    ("form", "speed"),
    [
        ('0" m"', "30 m"),
        ("0.0\\ \\m", "30 m"),
        ('General" ft."', "30 ft."),
        ('0" pts"', "30"),
        ("0.00", "30"),
    ],
)
def test_a_number_has_the_length_that_its_format_shows(folder, form, speed):
    def formatted(sheet):
        sheet["D2"].number_format = form

    book = as_xlsx([["Name", "HP", "AC", "Speed"], ["Boar", 18, 14, 30]], formatted)
    assert cells_in(saved(folder, book, "beasts.xlsx"))[0]["speed"] == speed


def test_a_time_of_day_is_no_damage(folder):
    def with_time(sheet):
        sheet.parent.iso_dates = True
        sheet["G1"], sheet["G2"] = "Seen", datetime.time(12, 30)

    assert cells_in(saved(folder, as_xlsx(ROWS, with_time), "beasts.xlsx")) == CELLS


@pytest.mark.parametrize("target", [b"./styles.xml", b"../xl/styles.xml"])
def test_a_part_may_be_named_by_a_relative_path(folder, target):
    def renamed(xml):
        assert b'"styles.xml"' in xml
        return xml.replace(b"styles.xml", target)

    book = with_part(as_xlsx(ROWS), "workbook.xml.rels", renamed)
    assert cells_in(saved(folder, book, "beasts.xlsx")) == CELLS
