"""The rule that keeps a line from being entered twice, whether or not a quotation is recognised.

A line *repeats* one that was entered, or that is earlier on the page, if it has that line's
character and words, or takes its dice line. It is played only with proof that it is in a new post:

- nothing says that it is in someone else's post, or under a quotation's heading;
- it has prose of its own, and none of that is the earlier line's, even as part of a line;
- if it has the earlier line's faces, its post has another date or number.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from rollbook.features.catching_up.digests import are_alike, runs_of_words
from rollbook.features.catching_up.marks import lead_of
from rollbook.features.catching_up.model import Marks
from rollbook.features.catching_up.occurrences import Occurrence, SameWords, names
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.storage import Sighting

_RECENT = 10  # entered lines; in a longer history, chance repeats every dice line
_SAME_WORDS = "These words were used before, and nothing shows that this is a new post."
_SAME_DICE = "Another line took the same dice line, and nothing shows that this is a new roll."


class _Earlier(NamedTuple):
    """A line that is repeated."""

    marks: Marks
    is_in_another_post: bool = False  # this page shows the two posts apart
    has_another_age: bool = False  # on this page


class Repeats:
    """The lines of a page must have their dice lines. `quoted` has the places of quotations."""

    def __init__(
        self,
        lines: Sequence[Line],
        occurrences: Sequence[Occurrence],
        sightings: Sequence[Sighting],
        same_words: SameWords,
        quoted: Collection[int],
    ) -> None:
        self._lines = lines
        self._same_words = same_words
        self._quoted = quoted
        self._recent = [each for each in sightings if each.entry][-_RECENT:]
        self._found_again = {id(each.sighting): each for each in occurrences if each.sighting}
        self._by_roll: dict[str, list[Occurrence]] = defaultdict(list)
        for occurrence in occurrences:
            self._by_roll[occurrence.marks.roll].append(occurrence)
        self._by_digest = {line.digest: line for line in lines}
        self._members = {line.post.author for line in lines} | {each.player for each in occurrences}
        self._has_dates = any(line.post.is_dated for line in lines)
        self._follows: dict[tuple[str, str], set[str]] = defaultdict(set)
        for above, line in pairwise(each for each in lines if each.kind != "dice"):
            if line.kind == "prose" and line.quoted != "yes":
                self._follows[line.post.author, line.digest].add(above.digest)

    def doubt(self, line: Occurrence) -> str:
        """Why a line must be left to the GM, or "" if it repeats nothing or is proved new."""
        seen = self._same_words.seen_before(line)
        alike = set(self._same_words.on_page(line))
        if not self._is_new(line, self._earlier(line, seen, alike)):
            return _SAME_WORDS
        if line.marks.roll:
            seen = [each for each in self._recent if line.marks.shares(each.marks, "roll")]
            others = [each for each in self._by_roll[line.marks.roll] if each not in alike]
            if not self._is_new(line, self._earlier(line, seen, others)):
                return _SAME_DICE
        return ""

    def has_new_dice(self, line: Occurrence) -> bool:
        """Whether a line that was taken for a quotation has dice that its original did not."""
        on_page = [
            each for each in self._same_words.on_page(line) if each.place not in self._quoted
        ]
        originals = [each.marks for each in self._same_words.seen_before(line)]
        originals += [each.marks for each in on_page]
        has_other_dice = all(line.marks.conflicts(each, "roll") for each in originals)
        return has_other_dice and line.line.quoted != "yes"

    def _earlier(
        self, line: Occurrence, seen: Sequence[Sighting], on_page: Collection[Occurrence]
    ) -> list[_Earlier]:
        """An entered line that is on this page is taken as it stands here, with today's date."""
        above = [each for each in on_page if each.place < line.place]
        here = [each for each in above if each.place not in self._quoted]
        here += [self._found_again[id(each)] for each in seen if id(each) in self._found_again]
        elsewhere = [each for each in seen if id(each) not in self._found_again]
        return [
            *(_on_the_same_page(line, each) for each in here),
            *(_Earlier(each.marks) for each in elsewhere),
        ]

    def _is_new(self, line: Occurrence, earlier: Sequence[_Earlier]) -> bool:
        if not earlier:
            return True
        has_other_dice = all(line.marks.conflicts(each.marks, "roll") for each in earlier)
        if self._may_be_quoted(line, has_other_dice=has_other_dice):
            return False
        above = self._runs_above(line)
        below = self._runs_below(line)
        if not (line.marks.above or below):
            return False
        return all(_is_apart_from(line, each, above, below) for each in earlier)

    def _may_be_quoted(self, line: Occurrence, *, has_other_dice: bool) -> bool:
        """Whether anything at all suggests it."""
        post = line.line.post
        is_under_a_bare_name = self._has_dates and not post.is_dated
        if line.is_in_anothers_post or is_under_a_bare_name:
            return True
        if line.line.quoted != "no":
            # A quotation of someone else ends somewhere, and would not have new dice in it.
            is_of_another = any(names(line.line.headings, member) for member in self._members)
            is_past_it = line.is_in_own_post and is_of_another and not line.is_under_own_heading
            if not (has_other_dice and is_past_it):
                return True
        lead = [each for each in lead_of(self._lines, line.place) if each.quoted == "no"]
        return any(_may_be_a_heading(each, line.player) for each in lead)

    def _runs_above(self, line: Occurrence) -> set[str]:
        """From the text right above a line, even if that does not look like prose."""
        lead = lead_of(self._lines, line.place)
        return runs_of_words(lead[0].text) if lead and lead[0].quoted != "yes" else set()

    def _runs_below(self, line: Occurrence) -> set[str]:
        """From the prose below a line, unless its author puts that under other lines too."""
        below = line.marks.below
        is_a_signature = len(self._follows[line.line.post.author, below]) > 1
        if not below or is_a_signature:
            return set()
        return runs_of_words(self._by_digest[below].text)


