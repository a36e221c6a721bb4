"""The Discord client that `rollbook discord` runs."""

import logging

import discord
from discord import app_commands
from discord.ext import tasks

from rollbook.core.refusal import Refusal
from rollbook.discord import play_commands
from rollbook.discord.api_calls import FAILURES
from rollbook.discord.interaction_handler import InteractionHandler
from rollbook.discord.outbox import Outbox
from rollbook.discord.setup_commands import SetupCommands, seat_commands
from rollbook.hosting.server import ServerHosting, surviving_faults

TICK = 2  # seconds between looks at the file
NEEDS = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

log = logging.getLogger(__name__)


class Bot(discord.Client):
    def __init__(self, hosting: ServerHosting) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self._hosting = hosting
        self._outbox = Outbox(self, hosting)
        self._handler = InteractionHandler(hosting, self._outbox)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in play_commands.commands(self._handler):
            self.tree.add_command(command)
        for command in seat_commands(self._handler):
            self.tree.add_command(command)
        self.tree.add_command(SetupCommands(self._handler))

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self._watch.start()
        link = discord.utils.oauth_url(self.application_id or 0, permissions=NEEDS)
        log.info("Logged in as %s. To add the bot to a server, open %s", self.user, link)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await self._handler.press(interaction)

    async def close(self) -> None:
        self._watch.cancel()
        self._handler.dismiss()
        await super().close()

    @tasks.loop(seconds=TICK)
    async def _watch(self) -> None:
        with surviving_faults():
            await self._hosting.enforce_deadlines()
            await self._outbox.make_round()


async def run(hosting: ServerHosting, token: str) -> None:
    """Stay connected until this is cancelled, or Discord cannot be used."""
    # The bot has no voice, so it does not miss the libraries for that.
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.app_commands.tree").addFilter(_is_worth_logging)
    bot = Bot(hosting)
    try:
        async with bot:
            await bot.start(token)
    except AttributeError:
        if bot.ws is not None:
            raise
        # discord.py tries to resume a gateway connection that it never had.
        raise Refusal("file", "Discord's gateway cannot be reached. Try again later.") from None
    except discord.LoginFailure:
        raise Refusal("forbidden", "Discord refused the token in ROLLBOOK_DISCORD_TOKEN.") from None
    except (*FAILURES, discord.ConnectionClosed) as error:
        raise Refusal("file", f"Discord cannot be reached: {error}") from None


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Suggestions that come too late, or twice, are no fault."""
    if not record.exc_info:
        return True
    _, error, _ = record.exc_info
    return not isinstance(error, discord.HTTPException)
