"""The reader takes what it is sure of, and keeps and lists the rest."""

import pickle
import re
from datetime import date

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from rollbook.books import open_book
from rollbook.core.refusal import Refusal
from rollbook.features.importing import for_seat
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.reader import read_sheets
from rollbook.features.importing.readings import Candidate, Meaning, Reading
from rollbook.features.importing.verbs import ImportSheets
from tests.features.importing.test_import import saved
from tests.features.importing.test_import_samples import SHAPES, UNRULY
from tests.support.helpers import Game


def test_all_doubts_come_at_once_with_their_readings(force):
    result = force.run(saved("Name: Kira\nStr: 14 (+2)\nDex 1, Ataru-3, Sokan 2\nHealth: 8/10"))
    assert [
        (doubt["place"], [f"{r['label']} {r['value']}" for r in doubt["readings"]])
        for doubt in result["doubts"]
    ] == [
        ("Line 2", ["Strength 14", "Strength 2"]),
        ("Line 3", ["Ataru 3", "Ataru -3"]),
        ("Line 4", ["health 8", "health 10"]),
    ]
    kira = force.sheet("Kira")
    assert kira["traits"] == {"Dexterity": 1}
    assert kira["notes"] == {
        "Strength": "14 (+2)",
        "Not read": "Ataru-3",
        "Sokan": "2",
        "health": "8/10",
    }
    force.run(saved("Name: Kira\nStr: 2\nAtaru: 3\nSokan 2\nHealth: 10"))
    assert force.sheet("Kira")["notes"] == {}


def test_what_stands_left_of_the_labels_is_listed(force):
    result = force.run(saved("Set,Name,Kira,Vorn\nBody,Str,1,2\n,Dex,3,4", "a.csv"))
    assert (result["characters"], result["skipped"]) == (
        ["Kira", "Vorn"],
        ["Row 1: Set", "Row 2: Body"],
    )


def test_a_tab_of_changes_is_no_cast(force):
    book = Workbook()
    for row in (["Name", "Str"], ["Kira", 2]):
        book.active.append(row)
    changes = book.create_sheet("Changelog")
    for row in (["Name", "Change"], ["Kira", "+1 Ataru"]):
        changes.append(row)
    book.save("a.xlsx")
    assert force.run("import a.xlsx")["characters"] == ["Kira"]


def test_what_a_blessing_does_is_kept_as_a_note(crusade):
    crusade.run(saved("Name: Irena\nBlessings: Bold (+2 in combat), Tall\nCurse 1: Short"))
    assert crusade.sheet("Irena")["notes"] == {"About the blessings": "Bold (+2 in combat), Tall"}


def test_an_underscore_outlasts_a_copy_in_markdown(force):
    force.run("add Kira str=1", "note Kira Player xX_Moon_Xx")
    assert "unchanged" in force.text(saved(force.text("sheet Kira", "markdown")))


def test_a_tab_of_weapons_is_no_cast_and_a_stats_two_columns_are_told_apart(force):
    book = Workbook()
    for row in (["Name", "Str", None, "Dex"], [None, "Score", "Mod"], ["Kira", 14, 2, 3]):
        book.active.append(row)
    weapons = book.create_sheet("Weapons")
    for row in (["Name", "Damage", "Cost"], ["Blaster", 3, 500]):
        weapons.append(row)
    book.save("a.xlsx")
    result = force.run("import a.xlsx")
    assert result["characters"] == ["Kira"]
    assert [offer["label"] for offer in result["offered"]] == ["Str (Score)", "Str (Mod)"]


def test_a_biography_keeps_its_sub_headings(force):
    force.run(saved("Name: Kira\nBio\nBorn.\n\nCombat\nShe fights.\n\n== Exile ==\nShe left."))
    assert force.sheet("Kira")["notes"] == {
        "Bio": "Born.",
        "Combat": "She fights.",
        "Exile": "She left.",
    }


@pytest.mark.parametrize(
    "text",
    [
        "Name: Shade\nStr: 9\nHidden: perhaps",
        "Name: Shade\nStr: 9\nHidden: ?",
        "Name: Shade\nHidden: yes\nHidden: no",
        "Name: Shade\nHidden: 2",
        "Name,Str,Hidden\nShade,9,x",
    ],
)
def test_a_hidden_value_that_cannot_be_read_saves_nothing(force, text):
    assert "hidden" in force.refusal(saved(text)).message


@pytest.mark.parametrize("above", ["Bio: Dark.", "Family\nName: Lira", "Pet\nStr: 1", "Curses: A"])
@pytest.mark.parametrize("value", ["yes", "1"])
def test_hidden_is_read_wherever_it_stands(crusade, above, value):
    crusade.run(saved(f"Name: Shade\nStr: 9\n{above}\nHidden: {value}"))
    assert crusade.sheet("Shade")["hidden"]


def test_a_hidden_sheets_doubts_are_not_for_the_public(force):
    session = force.session()
    sheets = for_seat.read_sheets(
        session, b"Name,Str,Hidden\nShade,77/88,yes\nKira,1/2,no", "cast.csv"
    )
    assert "77" not in str(session.submit(sheets, public=True))


