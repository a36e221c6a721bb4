"""Telling an action line from the other lines of a page."""

import re
from collections import defaultdict
from typing import NamedTuple

from rollbook.core.names import LONGEST_NAME, look_of
from rollbook.features.catching_up.markup import plain_lines
from rollbook.referee.session import Session

ROLLED = re.compile(
    r"\broll(?:ed|s):? (?:an? )?(\d{1,4}+(?:(?: ?[,/&] ?| and | )\d{1,4}+)*+)\)?\.?$", re.IGNORECASE
)
"""The faces at the end of an action line."""

_FIRST_WORD = re.compile(r"\w++(?:-\w++)*+(?![-'’])")
_ARROW = "→"  # in a reply, it stands before a line that a member is to copy
_LONGEST_ENDING = 200  # characters in which to look for faces


class Statement(NamedTuple):
    """An action line, taken apart at its colon."""

    name: str  # as it was written
    who: str  # the character's whole name today, or "" if it fits none or several
    words: str
    doubt: str = ""


class Statements:
    """It knows a campaign's names and verbs."""

    def __init__(self, session: Session) -> None:
        self._openers = {*session.verbs, *session.book.action_lines.openers}
        names = set(session.characters(retired=True))
        self._by_first_word: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, str] = {}
        # Old posts keep the names that their characters had then.
        today = _former_names(session) | {name: name for name in names}
        for old, new in today.items():
            if new in names:
                self._by_name[look_of(old)] = new
                self._by_first_word[look_of(old).partition(" ")[0].rstrip(",")].add(new)

    def read(self, line: str) -> Statement | None:
        """The statement that a line makes, or None if it is no action line."""
        head = line[: 2 * LONGEST_NAME]
        colons = [found.start() for found in re.finditer(":", head)][:3]
        for colon in colons:
            if statement := self._split(line[:colon].strip(), line[colon + 1 :].strip()):
                return statement
        return None

    def would_act(self, line: str) -> bool:
        """Whether a line, markup and all, would be a row if it were pasted."""
        return any(self.read(plain.text) for plain in plain_lines(line))

    def _split(self, name: str, words: str) -> Statement | None:
        first = _FIRST_WORD.match(words)
        has_verb = first is not None and first[0].casefold() in self._openers
        # With faces at its end, a line is meant as an action even if the rest has a slip in it.
        has_faces = ROLLED.search(words[-_LONGEST_ENDING:]) is not None
        if not (has_verb or has_faces):
            return None
        fitting = self._fitting(name)
        if len(fitting) == 1:
            return Statement(name, fitting[0], words)
        if fitting:
            return Statement(name, "", words, f"{name} could be {' or '.join(fitting)}.")
        if not (has_verb and has_faces):
            return None
        if _ARROW not in name:
            return Statement(name, "", words, f'There is no character "{name}".')
        after_arrow = name.rpartition(_ARROW)[2].strip()
        fitting = self._fitting(after_arrow)
        if len(fitting) != 1:
            return None
        return Statement(after_arrow, fitting[0], words, "It does not start with the name.")

    def _fitting(self, name: str) -> list[str]:
        look = look_of(name)
        if look in self._by_name:
            return [self._by_name[look]]
        return sorted(self._by_first_word.get(look, ()))


def _former_names(session: Session) -> dict[str, str]:
    """Each name that a character once had, with today's."""
    today: dict[str, str] = {}
    for renamed in session.store.log.renames.since(0):
        today = {old: renamed.get(new, new) for old, new in today.items()}
        today.update(renamed)
    return today
