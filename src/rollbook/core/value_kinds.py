"""The kinds of value that a command's words and options hold: how each is read and written."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from rollbook.core.names import LONGEST_NAME, MINUS_SIGNS, fold, look_of, tidy
from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed

T = TypeVar("T")

# "3.0" and "3,0" are what spreadsheets make of 3. "3,000" could be thousands, so it is refused.
_WHOLE = re.compile(rf"(?P<sign>[+{re.escape(MINUS_SIGNS)}]?) ?(?P<size>\d+)(?:[.,]00?)?")
_DIGITS = re.compile(rf"(?P<sign>[+{re.escape(MINUS_SIGNS)}]?) ?(?P<size>\d[\d.,]*%?)")


class Pick(Struct, frozen=True):
    """Something that a form offers."""

    value: str
    label: str
    note: str = ""
    group: str = ""  # those of one group share a row, which has the note


class SignDoubt(Struct, frozen=True):
    """Why a sign, or the lack of one, is refused."""

    cause: str
    readings: dict[str, str]  # the texts that may have been meant, by what each would do

    def text_for(self, why: str) -> str:
        """Return the text that would do `why`, or else the first of the readings."""
        return self.readings.get(why) or next(iter(self.readings.values()))


class Value(ABC, Generic[T]):
    """A kind of value: how it is read from a line, written back and offered on a form."""

    choices: tuple[str, ...] = ()
    from_sheet = False  # whether the words on a character's sheet complete it
    verb_answers_sign = False  # whether it keeps a sign, for its verb to say what was meant

    def __init__(self, hint: str, *, spaced: bool = False) -> None:
        self.hint = hint
        self.spaced = spaced

    @abstractmethod
    def read(self, text: str) -> T:
        """Return the value that a text means, or refuse it."""

    def write(self, value: T) -> str:
        return str(value)

    def sign_doubt(self, text: str) -> SignDoubt | None:
        """Return a doubt if the text has a sign that would be ignored, or lacks one it needs."""
        return None

    def picks(self, sheet: Any) -> list[Pick]:
        """Return what a form offers this sheet. With no `choices`, anything may be typed too."""
        return [Pick(choice, choice.replace("-", " ")) for choice in self.choices]

    def join(self, words: Sequence[str]) -> str:
        """Make one text of words typed without quotes, where that is not a guess."""
        for left, right in pairwise(words):
            if not self._runs_on(left, right):
                raise Refusal(
                    "malformed",
                    f'"{right}" is unexpected after "{left}". Options are key=value, lists take '
                    'commas, and a name with spaces takes quotes: "Zoë Voss".',
                )
        return tidy(" ".join(words))

    def _runs_on(self, left: str, right: str) -> bool:
        """Whether these two words belong to one value, even without quotes."""
        return self.spaced


class Text(Value[str]):
    def read(self, text: str) -> str:
        if not text:
            raise Refusal("malformed", f"The {self.hint} is empty.")
        return text


class SumText(Text):
    """A sum, which stays text until there is a sheet to read it against."""

    from_sheet = True

    def picks(self, sheet: Any) -> list[Pick]:
        """Offer the sheet's traits. One with no name stands for anyone's, and shows no ratings."""
        traits = sheet.traits.items()
        return [Pick(name, name, str(rating) if sheet.name else "") for name, rating in traits]


class KnownName(Text):
    """A name that is looked up. It may be invisible, as an old stored name can be."""

    def read(self, text: str) -> str:
        if len(text) > LONGEST_NAME:
            raise Refusal(
                "limit",
                f'A name has at most {LONGEST_NAME} characters; "{text[:20]}..." has {len(text)}.',
            )
        return super().read(text)


def _can_make_a_name(letter: str) -> bool:
    is_an_accent = unicodedata.category(letter).startswith("M")
    return letter not in ", " and not is_an_accent


class Name(KnownName):
    """A name that is being given to something."""

    def read(self, text: str) -> str:
        if not any(map(_can_make_a_name, look_of(text))):
            raise Refusal("malformed", "A name cannot be empty: it needs something visible.")
        return super().read(text)


class Address(Text):
    """The address of a web page, which is safe to link to. `none` is no address."""

    def read(self, text: str) -> str:
        if fold(text) == "none":
            return ""
        if not re.fullmatch(r"(?i)https?://[^\s/]\S{0,500}", text):
            cause = f'"{text[:80]}" is not an address that starts with https://.'
            raise Refusal("malformed", cause)
        return text

    def write(self, value: str) -> str:
        return value or "none"


class Verbatim(Value[str]):
    """Text whose meaning is settled later. It may be empty."""

    def read(self, text: str) -> str:
        return text


class Number(Value[int]):
    """A whole number, which may have bounds."""

    def __init__(self, hint: str = "N", least: int | None = None, most: int | None = None) -> None:
        super().__init__(hint)
        self.least = least
        self.most = most

    def read(self, text: str) -> int:
        match = _WHOLE.fullmatch(text)
        if match is None:
            raise Refusal("malformed", f'"{text}" is not a whole number.')
        number = int(match["size"])
        if match["sign"] not in ("", "+"):
            number = -number
        if self.least is not None and number < self.least:
            raise Refusal("malformed", f"{number} is too low: the least is {self.least}.")
        if self.most is not None and number > self.most:
            raise Refusal("limit", f"{number} is too high: the most is {self.most:,}.")
        return number

    @property
    def is_count(self) -> bool:
        """Whether it is never below 0, so that a sign could only be meant as a change."""
        return self.least is not None and self.least >= 0

    def sign_doubt(self, text: str) -> SignDoubt | None:
        return needless_sign(text) if self.is_count else None

    def _runs_on(self, left: str, right: str) -> bool:
        return left in ("+", *MINUS_SIGNS)


def needless_sign(text: str) -> SignDoubt | None:
    """Return a doubt if the text is a number with a sign."""
    match = _DIGITS.fullmatch(text)
    if not (match and match["sign"]):
        return None
    cause = f"{text} looks like a change, but this takes the whole value, with no sign."
    return SignDoubt(cause, {"If that is the whole value": match["size"]})


class Change(Number):
    """A step up or down. Without a sign, 2 could be a bonus, a loss or the whole value."""

    def sign_doubt(self, text: str) -> SignDoubt | None:
        match = _WHOLE.fullmatch(text)
        if match is None or match["sign"] or int(match["size"]) == 0:
            return None
        cause = f"{text} needs a sign, to say which way it goes."
        return SignDoubt(cause, {"To take away": f"-{text}", "To add": f"+{text}"})

    def write(self, value: int) -> str:
        return f"{value:+}"


class EntryNumber(Number):
    """The number of an entry in the log, with or without a #."""

    def read(self, text: str) -> int:
        number = text.removeprefix("#")
        if needless_sign(number):
            raise Refusal("malformed", f"{text} has a sign. Give the entry's number in the log.")
        return super().read(number)

    def sign_doubt(self, text: str) -> SignDoubt | None:
        """Whoever types -2 may mean the last entry but one, so entry 2 is not offered."""
        return None


