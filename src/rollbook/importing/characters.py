"""Whose sheet each piece is on. A name or a second character is sure, or is left in doubt."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile

from rollbook.core.names import LONGEST_NAME, fold
from rollbook.core.vocabulary import NOT_IN_A_TITLE, PARTICLES
from rollbook.importing.labels import sense
from rollbook.importing.pieces import Piece

_SHEET_OF = re.compile(
    r"(?i)^(?:character |\+)?(?:sheet|stats|application|profile)(?: for| of| [-–—]) "
    r"|(?:(?:['’]s| [-–—])? (?:character )?sheet|['’]s stats| ?\(#\d+\w*\))$"
)
# Where a name ends, and a rank, a nickname or an explanation begins.
_GLOSS = re.compile(
    r"\s+[-–—/|]\s|[—;\t]|,? \(?(?i:a\.?k\.?a)\b|, (?![Tt]he )(?=[a-z\d]|\w+ \w)"
    r"| [(\[](?=[^\s)\]]+ )|(?<=\w\w\w)\. (?=\S+ (?!of |the )[a-z])| (?=[Aa]ged? \d)"
)
_HEADS = ("name", "title", "heading")
_NO_NAME = re.compile(r"(?i)^[^\w\"“'](?!\w+\W \w)|\bname\b|[:=?]|\w{5}\. |(?:\S+ ){7}")
_NO_TITLE = re.compile(r"^(?![^\W\d_])|\s[-–/]\s|[—:,|!?(\[={]|\w{4}\.$|(?:\S+ ){6}")


def divided(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """A sheet for each character. A new one starts only where the ratings come round again."""
    first = _first_head(pieces)
    sheet, *blocks = _blocks(pieces, lambda piece: _is_like(piece, first))
    lead = fold(sheet[-1].text) if sheet else ""  # what may stand above each name
    had, of_parts, unrated = _ratings(sheet).keys() | (), set[str](), not _ratings(pieces)
    for block in blocks:
        head, above, own = block[0], (sheet or block)[-1], _ratings(block).keys()
        headed = head.role == "name" and above.role in ("title", "heading") and not above.under
        announces = fold(above.text) == lead or {*above.text.split()} & {*head.value.split()}
        a_part = headed and not announces and (_is_a_title(above.label) or above.sense.lists_traits)
        by_name = head.role == "name" and (had & own or (head.apart and (own or unrated)))
        again = by_name or any(sense(label).is_trait for label in had & own)
        if again and (had or unrated) and head is not first and not (a_part or own & of_parts):
            yield sheet[:-1] if headed else sheet
            sheet, had, of_parts = [above] if headed else [], set(), set()
        (of_parts if had and head.role == "name" else had).update(own)
        sheet += block
    yield sheet


def _first_head(pieces: list[Piece]) -> Piece:
    """A Name line, or else a title, or else a row of stats, where each has a line of their own."""
    heads = _names(pieces) or _titles(pieces)
    for row in () if heads or _ratings(pieces) else pieces:
        stats = row.role == "row" and row.pairs[1:] and sense(row.pairs[0].label).is_stat
        if stats and not row.under and _is_a_title(row.label):
            row.role, row.label, row.value = "name", "Name", row.label
    return next(iter(heads or _names(pieces)), Piece("", ""))


def choose_name(sheet: list[Piece]) -> Piece | None:
    """Leave at most one piece as the name. Of two with an equal claim, neither is."""
    names, early = _names(sheet), _names(list(takewhile(lambda p: not _ratings([p]), sheet)))
    early = [name for name in early if "name" in name.sense.bare or _is_a_title(name.value)]
    likely = [name for name in early if "char" in name.sense.bare] or early or names[:1]
    likely = [name for name in likely if name.sense.bare == likely[0].sense.bare] or _titles(sheet)
    chosen = likely[0] if len({fold(piece.value or piece.text) for piece in likely}) == 1 else None
    for piece in names:
        piece.doubt = "" if piece is chosen else "it may be someone else's name"
    if chosen:
        whole = _SHEET_OF.sub("", chosen.value or chosen.text).strip()
        name = _GLOSS.split(whole)[0].strip()
        if len(name) > LONGEST_NAME or _NO_NAME.search(name):
            chosen.doubt = "it may be more than a name"
        chosen.role, chosen.label, chosen.value = "name", whole[len(name) :].strip(), name
    return chosen


def doubt_strays(sheet: list[Piece], name: Piece | None) -> None:
    """Numbers above the name may be the forum's, and those under a later name someone else's."""
    seen, above, widths = dict[str, str](), name is not None, Counter(p.place for p in sheet)
    had_stats = other = astray = doubted = False  # `other`: within what is about someone else
    for block in filter(None, _blocks(sheet, lambda p: p.role in _HEADS or p.sense.is_other)):
        head, own, titled = block[0], _ratings(block), bool(seen) and block[0].role == "title"
        above &= head is not name
        stranger = head is not name and head.role == "name" and bool(seen or head.under)
        # A second set of stats under a heading may be the same character's, and is doubted later.
        clash = any(seen.get(label, value) != value for label, value in own.items())
        clash &= other or head.role != "heading"
        theirs = head.role == "field" and head.sense.is_other
        opens = head.role == "heading" or (theirs and widths[head.place] == 1)
        other = stranger or (opens and head.sense.is_about_others) or (other and titled)
        twin = name is not None and name.text == name.value and _is_like(head, name)
        stats = any(sense(label).is_stat for label in own)
        astray |= had_stats and stats and (other or twin or clash)  # and so is all that follows
        aside = above or (seen and theirs) or (titled and doubted)
        aside = aside and not any(sense(label).is_trait for label in own)
        odd = (titled and _describes_a_thing(head, own)) or "qty" in fold(head.text).split()
        if doubted := bool(astray or stranger or clash or aside or odd):
            for piece in (piece for piece in block if piece.pairs and not piece.under):
                piece.doubt = "it may not be this character's"
        else:
            seen |= own
            had_stats |= stats
        other &= not own


def _describes_a_thing(title: Piece, ratings: dict[str, str]) -> bool:
    """Whether the numbers under this title are likelier a weapon's, a tally's or the post's."""
    about_the_post = bool(NOT_IN_A_TITLE & {*title.sense.bare.split()})
    return about_the_post or title.sense.is_note or any(sense(x).is_measure for x in ratings)


