"""Knowing an action line again.

A line is *known* if its words and its place agree with a line that was entered, and each entered
line accounts for one line of a page. Any other may be quoted, part of a signature, or an edit. One
that is none of these must still pass the rule in repeats.py.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from rollbook.features.catching_up.marks import prose_near
from rollbook.features.catching_up.model import Marks
from rollbook.features.catching_up.occurrences import (
    Occurrence,
    SameWords,
    Verdict,
    occurrences_in,
    unsure,
)
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.quotations import QUOTED, Quotations
from rollbook.features.catching_up.same_post import (
    findable_by,
    is_in_same_post,
    is_on_same_page,
    may_be_rewritten,
    may_be_same_post,
)
from rollbook.features.catching_up.signatures import in_signatures
from rollbook.features.catching_up.storage import Sighting

_Agreement = Callable[[Occurrence, Marks], bool]

_RECENT = 3  # lines of a character's, among which a slight sign of an edit counts


class Recogniser:
    """One page, against all that was entered or dropped before. `players` are by character."""

    def __init__(
        self,
        lines: Sequence[Line],
        sightings: Sequence[Sighting],
        players: Mapping[str, str],
        scene: int,
    ) -> None:
        self.occurrences = occurrences_in(lines, players, scene)
        self.sightings = sightings
        self._lines = lines
        self.same_words = SameWords(self.occurrences, sightings)
        self._quotations = Quotations(lines, self.occurrences, self.same_words)
        self._by_mark: dict[str, list[Sighting]] = defaultdict(list)
        self._by_character: dict[str, list[Sighting]] = defaultdict(list)
        for sighting in reversed(sightings):
            self._by_character[sighting.who].append(sighting)
            for mark in set(findable_by(sighting.marks)):
                self._by_mark[mark].append(sighting)
        self._accounted_for: set[int] = set()
        self._find_signatures()
        self._find_known_lines()
        self._last_entered = {
            each.who: each.place
            for each in self.occurrences
            if each.sighting and each.sighting.entry
        }

    def _find_signatures(self) -> None:
        unquoted = [each for each in self.occurrences if each not in self._quotations.likely]
        signed = in_signatures(self._lines, {each.place: each.marks for each in unquoted})
        for occurrence in unquoted:
            occurrence.in_signature = occurrence.place in signed

    def _find_known_lines(self) -> None:
        self._match(self.occurrences, is_on_same_page)
        originals = [
            each
            for each in self.occurrences
            if each.line.quoted != "yes" and each not in self._quotations.sure
        ]
        unquoted_first = sorted(originals, key=lambda each: each in self._quotations.likely)
        self._match(unquoted_first, is_in_same_post)

    def _match(self, lines: Sequence[Occurrence], agree: _Agreement) -> None:
        for line in lines:
            if line.sighting:
                continue
            for sighting in self.same_words.seen_before(line):
                if id(sighting) not in self._accounted_for and agree(line, sighting.marks):
                    line.sighting = sighting
                    self._accounted_for.add(id(sighting))
                    break

    def verdict(self, line: Occurrence) -> Verdict:
        """What to make of a line that is not itself one that was entered or dropped."""
        if line in self._quotations.likely:
            return self._quotations.verdict(line)
        seen = self.same_words.seen_before(line)
        was_in_signature = any(sighting.in_signature for sighting in seen)
        if line.in_signature and was_in_signature:
            return Verdict("dropped", "It was dropped before as part of a signature.")
        if line.in_signature or was_in_signature:
            return unsure("It may be part of a signature.")
        if displaced := self._displaced_by(line):
            return _as_edit(line, displaced)
        if self._quotations.is_a_copy(line):
            return QUOTED
        if self._last_entered.get(line.who, 0) > line.place:
            return Verdict("unsure", f"A later line of {line.who}'s was entered already.")
        return Verdict("ready")

    def _displaced_by(self, line: Occurrence) -> Sighting | None:
        """An entered line that is missing from the page, and may have stood where this does."""
        near = prose_near(self._lines, line.place)
        for mark in [*findable_by(line.marks), *sorted(near)]:
            for sighting in self._by_mark.get(mark, ()):
                is_missing = id(sighting) not in self._accounted_for and not sighting.in_signature
                is_theirs = is_missing and line.is_by_character_of(sighting)
                if is_theirs and may_be_same_post(line.marks, sighting.marks, near):
                    return sighting
        for age, sighting in enumerate(self._by_character.get(line.who, ())):
            is_missing = id(sighting) not in self._accounted_for and not sighting.in_signature
            is_tied = is_missing and may_be_rewritten(line, sighting.marks, age < _RECENT)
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


def _as_edit(line: Occurrence, earlier: Sighting) -> Verdict:
    fate = f"is entry {earlier.entry}" if earlier.entry else "was dropped"
    if line.marks.shares(earlier.marks, "words"):
        return unsure(f"It has the words of the line that {fate}, and may be that one again.")
    why = f"It seems to have been edited: the line that stood here {fate}."
    is_same_post = line.marks.shares(earlier.marks, "stamp") or (
        line.marks.has_prose and line.marks.has_prose_of(earlier.marks)
    )
    # If its entry stands, later rows have what they need.
    return Verdict("edited", why, holds_back=not (earlier.entry and is_same_post))
