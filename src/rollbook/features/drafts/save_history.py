"""What a draft remembers of the pages that have saved it, any of which may have missed the reply.

A page's count of edits shows that a save is a repeat, which may come days later. Its text shows
what it has changed since. The text is large and can be private, so it is often dropped, but the
count stays: without it, words that were posted long ago would be taken for new.
"""

from msgspec.structs import replace

from rollbook.features.drafts.limits import LONGEST_DRAFT
from rollbook.features.drafts.model import Draft, Writing
from rollbook.features.drafts.storage import Drafts
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.model import Post

_MOST_COUNTS = 100
_MOST_TEXTS = 8
_MOST_REMEMBERED = 3 * LONGEST_DRAFT  # characters, over those texts


def has_news(draft: Draft, writing: Writing) -> bool:
    """False if the page has changed nothing, or this save is a repeat or was overtaken."""
    if not writing.writer:
        return True  # a page without scripts does not count its edits
    known = max(writing.edits_was, edits_heard(draft).get(writing.writer, 0))
    return writing.edits > known


def edits_heard(draft: Draft) -> dict[str, int]:
    """The count of each page, oldest first. A draft of format 2 has them only in its texts."""
    in_texts = {writer: writing.edits for writer, writing in draft.heard.items()}
    return joined_counts(in_texts, draft.edits_heard)


def joined_counts(earlier: dict[str, int], later: dict[str, int]) -> dict[str, int]:
    """The counts of the most recent pages, oldest first."""
    kept = [(writer, edits) for writer, edits in earlier.items() if writer not in later]
    return dict([*kept, *later.items()][-_MOST_COUNTS:])


def having_heard(draft: Draft, writing: Writing) -> Draft:
    """The draft, with this as the latest that it has had from that page."""
    texts = [each for each in draft.heard.values() if each.writer != writing.writer]
    texts.append(replace(writing, prose_was="", lines_was=""))
    del texts[:-_MOST_TEXTS]
    while sum(len(each.prose) + len(each.lines) for each in texts) > _MOST_REMEMBERED:
        del texts[0]
    return replace(
        draft,
        heard={each.writer: each for each in texts},
        edits_heard=joined_counts(edits_heard(draft), {writing.writer: writing.edits}),
    )


def starting_point(draft: Draft, writing: Writing) -> tuple[str, str]:
    """The prose and lines that the page began from: the server's, or its own if no reply came."""
    last = draft.heard.get(writing.writer)
    if last and _missed_the_reply(writing, last):
        return last.prose, last.lines
    return writing.prose_was, writing.lines_was


def _missed_the_reply(writing: Writing, last: Writing) -> bool:
    if writing.writer:
        return last.edits > writing.edits_was
    # Pages without scripts cannot be told apart, but one that holds a whole post has sent it.
    return last.id == writing.id and last.prose in writing.prose


def forget_prose_of(store: CampaignStore, post: Post) -> None:
    """Pages' texts would outlast an erasure, and a waiting correction would undo an edit."""
    drafts = store.rows(Drafts)
    for draft in drafts.of(post.seat):
        if draft.scene != post.scene:
            continue
        corrects = 0 if draft.corrects == post.number else draft.corrects
        kept = replace(draft, heard={}, edits_heard=edits_heard(draft), corrects=corrects)
        drafts.save(post.seat, kept)
