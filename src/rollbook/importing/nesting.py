"""Which pieces of a sheet are part of a biography, a list or someone else's entry."""

import re

from rollbook.core.vocabulary import LIVES, WISHES
from rollbook.importing.labels import sense
from rollbook.importing.pairs import MOST_WORDS
from rollbook.importing.pieces import Piece


def nest(pieces: list[Piece]) -> None:
    """Set `under` on each piece that belongs to the note or list above it."""
    head, named, held = None, False, False  # whether that has a name in it, and anything at all
    for at, piece in enumerate(pieces := [each for each in pieces if each.role != "blank"]):
        if head is None or head.sense.is_list:
            inside = head is not None and _in_list(piece, head, held)
        elif piece.role == "name":
            theirs = piece.sense.bare == "name" and (named or not held or not piece.apart)
            done = named and head.sense.bare.startswith(("player", "ooc"))
            inside = theirs and head.sense.is_about_others and not done
        elif piece.role == "field" and piece.sense.is_note and not _opens(piece):
            piece.under = head.label if named else ""  # an age after a biography is their own
            continue
        elif piece.role in ("heading", "title"):
            inside = not _ends_story(piece, pieces[at + 1 : at + 4], head)
        else:
            inside = _in_story(piece, head)
        if head and inside:
            piece.under, held, named = head.label, True, named or piece.role == "name"
        else:
            head, named, held = piece if _opens(piece) else None, False, piece.role == "field"


def _opens(piece: Piece) -> bool:
    worded = piece.sense.is_story or piece.sense.is_list
    if piece.role == "heading":
        return piece.sense.is_about_others or (worded and not piece.sense.lists_traits)
    return piece.role == "field" and worded and not piece.value.isdigit()


def _is_well_known(piece: Piece) -> bool:
    if piece.sense.bare == "hidden" or (piece.sense.is_number and re.search(r"\d", piece.value)):
        return True
    whole = piece.role == "rated" and (piece.label or all(pair.label for pair in piece.pairs))
    return bool(whole) and any(sense(pair.label).is_trait for pair in piece.pairs)


def _in_list(piece: Piece, head: Piece, held: bool) -> bool:
    marked = piece.role != "title" and piece.label
    foreign = piece.role in ("heading", "name") or piece.rule or (marked and piece.sense.is_known)
    rated = _is_well_known(piece) or (piece.role == "rated" and piece.pairs[0].value[:1].isdigit())
    entry = re.split(r"[,;:(|\t]|\s[-–—+\s]", piece.text)[0]
    prose = entry.split()[MOST_WORDS:] or piece.text.endswith(("!", "?"))
    return not (foreign or rated or prose or head.value or (held and piece.apart))


def _ends_story(piece: Piece, below: list[Piece], head: Piece) -> bool:
    """A heading within a story ends it only if what follows is plainly no part of it."""
    first = next((each for each in below if each.role != "title"), Piece("", ""))
    fresh, rated = _is_well_known(first) or first.role == "name", first.role == "rated"
    if piece.role == "title":
        level = rated and piece.rule and piece.rule == head.rule
        return bool(level or ((fresh or first.sense.is_note) and (piece.rule or piece.apart)))
    several = rated and ("+" in first.text or sum(len(each.pairs) for each in below) > 1)
    return _opens(piece) or piece.sense.lists_traits or fresh or several


def _in_story(piece: Piece, head: Piece) -> bool:
    wished = head.sense.bare in WISHES and not (piece.apart or head.value)
    if _opens(piece) or (_is_well_known(piece) and not wished):
        return False
    if wished or piece.role != "rated" or not all(pair.label for pair in piece.pairs):
        return True
    if piece.sense.is_section or head.sense.is_about_others:
        return not piece.sense.is_section or (head.sense.is_other and not piece.apart)
    # A story that began on its label's line is likely over sooner than one under a heading.
    marked = piece.label and head.sense.bare.rpartition(" ")[2] not in LIVES
    signed, several = "+" in piece.text, piece.apart and piece.pairs[1:]
    return not ((head.value and (signed or marked or several)) or (piece.apart and signed))
