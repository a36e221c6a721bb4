"""Posting to channels.

Whatever a channel sees, its own rolls included, goes from the log to an outbox in the file, and
leaves that when Discord has taken it. So nothing is told twice, or lost to a fault or a restart.
"""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from functools import partial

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


class Outbox:
    def __init__(self, client: discord.Client, hosting: ServerHosting) -> None:
        self._client, self._hosting, self._prose = client, hosting, ProseSync(client, hosting)
        self._locks = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._tries = Counter[str]()  # how often each job has been tried and is still not done
        self._rounds = 0

    async def make_round(self) -> None:
        """A job that stays undone is tried less and less often, and holds up no other."""
        self._rounds += 1
        behind, outdated, asking = await self._hosting.read(self._survey)
        jobs: dict[str, Callable[[], Awaitable[object]]] = {
            **{f"post in channel {id}": partial(self._empty_outbox, id) for id in behind},
            **{f"update prose {id}": partial(self._prose.update, id) for id in outdated},
        }
        # Buttons do not work in an archived thread.
        for room in filter(self._may_be_archived, asking):
            jobs[f"reopen thread {room}"] = partial(api_calls.reopen, self._client, room)
        self._tries = Counter({name: self._tries[name] for name in jobs})
        for name, job in jobs.items():
            if self._rounds % min(2 ** self._tries[name], LONGEST_REST) == 0:
                self._tries[name] += 1
                try:
                    if await job():
                        del self._tries[name]
                except FAILURES as error:
                    log.warning("Cannot %s, and will try again: %s", name, error)

    async def catch_up(self, channel: str) -> bool:
        """Whether the channel has now been told everything."""
        try:
            return await self._empty_outbox(channel)
        except (*FAILURES, Refusal):  # a Refusal means that the file is locked or full
            return False  # the next round tries again

    async def _empty_outbox(self, id: str) -> bool:
        async with self._locks[id]:
            sent, whole = None, True
            while channel := await self._hosting.write(partial(self._next, id, sent)):
                sent = channel.outbox[0]
                whole &= await self._deliver(sent, channel)
        return whole

    async def _deliver(self, outgoing: OutgoingMessage, channel: Channel) -> bool:
        """False if Discord will never take a message that the channel should have seen."""
        nonce, message = outgoing.nonce, outgoing.message
        if message is None:
            await self._prose.update(nonce)
        elif outgoing.direct:
            await api_calls.send_direct(self._client, outgoing.room, nonce, message)
        else:
            rooms = channel.rooms_from(outgoing.room)
            return bool(await api_calls.send(self._client, rooms, nonce, message))
        return True

    def _may_be_archived(self, room: int) -> bool:
        known = self._client.get_channel(room)
        return self._client.is_ready() and (known is None or getattr(known, "archived", False))

    def _survey(self, lobby: Lobby) -> tuple[list[str], list[str], set[int]]:
        """The channels that are behind, the outdated prose, and the rooms with open questions."""
        linked, revisions = channels.every(lobby), lobby.revisions()
        behind = [
            channel.id
            for campaign, channel in linked
            if channel.outbox or channel.revision != revisions[campaign.slug]
        ]
        asking = {int(room) for _, channel in linked for room in channel.asked_in.values()}
        return behind, Excerpts(lobby).outdated(), asking

    def _next(self, id: str, sent: OutgoingMessage | None, lobby: Lobby) -> Channel | None:
        """Remove the message that was sent. Returns the channel if it has another to send."""
        if (found := channels.find(lobby, id)) is None:
            return None
        campaign, channel = found
        channel.outbox = [each for each in channel.outbox if each.nonce != (sent and sent.nonce)]
        refill(lobby, lobby.sit(campaign), channel)
        Channels(lobby).save(id, campaign, channel)
        return channel if channel.outbox else None
