"""Posting to channels.

Whatever a channel sees, its own rolls included, goes from the log to an outbox in the file, and
leaves that when Discord has taken it. So nothing is told twice, or lost to a fault or a restart.
"""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import discord

from rollbook.core.refusal import Refusal
from rollbook.discord import api_calls, channels
from rollbook.discord.announcements import refill
from rollbook.discord.api_calls import FAILURES
from rollbook.discord.channels import Channel, OutgoingMessage
from rollbook.discord.prose_sync import ProseSync
from rollbook.features.channels.storage import Channels, Excerpts
from rollbook.hosting.server import ServerHosting
from rollbook.referee.lobby import Lobby

LONGEST_REST = 256  # rounds; Discord bans an address for many refused requests

log = logging.getLogger(__name__)


_Chore = Callable[[], Awaitable[object]]


class _Backlog(NamedTuple):
    behind: list[str]  # the channels that have not been told everything
    outdated: list[str]  # the excerpts whose prose has changed
    asking: set[int]  # the rooms that have open questions


class Outbox:
    def __init__(self, client: discord.Client, hosting: ServerHosting) -> None:
        self._client = client
        self._hosting = hosting
        self._prose = ProseSync(client, hosting)
        self._locks = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._tries = Counter[str]()  # how often each chore has been tried and is still not done
        self._rounds = 0

    async def make_round(self) -> None:
        """Do the chores. One that stays undone is tried less and less often, and holds up none."""
        self._rounds += 1
        chores = self._chores(await self._hosting.read(self._survey))
        self._tries = Counter({name: self._tries[name] for name in chores})
        for name, chore in chores.items():
            rest = min(2 ** self._tries[name], LONGEST_REST)
            if self._rounds % rest != 0:
                continue
            self._tries[name] += 1
            try:
                if await chore():
                    del self._tries[name]
            except FAILURES as error:
                log.warning("Cannot %s, and will try again: %s", name, error)

    def _chores(self, backlog: _Backlog) -> dict[str, _Chore]:
        chores: dict[str, _Chore] = {}
        for id in backlog.behind:
            chores[f"post in channel {id}"] = partial(self._empty_outbox, id)
        for id in backlog.outdated:
            chores[f"update prose {id}"] = partial(self._prose.update, id)
        for room in backlog.asking:
            if self._may_be_archived(room):  # buttons do not work in an archived thread
                chores[f"reopen thread {room}"] = partial(api_calls.reopen, self._client, room)
        return chores

    async def catch_up(self, channel: str) -> bool:
        """Post what is waiting, and say whether the channel has been told everything."""
        try:
            return await self._empty_outbox(channel)
        except (*FAILURES, Refusal):  # a Refusal means that the file is locked or full
            return False  # the next round tries again

    async def _empty_outbox(self, id: str) -> bool:
        """Send each message in turn, and say whether Discord took them all."""
        sent = None
        took_all = True
        async with self._locks[id]:
            while channel := await self._hosting.write(partial(self._advance, id, sent)):
                sent = channel.outbox[0]
                if not await self._deliver(sent, channel):
                    took_all = False
        return took_all

    async def _deliver(self, outgoing: OutgoingMessage, channel: Channel) -> bool:
        """Send one message. Returns False if Discord will never show it to the channel."""
        nonce = outgoing.nonce
        message = outgoing.message
        if message is None:
            await self._prose.update(nonce)
        elif outgoing.direct:
            await api_calls.send_direct(self._client, outgoing.room, nonce, message)
        else:
            rooms = channel.rooms_from(outgoing.room)
            return bool(await api_calls.send(self._client, rooms, nonce, message))
        return True

    def _may_be_archived(self, room: int) -> bool:
        """Once the client is ready, its cache lacks only the threads that are archived."""
        if not self._client.is_ready():
            return False
        cached = self._client.get_channel(room)
        return cached is None or getattr(cached, "archived", False)

    def _survey(self, lobby: Lobby) -> _Backlog:
        links = channels.every(lobby)
        revisions = lobby.revisions()
        behind = []
        asking: set[int] = set()
        for campaign, channel in links:
            if channel.outbox or channel.revision != revisions[campaign.slug]:
                behind.append(channel.id)
            asking.update(int(room) for room in channel.asked_in.values())
        return _Backlog(behind, Excerpts(lobby).outdated(), asking)

    def _advance(self, id: str, sent: OutgoingMessage | None, lobby: Lobby) -> Channel | None:
        """Remove the message that was sent. Returns the channel if it has another to send."""
        link = channels.find(lobby, id)
        if link is None:
            return None
        campaign, channel = link
        if sent is not None:
            channel.outbox = [each for each in channel.outbox if each.nonce != sent.nonce]
        refill(lobby, lobby.sit(campaign), channel)
        Channels(lobby).save(id, campaign, channel)
        return channel if channel.outbox else None
