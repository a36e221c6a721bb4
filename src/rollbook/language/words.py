"""Splitting a line into its words and options."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rollbook.core.names import QUOTES, fold, quote, tidy
from rollbook.core.refusal import Refusal

LONGEST_LINE = 2_000

# Any style of quote closes any other, since phones mix them. Inside, a doubled one is itself.
_QUOTED = rf"[{QUOTES}](?:[^{QUOTES}]|{'|'.join(mark * 2 for mark in QUOTES)})*[{QUOTES}]"
# In a web address that is a value or a part of one, = is text.
_ADDRESS = rf"(?:(?<==)[^\s={QUOTES}]*[./?]|\w+://|www\.)[^\s={QUOTES}]*+=[^\s{QUOTES}]*"
_TOKEN = re.compile(rf"{_ADDRESS}|(?:{_QUOTED}|[^\s={QUOTES}])+|\S")


class Token(Struct, frozen=True):
    text: str
    quoted: bool


class Words(Struct):
    positional: list[Token]
    options: list[tuple[str, list[str]]]


def require_readable(line: str) -> None:
    """Refuse a line that is too long, or that is not text."""
    if len(line) > LONGEST_LINE:
        raise Refusal(
            "limit", f"A line has at most {LONGEST_LINE:,} characters; this has {len(line):,}."
        )
    if re.search("[\ud800-\udfff]", line):
        raise Refusal("malformed", "The line holds bytes that are not text. Is the terminal UTF-8?")


def verb_of(line: str) -> str:
    """A line's first word, without reading the rest."""
    words = fold(line.lstrip()[:40]).split()
    return words[0].strip('"') if words else ""


def split(line: str) -> Words:
    """A word before `=` is a key, and the words up to the next key are its value."""
    raw = _TOKEN.findall(tidy(line))
    words = Words([], [])
    for previous, word, following in zip([None, *raw], raw, [*raw[1:], None], strict=False):
        if word in QUOTES:
            raise Refusal("malformed", "A quote is opened and never closed.")
        if word == "=":
            if previous in (None, "="):
                raise Refusal("malformed", "An = has no key before it. Text with = takes quotes.")
        elif following == "=":
            words.options.append((_unquoted(word), []))
        elif words.options:
            words.options[-1][1].append(_unquoted(word))
        else:
            words.positional.append(Token(_unquoted(word), word[0] in QUOTES))
    return words


def with_comparisons(words: Words, *, in_dice: bool) -> Words:
    """Put back together what only looked like an option, as `6d10>=7` does in dice or in using=."""
    mended = Words(list(words.positional), [])
    for key, value in words.options:
        last = mended.options[-1] if mended.options else None
        may_compare = in_dice or (last and fold(last[0]) == "using")
        ends_in_dice = may_compare and re.search(r"[<>!]$|\dd\d|^d\d", key, re.IGNORECASE)
        if not ends_in_dice:
            mended.options.append((key, list(value)))
        elif last:
            last[1].append(f"{key}={' '.join(value)}")
        else:
            mended.positional.append(Token(f"{key}={' '.join(value)}", quoted=False))
    return mended


def _unquoted(word: str) -> str:
    if quote(word) == word:
        return word
    return tidy(re.sub(_QUOTED, _inside_quotes, word))


def _inside_quotes(quoted: re.Match[str]) -> str:
    """The text between the quotes, with each doubled quote made single."""
    return re.sub(rf"([{QUOTES}])\1", r"\1", quoted[0][1:-1])


def from_arguments(arguments: Sequence[str]) -> str:
    """The line that a shell took apart, with the quotes that it removed put back."""
    if len(arguments) == 1:
        return arguments[0]
    return " ".join(map(_requoted, arguments))


def _requoted(argument: str) -> str:
    key, equals, value = argument.partition("=")
    is_option = equals and not re.fullmatch(_ADDRESS, argument) and not key.startswith(("[", "<"))
    if not is_option:
        return _one_word(argument)
    return "=".join(_one_word(side) if side else "" for side in (key, value))


def _one_word(text: str) -> str:
    """The text, in quotes if it would not otherwise be read as one word."""
    is_one_word = text != "=" and text not in QUOTES and _TOKEN.fullmatch(text)
    return text if is_one_word else quote(text)
