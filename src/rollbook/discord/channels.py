"""Channels that play a campaign, and what each has been told."""

from typing import NamedTuple

import discord
from msgspec import Struct, field

from rollbook.books import installed
from rollbook.discord.messages import Message
from rollbook.features.channels.storage import Channels
from rollbook.features.seats.finding import is_seated
from rollbook.referee.lobby import Lobby
from rollbook.store.campaigns import Campaign

PLATFORM = "discord"


class Place(Struct, frozen=True):
    """Where an interaction comes from."""

    channel: str
    room: str  # the channel itself, or one of its threads
    title: str
    in_forum: bool


def place_of(interaction: discord.Interaction) -> Place:
    here = interaction.channel
    room = str(interaction.channel_id)
    # A thread's scene is for everyone at the campaign, so a private thread must not become one.
    if isinstance(here, discord.Thread) and not here.is_private():
        in_forum = isinstance(here.parent, discord.ForumChannel)
        return Place(channel=str(here.parent_id), room=room, title=here.name, in_forum=in_forum)
    return Place(channel=room, room=room, title="", in_forum=False)


class OutgoingMessage(Struct, frozen=True):
    room: str
    nonce: str  # by which Discord drops a repeat
    message: Message | None = None  # None for a post's prose; the nonce is then its excerpt's id
    direct: bool = False  # the room is a user


class Excerpt(Struct, kw_only=True):
    """Where a post's prose is shown. The prose itself is stored only in its post."""

    id: str
    channel: str
    campaign: int
    post: int
    room: str
    copies: list[tuple[int, int]] = field(default_factory=list)  # the ids of a room and a message
    sent: int = 0  # how many messages were ever sent, which gives each a nonce of its own
    in_doubt: bool = False  # one more may have arrived, and not been noted


class Channel(Struct, kw_only=True):
    id: str
    opened_by: int  # a GM's seat; when that ends, so does the link
    token: str | None  # the digest of the invitation that linked it, which must not be replaced
    home: str  # the room for scenes without a thread; a forum has none but its posts
    scenes: dict[str, int]  # by room
    told: int  # the latest post that has reached the outbox
    called: list[str] = field(default_factory=list)  # the open questions that it was asked
    asked_in: dict[str, str] = field(default_factory=dict)  # the room of each of those
    reminded: list[str] = field(default_factory=list)  # those questions, each with its urgency
    nudged: list[str] = field(default_factory=list)  # the secret questions whose members know
    revision: int = -1  # the campaign's, when there was last nothing more to tell
    outbox: list[OutgoingMessage] = field(default_factory=list)

    def room_of(self, scene: int) -> str | None:
        for room, number in self.scenes.items():
            if number == scene:
                return room
        return None

    def rooms_from(self, room: str) -> list[str]:
        """List that room, and then the rooms to fall back on if it is shut."""
        newest = list(self.scenes)[-1]
        return [room, self.home, newest]


class Link(NamedTuple):
    """A channel, and the campaign that it plays."""

    campaign: Campaign
    channel: Channel


def every(lobby: Lobby) -> list[Link]:
    """List the links whose GM still has a seat, and whose book is installed."""
    return [link for link in _live_links(lobby) if link.campaign.book in installed()]


def find(lobby: Lobby, id: str) -> Link | None:
    """Find a channel's link, even if its book is not installed."""
    links = _live_links(lobby, id)
    return links[0] if links else None


def _live_links(lobby: Lobby, id: str | None = None) -> list[Link]:
    return [
        Link(campaign, channel)
        for campaign, channel in Channels(lobby).every(Channel, id)
        if is_seated(lobby, campaign, channel.opened_by, channel.token)
    ]
