"""A verb that a book does not offer for a character is one that it would refuse."""

import pytest

from rollbook import Refusal
from tests.support.helpers import BOOKS, OWN, Game
from tests.support.random_play import attempt, script


def is_withheld(game, line):
    session = game.session()
    try:
        command = session.parse(line)
        sheet = session.sheet(command.actor) if command.actor else None
    except Refusal:
        return False
    if session.campaign.book == "own" and getattr(command, "task", None):
        return False  # A roll at a task takes no turn, and its mission plan offers it.
    return sheet is not None and not session.book.allows(session.context(), sheet, type(command))


@pytest.mark.parametrize("book", [*BOOKS, OWN])
def test_what_is_not_offered_is_refused(book):
    withheld = 0
    for seed in range(4):
        with Game(book) as game:
            for line in script(book, seed, 150):
                if is_withheld(game, line):
                    withheld += 1
                    game.refusal(line)
                else:
                    attempt(game, line)
    assert withheld > 20
