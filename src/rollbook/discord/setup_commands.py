"""Slash commands that give a channel its campaign, and members their seats."""

from typing import Literal

import discord
from discord import Interaction, app_commands

from rollbook.chat.members import take_seat
from rollbook.core.names import exactly, tidy
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact, Line, Report
from rollbook.core.value_kinds import CHARACTERS
from rollbook.discord import autocomplete, channels
from rollbook.discord.announcements import queue
from rollbook.discord.api_calls import FAILURES
from rollbook.discord.channels import Channel
from rollbook.discord.interaction_context import (
    InteractionContext,
    Outcome,
    Response,
    account_of,
    response_of,
)
from rollbook.discord.interaction_handler import InteractionHandler
from rollbook.discord.messages import lines_of, messages_of
from rollbook.discord.play_commands import MOST_OPTIONS, Slash
from rollbook.features.channels.storage import Channels
from rollbook.features.seats.finding import members_of, seat_invited_by
from rollbook.features.seats.model import Account
from rollbook.features.seats.verbs import Reseat
from rollbook.features.starting.beginning import offered, start_campaign
from rollbook.language.parser import assemble
from rollbook.language.verbs import CAMPAIGN
from rollbook.referee.seat import Seat
from rollbook.referee.session import Session
from rollbook.store.campaigns import Campaign

_BOOKS = [app_commands.Choice(name=title[:100], value=name) for name, title in offered().items()]


