"""Importing again never takes back what play gave."""

import json
from pathlib import Path

import pytest
from msgspec import convert
from msgspec.structs import replace

from rollbook.features.importing import for_seat, memory
from rollbook.features.importing.for_seat import SheetFile
from rollbook.features.importing.readings import Candidate, Field, Meaning, Reading
from rollbook.features.importing.verbs import ImportSheets
from rollbook.render import data
from tests.support.helpers import TESTS, Game
from tests.support.seating import seat, send, table_of

KIRA = "Name: Kira\nStrength: 3\nAtaru: 5\nHealth: 8\nLight: 60\nAge: 24"


def imported(game, text, file="sheet.txt", options=""):
    Path(file).write_text(text, "utf-8")
    return game.run(f"import {file} {options}")


def sheets(name, *meanings):
    """A sheet as the preview sends it, whatever its text was."""
    meanings = (("name", "", name), *meanings)
    fields = (Field(f"Line {n}", " ".join(m[1:]), Meaning(*m)) for n, m in enumerate(meanings, 1))
    return ImportSheets("sheet.txt", Reading((Candidate(tuple(fields)),)))


def save(game, name, *meanings, by=None):
    session = game.sit(seat(game, by)) if by else game.session()
    return session.submit(sheets(name, *meanings))


def save_corrected(game, text, corrections):
    """`corrections` has a meaning for the text of each line that is corrected."""

    def correct(reading):
        (candidate,) = reading.candidates
        fields = (
            field.meant(corrections[field.text]) if field.text in corrections else field
            for field in candidate.fields
        )
        return replace(reading, candidates=(Candidate(tuple(fields)),)), None

    for_seat.save_file(game.session(), SheetFile(text.encode(), "sheet.txt", correct), "one")


@pytest.fixture(params=["remembered", "from the log"])
def first(request, monkeypatch):
    """Makes a first import, which in formats 1 and 2 left no memory."""

    def first(game, text):
        with monkeypatch.context() as patch:
            if request.param == "from the log":
                patch.setattr(memory, "remember", lambda *_: None)
            imported(game, text)

    return first


@pytest.mark.parametrize(
    "play",
    [
        "adjust Kira Ataru=+2",
        "set Kira Ataru=none",
        "set Kira health=12",
        "adjust Kira health=-2 light=+9",
        "set Kira hidden=yes",
        "set Kira attack=ataru",
        "set Kira disarmed=yes",
        "note Kira Age 25",
        "note Kira Age none",
    ],
)
def test_the_same_file_changes_nothing(force, first, play):
    text = f"{KIRA}\nHidden: no\nAttack: str\nDisarmed: no"
    first(force, text)
    force.run(play)
    before = force.sheet("Kira")
    for _ in range(2):
        assert imported(force, text)["unchanged"] == ["Kira"]
        assert force.sheet("Kira") == before


def test_only_what_the_file_changed_is_written(force, first):
    first(force, KIRA)
    force.run("adjust Kira Ataru=+2 Strength=+1")
    result = imported(force, KIRA.replace("Strength: 3", "Strength: 6") + "\nSoresu: 1")
    assert force.sheet("Kira")["traits"] == {"Strength": 6, "Ataru": 7, "Soresu": 1}
    assert result["updated"] == ["Kira"]
    assert result["kept"] == [{"character": "Kira", "label": "Ataru", "value": "7", "in_file": "5"}]


def test_a_blessing_that_was_lost_stays_lost(crusade, first):
    first(crusade, "Name: Sofia\nBlessings: Bold, Pious")
    crusade.run("set Sofia blessings=Pious,Lucky")
    imported(crusade, "Name: Sofia\nBlessings: Bold, Pious, Keen")
    assert crusade.sheet("Sofia")["blessings"] == ["Pious", "Lucky", "Keen"]


def test_a_sheet_that_was_typed_in_keeps_what_play_changed(force):
    force.run("add Kira str=2 Ataru=5 hidden=yes", "adjust Kira Ataru=+2")
    force.run("set Kira Soresu=1", "set Kira Soresu=none", "adjust Kira str=+5", "undo")
    imported(force, f"{KIRA}\nSoresu: 1\nHidden: no")
    kira = force.sheet("Kira")
    assert kira["traits"] == {"Strength": 3, "Ataru": 7}
    assert kira["hidden"]


def test_a_file_that_changes_its_mind_reveals(force):
    imported(force, "Name: Vorn\nHidden: yes")
    imported(force, "Name: Vorn\nHidden: no")
    assert not force.sheet("Vorn")["hidden"]


def test_two_files_that_disagree_do_not_take_turns(force):
    imported(force, KIRA, "roster.txt")
    imported(force, KIRA.replace("Ataru: 5", "Ataru: 6"), "own.txt")
    imported(force, KIRA, "roster.txt")
    assert force.sheet("Kira")["traits"]["Ataru"] == 6


