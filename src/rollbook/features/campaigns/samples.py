"""A book's sample campaign."""

from rollbook.books import open_book
from rollbook.core.refusal import Refusal
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER
from rollbook.referee.submission import Submission
from rollbook.store.campaigns import Campaign


def open_sample(lobby: Lobby, book: str, group: str = "") -> Campaign:
    """A book's sample campaign, which is made the first time."""
    if (sample := open_book(book).sample) is None:
        raise Refusal("unknown", "That rulebook has no sample.")
    if made := next((each for each in lobby.of_group(group) if each.name == sample.name), None):
        return made
    session = lobby.sit(lobby.create(sample.name, book, group), OWNER)
    for speaker, prose, lines in sample.posts:
        session.send(Submission([*map(session.parse, lines)], prose, speaker))
    return session.campaign
