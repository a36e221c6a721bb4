"""What a sheet marks as secret is never published."""

import pytest
from openpyxl import Workbook

from rollbook.core.refusal import Refusal
from rollbook.features.importing import for_seat
from rollbook.features.importing.readings import Meaning
from rollbook.features.importing.taking_offers import _with_meanings
from tests.support.helpers import Game


@pytest.fixture
def game():
    with Game("force") as game:
        yield game


@pytest.mark.parametrize(
    "secret",
    [
        "[private]Truth: emu[/private]",
        "[PRIVATE=Tam]\nemu",
        "[hide]emu[/hide]",
    ],
)
@pytest.mark.parametrize("start", ["Name: Kira\nStr: 3\n", "Name,Str,Notes\nKira,3,"])
def test_a_sheet_or_roster_with_a_secret_is_refused_unread(game, start, secret):
    with pytest.raises(Refusal, match=r"Line \d marks something as private") as refused:
        for_seat.read_sheets(game.session(), (start + secret).encode(), "kira.txt")
    assert "emu" not in refused.value.cause


@pytest.mark.parametrize(
    "folded", [b"[spoiler=Stats]\nStr: 3\n[/spoiler]", b"History: [spoiler]Long.[/spoiler]"]
)
def test_a_spoiler_is_no_secret(game, folded):
    text = b"Name: Kira\nHidden: no\n" + folded
    assert for_seat.read_sheets(game.session(), text, "kira.txt").claims == ["Kira"]


def test_a_workbook_with_a_secret_is_refused(game, tmp_path):
    book = Workbook()
    book.active.append(["Name", "Str", "Notes"])
    book.active.append(["Kira", 3, "[private]emu[/private]"])
    book.save(tmp_path / "cast.xlsx")
    with pytest.raises(Refusal, match="Row 2 marks something as private"):
        for_seat.read_sheets(game.session(), (tmp_path / "cast.xlsx").read_bytes(), "cast.xlsx")


def test_a_secret_typed_into_the_preview_is_refused(game):
    def correct(reading):
        return _with_meanings(reading, {2: Meaning("note", "Truth", "[private]a[/private]")}), None

    file = for_seat.SheetFile(b"Name: Kira\nShip: Gull", "kira.txt", correct)
    with pytest.raises(Refusal, match="Line 2 marks something as private"):
        for_seat.save_file(game.session(), file, "once")


def test_making_a_note_private_says_that_it_was_public(game):
    game.run("add Kira", "note Kira Truth emu")
    assert "was public" in game.text("note Kira Truth emu private=yes")
    assert "was public" not in game.text("note Kira Truth emu private=gm")
    assert "was public" not in game.text("note Kira Oath kept private=gm")
