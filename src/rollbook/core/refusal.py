"""The one exception that bad input raises."""

from typing import Literal

from rollbook.core.hints import Hint, with_hints

Kind = Literal[
    "malformed",  # the line cannot be read
    "unknown",  # no such verb, option, character, trait or entry
    "ambiguous",  # a shortened name fits several
    "illegal",  # the rules forbid it
    "waiting",  # an open question must be answered first
    "conflict",  # later entries rest on the one to undo or amend
    "forbidden",  # not from this seat
    "stale",  # sent from a page that play has overtaken
    "limit",  # past a stated limit
    "damaged",  # a log or an export does not add up
    "file",  # a file cannot be read or written
]


class Refusal(Exception):
    """A command was turned down. Nothing was changed and nothing was rolled.

    `held_by` is the entry that began the encounter, or asked the question, that is in the way.
    """

    def __init__(self, kind: Kind, cause: str, *hints: Hint, held_by: int = 0) -> None:
        super().__init__(kind, cause, *hints)
        self.kind = kind
        self.cause = cause
        self.hints = hints
        self.held_by = held_by

    @property
    def message(self) -> str:
        return with_hints(self.cause, self.hints)

    def at(self, place: str) -> "Refusal":
        """Return the same refusal, opened by the place where it arose."""
        return Refusal(self.kind, f"{place}: {self.cause}", *self.hints, held_by=self.held_by)

    def __str__(self) -> str:
        return self.message


class Unconfirmed(Refusal):
    """It would be accepted, once its sender has said that they mean it."""


class WrongFaces(Refusal):
    """The dice that were entered by hand do not fit the roll."""


class RefusedPart(Refusal):
    """One character's part was refused, in a command that holds the parts of several."""

    name: str
    original: Refusal

    @classmethod
    def of(cls, name: str, original: Refusal) -> "RefusedPart":
        refusal = cls(original.kind, f"For {name}: {original.cause}", *original.hints)
        refusal.held_by = original.held_by
        refusal.name = name
        refusal.original = original
        return refusal


class FileFault(Refusal):
    """The campaign file is at fault, and not what was sent."""
