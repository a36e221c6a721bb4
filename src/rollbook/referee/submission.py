"""A submission: prose and commands that are sent together."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

from rollbook.core.command import Command

MOST_COMMANDS = 20  # in one post


class Submission(Struct, frozen=True):
    commands: Sequence[Command] = ()
    prose: str = ""
    speaker: str = ""  # the character whose prose it is
    ooc: bool = False
    scene: int | None = None  # by default the seat's own choice, or else that of the latest post
    request: str | None = None  # a repeat of this id gets the first post again
    seen: int | None = None  # the latest entry that the sender knew of
    may_reveal: bool = True  # whether it may publish a hidden character's name without asking
    own_dice: frozenset[str] = frozenset()  # the characters for whom Rollbook may not roll

    @property
    def digest(self) -> str:
        sent = "\n".join([*map(str, self.commands), self.speaker, self.prose])
        return sha256(sent.encode(errors="replace")).hexdigest()[:16]