def test_a_corrected_reading_is_saved_as_it_stands(force):
    session = force.session()
    read = for_seat.read_sheets(session, b"Str: 14 (+2)\nAge: 24\nSokan 3", "post.txt").reading
    assert pickle.loads(pickle.dumps(read)) == read
    strength, age, sokan = (
        msgspec.json.decode(msgspec.json.encode(read), type=Reading).candidates[0].fields
    )
    fields = strength.meant(strength.others[1]), age.meant(Meaning("trait", "Age", "25"))
    candidate = Candidate((*fields, sokan.meant(Meaning()))).named("Kira")
    assert session.submit(ImportSheets("post.txt", Reading((candidate,)))).result["doubts"] == []
    assert force.sheet("Kira")["traits"] == {"Strength": 2, "Age": 25}


@pytest.mark.parametrize(
    "meaning",
    [
        Meaning("trait", "Str", "high"),
        Meaning("trait", "", "1"),
        Meaning("trait", "Str", "9" * 50_000),
        Meaning("key", "traits", "1"),
        Meaning("name", "", "Vorn"),
    ],
)
def test_a_bad_correction_is_refused(force, meaning):
    session = force.session()
    name, age = (
        for_seat.read_sheets(session, b"Name: Kira\nAge: 24", "post.txt")
        .reading.candidates[0]
        .fields
    )
    with pytest.raises(Refusal):
        session.submit(ImportSheets("post.txt", Reading((Candidate((name, age.meant(meaning))),))))


def test_a_roster_is_corrected_by_column(force):
    session = force.session()
    read = for_seat.read_sheets(session, b"Name,Level,Seat\nKira,3,1\nVorn,-,2", "cast.csv").reading
    assert list(read.columns()) == ["Name", "Level", "Seat"]
    read = read.with_column("Level", "trait", "Grade").with_column("Seat", "nothing", "")
    session.submit(ImportSheets("cast.csv", read))
    assert [force.sheet(name)["traits"] for name in ("Kira", "Vorn")] == [{"Grade": 3}, {}]


def test_what_a_spreadsheet_does_to_values(force):
    book = Workbook()
    for row in (
        ["Name", "Str", "Attunement", "Dex", "Hidden"],
        ["Kira", 3, date(2026, 10, 5), "=1+2", "yes"],
        ["Vorn", None, 4, 0.1 * 30 + 4e-16],
    ):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.active.merge_cells("E2:E3")
    book.create_sheet("Sums").append(["=1+1", "=2+2"])
    book.save("cast.xlsx")
    dated, formula = force.run("import cast.xlsx")["doubts"]
    assert [reading["value"] for reading in dated["readings"]] == ["10", "5"]
    assert "no saved result" in formula["text"]
    assert force.sheet("Vorn")["traits"] == {"Strength": 3, "Dexterity": 3}
    assert force.sheet("Vorn")["hidden"]


def test_a_picture_is_not_a_sheet(force):
    assert (
        force.refusal(saved(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\nName: Kira", "a.png")).kind == "file"
    )


TEXTS = [
    s["text"] for b in (*SHAPES.values(), *UNRULY.values()) for f, s in b.items() if ".txt" in f
]
LINES = sorted(
    {line for text in TEXTS for line in text.split("\n") if not re.search(r"[<{]|img", line)}
)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*LINES, *[""] * 50]), max_size=12), st.sampled_from(sorted(SHAPES))
)
def test_each_line_ends_up_in_a_value_a_note_or_the_list(lines, book):
    """Headings, blank fields and bare markup have no figure or word of their own to keep."""
    lines = ["Name: Mo", "Str: 1", *lines]
    reading = read_sheets("\n".join(lines).encode(), "sheet.txt", Known(open_book(book)))
    fields = [
        *reading.skipped,
        *(field for candidate in reading.candidates for field in candidate.fields),
    ]
    places = {field.place for field in fields}
    for number, line in enumerate(lines, 1):
        worded = re.search(r"[^\W_]", re.sub(r"\[/?\w+(=[^\]]*)?\]", "", line))
        assert not worded or f"Line {number}" in places
    for field in fields:
        if (
            field.doubt or (field.offer and field.offer.kind != "name")
        ) and field.meaning.label != "hidden":
            assert field.meaning.kind == "note"
            assert field.meaning.value


WORDS = st.sampled_from(["Sokan", "Str", "Bio", "Family", "Pet", "Skills", "Curses", "Name", "Age"])
FORMS = [
    "{w}: {n}",
    "{w} {n}",
    "{w}: Zed{n}",
    "{w}",
    "",
    "Zed{n} left",
    "== Zed{n} ==",
    "{w}: A {n}, B 1",
]


@settings(max_examples=200)
@given(st.lists(st.tuples(st.sampled_from(FORMS), WORDS), max_size=10))
def test_no_figure_is_lost_on_the_way_into_the_campaign(parts):
    lines = [form.format(w=word, n=n) for n, (form, word) in enumerate(parts, 700)]
    with Game("crusade") as game:
        result = game.run(saved("\n".join(["Name: Mo", "Wits: 1", *lines])))
        kept = str([result, *(game.sheet(f'"{name}"') for name in result["characters"])])
    assert [n for n in re.findall(r"7\d\d", " ".join(lines)) if n not in kept] == []
