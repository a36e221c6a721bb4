"""Starting a bot. Secrets come from the environment, since arguments show in process lists."""

import asyncio
import logging
import os
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from importlib.util import find_spec

from rollbook.core.refusal import Refusal
from rollbook.hosting import signals
from rollbook.hosting.server import ServerHosting
from rollbook.hosting.terminal import Rollbook
from rollbook.mush import bot as mush
from rollbook.mush.connection import Login
from rollbook.mush.handler import MushHandler


def run_discord(rollbook: Rollbook) -> None:
    if find_spec("discord") is None:
        raise Refusal("file", 'The bot needs discord.py. In the clone: pip install ".[discord]"')
    from rollbook.discord.bot import run

    token = _secret("ROLLBOOK_DISCORD_TOKEN", "the bot's token")
    _run(rollbook, lambda hosting: run(hosting, token))


def run_mush(rollbook: Rollbook, host: str, port: int, name: str, tls: bool) -> None:
    password = _secret("ROLLBOOK_MUSH_PASSWORD", f"{name}'s password")
    login = Login(host, port, name, password, tls)
    campaign = rollbook.session().campaign
    _run(rollbook, lambda hosting: mush.run(MushHandler(hosting, campaign), login))


def _secret(variable: str, meaning: str) -> str:
    if secret := os.environ.get(variable, "").strip():
        return secret
    raise Refusal("malformed", f"Put {meaning} in the environment variable {variable}.")


def _run(rollbook: Rollbook, bot: Callable[[ServerHosting], Coroutine[None, None, None]]) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("rollbook").setLevel(logging.INFO)
    assert rollbook.path is not None
    rollbook.close()  # the hosting watches its own connections
    with closing(ServerHosting(rollbook.path)) as hosting, suppress(asyncio.CancelledError):
        asyncio.run(_until_stopped(bot(hosting)))


async def _until_stopped(bot: Coroutine[None, None, None]) -> None:
    loop = asyncio.get_running_loop()
    task = asyncio.create_task(bot)

    def cancel(_signal: int) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(task.cancel)

    signals.on_stop(cancel)
    await task
