"""Finding the posts that have some words."""

from rollbook.features.search.model import Found
from rollbook.features.search.storage import PostWords, passages_of, words_of
from rollbook.features.search.words import excerpt_of, terms_of
from rollbook.referee.session import Session
from rollbook.store.model import Post

LONGEST_SEARCH = 200  # characters; any more are ignored


def search_posts(session: Session, typed: str, before: int | None, most: int) -> list[Found]:
    """The latest posts in which the seat can read every word and quoted phrase.

    Private scenes and whispers are not searched, even for those who may read them.
    """
    terms = terms_of(typed[:LONGEST_SEARCH])
    if not terms:
        return []
    found = []
    public = session.public
    with session.database.transaction(write=False):
        for number in session.store.rows(PostWords).candidates(terms, before):
            post = public.readable_post(number)
            if post is None:
                continue
            passages = passages_of(post, _reasons_shown(session, post))
            words = words_of(post, passages)
            if passages and all(term in words for term in terms):
                found.append(Found(post, excerpt_of(passages, terms)))
            if len(found) == most:
                break
    return found


def _reasons_shown(session: Session, post: Post) -> list[str]:
    entries = session.store.log.between(post.first, post.last)
    return [session.secrecy.answer(entry).report.reason for entry in entries if entry.report.reason]
