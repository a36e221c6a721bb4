"""A verb's slots as fields to fill in: a slash command's options, and pop-up forms."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import ui

from rollbook.core.moves import Move
from rollbook.core.slots import Slot, Word, slots
from rollbook.core.value_kinds import SUM, Choice
from rollbook.dice.verb import DICE
from rollbook.discord.messages import shortened
from rollbook.language.words import LONGEST_LINE
from rollbook.render.layout import printable

MOST_FIELDS = 5
LONGEST_DESCRIPTION = 100


def option_name(slot: Slot) -> str:
    """Name a slot's option. A word has no key that anyone types, so it goes by what it holds."""
    if isinstance(slot.spec, Word):
        if slot.spec.value is SUM:
            return "traits"
        if slot.spec.value is DICE:
            return "dice"
    return "character" if slot.key == "name" else slot.key


def description(slot: Slot, book: str = "") -> str:
    text = slot.spec.help or slot.label
    if book:
        return shortened(f"{book}: {text}", LONGEST_DESCRIPTION)
    return shortened(text[0].upper() + text[1:], LONGEST_DESCRIPTION)


def modal(id: str, move: Move, traits: Iterable[str]) -> ui.Modal:
    """Make a pop-up form, for an answer that a button cannot hold."""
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
    """List a pop-up's fields. By default they are those that a page's form would have up front."""
    if move.answer is None or not move.form_label:
        return []
    menu = move.answer.menu
    _, *askable = slots(type(move.answer))  # the first is the character, whom the move names
    usual = [slot.key for slot in askable if slot.required or slot.key in menu.up_front]
    fields = []
    for key in menu.popup or usual:
        fields += [slot for slot in askable if slot.key == key]
    return fields[:MOST_FIELDS]


def _input(slot: Slot, traits: str) -> ui.Item[Any]:
    value = slot.spec.value
    if isinstance(value, Choice):
        options = [discord.SelectOption(label=choice) for choice in value.choices]
        least = 1 if slot.required else 0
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
    """Read what was typed or chosen in each field of a form that was sent."""
    fields = {}
    for label in submission["components"]:
        field = label["component"]
        chosen = "".join(field.get("values", ()))
        fields[field["custom_id"]] = field.get("value") or chosen
    return fields