class Entries(Value[tuple[int, int | None]]):
    """A first and a last entry: `12`, `12..20`, or `12..` for all from there on."""

    def read(self, text: str) -> tuple[int, int | None]:
        start, dots, end = map(str.strip, text.partition(".."))
        if not start:
            raise Refusal("malformed", f'"{text}" does not say which entry to start from.')
        first = ENTRY.read(start)
        if not dots:
            return first, first
        if not end:
            return first, None
        last = ENTRY.read(end)
        if last < first:
            raise Refusal("malformed", f"The earlier entry comes first: {last}..{first}.")
        return first, last

    def write(self, value: tuple[int, int | None]) -> str:
        first, last = value
        return str(first) if first == last else f"{first}..{last or ''}"

    def _runs_on(self, left: str, right: str) -> bool:
        return left.endswith("..") or right.startswith("..")


class Signed(int):
    """A number that was typed with a sign, and so may be meant as a change."""

    def __str__(self) -> str:
        return f"{self:+}"


class Stated(Number):
    """A number to write on a sheet."""

    def read(self, text: str) -> int:
        number = super().read(text)
        return Signed(number) if text.startswith("+") else number


class Rating(Value[int | None]):
    """A trait's value, or `none` to take the trait off the sheet."""

    def read(self, text: str) -> int | None:
        return None if fold(text) == "none" else STATED.read(text)

    def write(self, value: int | None) -> str:
        return "none" if value is None else str(value)