def _on_the_same_page(line: Occurrence, other: Occurrence) -> _Earlier:
    post = line.line.post
    its_post = other.line.post
    have_ages = bool(post.age and its_post.age)
    return _Earlier(other.marks, post is not its_post, have_ages and post.age != its_post.age)


def _may_be_a_heading(line: Line, player: str) -> bool:
    """Forums word their headings in many ways, but most end in a colon or name the member."""
    return line.text.endswith(":") or (line.kind == "other" and names(line.text, player))


def _is_apart_from(line: Occurrence, earlier: _Earlier, above: set[str], below: set[str]) -> bool:
    """`above` and `below` are the runs of words in the line's own prose."""
    one = line.marks
    other = earlier.marks
    if _is_prose_of(other, one.above, above):
        return False
    has_its_prose_below = bool(below) and _is_prose_of(other, one.below, below)
    is_dated_apart = earlier.has_another_age or _has_another_date_or_number(one, other)
    if one.shares(other, "roll") or (one.shares(other, "words") and line.statement.has_faces):
        if has_its_prose_below or are_alike(one.sketch, other.sketch):
            return False
        # Two members' posts are two posts, with or without dates.
        return is_dated_apart or (one.conflicts(other, "author") and one.conflicts(other, "name"))
    # With no faces to repeat, the same last line under a member's new prose is their signature.
    is_signed = one.shares(other, "below") and bool(one.above) and line.is_in_own_post
    if has_its_prose_below and not is_signed:
        return False
    may_be_its_post = one.shares(other, "clock") or one.shares(other, "below")
    return is_dated_apart or earlier.is_in_another_post or not may_be_its_post


def _is_prose_of(other: Marks, digest: str, runs: set[str]) -> bool:
    """Whether some text, given by its digest and its runs of words, has any of a line's prose."""
    is_the_same = bool(digest) and digest in (other.above, other.below)
    return is_the_same or not runs.isdisjoint(other.phrases.split())


def _has_another_date_or_number(one: Marks, other: Marks) -> bool:
    if one.shares(other, "clock"):  # The same date may be written in another way.
        return one.conflicts(other, "serial") and one.is_dated_apart(other)
    return one.is_dated_apart(other) or one.conflicts(other, "clock")
