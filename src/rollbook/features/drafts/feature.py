"""Makes drafts and chosen voices follow a character who is renamed."""

from rollbook.features.drafts.draft_renames import carry_drafts
from rollbook.features.reading.storage import Bookmarks
from rollbook.features.seats.storage import Seats
from rollbook.referee.feature import Feature
from rollbook.referee.judging import JudgingContext
from rollbook.store.entry import Entry


def _follow_renames(ctx: JudgingContext, entry: Entry) -> None:
    if entry.renaming is None or not entry.renaming.living:
        return
    seats = ctx.store.rows(Seats)
    for seat in [*seats.unlisted(), *seats.taken()]:
        # A draft may be in any voice, and one that followed a hidden character would tell of them.
        knows = ctx.viewpoint.of(seat).secrecy.knows
        known = {old: new for old, new in entry.renaming.living.items() if knows(new)}
        ctx.store.rows(Bookmarks).revoice(seat.number, known)
        carry_drafts(ctx.store, ctx.catalogue, seat.number, known)


FEATURE = Feature(after_entry=_follow_renames)
