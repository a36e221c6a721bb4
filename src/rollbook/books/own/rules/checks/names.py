"""Checking the names that rules give to things."""

import re
from collections.abc import Collection, Iterable, Sized

from rollbook.books.own.formulas.calls import EXAMPLES
from rollbook.books.own.formulas.text import LONGEST_NAME, NAME, key_for, key_of, tidied
from rollbook.books.own.formulas.vocabulary import Meaning
from rollbook.books.own.rules.limits import MOST_ROWS
from rollbook.books.own.rules.mistakes import Mistakes, Place
from rollbook.kit import exactly

ROLL_WORDS = ("roll", "against", "margin", "face", "targets", "nth", "self")
_FORMULA_WORDS = (*ROLL_WORDS, "target", "and", "or", "not")
# A line that makes a sheet, or plays a move, has these keys of its own.
_SHEET_KEYS = (
    "name",
    "hidden",
    "count",
    "like",
    "also",
    "traits",
    "state",
    "supplies",
    "conditions",
    "halves",
)
_MOVE_KEYS = ("name", "for", "reason", "secret", "dice", "also", "task", "ask", "to", "verb")
_KEYS = {
    "stat": _SHEET_KEYS,
    "choice": _SHEET_KEYS,
    "pool": _SHEET_KEYS,
    "condition": ("name", "also", "traits"),
    "option": _MOVE_KEYS,
}


def check_count(things: Sized, most: int, place: Place, mistakes: Mistakes) -> None:
    if len(things) > most:
        mistakes.add(place, f"There may be at most {most} of these.", "limit")
        mistakes.refuse_any()


def check_label(label: str, place: Place, mistakes: Mistakes, longest: int = LONGEST_NAME) -> None:
    """Check a name that no formula has to read."""
    if len(label) > longest:
        mistakes.add(place, f"This has at most {longest} characters.", "limit")
    elif not tidied(label):
        mistakes.add(place, "This needs a name.")
    elif label != " ".join(label.split()):
        mistakes.add(place, "A name is one line, with single spaces and none at either end.")


def check_distinct(labels: Iterable[tuple[Place, str]], mistakes: Mistakes) -> None:
    seen = set()
    for place, label in labels:
        check_label(label, place, mistakes)
        if key_of(label) in seen:
            mistakes.add(place, f'"{label}" is here twice. Give each a name of its own.')
        seen.add(key_of(label))


def check_words(words: Collection[str], place: Place, mistakes: Mistakes) -> None:
    check_count(words, MOST_ROWS, place, mistakes)
    check_distinct((((*place, word), word) for word in words), mistakes)


def check_verb(verb: str, reserved: Collection[str], place: Place, mistakes: Mistakes) -> None:
    check_label(verb, place, mistakes)
    is_one_word = re.fullmatch(r"[^\W\d_]\w*(?:-\w+)*", verb) and verb == key_of(verb)
    if exactly(verb, reserved):
        mistakes.add(
            place, f'"{verb}" is one of Rollbook\'s own verbs. Give the move another name.'
        )
    elif not is_one_word or re.match(r"d\d", verb):
        cause = (
            "A move's name is what players type: one word in small letters, such as power-strike."
        )
        mistakes.add(place, cause)


def declare(known: dict[str, Meaning], meaning: Meaning, place: Place, mistakes: Mistakes) -> None:
    """Add a name to those that formulas may use."""
    check_label(meaning.name, place, mistakes)
    key = key_of(meaning.name)
    if fault := _fault_of(meaning):
        mistakes.add(place, fault)
    elif key in known:
        kind = "value" if known[key].kind == "roll" else known[key].kind
        mistakes.add(place, f"The {kind} {known[key].name} has this name already.")
    elif twin := _typed_alike(meaning, known.values()):
        mistakes.add(place, f"In a command, this is typed just like the {twin.kind} {twin.name}.")
    else:
        known[key] = meaning


def _typed_alike(meaning: Meaning, others: Iterable[Meaning]) -> Meaning | None:
    """Find a name that differs only in having a space for a hyphen, or the other way round."""
    key = key_for(meaning.name)
    if meaning.kind not in _KEYS or "-" not in key:
        return None
    alike = (other for other in others if len(other.name) == len(meaning.name))
    return next((other for other in alike if key_for(other.name) == key), None)


def _fault_of(meaning: Meaning) -> str | None:
    name = meaning.name
    key = key_of(name)
    if not key[:1].isalpha() or not re.fullmatch(NAME, key):
        return (
            "A name starts with a letter, and has letters, digits, spaces, hyphens and apostrophes."
        )
    if re.match(r"d\d", key) or key == "d":
        return f'"{name}" would be read as dice. Choose another name.'
    is_a_function = meaning.kind == "table" and key in EXAMPLES
    if key in _FORMULA_WORDS or key.startswith(("not ", "target's ")) or is_a_function:
        return f'"{name}" has a meaning of its own in formulas. Choose another name.'
    if key in _KEYS.get(meaning.kind, ()):
        return f'Rollbook\'s own commands use "{key}". Choose another name.'
    return None
