"""A book's sample campaign."""

from rollbook.books import open_book
from rollbook.core.refusal import Refusal
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER
from rollbook.referee.submission import Submission
from rollbook.store.campaigns import Campaign


def open_sample(lobby: Lobby, book: str, group: str = "") -> Campaign:
    """A book's sample campaign, which is made the first time."""
    sample = open_book(book).sample
    if sample is None:
        raise Refusal("unknown", "That rulebook has no sample.")
    for campaign in lobby.of_group(group):
        if campaign.name == sample.name:
            return campaign
    session = lobby.sit(lobby.create(sample.name, book, group), OWNER)
    for speaker, prose, lines in sample.posts:
        commands = [session.parse(line) for line in lines]
        session.send(Submission(commands, prose, speaker))
    return session.campaign
