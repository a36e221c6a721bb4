"""How much a seat may keep in drafts, counting all that is stored with them."""

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.model import Draft
from rollbook.features.drafts.storage import Drafts
from rollbook.referee.submission import MOST_COMMANDS
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.codec import dump
from rollbook.store.model import LONGEST_PROSE

LONGEST_DRAFT = 5 * LONGEST_PROSE  # so that a paste which is too long to post can be cut down
MOST_DRAFTS = 200
MOST_STORED = 4_000_000  # characters, over all of a seat's drafts


def require_short(*texts: str) -> None:
    if max(map(len, texts)) > LONGEST_DRAFT:
        raise Refusal("limit", f"A draft has at most {LONGEST_DRAFT:,} characters.")


def save_within_limits(store: CampaignStore, seat: int, draft: Draft) -> None:
    """Save a draft, or refuse it. One that is already past a limit can still be cut down."""
    drafts = store.rows(Drafts)
    before = drafts.get(seat, draft.scene, draft.voice)
    if len(draft.prose) > len(before.prose):
        require_short(draft.prose)
    if len(draft.lines) > len(before.lines):
        require_short(draft.lines)
    if len(draft.actions) > max(MOST_COMMANDS, len(before.actions)):
        raise Refusal("limit", f"A post carries at most {MOST_COMMANDS} commands.")
    is_begun = before.is_empty and not draft.is_empty
    if is_begun and len(drafts.unsent(seat)) >= MOST_DRAFTS:
        raise Refusal("limit", f"A seat has at most {MOST_DRAFTS} unsent drafts.")
    with store.database.transaction(write=True):
        stored_before = drafts.size(seat)
        drafts.save(seat, draft)
        forget_pages_if_full(store, seat, draft)
        if drafts.size(seat) > max(MOST_STORED, stored_before):
            raise Refusal("limit", "Your unsent drafts are too long in all. Post or clear some.")
        if len(dump(draft)) > len(dump(before)) and not _is_cut_down(before, draft):
            campaigns.require_room(store.database, store.campaign)


def forget_pages_if_full(store: CampaignStore, seat: int, in_use: Draft) -> None:
    """Make room for writing. Pages' texts go first, and their counts only if that is not enough."""
    drafts = store.rows(Drafts)
    for field in ("heard", "edits_heard"):
        if drafts.size(seat) <= MOST_STORED:
            return
        drafts.empty_field(seat, field, but=in_use)


def _is_cut_down(before: Draft, draft: Draft) -> bool:
    return len(draft.prose + draft.lines) < len(before.prose + before.lines)
