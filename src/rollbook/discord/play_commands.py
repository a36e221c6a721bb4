"""Slash commands for play. Those of the everyday verbs are built from the verbs' own slots."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from inspect import Parameter, Signature
from typing import Any, NamedTuple

import discord
from discord import app_commands

from rollbook.books import installed
from rollbook.core.command import Command
from rollbook.core.names import quote
from rollbook.core.slots import Pairs, Slot, slots
from rollbook.core.value_kinds import CHARACTER, SUM, Choice, ListOf, Switch
from rollbook.core.wording import listed
from rollbook.discord import autocomplete
from rollbook.discord.forms import LONGEST_DESCRIPTION, description, option_name
from rollbook.discord.interaction_context import InteractionContext, Outcome
from rollbook.discord.interaction_handler import InteractionHandler
from rollbook.discord.messages import shortened
from rollbook.features.registry import FEATURES
from rollbook.hosting.calls import verb_writes
from rollbook.language.words import verb_of

SHAREABLE = ("sheet", "show")
MOST_SLASHES = 90  # Discord allows 100 commands, and some are not for play
MOST_OPTIONS = 25
_RESERVED = ("rb", "odds", "rollbook", "sit", "seat", "move")
_LISTED_LAST = ("character", "for", "secret")

Slash = app_commands.Command[Any, ..., None]

log = logging.getLogger(__name__)


class _Option(NamedTuple):
    name: str
    slots: dict[str, Slot]  # by book
    required: bool

    def key_in(self, kind: type[Command]) -> str:
        """A verb that lacks the option is given its name, and refuses that."""
        keys = {option_name(slot): slot.key for slot in slots(kind) if _is_offered(slot)}
        return keys.get(self.name, self.name)


def commands(handler: InteractionHandler) -> Iterator[Slash]:
    """A verb that Discord's limits leave without a command of its own still works with /rb."""
    by_verb: dict[str, dict[str, type[Command]]] = {}
    for book in installed():
        for verb, kind in FEATURES.catalogue(book).verbs.items():
            if kind.menu.slash and verb not in _RESERVED:
                by_verb.setdefault(verb, {})[book] = kind
    for verb, kinds in list(by_verb.items())[:MOST_SLASHES]:
        try:
            yield _verb_command(handler, verb, kinds)
        except (TypeError, ValueError) as error:
            log.warning("There is no /%s, only /rb: %s", verb, error)
    yield _move_command(handler)
    yield _line_command(handler, "rb", "", "Send any line. Your character is “me”. Try: help")
    yield _line_command(handler, "odds", "odds ", "Show the chances of a line, such as: roll 2d6")


def _line_command(handler: InteractionHandler, name: str, start: str, about: str) -> Slash:
    """Make a command whose one option is a line. `start` is put before what is typed."""

    @app_commands.describe(line="A line of the command language")
    @app_commands.autocomplete(line=autocomplete.for_line(handler, start))
    async def callback(interaction: discord.Interaction, line: str) -> None:
        whole = start + line
        writes = verb_writes(verb_of(whole))
        await handler.handle(
            interaction, lambda ctx: ctx.play(ctx.member.read(whole)), writes=writes
        )

    return app_commands.Command(name=name, description=about, callback=callback)


def _move_command(handler: InteractionHandler) -> Slash:
    """Commands are registered once for every server, so a campaign's own moves share this one."""

    @app_commands.describe(
        move="One of the moves in this channel's rules",
        target="Whom it is aimed at",
        character="Who makes it; by default your own character",
        options="Anything more, such as: secret=yes",
    )
    @app_commands.autocomplete(
        move=autocomplete.for_move(handler),
        target=autocomplete.for_field(handler, CHARACTER),
        character=autocomplete.for_field(handler, CHARACTER),
    )
    async def callback(
        interaction: discord.Interaction,
        move: str,
        target: str = "",
        character: str = "",
        options: str = "",
    ) -> None:
        def act(ctx: InteractionContext) -> Outcome:
            rest = f"{options} target={quote(target)}" if target else options
            return ctx.play(ctx.member.read(ctx.member.move_line(move, rest, character)))

        await handler.handle(interaction, act)

    about = "Make one of the moves in this channel's rules."
    return app_commands.Command(name="move", description=about, callback=callback)


