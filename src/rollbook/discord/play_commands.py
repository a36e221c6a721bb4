"""Slash commands for play. Those of the everyday verbs are built from the verbs' own slots."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from rollbook.books import installed
from rollbook.core.command import Command
from rollbook.core.slots import Pairs, Slot, slots
from rollbook.core.values import CHARACTER, SUM, Choice, ListOf, Switch
from rollbook.core.wording import listed
from rollbook.discord import autocomplete
from rollbook.discord.forms import description, option_name
from rollbook.discord.interaction_context import InteractionContext, Outcome
from rollbook.discord.interaction_handler import InteractionHandler
from rollbook.discord.messages import shortened
from rollbook.features.registry import FEATURES
from rollbook.hosting.calls import verb_writes
from rollbook.language.words import verb_of

SHAREABLE = ("sheet", "show")
MOST_SLASHES, MOST_OPTIONS = 90, 25  # Discord allows 100 commands, and some are not for play
_RESERVED = ("rb", "odds", "rollbook", "sit", "seat")

Slash = app_commands.Command[Any, ..., None]


def commands(handler: InteractionHandler) -> Iterator[Slash]:
    """A verb that Discord's limits leave without a command of its own still works with /rb."""
    by_verb: dict[str, dict[str, type[Command]]] = {}
    for book in installed():
        for verb, kind in FEATURES.catalogue(book).verbs.items():
            if kind.menu.slash and verb not in _RESERVED:
                by_verb.setdefault(verb, {})[book] = kind
    for verb, kinds in list(by_verb.items())[:MOST_SLASHES]:
        try:
            yield _everyday(handler, verb, kinds)
        except (TypeError, ValueError) as error:
            logging.getLogger(__name__).warning("There is no /%s, only /rb: %s", verb, error)
    yield _typed(handler, "rb", "", "Send any line. Your character is “me”. Try: help")
    yield _typed(handler, "odds", "odds ", "Show the chances of a line, such as: roll 2d6")


def _typed(handler: InteractionHandler, name: str, start: str, about: str) -> Slash:
    @app_commands.describe(line="A line of the command language")
    @app_commands.autocomplete(line=autocomplete.for_line(handler, start))
    async def callback(interaction: discord.Interaction, line: str) -> None:
        whole = start + line
        writes = verb_writes(verb_of(whole))
        await handler.handle(
            interaction, lambda ctx: ctx.play(ctx.member.read(whole)), writes=writes
        )

    return app_commands.Command(name=name, description=about, callback=callback)


def _everyday(handler: InteractionHandler, verb: str, kinds: dict[str, type[Command]]) -> Slash:
    """Books that share a verb share its command, which has the options of them all."""
    by_name: dict[str, dict[str, Slot]] = {}
    for book, kind in kinds.items():
        for slot in slots(kind):
            if not (slot.spec.typed_only or slot.key == "dice" or isinstance(slot.spec, Pairs)):
                by_name.setdefault(option_name(slot), {})[book] = slot
    needed = {
        name
        for name, own in by_name.items()
        if name != "character" and len(own) == len(kinds) and all(s.required for s in own.values())
    }
    up_front = {key for kind in kinds.values() for key in kind.menu.up_front}
    last = ("character", "for", "secret")
    names = sorted(by_name, key=lambda n: (n not in needed, n in last, n not in up_front))
    parameters = {f"option{place}": name for place, name in enumerate(names[: MOST_OPTIONS - 1])}

    async def callback(interaction: discord.Interaction, share: bool = False, **given: str) -> None:
        def act(ctx: InteractionContext) -> Outcome:
            book = ctx.link[0].book
            fields = {
                by_name[name][book].key if book in by_name[name] else name: given[parameter]
                for parameter, name in parameters.items()
                if given[parameter]
            }
            return ctx.play(ctx.member.build(verb, fields), share=share)

        await handler.handle(interaction, act, writes=verb_writes(verb))

    required = {parameter: name in needed for parameter, name in parameters.items()}
    _declare_options(callback, required, share=verb in SHAREABLE)
    for parameter, name in parameters.items():
        books = _titles(by_name[name]) if len(by_name[name]) < len(kinds) else ""
        _describe_option(callback, parameter, list(by_name[name].values()), books, handler)
    about, *others = dict.fromkeys(str(kind.__doc__) for kind in kinds.values())
    about = f"{next(iter(kinds.values())).label()}, by this channel's rules." if others else about
    about = f"{_titles(kinds)}: {about}" if len(kinds) < len(installed()) else about
    return app_commands.Command(name=verb, description=shortened(about, 100), callback=callback)


def _titles(books: Iterable[str]) -> str:
    return listed(installed()[book].title for book in books)


def _declare_options(callback: Any, required: dict[str, bool], *, share: bool) -> None:
    """discord.py reads a command's options from its function's signature."""
    parameter = partial(Parameter, kind=Parameter.KEYWORD_ONLY, annotation=str)
    options = [parameter(n) if required[n] else parameter(n, default="") for n in required]
    if share:
        options.append(parameter("share", annotation=bool, default=False))
        app_commands.describe(share="Show it to everyone, as a spectator would see it")(callback)
    first = parameter("interaction", annotation=discord.Interaction)
    callback.__signature__ = Signature([first, *options])


def _describe_option(
    callback: Any, parameter: str, alike: list[Slot], books: str, handler: InteractionHandler
) -> None:
    slot, value = alike[0], alike[0].spec.value
    app_commands.rename(**{parameter: option_name(slot)})(callback)
    app_commands.describe(**{parameter: description(slot, books)})(callback)
    same = all(other.spec.value.choices == value.choices for other in alike)
    if isinstance(value, Choice | Switch) and same and len(value.choices) <= MOST_OPTIONS:
        choices = [app_commands.Choice(name=choice, value=choice) for choice in value.choices]
        app_commands.choices(**{parameter: choices})(callback)
    elif value in (CHARACTER, SUM) or isinstance(value, ListOf):
        app_commands.autocomplete(**{parameter: autocomplete.for_field(handler, value)})(callback)
