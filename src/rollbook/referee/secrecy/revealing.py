"""Asking before a hidden character's name is shown to everyone, since that cannot be undone."""

from collections.abc import Sequence

from rollbook.core.names import fold
from rollbook.core.refusal import Unconfirmed
from rollbook.core.wording import listed
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry


def require_nobody_revealed(store: CampaignStore, speaker: str, entries: Sequence[Entry]) -> None:
    """Ask first if a post would show a hidden name. Its entries are logged, but it is not yet."""
    first = entries[0].number if entries else store.log.length() + 1
    shown: set[str] = set()
    for entry in entries:
        shown |= entry.acted_openly().intersection(entry.hidden)
    if speaker and store.log.is_hidden(speaker):
        shown.add(speaker)
    unknown = sorted(name for name in shown if not _is_published(store, name, first))
    if unknown:
        raise Unconfirmed(
            "illegal",
            f"The others do not know of {listed(unknown)}. This would show everyone the name, "
            "though not the sheet.",
        )


def is_unknown(store: CampaignStore, name: str) -> bool:
    """Whether a character is hidden, and the others have yet to learn the name."""
    return store.log.is_hidden(name) and not _is_published(store, name, store.log.length() + 1)


def _is_published(store: CampaignStore, name: str, before: int) -> bool:
    """Whether the character has already acted openly, or spoken in a post."""
    private = [scene.number for scene in store.scenes.private()]
    if store.log.has_been_met(name, private, before):
        return True
    last = store.posts.last_of_each(private).get(fold(name))
    return last is not None and store.posts.post(last.number).speaker == name
