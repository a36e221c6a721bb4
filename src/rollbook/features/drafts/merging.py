"""Two changes of one text, put together. Where they clash, both versions are kept whole."""

import re
import time
from collections.abc import Iterator
from itertools import chain

from diff_match_patch import diff_match_patch
from msgspec import Struct

_PATIENCE = 0.25  # seconds for one comparison; what is left after that counts as rewritten


class _Edit(Struct, frozen=True):
    """Text that stands in place of the old pieces from `start` up to `end`."""

    start: int
    end: int
    text: str


class Grain(Struct, frozen=True):
    """The pieces by which a text is compared. None is ever split."""

    pattern: str
    between: str  # what goes between two pieces
    apart: str  # what goes between the writing of two pages

    def merge(self, was: str, mine: str, theirs: str) -> str:
        """One text with the changes that each of two pages made to `was`."""
        if mine in (was, theirs):
            return theirs
        if theirs == was:
            return mine
        old = self._pieces(was)
        return self._merged(old, self._edits(old, mine), self._edits(old, theirs))

    def added(self, old: str, new: str) -> str:
        """What only the new text has."""
        texts = (edit.text.strip() for edit in self._edits(self._pieces(old), new))
        return self.apart.join(filter(None, texts))

    def joined(self, text: str, more: str) -> str:
        if not more.strip():
            return text or more
        if not text.strip():
            return more
        return text.rstrip() + self.apart + more.lstrip()

    def _merged(self, old: list[str], mine: list[_Edit], theirs: list[_Edit]) -> str:
        return self._edited(old, range(len(old)), [*theirs, *mine])

    def _edited(self, old: list[str], passage: range, edits: list[_Edit]) -> str:
        """A passage of the old pieces, with all of these edits made in it."""
        struck: set[int] = set()
        inserted: dict[int, str] = {}
        for edit in edits:
            struck.update(range(edit.start, edit.end))
            inserted[edit.start] = self._both(inserted.get(edit.start, ""), edit.text)
        parts: list[str] = []
        for at in passage:
            parts.append(inserted.get(at, ""))
            if at not in struck:
                parts.append(old[at])
        parts.append(inserted.get(passage.stop, ""))
        return self._spaced(parts)

    def _spaced(self, parts: list[str]) -> str:
        """Join the parts, and put back any space that one side struck out and the other needs."""
        kept: list[str] = []
        for part in filter(None, parts):
            if kept and self._would_run_together(kept[-1], part):
                kept.append(self.between)
            kept.append(part)
        return "".join(kept)

    def _would_run_together(self, one: str, other: str) -> bool:
        return _is_solid(other[0]) and bool(re.fullmatch(self.pattern, one[-1] + other[0]))

    def _both(self, one: str, other: str) -> str:
        """Two insertions at one place, or just the longer if it begins with the shorter."""
        if self._begins(other, one):
            return other
        if self._begins(one, other):
            return one
        return self.joined(one, other)

    def _begins(self, text: str, start: str) -> bool:
        begun = self._pieces(start.strip())
        return bool(begun) and self._pieces(text.strip())[: len(begun)] == begun

    def _pieces(self, text: str) -> list[str]:
        return re.findall(self.pattern, text)

    def _edits(self, old: list[str], now: str) -> list[_Edit]:
        new = self._pieces(now)
        edits = []
        old_start = 0
        new_start = 0
        for old_end, new_end in chain(_matches(old, new), [(len(old), len(new))]):
            before = old[old_start:old_end]
            after = new[new_start:new_end]
            if before != after:
                edits.append(_narrowed(old_start, before, after))
            old_start = old_end + 1
            new_start = new_end + 1
        return edits


