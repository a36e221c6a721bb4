"""What one interaction does to the campaign file. Nothing here waits for Discord."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import discord
from msgspec import Struct

from rollbook.chat.members import MemberSession
from rollbook.core.command import Command
from rollbook.core.names import unused
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Line, Report
from rollbook.core.slots import slots
from rollbook.discord import buttons, channels, forms
from rollbook.discord.channels import PLATFORM, Link, place_of
from rollbook.discord.messages import Message, byline, lines_of, messages_of, split
from rollbook.features.channels.storage import Channels
from rollbook.features.scenes.opening import scene_titled
from rollbook.features.seats.model import Account
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.model import Wait
from rollbook.features.waits.verbs import Status
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby

MOST_MOVES = 5  # shown at once; a GM may have fifty


class Response(Struct, frozen=True):
    """The messages that answer an interaction."""

    private: Sequence[Message] = ()
    shared: Sequence[Message] = ()  # shown to the room, although nothing was logged
    unposted: Sequence[Message] = ()  # for its sender, if the channel cannot be told


# An interaction gives a response, or for a slow question the job that answers it.
Outcome = Response | Job[Answer]


def response_of(report: Report) -> Response:
    return Response(messages_of(report))


def account_of(user: discord.abc.User) -> Account:
    return Account(f"{PLATFORM} {user.id}", f"{user.name} (Discord)")


class InteractionContext:
    def __init__(self, lobby: Lobby, interaction: discord.Interaction) -> None:
        self.lobby = lobby
        self.place = place_of(interaction)
        self.account = account_of(interaction.user)
        self._request = f"{PLATFORM} {interaction.id}"

    @cached_property
    def link(self) -> Link:
        if found := channels.find(self.lobby, self.place.channel):
            return found
        raise Refusal(
            "unknown",
            "No campaign is played here. Someone who manages the server can use /rollbook start "
            "or /rollbook link. A private thread does not share its channel's campaign.",
        )

    @cached_property
    def member(self) -> MemberSession:
        return MemberSession(self.lobby, self.link.campaign, self.account)

    def play(self, command: Command, *, share: bool = False, wait: Wait | None = None) -> Outcome:
        """Play a command. With `share`, the room is shown a spectator's answer to it.

        The answer to a `wait` is played on the sheets that it is for, in whatever room it is sent.
        """
        here = self._known_scene()
        if share:
            report = self.member.session.submit(command, scene=here, public=True).report
            shared = split([byline(self.account.person), *lines_of(report)])
            return Response([Message("Shown to the channel.")], shared)
        reply = self.member.play(command, lambda: self._scene_for(wait), self._request, here)
        if isinstance(reply, Job):
            return reply
        own = messages_of(reply.own)
        moves = self._own_moves() if isinstance(command, Status) else []
        private = own + moves if reply.private else []
        unposted = own if reply.news else []
        return Response(private, unposted=unposted)

    def click(self, id: str) -> Outcome:
        """Play the answer that a button stands for, if its question is still open."""
        if id == buttons.MY_MOVES.id:
            return Response(self._own_moves() or [Message("Nothing is awaited from you.")])
        for wait in waits_of(self.member.session):
            for button in wait.move.buttons:
                if buttons.answer_id(self.link.campaign, wait.move, button) == id:
                    return self.play(button.command, wait=wait)
        raise _no_longer_open()

    def form(self, id: str) -> discord.ui.Modal:
        move = self._wait_of_form(id).move
        return forms.modal(id, move, self.member.session.words_of(move.who))

    def submit(self, id: str, fields: Mapping[str, str]) -> Outcome:
        """Play the answer that was filled in on a form."""
        wait = self._wait_of_form(id)
        move = wait.move
        character_slot = slots(self.member.session.verbs[move.verb])[0]
        all_fields = {**move.given, **fields, character_slot.key: move.who}
        return self.play(self.member.build(move.verb, all_fields), wait=wait)

    def _wait_of_form(self, id: str) -> Wait:
        seat = self.member.seat
        for wait in waits_of(self.member.session):
            if buttons.form_id(self.link.campaign, wait.move) == id:
                if not (seat.is_gm or wait.falls_to(seat)):
                    raise Refusal("forbidden", "That move is someone else's.")
                return wait
        raise _no_longer_open()

    def _own_moves(self) -> list[Message]:
        """Ask the member their open questions, each with its buttons."""
        seat = self.member.seat
        moves = [wait.move for wait in waits_of(self.member.session) if wait.falls_to(seat)]
        messages = []
        for move in moves[:MOST_MOVES]:
            rows = buttons.rows_for_one(self.link.campaign, move)
            details = dict.fromkeys(button.detail for button in move.buttons if button.detail)
            report = Report(move.ask.what, tuple(Line(detail, "aside") for detail in details))
            messages += split(lines_of(report), rows)
        return messages

    def _known_scene(self) -> int:
        """The room's scene, or 0 if it has none that the member can read."""
        _, channel = self.link
        scene = channel.scenes.get(self.place.room, 0)
        return scene if scene and self.member.session.reads_scene(scene) else 0

    def _scene_for(self, wait: Wait | None) -> int:
        session = self.member.session
        here = self._known_scene()
        is_here_apart = bool(here) and session.scene(here).apart
        if wait and (is_here_apart or session.scene(wait.scene).apart):
            return wait.scene
        return self._scene()

    def _scene(self) -> int:
        """Give the room's scene. A new thread joins the scene of its title, unless another has."""
        campaign, channel = self.link
        if self.place.room not in channel.scenes:
            scenes = self.member.session.scenes()
            taken = [scene.title for scene in scenes if channel.room_of(scene.number)]
            scene = scene_titled(self.member.session, unused(self.place.title, taken))
            channel.scenes[self.place.room] = scene.number
            Channels(self.lobby).save(channel.id, campaign, channel)
        # If the room's scene has become private, those outside its cast play on elsewhere.
        session = self.member.session
        number = channel.scenes[self.place.room]
        return number if session.reads_scene(number) else session.usual_scene()


def _no_longer_open() -> Refusal:
    return Refusal("stale", "That question is no longer open. /status shows what is.")
