"""Requests to Discord about messages, and what each refusal means."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus

import aiohttp
import discord

from rollbook.discord.messages import Message

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
# These are Discord's codes for a thread, which come with a 400 or a 403.
ARCHIVED = 50083
LOCKED = 160005

log = logging.getLogger(__name__)


def _is_shut(error: discord.HTTPException) -> bool:
    """Say whether the room is deleted, forbidden to the bot, archived or locked."""
    gone = isinstance(error, discord.Forbidden | discord.NotFound)
    return gone or error.code in (ARCHIVED, LOCKED)


def _is_final(error: discord.HTTPException) -> bool:
    """Say whether trying again would get the same refusal."""
    return _is_shut(error) or error.status == HTTPStatus.BAD_REQUEST


async def send(
    client: discord.Client, rooms: Sequence[str], nonce: str, message: Message
) -> discord.Message | None:
    """Send to the first room that is open. Returns None if Discord will never take it."""
    room, *others = dict.fromkeys(rooms)
    try:
        target = client.get_partial_messageable(int(room))
        return await target.send(nonce=nonce, **message.arguments())
    except discord.HTTPException as error:
        if _is_shut(error) and others:
            return await send(client, others, nonce, message)
        if _is_shut(error) or not _is_final(error):
            raise
        # The server's word filter may refuse it. Trying again would hold up all that follows.
        log.warning("Discord will not take a message for channel %s: %s", room, error)
        return None


async def send_direct(client: discord.Client, user: str, nonce: str, message: Message) -> None:
    try:
        room = await client.create_dm(discord.Object(int(user)))
        await room.send(nonce=nonce, **message.arguments())
    except discord.HTTPException as error:
        if not _is_final(error):
            raise
        log.warning("User %s takes no direct messages: %s", user, error)


async def edit(client: discord.Client, room: int, id: int, message: Message) -> None:
    """A message that cannot be changed is deleted, so that its old words do not stay."""
    try:
        await reopen(client, room)
        target = client.get_partial_messageable(room).get_partial_message(id)
        await target.edit(**message.arguments())
    except discord.HTTPException as error:
        if not _is_final(error):
            raise
        await delete(client, room, id)


async def delete(client: discord.Client, room: int, id: int) -> None:
    """Delete a message, which Discord allows even in an archived thread."""
    with suppress(discord.NotFound):
        await client.get_partial_messageable(room).get_partial_message(id).delete()


async def reopen(client: discord.Client, room: int) -> None:
    """Unarchive the room if it is an archived thread. Those are not in discord.py's cache."""
    found = client.get_channel(room) or await client.fetch_channel(room)
    if isinstance(found, discord.Thread) and found.archived and not found.locked:
        await found.edit(archived=False)