class Prose(Grain, frozen=True):
    """A word means little by itself, so what cannot be merged is kept with its paragraph."""

    def carries_on(self, was: str, now: str) -> bool:
        """Whether at least half of the old words are still there."""
        old = self._pieces(was)
        return bool(was.strip()) and not _mostly_struck(old, self._edits(old, now))

    def corrects(self, was: str, now: str) -> bool:
        """Whether it is the old text with changes, and not just with more before or after it."""
        old = self._pieces(was.strip())
        edits = self._edits(old, now.strip())
        if not old or _mostly_struck(old, edits):
            return False
        return not all(_is_more(old, edit) for edit in edits)

    def keeps_both(self, was: str, mine: str, theirs: str) -> bool:
        """Whether merging these leaves two versions of some passage."""
        if mine in (was, theirs) or theirs == was:
            return False
        old = self._pieces(was)
        my_edits = self._edits(old, mine)
        their_edits = self._edits(old, theirs)
        if self._contested(my_edits, their_edits):
            return True
        return any(_clash(*pair) for pair in _overlaps(old, my_edits, their_edits))

    def _contested(self, mine: list[_Edit], theirs: list[_Edit]) -> list[int]:
        """The places at which the two put in different words."""
        their_words = {edit.start: edit.text for edit in theirs if _only_inserts(edit)}
        places = []
        for edit in filter(_only_inserts, mine):
            other = their_words.get(edit.start)
            if other and not (self._begins(edit.text, other) or self._begins(other, edit.text)):
                places.append(edit.start)
        return places

    def _edits(self, old: list[str], now: str) -> list[_Edit]:
        """A text that was written afresh shares a few words with the old one only by chance."""
        edits = super()._edits(old, now)
        if _mostly_struck(old, edits) and any(edit.text.strip() for edit in edits):
            return [_Edit(0, len(old), now)]
        return edits

    def _merged(self, old: list[str], mine: list[_Edit], theirs: list[_Edit]) -> str:
        mine_at = {edit.start: edit for edit in mine}
        theirs_at = {edit.start: edit for edit in theirs}
        parts = []
        for paragraph in _paragraphs(old, [*mine, *theirs]):
            places = range(paragraph.start, paragraph.stop + 1)
            my_edits = [mine_at[at] for at in places if at in mine_at]
            their_edits = [theirs_at[at] for at in places if at in theirs_at]
            parts.append(self._paragraph(old, paragraph, my_edits, their_edits))
            parts += old[paragraph.stop : paragraph.stop + 1]  # the line break after it
        return "".join(parts)

    def _paragraph(
        self, old: list[str], paragraph: range, mine: list[_Edit], theirs: list[_Edit]
    ) -> str:
        overlaps = list(_overlaps(old, mine, theirs))
        amid_words = any(_is_amid(old, paragraph, at) for at in self._contested(mine, theirs))
        if amid_words or any(_clash(*pair) for pair in overlaps):
            their_version = self._edited(old, paragraph, theirs)
            return self.joined(their_version, self._edited(old, paragraph, mine))
        needless = set()
        for my_edit, their_edit in overlaps:
            both_delete = not (my_edit.text.strip() or their_edit.text.strip())
            if my_edit == their_edit or both_delete:
                continue
            if _makes_redundant(my_edit, their_edit):
                needless.add(their_edit)
            else:
                needless.add(my_edit)
        edits = [edit for edit in (*theirs, *mine) if edit not in needless]
        return self._edited(old, paragraph, edits)


def _is_solid(piece: str) -> bool:
    return not piece.isspace()


