"""Reading TOML as editors and word processors really save it."""

import codecs
import re
import tomllib
from contextlib import suppress
from typing import Any

from rollbook.books.own.rules.limits import LONGEST_FILE
from rollbook.books.own.rules.mistakes import BadRules, Mistake

TOO_LONG = Mistake((), f"A rules file has at most {LONGEST_FILE:,} characters.", "limit")
_TOO_DEEP = Mistake((), "The file has parts within parts, far deeper than any rules go.", "limit")
_MOST_BYTES_A_CHARACTER = 4
_LONGEST_LINE_SHOWN = 80

# The reader's time grows with the square of a dotted key's length.
_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY}[ \t]*+\.[ \t]*+){{20}}", re.MULTILINE)
_SPACES_AND_SIGNS = dict.fromkeys("\xa0\u2009\u202f\u3000", " ") | {
    "−": "-",
    "–": "-",
    "\u200b": "",
}
_DOUBLE_QUOTES = dict.fromkeys("“”„«»", '"')
_SINGLE_QUOTES = dict.fromkeys("‘’", "'")
_ADVICE = {
    "Invalid value": 'Text and formulas go in quotes, as in roll = "d20". Yes is true, in small '
    "letters, and no is false.",
    "Expected newline": 'Each line sets one thing, and a formula goes in quotes: roll = "2d6".',
    "Expected '='": "A name with a space or a sign in it goes in quotes, and = comes after it.",
    "Expected ']'": "A heading ends with ], and a name with a space in it goes in quotes.",
    "Cannot overwrite": "This is set twice.",
    "Cannot declare": "This heading is given twice.",
    "Duplicate": "This is set twice.",
    "Unclosed array": "A list needs a comma between its items, and ] at its end.",
    "Unclosed inline": "What is between { and } stays on one line, with commas between its "
    "parts and quotes around each formula.",
    "Invalid initial": "What is between { and } stays on one line, with no comma at its end.",
    "Illegal character": "A quote is opened and never closed.",
    "Unterminated": "A quote is opened and never closed.",
}


def read_toml(source: str | bytes) -> dict[str, Any]:
    text = _decoded(source) if isinstance(source, bytes) else source
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if len(text) > LONGEST_FILE:
        raise BadRules.of([TOO_LONG])
    # Curly quotes inside a text are the writer's own, so they change only if the file needs it.
    straightened = text.translate(str.maketrans(_SPACES_AND_SIGNS | _DOUBLE_QUOTES))
    attempts = dict.fromkeys(
        [text, straightened, straightened.translate(str.maketrans(_SINGLE_QUOTES))]
    )
    faults = []
    for attempt in attempts:
        try:
            return _read(attempt)
        except tomllib.TOMLDecodeError as error:
            faults.append(str(error))
    furthest = max(faults, key=lambda fault: _line_of(fault) or len(text))
    raise BadRules.of([Mistake((), _explained(furthest, text))])


def _decoded(saved: bytes) -> str:
    if len(saved) > _MOST_BYTES_A_CHARACTER * LONGEST_FILE:
        raise BadRules.of([TOO_LONG])
    is_utf16 = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with suppress(UnicodeDecodeError):
        return saved.decode("utf-16" if is_utf16 else "utf-8")
    raise BadRules.of([Mistake((), "The file is not plain text. Save it as text, in UTF-8.")])


def _read(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise BadRules.of([_TOO_DEEP])
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadRules.of([_TOO_DEEP]) from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:
        raise BadRules.of([Mistake((), "A number in the file is far too long.", "limit")]) from None


def _line_of(fault: str) -> int | None:
    match = re.search(r"\(at line (\d+), column \d+\)$", fault)
    return int(match[1]) if match else None


def _explained(fault: str, text: str) -> str:
    fitting = (advice for start, advice in _ADVICE.items() if fault.startswith(start))
    advice = next(fitting, "A rules file is written in TOML.")
    number = _line_of(fault)
    if number is None:
        return f"The file stops short. {advice}"
    line = text.split("\n")[number - 1].strip()[:_LONGEST_LINE_SHOWN]
    shown = "".join(letter for letter in line if letter.isprintable())
    return f"Line {number} cannot be read ({shown}). {advice}"
