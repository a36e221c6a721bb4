"""Action lines: how a player states a move in a forum post, as in "Ana: roll 2d6, rolled 4, 1"."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from rollbook.core.command import Command, Rolling
from rollbook.core.context import CommandContext
from rollbook.core.moves import Move
from rollbook.core.names import QUOTES, quote
from rollbook.core.records import Data

_CLAUSE = re.compile(rf"(?:[{QUOTES}][^{QUOTES}]*+[{QUOTES}]|[^,;.]|[,;.](?=\S))++")


class ActionLines:
    """A book's plain forms. As it stands, it takes and teaches the book's typed lines.

    Each method works on the words after the character's name and colon. Rollbook itself reads
    and writes the faces at their end, and a number that is claimed after a trait.
    """

    openers: Collection[str] = ()
    """The words, in lower case, that start a plain form and are not verbs already."""

    examples: Sequence[tuple[str, str]] = ()
    """For the post that explains the lines to a guild: what each is for, and its words."""

    die: str = ""
    """The die that a face is of, such as "d20", unless `dice_to_teach` names another."""

    other_dice: str = ""
    """For the post that explains the lines: a sentence about any move that takes another die."""

    def read(self, words: str, sheet: Any, names: Collection[str]) -> str | None:
        """Return the typed line that a plain form means, without the character's name.

        Return None to have the words read as a typed line, or raise a `Refusal` if they are
        doubtful. `names` are the characters whom the player knows.
        """
        return None

    def write(self, move: Move, sheet: Any) -> str:
        """Return the words that answer a move. `sheet` is None if the readers may not see it."""
        assert move.answer is not None
        hint = move.answer.hint()
        after_the_name = hint.words.removeprefix(quote(move.who)).strip()
        return f"{hint.verb} {after_the_name}".strip()

    def faces(self, command: Command) -> int:
        """Return how many dice a player rolls for a command, now or when it is resolved."""
        return 1 if isinstance(command, Rolling) else 0

    def caution(self, ctx: CommandContext, command: Command) -> str:
        """Return a sentence for the GM if a lawful command does less than its words suggest."""
        return ""

    def faces_to_teach(self, move: Move, sheet: Any) -> int:
        """Return how many blanks for faces a move's line has. `sheet` is as for `write`."""
        assert move.answer is not None
        return self.faces(move.answer)

    def dice_to_teach(self, move: Move, sheet: Any) -> list[str]:
        """Return the die for each of those blanks, such as "d20", or "" if it cannot be told."""
        return [self.die] * self.faces_to_teach(move, sheet)

    def was_done(self, command: Command, result: Data) -> bool:
        """Return whether a refused command asks for what its character's last entry did unasked."""
        return False


def clauses(words: str) -> list[str]:
    """Split a plain form at each comma, semicolon or full stop that ends a word."""
    found = (clause.strip() for clause in _CLAUSE.findall(words))
    return [clause for clause in found if clause]
