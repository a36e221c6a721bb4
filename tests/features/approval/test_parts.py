"""Answering a request as it now stands, and change by change."""

import pytest

from rollbook import Refusal
from rollbook.features.approval.changes import AskedListChange
from rollbook.features.importing import for_seat
from rollbook.features.waits.awaited import waits_of
from rollbook.render import data
from tests.support.helpers import BOOKS
from tests.support.seating import seat, send, table_of


@pytest.fixture(params=BOOKS)
def game(request):
    with table_of(request.param, "set Kira Wits=1 Lore=1", "table approval=yes") as game:
        yield game


def ask(game, line):
    return send(game, "own", line).result["request"]


def ask_to_import(game, sheet):
    session = game.sit(seat(game, "own"))
    command = for_seat.read_sheets(session, sheet.encode(), "kira.csv")
    return session.submit(command).result["request"]


def waiting_parts(game):
    return [part["part"] for each in game.run("requests")["requests"] for part in each["parts"]]


def test_a_move_shows_the_present_sheet_and_an_older_button_is_refused(game):
    ask(game, "set Kira Wits=2")
    (old,) = waits_of(game.session())
    game.run("set Kira Wits=5")
    (new,) = waits_of(game.session())
    assert "Wits 2 (was Wits 5)" in new.move.detail
    with pytest.raises(Refusal, match="no longer what you were shown"):
        game.session().submit(old.move.buttons[0].command)
    assert game.sheet("Kira")["traits"]["Wits"] == 5
    game.run("set Kira Lore=4")
    game.session().submit(new.move.buttons[0].command)
    assert game.sheet("Kira")["traits"] == {"Wits": 2, "Lore": 4}


def test_a_summary_leaves_out_the_traits_that_stay(game):
    request = ask(game, "set Kira Wits=2")
    detail = game.run(f"decline {request}")["detail"]
    assert detail.endswith(": Wits 2 (was Wits 1)")


def test_a_summary_splits_a_list_only_between_its_values():
    before = "Dazed -1 (on Wits, Lore), Tired -1"
    after = "Dazed -2 (on Wits, Lore), Tired -1"
    change = AskedListChange("Kira", "Conditions", before, after).narrowed()
    assert str(change) == "Dazed -2 (on Wits, Lore) (was Dazed -1 (on Wits, Lore))"


def test_a_note_that_looks_like_a_list_is_shown_whole(game):
    first = ask_to_import(game, 'Name,Home\nKira,"Room 1, Room 2"')
    game.run(f"approve {first}")
    request = ask_to_import(game, 'Name,Home\nKira,"Room 1, Room 3"')
    detail = game.run(f"decline {request}")["detail"]
    assert detail == "Note: Home: Room 1, Room 3 (was Room 1, Room 2)"


def test_a_move_that_cannot_be_approved_offers_only_decline(game):
    ask(game, "set Kira Wits=2")
    game.run("revoke own")
    (wait,) = waits_of(game.session())
    (button,) = wait.move.buttons
    assert game.session().submit(button.command).result["declined"]


def test_each_change_is_answered_by_itself_and_can_be_undone(game):
    number = ask(game, "set Kira Wits=2 Lore=9 Luck=3")
    before = game.records()
    game.run(f"approve {number} only=1", f"decline {number} only=2")
    assert game.sheet("Kira")["traits"] == {"Wits": 2, "Lore": 1}
    assert waiting_parts(game) == [3]
    assert game.refusal(f"approve {number} only=2").kind == "stale"
    assert game.refusal(f"approve {number} only=4").kind == "unknown"
    game.run(f"approve {number}")
    assert game.sheet("Kira")["traits"] == {"Wits": 2, "Lore": 1, "Luck": 3}
    assert game.run("requests")["requests"] == []
    game.run("undo", "undo", "undo", "verify")
    assert game.records() == before


def test_a_request_ends_when_the_rest_would_change_nothing(game):
    number = ask(game, "set Kira Wits=2 Lore=1")
    game.run(f"approve {number} only=1")
    assert game.run("requests")["requests"] == []


def test_an_import_is_answered_character_by_character(game):
    game.run("set Tam Luck=1")  # an import takes only the traits that the campaign knows
    session = game.sit(seat(game, "own"))
    roster = for_seat.read_sheets(session, b"Name,Luck\nKira,4\nAsh,2\nBo,3\n", "roster.csv")
    number = session.submit(roster).result["request"]
    game.run(f"approve {number} only=2", f"decline {number} only=3")
    assert seat(game, "own").plays == ("Kira", "Ash")
    assert "Luck" not in game.sheet("Kira")["traits"]
    assert "Declined" not in game.text("history Kira")
    game.run(f"approve {number}", "verify")
    assert game.sheet("Kira")["traits"]["Luck"] == 4


def test_the_history_has_both_answers_but_a_refusal_is_private(game):
    number = ask(game, "set Kira Wits=2 Lore=9")
    game.run(f"approve {number} only=1", f"decline {number} for=Later")
    for person in ("gm", "own"):
        rows = send(game, person, "history Kira").result["entries"]
        assert rows[-2]["answer"] == f"Approved, from request {number}."
        assert rows[-1]["answer"].endswith("Lore 9 (was Lore 1). “Later”")
    for line in ("history Kira", "log Kira", "log", "show"):
        seen = data.render(send(game, "other", line))
        assert "Later" not in seen
        assert "Lore 9" not in seen