class SetupCommands(app_commands.Group):
    def __init__(self, handler: InteractionHandler) -> None:
        super().__init__(
            name="rollbook",
            description="Choose this channel's campaign.",
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._handler = handler

    @app_commands.command()
    @app_commands.describe(name="The campaign's name", rules="Its rulebook")
    @app_commands.choices(rules=_BOOKS[:MOST_OPTIONS])
    async def start(self, interaction: Interaction, name: str, rules: str) -> None:
        """Start a campaign in this channel, with you as its GM."""
        await self._handler.handle(
            interaction, lambda ctx: _start(ctx, name, rules), check=_require_host
        )

    @app_commands.command()
    @app_commands.describe(invitation="A GM's link or token")
    async def link(self, interaction: Interaction, invitation: str) -> None:
        """Play an existing campaign in this channel. Everyone here can then read it and join."""
        await self._handler.handle(
            interaction, lambda ctx: _link(ctx, invitation), check=_require_manager
        )

    @app_commands.command()
    async def unlink(self, interaction: Interaction) -> None:
        """Stop playing in this channel. The campaign is kept."""
        await self._handler.handle(interaction, _unlink, check=_require_manager)


async def _require_manager(interaction: Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise Refusal("forbidden", "That is for someone who manages the server.")


async def _require_host(interaction: Interaction) -> None:
    """Anyone can add a public bot to a server that they manage, so only its owner is a host."""
    await _require_manager(interaction)
    try:  # it is asked each time, since a bot can be made public at any time
        application = await interaction.client.application_info()
    except FAILURES:
        raise Refusal("file", "Discord did not say who owns this bot. Try again.") from None
    if application.bot_public and interaction.user.id not in _owners(application):
        raise Refusal(
            "forbidden",
            "While this bot is public, only its owner can start a campaign. "
            "Ask them for a GM's invitation, and use /rollbook link.",
        )


def _owners(application: discord.AppInfo) -> list[int]:
    if application.team is None:
        return [application.owner.id]
    joined = discord.TeamMembershipState.accepted
    return [member.id for member in application.team.members if member.membership_state is joined]


def seat_commands(handler: InteractionHandler) -> list[Slash]:
    @app_commands.command()
    @app_commands.describe(invitation="The link or token of a seat that you already have")
    async def sit(interaction: Interaction, invitation: str = "") -> None:
        """Take a seat at this channel's campaign."""
        await handler.handle(
            interaction,
            lambda ctx: response_of(
                take_seat(ctx.lobby, ctx.link.campaign, ctx.account, invitation)
            ),
        )

    @app_commands.command()
    @app_commands.describe(
        member="Who",
        plays="All their characters, with commas between them",
        role="What they may do",
    )
    @app_commands.autocomplete(plays=autocomplete.for_field(handler, CHARACTERS))
    async def seat(
        interaction: Interaction,
        member: discord.Member,
        plays: str = "",
        role: Literal["player", "gm", "spectator"] | None = None,
    ) -> None:
        """GM: give a member their characters or a role."""
        await handler.handle(
            interaction, lambda ctx: _give_seat(ctx, account_of(member), plays, role or "")
        )

    return [sit, seat]


def _start(ctx: InteractionContext, name: str, rules: str) -> Response:
    _require_free(ctx)
    name = CAMPAIGN.read(tidy(name))
    if exactly(name, [campaign.name for campaign in ctx.lobby.of_group()]):
        raise Refusal("illegal", "That name is taken. Choose another, or use /rollbook link.")
    campaign = start_campaign(ctx.lobby, name, rules)
    gm = members_of(ctx.lobby, campaign).admit(ctx.account, "gm")
    return _open(ctx, campaign, gm)


def _link(ctx: InteractionContext, invitation: str) -> Response:
    _require_free(ctx)
    campaign, seat = seat_invited_by(ctx.lobby, invitation)
    if not seat.is_gm:
        raise Refusal("forbidden", "Linking a campaign takes a GM's invitation.")
    members = members_of(ctx.lobby, campaign)
    gm = members.claim(ctx.account, invitation)
    return _open(ctx, campaign, gm, members.link_of(invitation))


def _unlink(ctx: InteractionContext) -> Response:
    name = ctx.link.campaign.name
    Channels(ctx.lobby).drop(ctx.place.channel)
    kept = Line("The campaign is kept. A GM's invitation links it again.")
    return response_of(Report(f"This channel no longer plays {name}", (kept,)))


def _give_seat(ctx: InteractionContext, account: Account, plays: str, role: str) -> Outcome:
    """Anyone but a GM is refused, and the refusal also rolls back a seat that was made here."""
    members = ctx.member.members
    seat = members.held_by(account) or members.admit(account)
    return ctx.play(assemble(Reseat, {"person": seat.person, "plays": plays, "role": role}))


def _require_free(ctx: InteractionContext) -> None:
    if link := channels.find(ctx.lobby, ctx.place.channel):
        name = link.campaign.name
        raise Refusal("illegal", f"This channel plays {name}. First use /rollbook unlink.")


def _open(
    ctx: InteractionContext, campaign: Campaign, gm: Seat, token: str | None = None
) -> Response:
    """Link the channel to the campaign, and queue its welcome."""
    view = ctx.lobby.sit(campaign)
    place = ctx.place
    latest, scene = view.last_post()
    home = place.room if place.in_forum else place.channel
    channel = Channel(
        id=place.channel,
        opened_by=gm.number,
        token=token,
        home=home,
        scenes={home: scene},
        told=latest,
    )
    welcome = _welcome(view)
    queue(view, channel, home, lines_of(welcome), view.last_entry())
    Channels(ctx.lobby).save(channel.id, campaign, channel)
    advice = Line("To give a member a character or a role, use /seat.", "aside")
    yours = Report(f"You are the GM of {view.campaign.name}", (advice,))
    return Response(messages_of(yours), unposted=messages_of(welcome))


def _welcome(view: Session) -> Report:
    commands = "/roll, /sheet, /status"
    usual = view.book.usual_roll
    if usual and usual.menu.slash:
        commands = f"/{usual.verb()}, {commands}"
    elif usual:
        commands = f"/move, {commands}"
    return Report(
        f"This channel plays {view.campaign.name} ({view.book.title})",
        (
            Fact("Make a character", f"/rb {view.verbs['add'].examples[0]}"),
            Fact("Play", f"{commands}, and /rb for any line, such as help"),
            Line("Each thread here is a scene.", "aside"),
        ),
    )
