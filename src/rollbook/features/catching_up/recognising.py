"""Knowing an action line again.

A line is *known* if its words and its place agree with a line that was entered, and each entered
line accounts for one line of a page. It is *new* if nobody has seen its words, or if it has prose
of its own and nothing ties it to an earlier line. If it has an earlier line's faces too, the page
must show that it is in another post. Whatever is neither is left to the GM.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from rollbook.core.names import fold
from rollbook.features.catching_up.digests import are_alike
from rollbook.features.catching_up.marks import marks_of, prose_near
from rollbook.features.catching_up.model import Marks, State
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.signatures import in_signatures
from rollbook.features.catching_up.statements import Statement
from rollbook.features.catching_up.storage import Sighting


class Occurrence(Struct, eq=False):
    """An action line at one place on the page."""

    place: int
    line: Line
    statement: Statement
    marks: Marks
    player: str  # the member who plays its character, if any does
    in_signature: bool
    is_signed: bool  # the prose below it recurs on the page, as a signature does
    sighting: Sighting | None = None  # if it is the very line that was entered or dropped

    @property
    def who(self) -> str:
        return self.statement.who

    def has_faces_of(self, other: Marks) -> bool:
        """Whether it gives faces, and the same as another line with its words."""
        return self.statement.has_faces or self.marks.shares(other, "dice")

    @property
    def is_in_own_post(self) -> bool:
        return bool(self.player) and self.line.post.author == self.player

    @property
    def is_in_anothers_post(self) -> bool:
        return self.line.post.author not in ("", self.player)

    @property
    def is_under_own_heading(self) -> bool:
        """Whether it follows the heading of a quotation of its own player."""
        names = [fold(name) for name in (self.player, self.statement.name) if name]
        return any(re.search(rf"(?<!\w){re.escape(n)}(?!\w)", self.line.headings) for n in names)


class Verdict(NamedTuple):
    state: State
    why: str = ""
    holds_back: bool = False


_Agreement = Callable[[Occurrence, Marks], bool]

_RECENT = 3  # lines of a character's, among which a slight sign of an edit counts
_NEW = Verdict("ready")
_QUOTED = Verdict("quoted", "It repeats a line of another post.")


def _unsure(why: str) -> Verdict:
    return Verdict("unsure", why, holds_back=True)


def _is_same_character(line: Occurrence, other: Occurrence | Sighting) -> bool:
    return line.marks.shares(other.marks, "name") or (bool(line.who) and line.who == other.who)


def _has_same_prose(one: Marks, other: Marks) -> bool:
    return one.above == other.above and one.below == other.below


def _is_on_same_page(line: Occurrence, other: Marks) -> bool:
    return line.marks.shares(other, "page") and _has_same_prose(line.marks, other)


def _is_in_same_post(line: Occurrence, other: Marks) -> bool:
    """Whether two lines with the same words are surely one, on two copies of a thread."""
    one = line.marks
    same_prose = _has_same_prose(one, other)
    shares_prose = one.shares(other, "above") or one.shares(other, "below")
    is_apart = one.is_dated_apart(other)
    if one.shares(other, "stamp") and (same_prose or one.shares(other, "above")) and not is_apart:
        return True
    follows_the_same = one.shares(other, "before") and one.shares(other, "above")
    # A forum's times move with the reader's time zone, but chance does not repeat all this.
    if follows_the_same and line.has_faces_of(other):
        return True
    is_newer = bool(one.clock and other.day) and not one.day  # a date never turns into "Today"
    if is_apart or is_newer or one.conflicts(other, "clock"):
        return False
    if same_prose and one.shares(other, "clock") and line.has_faces_of(other):
        return True
    if one.shares(other, "before"):
        return shares_prose or (same_prose and not one.conflicts(other, "after"))
    if same_prose and one.has_prose:
        # A signature says nothing of which post this is.
        has_own_prose = bool(one.above) or not line.is_signed
        starts_alike = has_own_prose and not one.conflicts(other, "before")
        return starts_alike or one.shares(other, "after") or one.shares(other, "clock")
    return False


def _may_be_same_post(one: Marks, other: Marks, near: set[str]) -> bool:
    """Whether anything ties two lines to one post. `near` is the prose around the first."""
    is_apart = one.is_dated_apart(other) or one.conflicts(other, "clock")
    has_its_number = one.shares(other, "serial") and one.shares(other, "scene")
    if not is_apart and (has_its_number or one.shares(other, "stamp")):
        return True
    if one.has_prose and _has_same_prose(one, other):
        return not (is_apart and one.conflicts(other, "before"))
    if is_apart:
        return False
    if one.shares(other, "previous"):
        return True
    has_its_prose = (other.above or other.below) in near
    # What follows may be only the page's footer, so something else must agree as well.
    is_alike = one.shares(other, "words") or _has_same_prose(one, other)
    ends_alike = is_alike and one.shares(other, "after") and not one.conflicts(other, "before")
    return has_its_prose or ends_alike or one.shares(other, "before") or one.shares(other, "above")


class Recogniser:
    """One page, against all that was entered or dropped before. `players` are by character."""

    def __init__(
        self,
        lines: Sequence[Line],
        sightings: Sequence[Sighting],
        players: Mapping[str, str],
        scene: int,
    ) -> None:
        marks = marks_of(lines, scene)
        signed = in_signatures(lines, marks)
        own_prose = (line for line in lines if line.kind == "prose" and line.quoted != "yes")
        times = Counter(line.digest for line in own_prose)
        self.occurrences = [
            Occurrence(
                place,
                line,
                line.statement,
                marks[place],
                player=players.get(line.statement.who, ""),
                in_signature=place in signed,
                is_signed=times[marks[place].below] > 1,
            )
            for place, line in enumerate(lines)
            if line.statement
        ]
        self._lines = lines
        self._authors = {line.post.author for line in lines}
        self._by_mark: dict[str, list[Sighting]] = defaultdict(list)
        self._by_character: dict[str, list[Sighting]] = defaultdict(list)
        # The newest comes first, since a line that was dropped may have been entered since.
        for sighting in reversed(sightings):
            self._by_character[sighting.who].append(sighting)
            for mark in {*_findable_by(sighting.marks), sighting.marks.words}:
                self._by_mark[mark].append(sighting)
        self._on_page: dict[str, list[Occurrence]] = defaultdict(list)
        self._in_post: dict[int, list[Occurrence]] = defaultdict(list)
        for occurrence in self.occurrences:
            self._on_page[occurrence.marks.words].append(occurrence)
            self._in_post[occurrence.line.post.number].append(occurrence)
        self._quoted = {each for each in self.occurrences if self._seems_quoted(each)}
        self._accounted_for: set[int] = set()
        self._match(self.occurrences, _is_on_same_page)
        originals = [
            each
            for each in self.occurrences
            if each.line.quoted != "yes" and not self._is_surely_quoted(each)
        ]
        self._match(sorted(originals, key=self._quoted.__contains__), _is_in_same_post)
        self._last_entered = {
            each.who: each.place
            for each in self.occurrences
            if each.sighting and each.sighting.entry
        }

    def _match(self, lines: Sequence[Occurrence], agree: _Agreement) -> None:
        for line in lines:
            if line.sighting:
                continue
            for sighting in self._seen_before(line):
                if id(sighting) not in self._accounted_for and agree(line, sighting.marks):
                    line.sighting = sighting
                    self._accounted_for.add(id(sighting))
                    break

    def _seen_before(self, line: Occurrence) -> list[Sighting]:
        alike = self._by_mark.get(line.marks.words, ())
        return [sighting for sighting in alike if _is_same_character(line, sighting)]

    def _elsewhere_on_page(self, line: Occurrence) -> list[Occurrence]:
        """The other lines with its words, but for those that seem to be quoted."""
        return [
            other
            for other in self._on_page[line.marks.words]
            if other is not line and other not in self._quoted and _is_same_character(line, other)
        ]

    def verdict(self, line: Occurrence) -> Verdict:
        """What to make of a line that is not itself one that was entered or dropped."""
        if line in self._quoted:
            return self._as_quotation(line)
        seen = self._seen_before(line)
        was_in_signature = any(sighting.in_signature for sighting in seen)
        if line.in_signature and was_in_signature:
            return Verdict("dropped", "It was dropped before as part of a signature.")
        if line.in_signature or was_in_signature:
            return _unsure("It may be part of a signature.")
        if displaced := self._displaced_by(line):
            return _as_edit(line, displaced)
        earlier = [other for other in self._elsewhere_on_page(line) if other.place < line.place]
        if seen or earlier:
            verdict = self._as_repeat(line, seen, earlier)
            if verdict != _NEW:
                return verdict
        if self._last_entered.get(line.who, 0) > line.place:
            return Verdict("unsure", f"A later line of {line.who}'s was entered already.")
        return _NEW

    def _seems_quoted(self, line: Occurrence) -> bool:
        if line.line.quoted == "yes":
            return True
        if line.is_under_own_heading and not self._is_past_own_quotation(line):
            return True
        # A member who is never named on the page may have another name on the forum.
        if line.is_in_anothers_post and line.player in self._authors - {""}:
            return True
        post = line.line.post.number
        is_followed_by_another = post > 0 and self._in_post[post][-1].player != line.player
        return line.line.quoted == "perhaps" and is_followed_by_another and not line.is_in_own_post

    def _is_surely_quoted(self, line: Occurrence) -> bool:
        """It takes two signs, since any one may be this forum's way of doing something else."""
        if line not in self._quoted or line.line.quoted == "no":
            return False
        if line.is_in_anothers_post:
            return True
        is_headed = line.is_under_own_heading or (line.line.headings and not line.is_in_own_post)
        return line.line.quoted == "yes" and bool(is_headed)

    def _is_past_own_quotation(self, line: Occurrence) -> bool:
        """Whether it is what a player adds, in their own post, after lines that were quoted."""
        *earlier, last = self._in_post[line.line.post.number]
        quoted = [other for other in earlier if other.line.headings]
        if not (line.is_in_own_post and last is line and quoted):
            return False
        is_unseen = not self._seen_before(line) and self._on_page[line.marks.words][0] is line
        return is_unseen or quoted[-1].player != line.player

    def _as_quotation(self, line: Occurrence) -> Verdict:
        others = self._elsewhere_on_page(line)
        originals = [each.marks for each in self._seen_before(line)]
        originals += [each.marks for each in others]
        is_sure = self._is_surely_quoted(line)
        # The prose beside a second such line in a post may be what was quoted with the first.
        in_post = self._in_post[line.line.post.number]
        first = next(other for other in in_post if other.marks.words == line.marks.words)
        has_their_prose = first is line and any(_quotes_prose(line, each) for each in originals)
        if originals and (is_sure or has_their_prose):
            return _QUOTED
        if line.is_in_anothers_post and line.line.quoted == "no":
            return _unsure(f"It seems to be in a post by {line.line.post.author}.")
        if originals:
            return _unsure("It may be a quotation of an earlier line with the same words.")
        why = "It seems to be quoted, but no such line has been entered."
        return Verdict("unsure", why, holds_back=not is_sure)

    def _displaced_by(self, line: Occurrence) -> Sighting | None:
        """An entered line that is missing from the page, and may have stood where this does."""
        near = prose_near(self._lines, line.place)
        for mark in [*_findable_by(line.marks), *sorted(near)]:
            for sighting in self._by_mark.get(mark, ()):
                is_missing = id(sighting) not in self._accounted_for and not sighting.in_signature
                is_theirs = is_missing and _is_same_character(line, sighting)
                if is_theirs and _may_be_same_post(line.marks, sighting.marks, near):
                    return sighting
        for age, sighting in enumerate(self._by_character.get(line.who, ())):
            is_missing = id(sighting) not in self._accounted_for and not sighting.in_signature
            is_tied = is_missing and _may_be_rewritten(line, sighting.marks, age < _RECENT)
            if is_tied and not self._is_in_another_post(line, sighting):
                return sighting
        return None

    def _is_in_another_post(self, line: Occurrence, earlier: Sighting) -> bool:
        """Whether the page shows it by something that editing one post does not change."""
        one = line.marks
        other = earlier.marks
        if one.is_dated_apart(other) or one.conflicts(other, "clock"):
            return True
        if one.conflicts(other, "previous"):
            return True
        above = (each for each in self.occurrences if each.line.post.number < line.line.post.number)
        return any(each.sighting and each.sighting.at > earlier.at for each in above)

    def _as_repeat(
        self, line: Occurrence, seen: Sequence[Sighting], earlier: Sequence[Occurrence]
    ) -> Verdict:
        """Judge a line whose words were used before, by the prose beside it."""
        marks = line.marks
        doubt = _unsure("These words were used before, and nothing shows that this is a new post.")
        for other in earlier:
            is_alike = marks.has_prose and _has_same_prose(marks, other.marks)
            is_shown_twice = is_alike and marks.shares(other.marks, "stamp")
            if is_shown_twice and other.line.post is not line.line.post:
                return _QUOTED
        before = [each.marks for each in seen] + [each.marks for each in earlier]
        may_be_quoted = line.line.quoted == "perhaps" and not line.is_in_own_post
        if may_be_quoted or line.is_in_anothers_post:
            return _QUOTED if any(_quotes_prose(line, other) for other in before) else doubt
        if not marks.has_prose:
            return doubt
        used = {prose for other in before for prose in (other.above, other.below) if prose}
        if marks.above in used:
            return doubt
        # What is below may be a signature, if the post is its player's own and has other prose.
        if marks.below in used and not (marks.above and line.is_in_own_post):
            return doubt
        for sighting in seen:
            old = sighting.marks
            is_told_apart = id(sighting) in self._accounted_for or marks.conflicts(old, "clock")
            is_tied = marks.shares(old, "below") or marks.shares(old, "clock")
            if is_tied and not is_told_apart:
                return doubt
        return _NEW