def _blocks(pieces: list[Piece], is_head: Callable[[Piece], bool]) -> list[list[Piece]]:
    starts = [at for at, piece in enumerate(pieces) if is_head(piece)]
    return [pieces[start:stop] for start, stop in pairwise([0, *starts, len(pieces)])]


def _ratings(pieces: list[Piece]) -> dict[str, str]:
    free = [piece for piece in pieces if not piece.under and piece.role != "row"]
    found = [(sense(pair.label), pair.value) for piece in free for pair in piece.pairs]
    found += [(p.sense, p.value) for p in free if p.role == "field" and p.sense.is_number]
    return {label.bare: value for label, value in found if label.bare and not label.is_note}


def _names(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.role == "name" and not piece.under]


def _titles(sheet: list[Piece]) -> list[Piece]:
    """A rule outranks bold letters, and those plain ones. Only a rule counts below a field."""
    top = list(takewhile(lambda piece: not _ratings([piece]), sheet))
    told = len(top) < len(sheet) or any(p.role == "field" and p.sense.is_note for p in sheet)
    start = next((at for at, piece in enumerate(top) if piece.role == "field"), len(top))
    titles = [p for at, p in enumerate(top) if p.role == "title" and (p.rule or at < start)]
    titles = [p for p in titles if told and not p.under and _is_a_title(p.text)]
    titles = [p for p in titles if p.rule] or [p for p in titles if p.bold] or titles
    return [piece for piece in titles if piece.rule == titles[0].rule]


def _is_a_title(text: str) -> bool:
    """Whether it is a name and nothing else."""
    name = _SHEET_OF.sub("", text).strip()
    wordy = any(word[0].islower() and word not in PARTICLES for word in name.split()[1:])
    about_the_post = sense(name).is_known or NOT_IN_A_TITLE & set(fold(name).split())
    return not (wordy or about_the_post or _NO_TITLE.search(name))


def _is_like(piece: Piece, first: Piece) -> bool:
    """Whether it names someone in the way that the first character is named."""
    if piece is first or piece.role != "title":
        return piece is first or (piece.role == first.role == "name" and not piece.under)
    styled = (piece.rule, piece.bold) == (first.rule, first.bold) and (piece.apart or piece.rule)
    return bool(styled) and not piece.under and all(_is_a_title(p.text) for p in (piece, first))
