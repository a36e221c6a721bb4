"""The Discord bot in simcord, on a server with a manager and two members."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from unittest.mock import patch

import discord
import simcord
from simcord.builders import ChannelHandle

from rollbook.discord.bot import TICK, Bot
from rollbook.features.drafts.editing import rewrite_post
from rollbook.hosting.server import ServerHosting
from rollbook.referee.submission import Submission
from tests.support.helpers import Game, seeded


class Guild:
    def __init__(self, path):
        self.path, self.faces, self._roll = path, deque(), seeded(0)
        self.now = datetime.now(UTC).replace(microsecond=0)
        self.service = ServerHosting(path, self._die, lambda: self.now)
        self._heard, self.application = {}, {"bot_public": False}

    def _die(self, sides):
        return self.faces.popleft() if self.faces else self._roll(sides)

    def furnish(self, env):
        self.env, self.server = env, env.create_guild()
        self.channel = self.server.create_text_channel("ic")
        staff = self.server.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.server.add_member(env.create_user("gil"), roles=[staff])
        self.ana, self.ben = (self.server.add_member(env.create_user(n)) for n in ("ana", "ben"))
        self._emit, env.backend.emit = env.backend.emit, self._overhear

    def _overhear(self, event, payload):
        if event == "INTERACTION_CREATE":
            self._interaction = payload
        self._emit(event, payload)

    async def repeat(self):
        """Deliver the latest interaction again, as Discord may."""
        self._emit("INTERACTION_CREATE", self._interaction)
        await self.env.settle()

    def terminal(self, *lines):
        with Game(path=self.path) as game:
            return game.run(*lines)

    def thread(self, name, parent=None, **options):
        parent = parent or self.channel
        made = self.env.backend.create_thread(parent.id, name, self.gm.id, **options)
        return ChannelHandle(self.env, self.server, made)

    async def slash(self, member, command, /, room=None, **options):
        """What the member alone was told."""
        return privately(await member.slash(room or self.channel, command, **options))

    async def rb(self, member, *lines, room=None):
        return "\n".join([await self.slash(member, "rb", room, line=line) for line in lines])

    def news(self, room=None):
        """The messages that everyone can see, since this was last asked."""
        room = room or self.channel
        stored = self.env.backend.messages.get(room.id, {}).values()
        public = [m for m in stored if m.author_id == self.env.bot.user.id and not m.is_ephemeral]
        start, self._heard[room.id] = self._heard.get(room.id, 0), len(public)
        return public[start:]

    def direct(self, member):
        """The direct messages to a member, since this was last asked."""
        return self.text(self.env.backend.get_dm_channel(member.id))

    def shown(self, room=None):
        """Each message as it now stands."""
        stored = self.env.backend.messages.get((room or self.channel).id, {}).values()
        return [message.content for message in stored if not message.is_ephemeral]

    def write(self, prose, *lines, scene=1):
        """A post from the table, by its number."""
        with Game(path=self.path) as game:
            commands = [game.session().parse(line) for line in lines]
            return game.session().send(Submission(commands, prose=prose, scene=scene)).number

    def rewrite(self, post, prose):
        with Game(path=self.path) as game:
            rewrite_post(game.session(), post, prose)

    def archive(self, thread, **more):
        self.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True, **more})

    def is_archived(self, thread):
        return self.env.backend.get_channel(thread.id).thread_metadata.archived

    def text(self, room=None):
        return "\n".join(message.content for message in self.news(room))

    def last(self):
        return self.channel.history(viewer=self.server.owner)[-1]

    async def wait(self, ticks=1):
        for _ in range(ticks):
            await self.env.advance_time(TICK)

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(Bot(self.service))
        assert old is not self.env.bot


def privately(result):
    assert result.acknowledged
    assert result.ephemeral
    messages = filter(None, [result.response, *result.followups])
    return "\n".join(message.content for message in messages if message.ephemeral)


@asynccontextmanager
async def simulated(path):
    guild, stock = Guild(path), discord.http.HTTPClient.application_info

    async def application(http):  # simcord's is always public, and owned by the bot
        return await stock(http) | guild.application

    with closing(guild.service), patch("discord.http.HTTPClient.application_info", application):
        async with simcord.run(Bot(guild.service)) as env:
            guild.furnish(env)
            await env.settle()
            yield guild


def in_a_guild(test):
    """Runs a coroutine as a test, in a loop of its own."""

    async def play(path):
        async with simulated(path) as guild:
            await test(guild)

    def run(tmp_path, caplog):
        asyncio.run(play(tmp_path / "discord.db"))
        assert not [record for record in caplog.records if record.exc_info]

    run.__name__ = test.__name__
    return run
