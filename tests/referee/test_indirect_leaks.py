"""Buttons, forms and wording that could give away what an entry keeps secret."""

import pytest

from rollbook import as_text
from rollbook.books.force.form_defaults import declaring
from rollbook.features.waits.awaited import waits_of
from tests.support.seating import seat, send, table_of


@pytest.mark.parametrize(("person", "is_told"), [("own", False), ("gm", True)])
def test_only_those_who_saw_a_round_are_offered_its_target(person, is_told):
    with table_of("force", "fight Kira vs Tam,Vorn") as game:
        game.run("declare Kira target=Vorn secret=yes dice=2,19")
        game.run("declare Tam dice=2,19", "declare Vorn dice=2,19")
        session = game.sit(seat(game, person))
        move = next(wait.move for wait in waits_of(session) if wait.move.who == "Kira")
        assert ("Attack Vorn until a hit" in [each.label for each in move.buttons]) == is_told
        assert ("Vorn" in move.shared[0].detail) == is_told
        form = declaring(session.context(), session.sheet("Kira"))
        assert (form.starts.get("target") == "Vorn") == is_told


def test_an_onlooker_cannot_tell_that_more_was_asked():
    def seen(asked, only):
        with table_of("force", "table approval=yes") as game:
            number = send(game, "own", f"set Kira {asked}").result["request"]
            game.run(f"approve {number} {only}")
            row = send(game, "spectator", "log").result["entries"][-1]
            return as_text(send(game, "spectator", "show")), row["line"]

    assert seen("Wits=2 Lore=9", "only=1") == seen("Wits=2", "")
