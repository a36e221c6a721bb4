"""Finding the action lines that are quoted.

This spares the GM a question. A quotation that it misses is still not played: see repeats.py.
"""

from collections import defaultdict
from collections.abc import Sequence

from rollbook.features.catching_up.model import Marks
from rollbook.features.catching_up.occurrences import Occurrence, SameWords, Verdict, unsure
from rollbook.features.catching_up.page import Line

QUOTED = Verdict("quoted", "It repeats a line of another post.")


class Quotations:
    def __init__(
        self, lines: Sequence[Line], occurrences: Sequence[Occurrence], same_words: SameWords
    ) -> None:
        self._same_words = same_words
        self._authors = {line.post.author for line in lines} - {""}
        self._in_post: dict[int, list[Occurrence]] = defaultdict(list)
        for occurrence in occurrences:
            self._in_post[occurrence.line.post.number].append(occurrence)
        self.likely = {each for each in occurrences if self._seems_quoted(each)}
        self.sure = {each for each in self.likely if _has_two_signs(each)}

    def _seems_quoted(self, line: Occurrence) -> bool:
        if line.line.quoted == "yes":
            return True
        if line.is_under_own_heading and not self._is_past_own_quotation(line):
            return True
        # A member who is never named on the page may have another name on the forum.
        if line.is_in_anothers_post and line.player in self._authors:
            return True
        post = line.line.post.number
        is_followed_by_another = post > 0 and self._in_post[post][-1].player != line.player
        return line.line.quoted == "perhaps" and is_followed_by_another and not line.is_in_own_post

    def _is_past_own_quotation(self, line: Occurrence) -> bool:
        """Whether it is what a player adds, in their own post, after lines that were quoted."""
        *earlier, last = self._in_post[line.line.post.number]
        quoted = [other for other in earlier if other.line.headings]
        if not (line.is_in_own_post and last is line and quoted):
            return False
        is_first = self._same_words.on_page(line)[0] is line
        is_unseen = is_first and not self._same_words.seen_before(line)
        return is_unseen or quoted[-1].player != line.player

    def verdict(self, line: Occurrence) -> Verdict:
        """What to make of a line that is likely to be quoted."""
        originals = [each.marks for each in self._same_words.seen_before(line)]
        originals += [each.marks for each in self._unquoted(line)]
        is_sure = line in self.sure
        # The prose beside a second such line in a post may be what was quoted with the first.
        in_post = self._in_post[line.line.post.number]
        first = next(other for other in in_post if other.marks.words == line.marks.words)
        has_their_prose = first is line and any(_quotes_prose(line, each) for each in originals)
        if originals and (is_sure or has_their_prose):
            return QUOTED
        if line.is_in_anothers_post and line.line.quoted == "no":
            return unsure(f"It seems to be in a post by {line.line.post.author}.")
        if originals:
            return unsure("It may be a quotation of an earlier line with the same words.")
        why = "It seems to be quoted, but no such line has been entered."
        return Verdict("unsure", why, holds_back=not is_sure)

    def is_a_copy(self, line: Occurrence) -> bool:
        """Whether a line that shows little sign of being quoted has an earlier one's prose."""
        earlier = [each for each in self._unquoted(line) if each.place < line.place]
        if any(_is_shown_twice(line, each) for each in earlier):
            return True
        may_be_quoted = line.line.quoted == "perhaps" and not line.is_in_own_post
        if not (may_be_quoted or line.is_in_anothers_post):
            return False
        originals = [each.marks for each in self._same_words.seen_before(line)]
        originals += [each.marks for each in earlier]
        return any(_quotes_prose(line, each) for each in originals)

    def _unquoted(self, line: Occurrence) -> list[Occurrence]:
        return [each for each in self._same_words.on_page(line) if each not in self.likely]


def _has_two_signs(line: Occurrence) -> bool:
    """One sign of a quotation may be this forum's way of doing something else."""
    if line.line.quoted == "no":
        return False
    if line.is_in_anothers_post:
        return True
    is_headed = line.is_under_own_heading or (line.line.headings and not line.is_in_own_post)
    return line.line.quoted == "yes" and bool(is_headed)


def _is_shown_twice(line: Occurrence, other: Occurrence) -> bool:
    """Whether one post stands twice on the page."""
    is_alike = line.marks.has_prose and line.marks.has_prose_of(other.marks)
    has_its_date = line.marks.shares(other.marks, "stamp")
    return is_alike and has_its_date and other.line.post is not line.line.post


def _quotes_prose(line: Occurrence, original: Marks) -> bool:
    """Whether a line has an earlier one's prose. In its player's own post, a signature is below."""
    may_be_signed = line.is_in_own_post and not line.line.in_quote
    shares_below = line.marks.shares(original, "below") and not may_be_signed
    return line.marks.shares(original, "above") or shares_below
