"""Posting to channels.

Whatever a channel sees, its own rolls included, goes from the log to an outbox in the file, and
leaves that when Discord has taken it. So nothing is told twice, or lost to a fault or a restart.
"""

import asyncio
import logging
from collections import Counter, defaultdict
from functools import partial
from http import HTTPStatus

import aiohttp
import discord
from msgspec.structs import replace

from rollbook.campaign.office import Office
from rollbook.campaign.storage.database import Database
from rollbook.campaign.storage.seats import PUBLIC
from rollbook.campaign.storage.threads import Threads
from rollbook.discord import channels
from rollbook.discord.bulletins import queue_post
from rollbook.discord.channels import Letter

LONGEST_REST = 256  # rounds; Discord bans an address for many refused requests
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


class Crier:
    def __init__(self, client: discord.Client, office: Office) -> None:
        self._client, self._office = client, office
        self._locks = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._failures = Counter[str]()
        self._rounds = 0

    async def make_round(self) -> None:
        self._rounds += 1
        for channel in await self._office.clerk.run(self._behind):
            if self._rounds % min(2 ** self._failures[channel], LONGEST_REST) == 0:
                await self.catch_up(channel)

    async def catch_up(self, channel: str) -> bool:
        """Whether the channel has now been told everything."""
        run, whole = self._office.clerk.run, True
        async with self._locks[channel]:
            sent = None
            while found := await run(partial(self._next, channel, sent)):
                sent, spares = found
                try:
                    whole &= await self._deliver(sent, spares)
                except FAILURES as error:
                    self._failures[channel] += 1
                    log.warning("Cannot post in channel %s, and will try again: %s", channel, error)
                    return False
        del self._failures[channel]
        return whole

    async def _deliver(self, letter: Letter, spares: list[str]) -> bool:
        room, *others = dict.fromkeys([letter.room, *spares])
        try:
            target = self._client.get_partial_messageable(int(room))
            await target.send(nonce=letter.nonce, **letter.message.arguments())
        except (discord.Forbidden, discord.NotFound):  # perhaps a thread that is locked or gone
            if not others:
                raise
            return await self._deliver(replace(letter, room=others[0]), others)
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            # Such as by the server's word filter. Trying again would hold up all that follows.
            log.warning("Discord will not take a message for channel %s: %s", room, error)
            return False
        return True

    def _behind(self, database: Database) -> list[str]:
        with database.transaction(write=False):
            linked = filter(None, (channels.find(database, id) for id in channels.every(database)))
            return [
                channel.id
                for campaign, channel in linked
                if channel.outbox or channel.told < Threads(database, campaign).latest()[0]
            ]

    def _next(
        self, id: str, sent: Letter | None, database: Database
    ) -> tuple[Letter, list[str]] | None:
        """Strike off the letter that was sent, and give the next with the rooms to fall back on."""
        with database.transaction(write=True):
            if (found := channels.find(database, id)) is None:
                return None
            campaign, channel = found
            channel.outbox = [
                each for each in channel.outbox if each.nonce != (sent and sent.nonce)
            ]
            with self._office.referee(database, campaign).look(PUBLIC) as lookout:
                threads = lookout.ledger.threads
                while not channel.outbox and channel.told < threads.latest()[0]:
                    queue_post(lookout, channel, threads.post(channel.told + 1))
            channels.save(database, campaign, channel)
            spares = [channel.home, list(channel.scenes)[-1]]
            return (channel.outbox[0], spares) if channel.outbox else None
