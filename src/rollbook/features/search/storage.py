"""The words of each post, stored in the form in which they are searched.

SQLite scans this table. It is not an FTS5 index, because before SQLite 3.42 such an index keeps
erased words until the whole of it is rewritten, and it cannot look up part of a word that is
shorter than three letters, as most Chinese words are.
"""

from collections.abc import Iterator, Sequence

from rollbook.features.search.words import searchable
from rollbook.render.prose_rewriting import without_link_tags, without_list_tags
from rollbook.render.prose_tags import without_spoilers
from rollbook.store.campaigns import CampaignRows
from rollbook.store.entry import Entry
from rollbook.store.model import Post
from rollbook.store.posts import END

TABLE = """CREATE TABLE post_words (
    campaign INTEGER NOT NULL REFERENCES campaigns,
    post INTEGER NOT NULL,
    words TEXT NOT NULL,  -- with the reasons of secret rolls, so a match is only a candidate
    PRIMARY KEY (campaign, post)
)"""


def passages_of(post: Post, reasons: Sequence[str]) -> list[str]:
    """The post's prose and its rolls' reasons, without any that are empty."""
    prose = without_list_tags(post.prose)
    prose = without_spoilers(prose)
    prose = without_link_tags(prose)
    return [passage for passage in (prose, *reasons) if passage]


def words_of(post: Post, passages: Sequence[str]) -> str:
    """All that a post is found by. Each part has a line, so that no phrase spans two."""
    return "\n".join(searchable(part) for part in (post.speaker or post.by, *passages))


class PostWords(CampaignRows):
    def note(self, post: Post, entries: Sequence[Entry]) -> None:
        passages = passages_of(post, [entry.report.reason for entry in entries])
        if passages:
            sql = "REPLACE INTO post_words VALUES (?, ?, ?)"
            self._run(sql, post.number, words_of(post, passages))
        elif post.edited:
            self._run("DELETE FROM post_words WHERE campaign = ? AND post = ?", post.number)

    def candidates(self, terms: Sequence[str], before: int | None) -> Iterator[int]:
        """The numbers of the posts that have every term, in the open or not, the latest first."""
        has_each = " AND ".join("instr(words, ?)" for _ in terms)
        sql = f"""SELECT post FROM post_words WHERE campaign = ? AND post < ? AND {has_each}
            ORDER BY post DESC"""
        return (number for (number,) in self._run(sql, before or END, *terms))
