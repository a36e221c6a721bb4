"""Telling an action line from the other lines of a page."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from rollbook.core.names import LONGEST_NAME, look_of
from rollbook.features.catching_up.markup import plain_lines
from rollbook.features.catching_up.near_misses import Vocabulary, misspelt, unaccented
from rollbook.referee.session import Session

ROLLED = re.compile(
    r"\broll(?:ed|s):? (?:an? )?(\d{1,4}+(?:(?: ?[,/&] ?| and | )\d{1,4}+)*+)\)?\.?$", re.IGNORECASE
)
"""The faces at the end of an action line."""

NAMES_DICE = re.compile(r"(?<![a-z])d\d|\d-sided", re.IGNORECASE)
TAUGHT = re.compile(r"Next for (?P<member>[^→]{1,200}?)(?:, who rolls [^→]+)? → (?P<line>.+)")
"""A line of a reply, which a member is to copy from the arrow on."""

_FIRST_WORD = re.compile(r"\w++(?:-\w++)*+(?![-'’])")
_LOOSE_FACE = re.compile(
    r",? (?:and )?(?:rolled|rolls|got):? (?:an? )?(\d{1,4})"
    r"(?:(?: ?[-+] ?\d{1,4})++ ?= ?\d{1,4})?\.?$",
    re.IGNORECASE,
)
_LONGEST_ENDING = 200  # characters in which to look for faces
_LONGEST_SLIP = 300  # characters, of a line that is tried in other ways than as it stands
_WRAPPED = re.compile(r"(\W++)(.*[\w?])(\W*)")
_SEPARATOR = re.compile(r" ?[-–—;,=>|]++ ?")
_MOST_NAME_WORDS = 4
_STRUCK_OUT = re.compile(r"~~\w")
_ASIDE = re.compile(r"[(/]|~~")  # these may mark a remark out of character, or a line withdrawn
_SPOKEN = re.compile("[\"“„«'‘]")


class Statement(NamedTuple):
    """An action line, taken apart at its colon."""

    name: str  # as it was written
    who: str  # the character's whole name today, or "" if it fits none or several
    words: str
    doubt: str = ""
    is_a_guess: bool = False  # the line was miswritten, and this is what it may have meant

    @property
    def has_faces(self) -> bool:
        return _has_faces(self.words)

    def guessed(self) -> "Statement":
        return self._replace(is_a_guess=True)


class Statements:
    """It knows a campaign's names and verbs.

    A line with a slip in it counts only if it ends in faces or has none but the game's words, or
    if it has a name, a colon, a number, and a verb or trait. Anything else is speech.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._openers = {*session.verbs, *session.book.action_lines.openers}
        names = set(session.characters(retired=True))
        self._by_name: dict[str, str] = {}
        self._by_start: dict[str, set[str]] = defaultdict(set)  # without accents
        self._by_later_word: dict[str, set[str]] = defaultdict(set)
        # Old posts keep the names that their characters had then.
        today = _former_names(session) | {name: name for name in names}
        for old, new in today.items():
            if new in names:
                self._by_name[look_of(old)] = new
                first, *later = unaccented(old).split(" ")
                self._by_start[first.rstrip(",")].add(new)
                self._by_start[unaccented(old)].add(new)
                for word in later:
                    self._by_later_word[word].add(new)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._session)

    def read(self, line: str) -> Statement | None:
        """The statement that a line makes, or None if it is no action line."""
        if TAUGHT.fullmatch(line) or _STRUCK_OUT.match(line):
            return None
        statement = self._with_colon(line)
        is_plain = statement is not None and bool(statement.who) and line[0].isalnum()
        if is_plain or len(line) > _LONGEST_SLIP:
            return statement
        return self._unwrapped(line) or statement or self._without_colon(line)

    def would_act(self, line: str) -> bool:
        """Whether a line, markup and all, would be a row if it were pasted."""
        return any(self.read(plain.text) for plain in plain_lines(line) if not plain.is_inert)

    def _with_colon(self, line: str) -> Statement | None:
        head = line[: 2 * LONGEST_NAME]
        colons = [found.start() for found in re.finditer(":", head)][:3]
        for colon in colons:
            if statement := self._split(line[:colon].strip(), line[colon + 1 :].strip()):
                return statement
        return None

    def _split(self, name: str, words: str) -> Statement | None:
        fitting = self._fitting(name)
        has_verb = _first_word(words) in self._openers
        if len(fitting) == 1:
            statement = Statement(name, fitting[0], words)
            if has_verb:
                return _with_plain_face(statement)
            attempt = self._without_verb(statement)
            return _with_plain_face(attempt) if attempt else None
        if fitting and (has_verb or _has_faces(words)):
            return Statement(name, "", words, f"{name} could be {' or '.join(fitting)}.")
        if not has_verb:
            return None
        likely = self._resembling(name)
        if len(likely) == 1 and self._is_play(words, likely[0]):
            return Statement(likely[0], likely[0], words, is_a_guess=True)
        if _has_faces(words):
            return Statement(name, "", words, f'There is no character "{name}".')
        return None

    def _without_verb(self, statement: Statement) -> Statement | None:
        """A character's name and a colon, and then no verb as the book spells it."""
        words = statement.words.removeprefix("I ")
        first = _first_word(words)
        verb = self._vocabulary.verb_like(first)
        mended = verb + words[len(first) :]
        if verb and self._is_play(mended, statement.who):
            is_certain = _first_word(statement.words) == verb + "s"
            return statement._replace(words=mended, is_a_guess=not is_certain)
        if statement.has_faces:
            return statement
        is_jumbled = not {"vs", *self._vocabulary.verbs}.isdisjoint(re.findall(r"\w+", words))
        has_number = re.search(r"\d", words) is not None
        if is_jumbled and has_number and self._vocabulary.has_all(words, statement.who):
            return statement
        if not self._is_an_attempt(words, statement.who):
            return None
        return statement._replace(words=mended if verb else words, is_a_guess=True)

    def _is_an_attempt(self, words: str, who: str) -> bool:
        """Whether words have a number, and one of the book's verbs or the character's traits."""
        if len(words) > _LONGEST_SLIP or _SPOKEN.match(words) or not re.search(r"\d", words):
            return False
        found = re.findall(r"[^\W\d_]+", words)
        if any(self._vocabulary.verb_of(word.lower()) for word in found):
            return True
        # A signature often lists a character's traits, each with its number.
        numbered = re.findall(r"([^\W\d_]+):? [+-]?\d", words)
        listed = [word for word in numbered if self._vocabulary.names_a_trait(word, who)]
        if len(listed) > 1 and not re.search(r"\+ |\b(?:vs|got|roll\w*)\b", words, re.I):
            return False
        return any(self._vocabulary.names_a_trait(word, who) for word in found)

    def _unwrapped(self, line: str) -> Statement | None:
        """A line in brackets, quotation marks or ornaments."""
        found = _WRAPPED.fullmatch(line)
        if found is None:
            return None
        opening, inner, closing = found.groups()
        inner += ")" * (inner.count("(") - inner.count(")"))
        statement = self._with_colon(inner) or self._without_colon(inner)
        if statement is None:
            return None
        full_stop = "." if closing.startswith((".", "!")) else ""
        if not self._is_play(statement.words + full_stop, statement.who):
            return None
        may_be_talk = _ASIDE.search(opening) or (
            _SPOKEN.search(opening) and not statement.has_faces
        )
        return statement.guessed() if may_be_talk else statement

    def _without_colon(self, line: str) -> Statement | None:
        """A line such as "Tam - rest", or one with no name at all."""
        if NAMES_DICE.search(line) and not _has_faces(line):
            return None
        for word in list(re.finditer(r"\w++(?:[-'’]\w++)*+", line))[:_MOST_NAME_WORDS]:
            name = line[: word.end()]
            fitting = self._fitting(name)
            if len(fitting) == 1 and (words := self._after_name(line[word.end() :], fitting[0])):
                return Statement(name, fitting[0], words, is_a_guess=True)
        # A forum's own buttons, and the headings in a signature, start with a capital.
        is_a_move = _has_faces(line) or (line[0].islower() and " " in line)
        has_verb = _first_word(ROLLED.sub("", line)) in self._vocabulary.verbs
        if has_verb and is_a_move and ("+" in line or self._is_play(line, "")):
            return Statement("", "", line, "It does not say who acts.")
        return None

    def _after_name(self, rest: str, who: str) -> str:
        """The action that follows a name with no colon, or "" if it may be the story."""
        separator = _SEPARATOR.match(rest)
        words = rest[separator.end() :] if separator else rest.strip()
        first = _first_word(ROLLED.sub("", words))
        verb = self._vocabulary.verb_like(first)
        is_narrated = not separator and first != verb and "+" not in words
        if not verb or (is_narrated and not _has_faces(words)):
            return ""
        words = verb + words[len(first) :]
        is_a_sentence = words.endswith((".", "!", "?")) and not re.search(r"[\d+]", words)
        return words if self._is_play(words, who) and not is_a_sentence else ""

    def _is_play(self, words: str, who: str) -> bool:
        """Whether words that start with a verb are a move, and not something that is said."""
        if _has_faces(words):
            return True
        is_a_cry = " " not in words and not words[-1].isalnum()
        before_options = words.partition("=")[0]
        return not is_a_cry and self._vocabulary.has_all(before_options, who)

    def _fitting(self, name: str) -> list[str]:
        look = look_of(name)
        if look in self._by_name:
            return [self._by_name[look]]
        return sorted(self._by_start.get(unaccented(name), ()))

    def _resembling(self, name: str) -> list[str]:
        """Whom a name may mean, if it is misspelt, a surname, or follows something else."""
        last = re.split(r"[.:!?\])] ?", name)[-1]
        if fitting := self._fitting(last):
            return fitting
        word = unaccented(name)
        if word in self._by_later_word:
            return sorted(self._by_later_word[word])
        return _owners(misspelt(word, self._by_start), self._by_start)


def _with_plain_face(statement: Statement) -> Statement:
    """Guess that "rolled 19 + 7 = 26" and "got a 19" both mean "rolled 19"."""
    if statement.has_faces or len(statement.words) > _LONGEST_SLIP:
        return statement
    words, found = _LOOSE_FACE.subn(r", rolled \1", statement.words)
    return statement._replace(words=words, is_a_guess=True) if found else statement


def _owners(spellings: Collection[str], names: dict[str, set[str]]) -> list[str]:
    return sorted({name for spelling in spellings for name in names[spelling]})


def _first_word(words: str) -> str:
    found = _FIRST_WORD.match(words)
    return found[0].lower() if found else ""


def _has_faces(words: str) -> bool:
    return ROLLED.search(words[-_LONGEST_ENDING:]) is not None


def _former_names(session: Session) -> dict[str, str]:
    """Each name that a character once had, with today's."""
    today: dict[str, str] = {}
    for renamed in session.store.log.renames.since(0):
        today = {old: renamed.get(new, new) for old, new in today.items()}
        today.update(renamed)
    return today
