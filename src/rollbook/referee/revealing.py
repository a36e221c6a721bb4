"""Asking before a hidden character's name is shown to everyone, since that cannot be undone."""

from collections.abc import Sequence

from rollbook.core.names import fold
from rollbook.core.refusal import Unconfirmed
from rollbook.core.wording import listed
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry


def require_nobody_revealed(store: CampaignStore, speaker: str, entries: Sequence[Entry]) -> None:
    """The entries are in the log already, but their post is not stored yet."""
    first = entries[0].number if entries else store.log.length() + 1
    shown = {name for entry in entries for name in entry.acted_openly() if name in entry.hidden}
    if speaker and store.log.is_hidden(speaker):
        shown.add(speaker)
    if unknown := sorted(name for name in shown if not _is_published(store, name, first)):
        raise Unconfirmed(
            "illegal",
            f"The others do not know of {listed(unknown)}. This would show everyone the name, "
            "though not the sheet.",
        )


def _is_published(store: CampaignStore, name: str, before: int) -> bool:
    if store.log.has_been_met(name, before):
        return True
    last = store.posts.last_of_each().get(fold(name))
    return last is not None and store.posts.post(last.number).speaker == name
