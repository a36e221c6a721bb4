"""Keeping the prose on Discord the same as at the table."""

import asyncio
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from rollbook.discord import api_calls, channels
from rollbook.discord.announcements import prose_of
from rollbook.discord.channels import Excerpt
from rollbook.discord.messages import Message
from rollbook.features.channels.storage import Excerpts
from rollbook.hosting.server import ServerHosting
from rollbook.referee.lobby import Lobby


class _Update(NamedTuple):
    excerpt: Excerpt
    changes: int  # to the prose, which Discord does not show yet
    wanted: list[Message]
    rooms: list[str]  # to try in turn


class ProseSync:
    def __init__(self, client: discord.Client, hosting: ServerHosting) -> None:
        self._client = client
        self._hosting = hosting
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def update(self, id: str) -> None:
        """Send, edit and delete messages until they show the post as it now is."""
        async with self._locks.setdefault(id, asyncio.Lock()):
            excerpt, changes, wanted, rooms = await self._hosting.read(partial(self._read, id))
            if not changes:
                return
            if excerpt.in_doubt and rooms:
                # Discord answers a repeated nonce with the first message, and so gives its id.
                unsent = wanted[len(excerpt.copies) :]
                await self._send(excerpt, rooms, unsent[0] if unsent else Message("…"))
            while len(excerpt.copies) > len(wanted):
                await api_calls.delete(self._client, *excerpt.copies.pop())
                await self._save(excerpt)
            for copy, message in zip(excerpt.copies, wanted, strict=False):
                await api_calls.edit(self._client, *copy, message)
            for message in wanted[len(excerpt.copies) :]:
                await self._send(excerpt, rooms, message)
            await self._save(excerpt, changes)

    async def _send(self, excerpt: Excerpt, rooms: list[str], message: Message) -> None:
        excerpt.in_doubt = True
        await self._save(excerpt)
        sent = await api_calls.send(self._client, rooms, f"{excerpt.id}{excerpt.sent}", message)
        if sent:
            excerpt.copies.append((sent.channel.id, sent.id))
        excerpt.sent += 1
        excerpt.in_doubt = False
        await self._save(excerpt)

    async def _save(self, excerpt: Excerpt, shown: int = 0) -> None:
        await self._hosting.write(lambda lobby: Excerpts(lobby).save(excerpt.id, excerpt, shown))

    def _read(self, id: str, lobby: Lobby) -> _Update:
        excerpt, changes = Excerpts(lobby).find(id, Excerpt)
        link = channels.find(lobby, excerpt.channel)
        if link is None or link.campaign.id != excerpt.campaign:
            # The channel is unlinked, so old prose is deleted.
            return _Update(excerpt, changes, wanted=[], rooms=[])
        view = lobby.sit(link.campaign)
        post = view.readable_post(excerpt.post)
        wanted = prose_of(view, link.channel, post) if post else []
        return _Update(excerpt, changes, wanted, link.channel.rooms_from(excerpt.room))
