"""Answering an interaction: in time, once, and in private.

Every response is ephemeral, because a public one would show everyone the options that were typed.
The channel hears from the outbox instead.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakSet

import discord

from rollbook.chat.news import FAULT, refused
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact, Report
from rollbook.discord import buttons, forms
from rollbook.discord.api_calls import FAILURES
from rollbook.discord.channels import place_of
from rollbook.discord.interaction_context import InteractionContext, Outcome, Response, response_of
from rollbook.discord.messages import Message, messages_of
from rollbook.discord.outbox import Outbox
from rollbook.hosting.server import ServerHosting
from rollbook.referee.jobs import Job

T = TypeVar("T")

UNPOSTED = Message(
    "This is saved, but could not be posted here. The bot needs to view the channel and send "
    "messages in it. /show shows any result again."
)

log = logging.getLogger(__name__)


class InteractionHandler:
    def __init__(self, hosting: ServerHosting, outbox: Outbox) -> None:
        self._hosting = hosting
        self._outbox = outbox
        self._busy = WeakSet[asyncio.Task[Any]]()

    async def handle(
        self,
        interaction: discord.Interaction,
        act: Callable[[InteractionContext], Outcome],
        *,
        writes: bool = True,
        typed: Mapping[str, str] | None = None,
        check: Callable[[discord.Interaction], Awaitable[None]] | None = None,
    ) -> None:
        """Acknowledge the interaction, run `act` on the file, and send what comes of it.

        `typed` is what a form held. It is shown with a refusal, so that it is not lost.
        """
        if task := asyncio.current_task():
            self._busy.add(task)
        try:
            await interaction.response.defer(ephemeral=True, thinking=True)
        except FAILURES:
            return  # a repeat, or too late; either way its sender expects no roll from it
        try:
            if check:  # it may ask Discord, so it comes after the acknowledgement
                await check(interaction)
            response = await self._respond(interaction, act, writes=writes)
        except Refusal as refusal:
            kept = (Fact(key, text) for key, text in (typed or {}).items() if text)
            report = refused(refusal)
            response = response_of(Report(report.title, (*report.blocks, *kept)))
        except Exception:
            log.exception("An interaction failed.")
            response = response_of(FAULT)
        try:
            await self._answer(interaction, response)
        except FAILURES as error:
            log.warning("An interaction could not be answered: %s", error)

    async def read(
        self, interaction: discord.Interaction, act: Callable[[InteractionContext], T]
    ) -> T:
        return await self._hosting.read(lambda lobby: act(InteractionContext(lobby, interaction)))

    async def _respond(
        self,
        interaction: discord.Interaction,
        act: Callable[[InteractionContext], Outcome],
        *,
        writes: bool,
    ) -> Response:
        call = self._hosting.write if writes else self._hosting.read
        outcome = await call(lambda lobby: act(InteractionContext(lobby, interaction)))
        if isinstance(outcome, Job):
            answer = await self._hosting.job(outcome)
            return response_of(answer.report)
        return outcome

    async def press(self, interaction: discord.Interaction) -> None:
        """Answer a click on a button, or a form that was sent."""
        data: Mapping[str, object] = interaction.data or {}
        id = str(data["custom_id"])
        if interaction.type is discord.InteractionType.modal_submit:
            fields = forms.filled_in(data)
            await self.handle(interaction, lambda ctx: ctx.submit(id, fields), typed=fields)
        elif id.startswith(buttons.FORM):
            with suppress(*FAILURES):
                await self._open_form(interaction, id)
        else:
            writes = id != buttons.MY_MOVES.id
            await self.handle(interaction, lambda ctx: ctx.click(id), writes=writes)

    def dismiss(self) -> None:
        """Stop answering. What was rolled is in the log, and is posted after a restart."""
        for task in self._busy:
            task.cancel()

    async def _open_form(self, interaction: discord.Interaction, id: str) -> None:
        try:
            form = await self.read(interaction, lambda ctx: ctx.form(id))
        except Refusal as refusal:
            message = messages_of(refused(refusal))[0]
            await interaction.response.send_message(ephemeral=True, **message.arguments())
        else:
            await interaction.response.send_modal(form)

    async def _answer(self, interaction: discord.Interaction, response: Response) -> None:
        private = response.private
        channel = place_of(interaction).channel
        if response.unposted and not await self._outbox.catch_up(channel):
            private = [*(private or response.unposted), UNPOSTED]
        if not private:
            await interaction.delete_original_response()
            return
        await interaction.edit_original_response(**private[0].arguments())
        for message in private[1:]:
            await interaction.followup.send(ephemeral=True, **message.arguments())
        for message in response.shared:
            await interaction.followup.send(**message.arguments())
