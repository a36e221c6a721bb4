"""Autocomplete."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord.app_commands import Choice

from rollbook.campaign.queries.lookout import Lookout
from rollbook.chat.sitting import Sitting
from rollbook.core.refusal import Refusal
from rollbook.core.values import LABELS, SUM, Value
from rollbook.discord.attending import Attendant
from rollbook.discord.messages import shortened
from rollbook.discord.visits import Visit
from rollbook.language.completion import complete, complete_field
from rollbook.language.words import require_readable

MOST_OFFERS, LONGEST_OFFER = 25, 100

Suggest = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


class _Vocabulary:
    def __init__(self, sitting: Sitting, lookout: Lookout) -> None:
        self.sitting, self._lookout = sitting, lookout

    def characters(self) -> list[str]:
        return sorted(self._lookout.characters(), key=lambda n: n not in self.sitting.seat.plays)

    def words_of(self, character: str) -> Iterable[str]:
        return self._lookout.words_of(self.sitting.meant(character))


def for_line(attendant: Attendant, start: str) -> Suggest:
    def offers(_: discord.Interaction, typed: str, words: _Vocabulary) -> list[str]:
        found = complete(start + typed, words.sitting.referee.book.id, words)
        return [typed[: len(typed) - found.replaces] + offer for offer in found.offers]

    return _suggesting(attendant, offers)


def for_field(attendant: Attendant, value: Value[Any]) -> Suggest:
    def offers(interaction: discord.Interaction, typed: str, words: _Vocabulary) -> list[str]:
        whose = None
        if value in (SUM, LABELS):
            whose = interaction.namespace.character or words.sitting.character()
        return complete_field(typed, value, words, whose)

    return _suggesting(attendant, offers)


def _suggesting(
    attendant: Attendant, offers: Callable[[discord.Interaction, str, _Vocabulary], list[str]]
) -> Suggest:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        def look(visit: Visit) -> list[str]:
            require_readable(typed)
            with visit.referee.look(visit.sitting.seat) as lookout:
                return offers(interaction, typed, _Vocabulary(visit.sitting, lookout))

        try:
            found = await attendant.peek(interaction, look)
        except Refusal:
            found = []
        # Enter takes the first offer, so that is what was typed, or a whole line would grow.
        texts = dict.fromkeys([typed.strip(), *found] if found else [])
        fitting = [text for text in texts if text and shortened(text, LONGEST_OFFER) == text]
        return [Choice(name=text, value=text) for text in fitting[:MOST_OFFERS]]

    return suggest
