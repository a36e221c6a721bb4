"""A place in the text of a formula, and the names that may be read there."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from heapq import nsmallest

from rollbook.kit import MINUS_SIGNS, fold, listed, resembling

LONGEST_NAME = 40
WORD = r"[^\s!-/:-@\[-^`{-~]+"  # anything but spaces and ASCII punctuation
NAME = rf"{WORD}(?:[ '-]{WORD})*"
END_OF_WORD = rf"(?!{WORD})"
TARGET = r"target(?: ?\. ?|'s )"  # what comes before one of the target's names

THOUSANDS = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])"

_MOST_COMPARED = 6
_SIGNS = str.maketrans(
    dict.fromkeys(MINUS_SIGNS + "—", "-")
    | dict.fromkeys('’‘ʼ"“”„«»', "'")
    | dict.fromkeys("\u2060\u200b\ufeff", "")
    | {"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="}
)


class BadFormula(Exception):
    """A formula cannot be read. The message is the cause, in a GM's words."""


class PastLimit(BadFormula):
    """A formula is past a stated limit."""


def tidied(text: str) -> str:
    """The text with plain signs and single spaces, as word processors do not leave it."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_SIGNS).split())


def key_of(name: str) -> str:
    """The form in which two spellings of a name are equal."""
    return fold(tidied(name))


def key_for(name: str) -> str:
    """Return the key that people type for a name in the rules."""
    return fold(name).replace(" ", "-")


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence to follow a cause, if any of the names may have been meant."""
    typed = typed[:LONGEST_NAME]
    letters = set(typed.lower())

    def unlikeness(name: str) -> int:
        return len(letters ^ set(name.lower())) + abs(len(name) - len(typed))

    # A close comparison is slow, so only the likeliest few of many names get one.
    likeliest = nsmallest(_MOST_COMPARED, names, key=unlikeness)
    close = resembling(typed, [name[:LONGEST_NAME] for name in likeliest])
    return f" Did you mean {listed(close, 'or')}?" if close else ""


def comma_advice(text: str) -> str:
    """What to do about a number such as 10,000, if the text has one."""
    found = re.search(THOUSANDS, text)
    if found is None:
        return ""
    return f"Leave the comma out of {found[0]}, and write {found[0].replace(',', '')}."


class FormulaText:
    def __init__(self, text: str) -> None:
        self.text = tidied(text)
        self.at = 0

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    def sees(self, pattern: str) -> re.Match[str] | None:
        """Match what comes next, without moving on."""
        return re.compile(pattern, re.IGNORECASE).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Match what comes next, and move past it."""
        match = self.sees(pattern)
        if match:
            self.at = match.end()
        return match

    def take_name(self, keys: Collection[str]) -> str | None:
        """Read the longest of these names that comes next, and return its key."""
        ahead = self.text[self.at : self.at + LONGEST_NAME + 1]
        for word in reversed(list(re.finditer(WORD, ahead))):
            key = fold(ahead[: word.end()])
            if key in keys:
                self.at += word.end()
                return key
        return None

    def words_ahead(self) -> str:
        """The words that come next, as far as they could be one name."""
        match = self.sees(NAME)
        if not match:
            return ""
        return re.split(r"(?i) (?:and|or|not)\b|-\d", match[0])[0]

    def unreadable(self) -> BadFormula:
        """The fault of whatever comes next."""
        done = self.text[: self.at].strip()
        if not self.rest:
            return BadFormula(f'The formula stops short after "{done}".')
        if self.sees(r" ?x ?[\w(]") and done:
            return BadFormula("To multiply, write * in place of x.")
        if self.sees(r" ?d[\d(%]") and done:
            return BadFormula(
                "Write the number of dice right before the d, as in 2d6 or (Skill)d6."
            )
        if self.sees(r" ?\)") and done.count("(") <= done.count(")"):
            return BadFormula("A bracket is closed that was never opened.")
        after = f' after "{done}"' if done else ""
        return BadFormula(f'"{self.rest}" cannot be read{after}.')