def _verb_command(handler: InteractionHandler, verb: str, kinds: dict[str, type[Command]]) -> Slash:
    """Books that share a verb share its command, which has the options of them all."""
    options = _options_of(kinds)
    # An option's name may be a word that Python reserves, so its parameter has another.
    parameters = {f"option{place}": option for place, option in enumerate(options)}

    async def callback(interaction: discord.Interaction, share: bool = False, **given: str) -> None:
        def act(ctx: InteractionContext) -> Outcome:
            kind = ctx.member.session.catalogue.find(verb)  # It may be a campaign's own move.
            fields = {
                option.key_in(kind): given[parameter]
                for parameter, option in parameters.items()
                if given[parameter]
            }
            return ctx.play(ctx.member.build(verb, fields), share=share)

        await handler.handle(interaction, act, writes=verb_writes(verb))

    _declare_options(callback, parameters, share=verb in SHAREABLE)
    for parameter, option in parameters.items():
        books = _titles(option.slots) if len(option.slots) < len(kinds) else ""
        _describe_option(callback, parameter, list(option.slots.values()), books, handler)
    return app_commands.Command(name=verb, description=_about(kinds), callback=callback)


def _options_of(kinds: dict[str, type[Command]]) -> list[_Option]:
    """List the options of a verb in all its books: the required first, and the rarest last."""
    by_name: dict[str, dict[str, Slot]] = {}
    up_front: set[str] = set()
    for book, kind in kinds.items():
        up_front.update(kind.menu.up_front)
        for slot in slots(kind):
            if _is_offered(slot):
                by_name.setdefault(option_name(slot), {})[book] = slot

    options = []
    for name, by_book in by_name.items():
        in_every_book = len(by_book) == len(kinds)
        always_needed = in_every_book and all(slot.required for slot in by_book.values())
        # A member's own character is meant when none is named.
        options.append(_Option(name, by_book, required=always_needed and name != "character"))

    def rank(option: _Option) -> tuple[bool, bool, bool]:
        return not option.required, option.name in _LISTED_LAST, option.name not in up_front

    return sorted(options, key=rank)[: MOST_OPTIONS - 1]  # one is left for `share`


def _is_offered(slot: Slot) -> bool:
    return not (slot.spec.typed_only or slot.key == "dice" or isinstance(slot.spec, Pairs))


def _about(kinds: dict[str, type[Command]]) -> str:
    """Describe a verb, and name its books unless every book has it."""
    first, *others = kinds.values()
    if all(other.__doc__ == first.__doc__ for other in others):
        about = str(first.__doc__)
    else:
        about = f"{first.label()}, by this channel's rules."
    if len(kinds) < len(installed()):
        about = f"{_titles(kinds)}: {about}"
    return shortened(about, LONGEST_DESCRIPTION)


def _titles(books: Iterable[str]) -> str:
    return listed(installed()[book].title for book in books)


def _declare_options(callback: Any, parameters: dict[str, _Option], *, share: bool) -> None:
    """discord.py reads a command's options from its function's signature."""
    parameter = partial(Parameter, kind=Parameter.KEYWORD_ONLY, annotation=str)
    declared = [parameter("interaction", annotation=discord.Interaction)]
    for name, option in parameters.items():
        default = Parameter.empty if option.required else ""
        declared.append(parameter(name, default=default))
    if share:
        declared.append(parameter("share", annotation=bool, default=False))
        app_commands.describe(share="Show it to everyone, as a spectator would see it")(callback)
    callback.__signature__ = Signature(declared)


def _describe_option(
    callback: Any, parameter: str, alike: list[Slot], books: str, handler: InteractionHandler
) -> None:
    """Give an option its name, its help, and its choices or suggestions."""
    slot = alike[0]
    value = slot.spec.value
    app_commands.rename(**{parameter: option_name(slot)})(callback)
    app_commands.describe(**{parameter: description(slot, books)})(callback)
    books_agree = all(other.spec.value.choices == value.choices for other in alike)
    if isinstance(value, Choice | Switch) and books_agree and len(value.choices) <= MOST_OPTIONS:
        choices = [app_commands.Choice(name=choice, value=choice) for choice in value.choices]
        app_commands.choices(**{parameter: choices})(callback)
    elif value in (CHARACTER, SUM) or isinstance(value, ListOf):
        app_commands.autocomplete(**{parameter: autocomplete.for_field(handler, value)})(callback)
