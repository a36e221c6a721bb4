"""A verb's slots as fields to fill in: a slash command's options, and pop-up forms."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import ui

from rollbook.core.moves import Move
from rollbook.core.slots import Slot, Word, slots
from rollbook.core.values import SUM, Choice
from rollbook.dice.verb import DICE
from rollbook.discord.messages import shortened
from rollbook.language.words import LONGEST_LINE
from rollbook.render.layout import printable

MOST_FIELDS = 5


def option_name(slot: Slot) -> str:
    """A word has no key that anyone types, so it goes by what it holds."""
    if isinstance(slot.spec, Word) and slot.spec.value in (SUM, DICE):
        return "traits" if slot.spec.value is SUM else "dice"
    return "character" if slot.key == "name" else slot.key


def description(slot: Slot, book: str = "") -> str:
    text = slot.spec.help or slot.label
    return shortened(f"{book}: {text}" if book else text[0].upper() + text[1:], 100)


def modal(id: str, move: Move, traits: Iterable[str]) -> ui.Modal:
    """A pop-up form, for an answer that a button cannot hold."""
    form = ui.Modal(title=shortened(printable(move.what), 45), custom_id=id, timeout=None)
    offer = ", ".join(traits)
    for slot in fields_for(move):
        form.add_item(
            ui.Label(
                text=option_name(slot).capitalize(),
                description=description(slot),
                component=_input(slot, offer),
            )
        )
    form.stop()  # it is answered from its id alone, as a button is
    return form


def fields_for(move: Move) -> list[Slot]:
    """By default, the words and options that a page's form would have up front."""
    if move.answer is None or not move.form_label:
        return []
    menu, (_, *rest) = move.answer.menu, slots(type(move.answer))
    keys = menu.popup or [slot.key for slot in rest if slot.required or slot.key in menu.up_front]
    return [slot for key in keys for slot in rest if slot.key == key][:MOST_FIELDS]


def _input(slot: Slot, traits: str) -> ui.Item[Any]:
    value = slot.spec.value
    if isinstance(value, Choice):
        options = [discord.SelectOption(label=choice) for choice in value.choices]
        least = int(slot.required)
        return ui.Select(
            custom_id=slot.key, options=options, required=slot.required, min_values=least
        )
    hint = traits if value is SUM else ", ".join(value.choices)
    return ui.TextInput(
        custom_id=slot.key,
        placeholder=shortened(printable(hint), 100) or None,
        required=slot.required,
        max_length=LONGEST_LINE,
    )


def filled_in(submission: Mapping[str, Any]) -> dict[str, str]:
    inputs = (label["component"] for label in submission["components"])
    return {
        each["custom_id"]: each.get("value") or "".join(each.get("values", ())) for each in inputs
    }