class OrNone(Value[T | None]):
    """A value, or `none` to take something off a sheet."""

    def __init__(self, item: Value[T]) -> None:
        super().__init__(f"{item.hint}|none")
        self.verb_answers_sign = item.verb_answers_sign
        self.item = item

    def read(self, text: str) -> T | None:
        return None if fold(text) == "none" else self.item.read(text)

    def write(self, value: T | None) -> str:
        return "none" if value is None else self.item.write(value)

    def sign_doubt(self, text: str) -> SignDoubt | None:
        return self.item.sign_doubt(text)

    def join(self, words: Sequence[str]) -> str:
        return self.item.join(words)


class Duration(Value[int]):
    """A length of time, in minutes. A bare number is read as hours, and `none` as 0."""

    _MINUTES_IN: ClassVar = {"d": 1440, "h": 60, "m": 1}

    def read(self, text: str) -> int:
        if fold(text) == "none":
            return 0
        match = re.fullmatch(r"(\d{1,4}) ?(|d|days?|h|hours?|m|minutes?)", fold(text))
        if match is None:
            raise Refusal("malformed", f'"{text}" is not a time such as 48h, 3d or 90m, or none.')
        number, unit = match.groups()
        return int(number) * self._MINUTES_IN[unit[:1] or "h"]

    def write(self, value: int) -> str:
        if value == 0:
            return "none"
        for unit in ("d", "h"):
            number, left_over = divmod(value, self._MINUTES_IN[unit])
            if not left_over:
                return f"{number}{unit}"
        return f"{value}m"


class Choice(Value[str]):
    """One of some fixed words, each in lower case with hyphens for spaces."""

    def __init__(self, *choices: str, hint: str = "") -> None:
        super().__init__(hint or "|".join(choices), spaced=True)
        self.choices = choices

    def read(self, text: str) -> str:
        choice = fold(text).replace(" ", "-")
        if choice not in self.choices:
            raise Refusal("malformed", f'"{text}" is not {listed(self.choices, "or")}.')
        return choice


class Rated(Choice):
    """A choice among names that each stand for a number, such as difficulties."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        super().__init__(*numbers)
        self._numbers = numbers

    def picks(self, sheet: Any) -> list[Pick]:
        return [Pick(name, name, str(number)) for name, number in self._numbers.items()]


class Switch(Value[bool]):
    choices = ("yes", "no")

    def read(self, text: str) -> bool:
        return Choice(*self.choices).read(text) == "yes"

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


class ListOf(Value[tuple[T, ...]]):
    """Values of one kind, with commas between them."""

    def __init__(self, item: Value[T], hint: str = "LIST", *, none: bool = False) -> None:
        super().__init__(hint)
        self.item = item
        self.choices = item.choices
        self.none = none  # whether the list may be empty, which is written `none`

    def read(self, text: str) -> tuple[T, ...]:
        items = [item.strip() for item in text.split(",") if item.strip()]
        says_none = [fold(item) for item in items] == ["none"]
        if self.none and (says_none or not items):
            return ()
        if not items:
            raise Refusal("malformed", "The list is empty.")
        return tuple(self.item.read(item) for item in items)

    def write(self, value: tuple[T, ...]) -> str:
        return ",".join(map(self.item.write, value)) or "none"

    def _runs_on(self, left: str, right: str) -> bool:
        return self.item.spaced or left.endswith(",") or right.startswith(",")


class Faces(ListOf[int]):
    """The faces of dice, with commas or spaces between them."""

    def read(self, text: str) -> tuple[int, ...]:
        return super().read(re.sub(r"(?<=\d) (?=-?\d)", ",", text))


NUMBER = Number()
AMOUNT = Number(least=0)
STATED = Stated()
CHANGE = Change("+N|-N")
ENTRY = EntryNumber("ENTRY", least=1, most=10**12)
ENTRIES = Entries("ENTRY|FROM..TO")
RATING = Rating("N")
DURATION = Duration("TIME", spaced=True)
SWITCH = Switch("yes|no")
FACES = Faces(NUMBER, "FACES")
TEXT = Text("TEXT", spaced=True)
VERBATIM = Verbatim("VALUE", spaced=True)
SUM = SumText("SUM", spaced=True)
NAME = Name("NAME")
LABELS = ListOf(NAME, none=True)
CHARACTER = KnownName("NAME", spaced=True)  # the referee swaps it for the full name on the sheet
CHARACTERS = ListOf(CHARACTER)
CHARACTERS_OR_NONE = ListOf(CHARACTER, none=True)


def lists_characters(value: Value[Any]) -> bool:
    return isinstance(value, ListOf) and value.item is CHARACTER