def test_the_memory_follows_a_rename_and_an_undo(force, first):
    first(force, KIRA)
    force.run("adjust Kira Ataru=+2", "rename Kira Sol")
    text = KIRA.replace("Kira", "Sol")
    imported(force, text)
    assert force.sheet("Sol")["traits"]["Ataru"] == 7
    for _ in range(2):
        imported(force, text.replace("Ataru: 5", "Ataru: 9"))
        assert force.sheet("Sol")["traits"]["Ataru"] == 9
        force.run("undo")


def test_a_correction_is_remembered_until_its_line_changes(force):
    corrections = {
        "Strength: 3": Meaning("trait", "Strength", "4"),
        "Health: 8": Meaning("note", "Cloak", "8"),
    }
    save_corrected(force, KIRA, corrections)
    assert imported(force, KIRA)["unchanged"] == ["Kira"]
    imported(force, KIRA.replace("Strength: 3", "Strength: 5"))
    kira = force.sheet("Kira")
    assert (kira["traits"]["Strength"], kira["full_health"]) == (5, 0)


def test_an_outside_books_wounds_are_not_healed():
    with Game("tinderbox") as game:
        save(game, "Mo", ("trait", "Grit", "2"), ("trait", "Scars", "1"))
        game.run("adjust Mo scars=+2")
        save(game, "Mo", ("trait", "Grit", "3"), ("key", "scars", "1"))
        mo = game.sheet("Mo")
        assert (mo["traits"], mo["scars"]) == ({"Grit": 3}, 3)
        save(game, "Mo", ("trait", "Scars", "0"))
        assert game.sheet("Mo")["scars"] == 0


UPKEEP = (
    ("trait", "Dexterity", "2"),
    ("supply", "Credits", "900"),
    ("supply", "Shots", "5/6"),
    ("condition", "Sprain", "-2 (on Dexterity, attack)"),
    ("cost", "Leap", "2"),
)


def test_supplies_conditions_and_costs_are_saved_once(force):
    save(force, "Kira", *UPKEEP)
    kira = force.sheet("Kira")
    assert (kira["supplies"], kira["supplies_max"]) == ({"Credits": 900, "Shots": 5}, {"Shots": 6})
    assert kira["conditions_on"] == {"Sprain": ["Dexterity", "attack"]}
    assert kira["costs"] == {"Leap": 2}
    force.run("spend Kira Shots 3", "supply Kira Credits none", "condition Kira Sprain none")
    force.run("set Kira attunement=9", "power Kira Leap cost=3")
    assert save(force, "Kira", *UPKEEP).result["unchanged"] == ["Kira"]
    save(force, "Kira", ("supply", "Shots", "5/8"))
    kira = force.sheet("Kira")
    assert (kira["supplies"], kira["supplies_max"]) == ({"Shots": 2}, {"Shots": 8})


@pytest.mark.parametrize("approval", ["no", "yes"])
def test_a_players_import_sets_no_condition(approval):
    with table_of("force", f"table approval={approval}") as game:
        result = save(game, "Kira", *UPKEEP, by="own").result
        if approval == "yes":
            assert game.sheet("Kira")["supplies"] == {}
            result = game.run(f"approve {result['request']}")
        kira = game.sheet("Kira")
        assert (kira["supplies"]["Credits"], kira["conditions"]) == (900, {})
        assert "only the GM sets a condition" in result["skipped"][0]
        save(game, "Kira", *UPKEEP)
        assert game.sheet("Kira")["conditions"] == {"Sprain": -2}


def test_an_unchanged_hidden_sheet_is_not_told_of():
    with table_of("force") as game:
        text = "Name: Shade\nHidden: yes\nJuyo: 71\nAge: 83"
        imported(game, text)
        game.run("adjust Shade Juyo=+2")
        for again in (text, text.replace("83", "84")):
            imported(game, again)
            assert send(game, "own", "show").report.title == "Behind the screen"
            assert "Shade" not in data.render(send(game, "own", "log"))


def test_a_preview_says_that_it_would_change_someone(force):
    assert imported(force, KIRA, options="preview=yes")["new"] == ["Kira"]
    force.run("add Kira")
    assert "Kira is already in the campaign" in force.text("import sheet.txt preview=yes")


def test_a_name_alone_is_a_character(crusade):
    assert imported(crusade, "Name: Mo")["new"] == ["Mo"]


def test_what_is_offered_is_listed_with_the_way_to_take_it(force):
    command = sheets("Kira")
    (candidate,) = command.reading.candidates
    offer = Meaning("supply", "Credits", "900")
    line = Field("Line 2", "Credits: 900", Meaning("note", "Credits", "900"), offer=offer)
    reading = Reading((Candidate((*candidate.fields, line)),))
    answer = force.session().submit(replace(command, reading=reading))
    assert json.loads(data.render(answer))["result"]["offered"] == [
        {"character": "Kira", "place": "Line 2", "text": "Credits: 900"}
        | {"kind": "supply", "label": "Credits", "value": "900"}
    ]
    assert "import sheet.txt take=all" in force.text("show")
    force.session().submit(replace(command, reading=reading.taking(everything=True)))
    kira = force.sheet("Kira")
    assert (kira["supplies"], kira["notes"]) == ({"Credits": 900}, {})


