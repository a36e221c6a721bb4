"""What the referee is told of this feature."""

from rollbook.features.waits import mentions, status
from rollbook.features.waits.verbs import Status
from rollbook.referee.feature import Feature
from rollbook.referee.judging import JudgingContext
from rollbook.referee.settings import changes_the_deadline
from rollbook.store import campaigns
from rollbook.store.entry import Entry


def _start_the_clock(ctx: JudgingContext, entry: Entry) -> None:
    if any(changes_the_deadline(change) for change in entry.changes):
        campaigns.start_clock(ctx.store.database, ctx.store.campaign, entry.at)


FEATURE = Feature(
    handlers={Status: status.status},
    tables={3: (mentions.TABLE,)},
    after_entry=_start_the_clock,
    after_post=mentions.note_mentions,
)
