"""Which verbs there are, and what each does."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import ValidationError, convert, to_builtins

from rollbook.books import installed
from rollbook.core.book import Book
from rollbook.core.command import Command
from rollbook.core.hints import Hint
from rollbook.core.names import fold, unknown
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Option, slots
from rollbook.language.verbs import Odds, Outdated

HELP = Hint("help", why="For the verbs")
Handlers = Mapping[type[Command], Callable[..., Any]]


class Catalogue:
    """The verbs of a campaign under one book. With no book, only those that every book shares."""

    def __init__(self, shared: Handlers, book: Book | None = None) -> None:
        own = book.handlers if book else {}
        self.book = book
        self.general = tuple(kind for kind in shared if kind.typed)
        self.handlers: Handlers = {**shared, **own, Outdated: _refuse}
        # A book's own verb wins, so that a general one added later cannot break it.
        self.verbs = {kind.verb(): kind for kind in own}
        for kind in self.general:
            self.verbs.setdefault(kind.verb(), kind)
        self._shared = shared

    def under(self, book: Book) -> "Catalogue":
        """The catalogue of a campaign that plays this book."""
        return Catalogue(self._shared, book)

    def read_back(self, stored: Data) -> Command:
        """A command that an entry or a draft holds. It is `Outdated` if the rules have left it."""
        verb = stored["verb"]
        kind = self.verbs.get(verb)
        if kind is None:
            return Outdated(verb, f"The rules have changed, and no longer have {verb}.")
        changed = Outdated(verb, f"The rules for {verb} have changed since this was drawn up.")
        # To leave out an option that has gone would play something other than what was meant.
        if stored.keys() - {"verb", *kind.__struct_encode_fields__}:
            return changed
        try:
            command = convert(stored, kind)
        except ValidationError:
            return changed
        rules_can_change = self.book is not None and self.book.from_text is not None
        if rules_can_change and not _has_allowed_values(command):
            return changed
        return command

    def current(self, command: Command) -> Command:
        """The command as one of these verbs. It may have been read under earlier rules."""
        if isinstance(command, Odds):
            return Odds(self.current(command.line))
        if type(command) not in self.handlers:
            command = self.read_back(to_builtins(command, enc_hook=int))
        if isinstance(command, Outdated):
            _refuse(None, command)
        return command

    def find(self, typed: str) -> type[Command]:
        """The command for a typed verb. If it is another book's, the refusal says so."""
        verb = fold(typed)
        if verb in self.verbs:
            return self.verbs[verb]
        owners = [book for book in installed().values() if verb in self.under(book).verbs]
        if not owners:
            cause = unknown(typed, self.verbs, "There is no verb").cause
            raise Refusal("unknown", cause, *self._labelled(verb), HELP)
        if self.book is None:
            raise no_campaign()
        cause = f"{verb} belongs to {owners[0].title}, and this campaign plays {self.book.title}."
        raise Refusal("unknown", cause, HELP)

    def _labelled(self, word: str) -> Iterator[Hint]:
        """The verbs whose buttons go by this word, which someone may well type instead."""
        for verb, kind in self.verbs.items():
            label = fold(kind.label())
            if word in label.split(" or "):
                yield Hint(verb, "NAME" if kind.is_personal() else "", f"For “{kind.label()}”")


def _has_allowed_values(command: Command) -> bool:
    """Whether its options could still be typed. A word may have gone, or a limit have moved."""
    for slot in slots(type(command)):
        given = getattr(command, slot.field)
        if isinstance(slot.spec, Option) and given != slot.default:
            kind = slot.spec.value
            try:
                read = kind.read(kind.write(given))
            except Refusal:
                return False
            if kind.choices and read != given:  # It was taken as short for another word.
                return False
    return True


def _refuse(ctx: object, command: Outdated) -> None:
    raise Refusal("stale", command.cause)


def how_to_begin() -> Hint:
    # A book's first starter stands for it. Completion offers the others.
    names = [next(iter(book.starters()), id) for id, book in installed().items()]
    return Hint("new", f"NAME rules={'|'.join(names)}", "To begin")


def no_campaign() -> Refusal:
    return Refusal("unknown", "There is no campaign yet.", how_to_begin())