def _matches(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Where each piece that both have is, in each. Spaces would match by chance, so none does."""
    old_places = [at for at, piece in enumerate(old) if _is_solid(piece)]
    new_places = [at for at, piece in enumerate(new) if _is_solid(piece)]
    # The library compares characters, so one character stands for each piece.
    letters = {piece: chr(number) for number, piece in enumerate(dict.fromkeys([*old, *new]))}
    differ = diff_match_patch()
    differ.Diff_Timeout = 0  # turns off a shortcut that ignores the deadline
    runs = differ.diff_main(
        "".join(letters[old[at]] for at in old_places),
        "".join(letters[new[at]] for at in new_places),
        checklines=False,
        deadline=time.time() + _PATIENCE,
    )
    in_old = iter(old_places)
    in_new = iter(new_places)
    for kind, run in runs:
        for _ in run:
            if kind == differ.DIFF_EQUAL:
                yield next(in_old), next(in_new)
            elif kind == differ.DIFF_DELETE:
                next(in_old)
            else:
                next(in_new)


def _narrowed(start: int, before: list[str], after: list[str]) -> _Edit:
    """The edit that turns one run of pieces into another, less a space that both have at an end."""
    if before and before[:1] == after[:1]:
        start += 1
        before = before[1:]
        after = after[1:]
    if before and before[-1:] == after[-1:]:
        before = before[:-1]
        after = after[:-1]
    return _Edit(start, start + len(before), "".join(after))


def _words_struck(old: list[str], edit: _Edit) -> list[int]:
    return [at for at in range(edit.start, edit.end) if _is_solid(old[at])]


def _mostly_struck(old: list[str], edits: list[_Edit]) -> bool:
    struck = sum(len(_words_struck(old, edit)) for edit in edits)
    return 2 * struck > sum(map(_is_solid, old))


def _is_more(old: list[str], edit: _Edit) -> bool:
    """Whether it only adds words at one end of the text."""
    at_an_end = edit.end == 0 or edit.start == len(old)
    return at_an_end and any(letter.isalnum() for letter in edit.text)


def _paragraphs(old: list[str], edits: list[_Edit]) -> Iterator[range]:
    """The passages between those line breaks that no edit touches."""
    struck = {at for edit in edits for at in range(edit.start, edit.end)}
    start = 0
    for at, piece in enumerate(old):
        if "\n" in piece and at not in struck:
            yield range(start, at)
            start = at + 1
    yield range(start, len(old))


def _overlaps(
    old: list[str], mine: list[_Edit], theirs: list[_Edit]
) -> Iterator[tuple[_Edit, _Edit]]:
    """Pairs that change the same word, or in which one writes amid words that the other changes."""
    yield from _within(old, mine, theirs)
    for their_edit, my_edit in _within(old, theirs, mine):
        yield my_edit, their_edit


def _within(
    old: list[str], edits: list[_Edit], others: list[_Edit]
) -> Iterator[tuple[_Edit, _Edit]]:
    """Each edit that begins among the words which one of the others changes, with that other."""
    changed_by: dict[int, _Edit] = {}
    for other in others:
        if words := _words_struck(old, other):
            changed_by |= dict.fromkeys(range(words[0], words[-1] + 1), other)
    for edit in edits:
        words = _words_struck(old, edit)
        if words and words[0] in changed_by:
            yield edit, changed_by[words[0]]
        elif not words and edit.text.strip():
            before = changed_by.get(edit.start - 1)
            if before and before is changed_by.get(edit.end):
                yield edit, before


def _only_inserts(edit: _Edit) -> bool:
    return edit.start == edit.end and bool(edit.text.strip())


def _is_amid(old: list[str], paragraph: range, at: int) -> bool:
    before = old[paragraph.start : at]
    after = old[at : paragraph.stop]
    return any(map(_is_solid, before)) and any(map(_is_solid, after))


def _clash(edit: _Edit, other: _Edit) -> bool:
    """Whether each of two overlapping edits has writing that the other lacks."""
    return edit != other and not (_makes_redundant(edit, other) or _makes_redundant(other, edit))


def _makes_redundant(edit: _Edit, other: _Edit) -> bool:
    """Whether nothing written is lost without the other: it only deletes, or this one has it."""
    wording = other.text.strip()
    if not wording:
        return True
    covers = edit.start <= other.start and other.end <= edit.end
    return covers and f" {wording} " in f" {edit.text} "


# Chinese and Japanese are written without spaces, so each of their characters is a piece.
_UNSPACED = r"\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"

WORDS = Prose(rf"[{_UNSPACED}]|[^\s,.;:!?{_UNSPACED}]+|[,.;:!?]+|\s+", " ", "\n\n")
LINES = Grain(r"[^\n]+|\n+", "\n", "\n")
