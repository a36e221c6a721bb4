"""The action lines that a reply teaches."""

import re
from itertools import groupby

from rollbook.core.book import Book
from rollbook.core.moves import Move
from rollbook.core.names import quote
from rollbook.core.records import Character
from rollbook.core.wording import listed
from rollbook.language.words import split

_CHOICES = re.compile(r"\b[a-z-]+(?:(?: or |\|)[a-z-]+)+\b")
_FREE_ROLL = ("A roll", "roll 2d6, rolled 4, 1")  # for rules that have no move of their own


def action_line(book: Book, move: Move, sheet: Character | None, *, faces: bool) -> str | None:
    """The line with which a member answers a move, or None if it is not theirs to answer.

    `sheet` is None if the readers may not see it. With `faces`, each die has a question mark.
    """
    if move.answer is None or move.for_gm:
        return None
    line = f"{move.who}: {_CHOICES.sub('CHOICE', book.action_lines.write(move, sheet))}"
    dice = book.action_lines.faces_to_teach(move, sheet) if faces else 0
    if dice:
        line += ", rolled " + ", ".join(["?"] * dice)
    return line


def choices(book: Book, move: Move, sheet: Character | None) -> str:
    """What can stand for CHOICE in a move's line, if it has that blank."""
    found = _CHOICES.search(book.action_lines.write(move, sheet))
    return listed(re.split(r" or |\|", found[0]), "or") if found else ""


def dice_to_roll(book: Book, move: Move, sheet: Character | None) -> str:
    """Such as "2d20" or "1d20, then 2d6", or "" if the move takes none."""
    parts = []
    for die, alike in groupby(book.action_lines.dice_to_teach(move, sheet)):
        count = len(list(alike))
        if not die:
            parts.append("1 die" if count == 1 else f"{count} dice")
        elif die.startswith("die "):
            parts.append(f"1 {die}" if count == 1 else f"{count} dice {die.removeprefix('die ')}")
        else:
            parts.append(f"{count}{die}")
    return ", then ".join(parts)


def examples(book: Book) -> list[tuple[str, str]]:
    """What each kind of line is for, and its words after the name and colon."""
    if book.action_lines.examples:
        return list(book.action_lines.examples)
    found = []
    for kind in book.handlers:
        is_a_move = kind.logged and not (kind.gm_only or kind.bookkeeping)
        if is_a_move and kind.is_personal():
            found.append((kind.label(), _without_the_name(kind.examples[0])))
    return found or [_FREE_ROLL]


def _without_the_name(line: str) -> str:
    verb, _, rest = line.partition(" ")
    name = split(line).positional[1].text
    return f"{verb} {rest.removeprefix(quote(name)).strip()}".strip()
