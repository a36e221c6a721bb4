import json
import zipfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import Workbook

from rollbook.books import open_book
from rollbook.core.names import fold
from rollbook.core.records import Character
from rollbook.core.vocabulary import Vocabulary
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.reader import read_sheets
from tests.support.helpers import TESTS, Game
from tests.support.random_play import attempt

SHEETS = TESTS / "sheets"
EXPECTED = json.loads((SHEETS / "expected.json").read_text("utf-8"))


def saved(content, name="sheet.txt"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return f"import {name}"


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save("roster.xlsx")
    return "import roster.xlsx"


def traits(game, line):
    return {name: game.sheet(f'"{name}"')["traits"] for name in game.run(line)["characters"]}


@pytest.mark.parametrize("file", EXPECTED)
def test_the_sample_sheets(file):
    with Game(file.split("-")[0]) as game:
        assert game.run(f'import "{SHEETS / file}" take=all')["characters"] == list(EXPECTED[file])
        for name, expected in EXPECTED[file].items():
            sheet = game.sheet(f'"{name}"')
            assert {key: sheet[key] for key in expected} == expected


KIRA = {"Kira": {"Strength": 3, "Willpower": -1, "Shii-Cho": 2}}


@pytest.mark.parametrize(
    "text",
    [
        "# Kira\n\n## Stats\n- **Strength:** 3\n- **Will**: -1\n\n## Techniques\n* _Shii-Cho_ +2",
        "[center][size=18][b]Kira[/b][/size][/center]\n[color=red]STR[/color] = 3\n"
        "WIL = –1\nShii-Cho (2)",
        "Name: Kira   Age: 24   Height: 170 cm\nStr 3 | Will -1 | Shii-Cho 2",
        "Name: Kira\nBio:\nBorn in 3951\nHas 2 brothers\nStrength: 3\nWill: -1\n+2 Shii-Cho",
        "Name: Kira\n[b]History[/b]\nJoined at 12\n[b]Stats[/b]\nStrength - 3\nWill - -1\n"
        "Shii-Cho – 2",
        "=== Kira ===\nAge..... 24  Strength... 3  Willpower... -1\nTechniques: Shii-Cho 2.",
        "Name: Kira\nAge 24\nWeight 60 kg\nCredits: 500\nStr: 3 (racial); Will: -1; Shii-Cho: 2/2",
        "| Name | Str | Will | Shii-Cho |\n|---|---|---|---|\n| **Kira** | 3 | -1 | 2 |",
        "**Name:** Kira\n\n| Trait | Value |\n|---|---|\n| Strength | 3 |\n| Will | -1 |\n"
        "| Shii-Cho | 2 |",
        "Name:[b] Kira[/b]\n"
        "[table][tr][td]Str[/td][td]3[/td][/tr][tr][td]Will[/td][td]-1[/td][/tr][/table]\n"
        "Shii-Cho 2",
        "\x1b[1mName:\x1b[0m Kira\nStrength:\t3\nWillpower:\xa0-1\nShii-Cho:  2 points",
        "Name\tKira\nStrength\t3\nWill\t-1\nShii-Cho\t2\nAge\t24",
        "sep=;\r\nHeroes;;\r\n;;;;\r\n;Name ; STR;will;Shii-Cho\r\n"
        "; Kira;3,0;−1;2.0\r\n;Total;3;-1;2",
        "Player,Character Name,Age,Str,Will,Shii-Cho,Ataru,Bio\n"
        'Ana,Kira,24,"+3" ,-1,2,-,"One,\ntwo"',
    ],
)
def test_shapes_that_people_write(force, text):
    assert traits(force, saved(text) + " take=all") == KIRA


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_what_notepad_and_excel_write(force, encoding):
    line = saved("Name\tStr\r\nZoë Ta’ren\t–1\r\n".encode(encoding), "roster.tsv")
    assert traits(force, line) == {"Zoë Ta’ren": {"Strength": -1}}


def test_a_workbook(force):
    rows = [["The party"], [], [None, "Name", "Str", "Will", "Shii-Cho", "Born"]]
    assert traits(force, workbook(*rows, [None, "Kira", 3.0, "-1", 2, date(2000, 1, 1)])) == KIRA


def test_a_workbook_laid_out_as_a_form(force):
    rows = [["Name:", "Kira", None, "Age:", 24], ["Str", 3, None, "Shii-Cho", 2], ["Will", -1]]
    assert traits(force, workbook(*rows)) == KIRA


def test_what_might_be_a_trait_is_listed_when_it_is_kept_as_a_note(force):
    result = force.run(saved("Name: Kira\nSokan: 2 of late\nHistory\nExiled.\nDuels: 12"))
    assert [doubt["text"] for doubt in result["doubts"]] == ["Sokan: 2 of late"]
    assert [offer["text"] for offer in result["offered"]] == ["Duels: 12"]


def test_a_spreadsheet_writes_true_and_false(force):
    force.run(saved("Name,Str,Living\nHK-47,3,FALSE"))
    assert force.sheet("HK-47")["living"] is False


def test_several_sheets_in_one_text(crusade):
    text = "==== Irena ====\nWits 6\n-- Curses --\n* Short\n* Proud\n==== Guard ====\nWits 2"
    assert traits(crusade, saved(text) + " take=all") == {
        "Irena": {"Wits": 6},
        "Guard": {"Wits": 2},
    }
    assert crusade.sheet("Irena")["curses"] == ["Short", "Proud"]


@pytest.mark.parametrize("text", ["Room 1, Room 2", "Room 1; Room 2 / Room 3", "Room 1,Room 2"])
def test_a_note_keeps_what_stands_between_its_numbers(force, text):
    force.run(saved(f"Name: Kira\nHome: {text}"))
    assert force.sheet("Kira")["notes"] == {"Home": text}


def test_notes_are_kept_and_the_rest_is_listed(force):
    result = force.run(saved("Name: Kira\nEdited 3 times in total.\nAge: 24\nBio: One.\nTwo."))
    assert [doubt["place"] for doubt in result["doubts"]] == ["Line 2"]
    notes = {"Not read": "Edited 3 times in total.", "Age": "24", "Bio": "One.\nTwo."}
    assert force.sheet("Kira")["notes"] == notes


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Name: Kira\nStrength: 14 (+2)", 'Line 2: "Strength: 14 (+2)"'),
        ("Name: Kira\nAttunement: 8/10", "two ways"),
        ("Name: Kira\nAtaru 3-5, Soresu 2", '"Ataru 3-5"'),
        ("Name: Kira\nAtaru-3", "may be a minus"),
        ("Name: Kira\nStrength: high", "not a whole number"),
        ("Name: Kira\nHealth: -2", "looks like a wound"),
        ("Name: Kira\nStr: 1\nStrength: 2", "Strength 2"),
        ("Name: Kira\nStr: 2\nShip: Gull\nEngines: 2", "Engines 2"),
        ("Name,Ataru\nKira,2\nTam,2.5", 'Row 3, Tam, Ataru: "2.5"'),
        ("Name,Ataru\nKira,2\nTam,l", 'Row 3, Tam, Ataru: "l"'),
        ("Name,Str,Dex\nKira,1,1\n,3,2", "Skipped: Row 3: 3 2"),
    ],
)
def test_what_is_not_sure_is_listed(force, text, says):
    assert says in force.text(saved(text))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Strength: 3", "whose sheet"),
        ("", "no character"),
        ("Name,Dark\nKira,2\nkira,3", "Row 3: kira is there twice"),
        ("Name,Str,Dex\nKira,3,0,2", "Row 2"),
        (f"Name,Bio\nKira,{'x' * 200_000}", "Line 2"),
        ("Name,Str\n" + "".join(f"N{n},1\n" for n in range(5001)), "5,000 characters"),
        ("x" * 5_000_001, "over 5 MB"),
        ("a\n" * 200_001, "200,000 lines"),
        (b"PK\x03\x04 no more", "not an xlsx workbook"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_refused(force, text, says):
    assert says in force.refusal(saved(text)).message


def test_a_quote_left_open_takes_no_neighbour_with_it(force):
    line = saved('Name,Bio,Str\nKira,"open,1\nTam,"shut, twice",2\nOss,"open,3', "cast.csv")
    assert traits(force, line) == {
        n: {"Strength": s} for s, n in enumerate(["Kira", "Tam", "Oss"], 1)
    }


def test_a_workbook_that_unpacks_too_far(force):
    with zipfile.ZipFile("large.xlsx", "w", zipfile.ZIP_DEFLATED) as large:
        large.writestr("xl/sharedStrings.xml", b" " * 50_000_001)
    assert force.refusal("import large.xlsx").kind == "limit"


def test_importing_again_keeps_wounds_and_progress_and_can_be_undone(force):
    sheet = "Name: Kira\nStr: {}\nAttunement: 10\nLight: 60\nDark: {}"
    force.run(saved(sheet.format(2, 10)), "adjust Kira health=-2 attunement=-3 light=+25 dark=+5")
    before = force.state()
    force.run(saved(sheet.format(3, 40).replace("Kira", "KIRA")) + " preview=yes")
    assert force.state() == before
    assert force.run("import sheet.txt")["characters"] == ["Kira"]
    kira = force.sheet("Kira")
    assert [kira[key] for key in ("health", "attunement", "light", "dark")] == [-2, 7, 85, 40]
    assert kira["traits"] == {"Strength": 3}
    assert "cannot be amended" in force.refusal("amend preview=yes").message
    force.run("undo")
    assert force.records() == before[0]


@pytest.mark.parametrize(("play", "dark"), [("dark=+50", 70), ("light=+1", 25)])
def test_a_first_import_keeps_what_play_has_earned(force, play, dark):
    force.run("add Kira dark=20", f"adjust Kira {play}", saved("Name: Kira\nDark: 25"))
    assert force.sheet("Kira")["dark"] == dark


def test_importing_again_drops_no_blessing_and_doubles_no_stat(crusade):
    crusade.run("add Sofia dex=4 blessings=Pious")
    shown = crusade.text(saved("Name: Sofia\nDexterity: 6\nBlessings: Bold"))
    sofia = crusade.sheet("Sofia")
    assert (sofia["traits"], sofia["blessings"]) == ({"dex": 6}, ["Pious", "Bold"])
    assert "dex 6 (was dex 4)" in shown


def test_every_change_is_shown_with_its_old_value(force):
    force.run(saved("Name: Kira\nStr: 3\nAge: 24"))
    rows = "".join(f"N{n},1,9\n" for n in range(30))
    shown = force.text(saved(f"Name,Str,Age\n{rows}Kira,19,25"))
    assert all(text in shown for text in ("Strength 19 (was Strength 3)", "25 (was 24)"))
    assert "Strength 3 (was Strength 19)" in force.text("undo")


def test_a_preview_rolls_nothing_and_sets_nothing_off(duel):
    duel.run("declare Vorn")
    duel.runtime.dice = pytest.fail
    assert "Vorn" not in duel.text(saved("Name: Kira\nAuto: yes") + " preview=yes")


def test_a_name_that_looks_the_same_is_the_same_character(force):
    force.run("add Kira")
    assert force.run(saved("Name: Ki\xadra\nStr: 2"))["characters"] == ["Kira"]


PIECES = [
    "Name",
    "Kira",
    "Str",
    "Bio",
    "Curses",
    "3",
    "-",
    ":",
    ",",
    " ",
    "\n",
    "\t",
    "|",
    '"',
    "(",
    "==",
    "[b]",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30))