def test_a_request_as_format_2_stored_it_can_be_approved():
    name = {"place": "Line 1", "text": "Name: Kira", "meaning": {"kind": "name", "value": "Kira"}}
    trait = {"kind": "trait", "label": "Ataru", "value": "5"}
    fields = [name, {"place": "Line 2", "text": "Ataru 5", "meaning": trait}]
    stored = {"verb": "import", "source": "a.txt", "reading": {"candidates": [{"fields": fields}]}}
    with table_of("force", "table approval=yes") as game:
        asked = game.sit(seat(game, "own")).submit(convert(stored, ImportSheets))
        game.run(f"approve {asked.entry}")
        assert game.sheet("Kira")["traits"] == {"Ataru": 5}


@pytest.mark.parametrize("format", [1, 2])
def test_a_sheet_that_a_release_imported_keeps_what_play_gave(format):
    export = TESTS / "fixtures" / f"format-{format}-force.json"
    with Game() as game:
        game.run(f'restore "{export}"')
        (label, rating), *_ = game.sheet("Mira")["traits"].items()
        game.run(f"adjust Mira {label}=+2")
        save(game, "Mira", ("trait", label, str(rating)))
        assert game.sheet("Mira")["traits"][label] == rating + 2


TITLED = "Oda Venn\n\nStrength: 2\nGunplay: 3\nCredits: 900\nForce Push 2 (costs 2 attunement)"


def test_what_was_taken_is_not_offered_again(force):
    imported(force, TITLED, options="take=all")
    force.run('set "Oda Venn" Gunplay=none', 'spend "Oda Venn" Credits 50', 'rename "Oda Venn" Oda')
    before = force.sheet("Oda")
    assert (before["supplies"], before["costs"]) == ({"Credits": 850}, {"Force Push": 2})
    for options in ("", "take=all", "take=Gunplay"):
        result = imported(force, TITLED, options=options)
        assert (result["unchanged"], result["offered"]) == (["Oda"], [])
        assert force.sheet("Oda") == before


def test_an_offer_can_be_taken_later(force):
    assert imported(force, TITLED, options='name="Oda Venn"')["offered"]
    imported(force, TITLED, options='name="Oda Venn" take=all')
    oda = force.sheet('"Oda Venn"')
    assert (oda["traits"]["Gunplay"], oda["supplies"], oda["notes"]) == (3, {"Credits": 900}, {})


def test_one_sheet_can_make_a_second_character(force):
    imported(force, KIRA)
    assert imported(force, KIRA, options="name=Twin")["new"] == ["Twin"]
    assert imported(force, KIRA)["unchanged"] == ["Kira"]


def test_a_player_is_not_told_whose_sheet_a_text_is():
    with table_of("force") as game:
        imported(game, TITLED, options="name=Shade take=all")
        game.run("set Shade hidden=yes")
        read = for_seat.read_sheets(game.sit(seat(game, "own")), TITLED.encode(), "sheet.txt")
        assert "Shade" not in repr(read)
        assert "Gunplay" in [field.offer.label for _, field in read.reading.offered()]


def test_a_sheets_own_copy_reads_back_whole(force):
    save(force, "Kira", *UPKEEP, ("note", "Age", "24"))
    copy = force.text("sheet Kira")
    assert imported(force, copy)["unchanged"] == ["Kira"]
    with Game("force") as other:
        imported(other, copy)
        assert other.sheet("Kira") == force.sheet("Kira")


def test_an_outside_books_numbers_are_read_from_a_file():
    with Game("tinderbox") as game:
        imported(game, "Name: Mo\nGrit: 2\nScars: 1")
        game.run("adjust Mo scars=+2", "import sheet.txt")
        mo = game.sheet("Mo")
        assert (mo["scars"], mo["notes"]) == (3, {})


def test_what_was_taken_from_a_sheet_with_no_name_is_remembered(force):
    text = "Strength: 2\nCredits: 900\nForce Push 2 (costs 2 attunement)"
    imported(force, text, options="name=Oda take=all")
    result = imported(force, text, options="name=Oda")
    assert (result["unchanged"], result["offered"]) == (["Oda"], [])


def test_a_second_name_that_was_taken_starts_its_character_again(force):
    text = "Name: Ann\nStrength: 1\nCompanion\nName: Bob\nStrength: 2\nAge: 9"
    assert imported(force, text, options="take=all")["new"] == ["Ann", "Bob"]
    result = imported(force, text)
    assert (result["unchanged"], result["offered"]) == (["Ann", "Bob"], [])