def _may_be_rewritten(line: Occurrence, other: Marks, is_recent: bool) -> bool:
    """Whether a line may be an earlier one of its character's, in a post that has other prose."""
    one = line.marks
    if one.shares(other, "words") and line.has_faces_of(other):
        return True
    if one.shares(other, "deed") and are_alike(one.sketch, other.sketch):
        return True
    return is_recent and (line.line.post.is_edited or one.shares(other, "clock"))


def _findable_by(marks: Marks) -> list[str]:
    prose = (marks.above, marks.below, marks.before, marks.after, marks.previous)
    return [mark for mark in (marks.stamp, marks.serial, *prose) if mark]


def _quotes_prose(line: Occurrence, original: Marks) -> bool:
    """Whether a line has an earlier one's prose. In its player's own post, a signature is below."""
    may_be_signed = line.is_in_own_post and not line.line.in_quote
    shares_below = line.marks.shares(original, "below") and not may_be_signed
    return line.marks.shares(original, "above") or shares_below


def _as_edit(line: Occurrence, earlier: Sighting) -> Verdict:
    fate = f"is entry {earlier.entry}" if earlier.entry else "was dropped"
    if line.marks.shares(earlier.marks, "words"):
        return _unsure(f"It has the words of the line that {fate}, and may be that one again.")
    why = f"It seems to have been edited: the line that stood here {fate}."
    is_same_post = line.marks.shares(earlier.marks, "stamp") or (
        line.marks.has_prose and _has_same_prose(line.marks, earlier.marks)
    )
    # If its entry stands, later rows have what they need.
    return Verdict("edited", why, holds_back=not (earlier.entry and is_same_post))
