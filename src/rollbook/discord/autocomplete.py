"""Suggestions that Discord shows while a member types an option."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord.app_commands import Choice

from rollbook.chat.members import MemberSession
from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import Value
from rollbook.discord.interaction_context import InteractionContext
from rollbook.discord.interaction_handler import InteractionHandler
from rollbook.discord.messages import length_of
from rollbook.language.completion import complete, complete_field
from rollbook.language.words import require_readable

MOST_OFFERS = 25
LONGEST_OFFER = 100

Suggest = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


class _Vocabulary:
    """The names and traits that completion may offer to one member."""

    def __init__(self, member: MemberSession) -> None:
        self.member = member

    def characters(self) -> list[str]:
        """List the characters, with the member's own first."""
        own = self.member.seat.plays
        return sorted(self.member.session.characters(), key=lambda name: name not in own)

    def words_of(self, character: str) -> Iterable[str]:
        return self.member.session.words_of(self.member.meant(character))


def for_line(handler: InteractionHandler, start: str) -> Suggest:
    """Suggest ways to go on with a line. The slash command itself stands for `start`."""

    def offers(_: discord.Interaction, typed: str, words: _Vocabulary) -> list[str]:
        found = complete(start + typed, words.member.session.catalogue, words)
        kept = typed[: len(typed) - found.replaces]
        return [kept + offer for offer in found.offers]

    return _suggesting(handler, offers)


def for_field(handler: InteractionHandler, value: Value[Any]) -> Suggest:
    """Suggest values for one option of a slash command."""

    def offers(interaction: discord.Interaction, typed: str, words: _Vocabulary) -> list[str]:
        whose = None
        if value.from_sheet:
            whose = interaction.namespace.character or words.member.character()
        return complete_field(typed, value, words, whose)

    return _suggesting(handler, offers)


def for_move(handler: InteractionHandler) -> Suggest:
    """Suggest the moves of this channel's rules."""

    def offers(_: discord.Interaction, typed: str, words: _Vocabulary) -> list[str]:
        return [verb for verb in words.member.moves() if fold(typed) in verb]

    return _suggesting(handler, offers, keeps_typed=False)


def _suggesting(
    handler: InteractionHandler,
    offers: Callable[[discord.Interaction, str, _Vocabulary], list[str]],
    *,
    keeps_typed: bool = True,
) -> Suggest:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        def look(ctx: InteractionContext) -> list[str]:
            require_readable(typed)
            return offers(interaction, typed, _Vocabulary(ctx.member))

        try:
            found = await handler.read(interaction, look)
        except Refusal:
            return []
        if not found:
            return []
        # Enter takes the first offer, so that is what was typed, or a whole line would grow.
        texts = dict.fromkeys([typed.strip(), *found] if keeps_typed else found)
        fitting = [text for text in texts if text and length_of(text) <= LONGEST_OFFER]
        return [Choice(name=text, value=text) for text in fitting[:MOST_OFFERS]]

    return suggest
