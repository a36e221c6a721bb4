"""Whether a line stands in a post by the member who plays its character."""

from collections.abc import Sequence

from rollbook.core.names import fold
from rollbook.features.catching_up.digests import wording
from rollbook.features.catching_up.occurrences import Occurrence
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.rows import Step
from rollbook.features.catching_up.storage import Sighting


class Bylines:
    """A member who was never seen under their own name may have another on the forum.

    The GM is asked once, and the name above the line that they confirm then counts as theirs.
    """

    def __init__(self, lines: Sequence[Line], sightings: Sequence[Sighting]) -> None:
        self._on_page = {line.post.author for line in lines} - {""}
        self._accepted = {(each.who, each.marks.author) for each in sightings if each.entry}
        self._asked: dict[tuple[str, str], int] = {}  # the row that asks about each name

    def check(self, step: Step, line: Occurrence) -> None:
        """Put a row in doubt if its post is someone else's. Rows come in the page's order."""
        post = line.line.post
        if not (line.player and post.byline) or line.is_in_own_post:
            return
        is_seen = line.player in self._on_page or (line.who, wording(line.player)) in self._accepted
        alias = (line.who, line.marks.author)
        if step.is_vouched_for:
            self._accepted.add(alias)
            return
        is_the_characters = post.byline in (fold(line.who), fold(line.statement.name))
        is_theirs = alias in self._accepted or is_the_characters or not self._on_page
        if is_theirs and not is_seen:
            return
        step.is_the_players = False
        is_ready = step.row.state == "ready"
        if is_ready and alias in self._asked and not is_seen:
            step.settle("held", f"It waits for row {self._asked[alias]}.", holds_back=True)
            return
        if is_ready:
            self._asked[alias] = step.row.key
        step.doubt(
            f"It seems to be in a post by {post.byline}, and {line.player} plays {line.who}."
        )
