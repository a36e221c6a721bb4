"""What a campaign can begin with, and beginning it."""

from rollbook.books import beginning, beginnings, book_made_from, open_book
from rollbook.core.names import fold
from rollbook.features.own_rules.model import BOOK_ID, PLAIN_VERSION
from rollbook.features.own_rules.verbs import ChangeRules
from rollbook.features.starting.verbs import FirstRules
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER
from rollbook.store.campaigns import Campaign


def offered() -> dict[str, str]:
    """A title for each name that `start_campaign` takes."""
    titles = {}
    for name in beginnings():
        id, text = beginning(name)
        titles[name] = open_book(id).title
        if text:
            titles[name] += f": {book_made_from(id, text).title}"
    return titles


def start_campaign(lobby: Lobby, name: str, rules: str, group: str = "") -> Campaign:
    """`rules` is a book's id or a starter's name. It is never taken for a file's."""
    id, text = beginning(fold(rules))
    return start_with(lobby, name, text, group, id)


def start_with(
    lobby: Lobby, name: str, text: str, group: str = "", book: str = BOOK_ID
) -> Campaign:
    """Start a campaign whose first entry gives it these rules. If they are refused, so is it."""
    with lobby.database.transaction(write=True):
        campaign = lobby.create(name, book, group)
        if text:
            command = ChangeRules(text, PLAIN_VERSION) if book == BOOK_ID else FirstRules(text)
            lobby.sit(campaign, OWNER).submit(command)
        return campaign
