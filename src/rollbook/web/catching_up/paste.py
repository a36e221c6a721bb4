"""A pasted page, as one request holds it, and the pages that show it."""

from secrets import token_urlsafe

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import Number
from rollbook.features.catching_up import dice_lines, pasting
from rollbook.features.catching_up.model import MOST_PLAIN_POSTS, NEEDS_THE_GM, Outcome
from rollbook.features.waits.awaited import waits_of
from rollbook.web.catching_up.decisions import Decisions, digest_of_ready
from rollbook.web.common.page_requests import Page, PageRequest
from rollbook.web.scenes.composer_context import details_of

_COUNT = Number(least=0, most=MOST_PLAIN_POSTS)
_LONGEST_ID = 40  # characters
# A row is left ready if it was added to a preview that had been played already.
_UNPLAYED = (*NEEDS_THE_GM, "held", "ready")
_CHANGED = (
    "The game has moved on since this page was read, so nothing was played by that press. "
    "These are the rows as they stand."
)


class Paste:
    """Each press sends the whole page again, with all that was decided about it."""

    def __init__(self, visit: PageRequest) -> None:
        self.visit = visit
        self.session = visit.session
        self.scene = self.session.scene(visit.number("scene") or 0)
        self.text = visit.lines("page")
        self.decisions = Decisions.read(visit.value("decided"))
        # It lasts until the page is played, so no resend or Back can play an added row twice.
        self.request = visit.value("_once")[:_LONGEST_ID] or token_urlsafe()[:_LONGEST_ID]
        self._posts_as_shown = dict(self.decisions.plain_posts)
        names = visit.form.getall("posts.who", [])
        counts = visit.form.getall("posts.count", [])
        for name, count in zip(names, counts, strict=False):
            self.decisions.plain_posts[name] = _COUNT.read(count)

    @property
    def marks(self) -> dict[str, str]:
        """The hidden fields that carry it to the next press."""
        return {"page": self.text, "decided": str(self.decisions), "_once": self.request}

    def preview(self) -> Outcome:
        """The rows as Play would find them, which is with the plain posts that it suggests."""
        counts = self.decisions.plain_posts
        outcome = self._preview(counts)
        suggested = {
            each.who: min(each.suggested, MOST_PLAIN_POSTS)
            for each in outcome.plain_posts
            if each.suggested > each.counted and each.who not in counts
        }
        if not suggested:
            return outcome
        counts.update(suggested)
        return self._preview(counts)

    def _preview(self, plain_posts: dict[str, int]) -> Outcome:
        corrections = replace(self.decisions.corrections(self.session), plain_posts=plain_posts)
        return pasting.preview(self.session, self.scene.number, self.text, corrections)

    def play(self) -> Page:
        """Play the page, unless that would play anything else than its preview showed."""
        now = self._preview(self._posts_as_shown)
        is_resent = pasting.was_played(self.session, self.request)
        is_as_shown = digest_of_ready(now) == self.visit.value("shown")
        if not (is_as_shown or is_resent):
            return self.show_rows(self.preview(), Refusal("stale", _CHANGED))
        corrections = self.decisions.corrections(self.session)
        played = pasting.play(self.session, self.scene.number, self.text, corrections, self.request)
        self.decisions.settle(played)
        self.request = token_urlsafe()[:_LONGEST_ID]
        waits = waits_of(self.session, self.scene.number)
        return self.show(
            "played",
            outcome=played,
            is_resent=is_resent,
            held_back=[row for row in played.rows if row.state in _UNPLAYED],
            mine=[wait for wait in waits if wait.falls_to(self.visit.seat)],
        )

    def show_rows(self, outcome: Outcome, refusal: Refusal | None = None) -> Page:
        return self.show(
            "preview",
            refusal,
            outcome=outcome,
            shown=digest_of_ready(outcome),
            has_dice_lines=bool(dice_lines.candidates(self.text)),
            NEEDS_THE_GM=NEEDS_THE_GM,
            MOST_PLAIN_POSTS=MOST_PLAIN_POSTS,
        )

    def show(self, name: str, refusal: Refusal | None = None, **context: object) -> Page:
        return self.visit.show(
            f"catching_up/{name}.html",
            refusal,
            paste=self,
            scene=self.scene,
            details_of=details_of,
            learnt=dice_lines.learnt(self.session),
            **context,
        )