def test_any_text_is_read_or_refused(pieces):
    with Game("force") as game:
        answer = attempt(game, saved("Name" + "".join(pieces)))
        assert game.run("characters")["characters"] == sorted(
            answer.result["characters"] if answer else [], key=fold
        )


class Gritty(Character):
    stats = ("Grit",)


@pytest.mark.parametrize(
    "text",
    [
        "Name: Mo\nGrit: 2\nStamina: 1",
        "Name: Mo / Grit: 2 / Stamina: 1",
        "Name: Mo\nStamina: 1\nGrit 2",
        "Name,Grit,Stamina\nMo,2,1",
        ",Mo,Al\nGrit,2,0\nStamina,1,0",
    ],
)
def test_a_book_without_a_vocabulary_knows_its_stats_and_keys(text):
    book = replace(open_book("force"), sheet=Gritty, vocabulary=Vocabulary())
    mo, *_ = read_sheets(text.encode(), "sheet.txt", Known(book)).taking(everything=True).candidates
    assert [
        str(field.meaning).lower() for field in sorted(mo.fields, key=lambda f: f.meaning.label)
    ] == ["mo", "grit 2", "stamina 1"]


def test_a_stat_that_is_an_everyday_word_may_label_a_note(crusade):
    assert traits(crusade, saved("Name: Mo\nFaith: Orthodox\nWits: 4")) == {"Mo": {"Wits": 4}}
