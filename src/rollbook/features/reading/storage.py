"""The posts that are story, which of them each seat has read, and the voice that it last chose."""

from collections.abc import Iterable

from rollbook.core.renaming import Names
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import dump
from rollbook.store.model import Post
from rollbook.store.posts import END

Numbers = list[int]

_NOT_AMONG = "post NOT IN (SELECT value FROM json_each(?))"

TABLES = (
    """CREATE TABLE story_posts (  -- those that a thread shows
        campaign INTEGER NOT NULL REFERENCES campaigns,
        scene INTEGER NOT NULL,
        post INTEGER NOT NULL,
        seat INTEGER NOT NULL,  -- that sent it
        whispered INTEGER NOT NULL,  -- it is story only for those who read a whisper in it
        PRIMARY KEY (campaign, scene, post)
    ) WITHOUT ROWID""",
    "CREATE INDEX by_whispered ON story_posts (campaign, scene, post) WHERE whispered",
    """CREATE TABLE read_ahead (  -- posts that were read beyond a seat's bookmark
        campaign INTEGER NOT NULL REFERENCES campaigns,
        seat INTEGER NOT NULL,
        scene INTEGER NOT NULL,
        post INTEGER NOT NULL,
        PRIMARY KEY (campaign, seat, scene, post)
    ) WITHOUT ROWID""",
)


class StoryPosts(CampaignRows):
    """`without` are the numbers of the posts that the reader may not know of."""

    def note(self, post: Post, *, whispered: bool) -> None:
        sql = "REPLACE INTO story_posts VALUES (?, ?, ?, ?, ?)"
        self._run(sql, post.scene, post.number, post.seat, whispered)

    def has(self, post: Post, without: Numbers) -> bool:
        return self.following(post.scene, post.number, without, most=1) == [post.number]

    def whispered(self, scene: int) -> list[int]:
        sql = """SELECT post FROM story_posts INDEXED BY by_whispered
            WHERE campaign = ? AND scene = ? AND whispered"""
        return [post for (post,) in self._run(sql, scene)]

    def latest(self, scene: int, without: Numbers, *, most: int, before: int = END) -> list[int]:
        """The numbers of a scene's last few posts, the latest first."""
        sql = f"""SELECT post FROM story_posts WHERE campaign = ? AND scene = ? AND post < ?
            AND {_NOT_AMONG} ORDER BY post DESC LIMIT ?"""
        return [post for (post,) in self._run(sql, scene, before, dump(without), most)]

    def following(self, scene: int, start: int, without: Numbers, *, most: int) -> list[int]:
        """The numbers of a scene's posts from `start` on."""
        sql = f"""SELECT post FROM story_posts WHERE campaign = ? AND scene = ? AND post >= ?
            AND {_NOT_AMONG} ORDER BY post LIMIT ?"""
        return [post for (post,) in self._run(sql, scene, start, dump(without), most)]


class Bookmarks(CampaignRows):
    """A seat has read all up to its bookmark, and those later posts that are in `read_ahead`."""

    def get(self, seat: int, scene: int) -> tuple[int, str | None]:
        """The post up to which all is read, and the voice last chosen."""
        sql = "SELECT read, voice FROM bookmarks WHERE campaign = ? AND seat = ? AND scene = ?"
        read, voice = self._run(sql, seat, scene).fetchone() or (0, None)
        return read, voice

    def revoice(self, seat: int, names: Names) -> None:
        """Give the seat's chosen voices their new names."""
        sql = "SELECT scene, read, voice FROM bookmarks WHERE campaign = ? AND seat = ?"
        for scene, read, voice in self._run(sql, seat).fetchall():
            self.save(seat, scene, read, names.get(voice, voice))

    def save(self, seat: int, scene: int, read: int, voice: str | None) -> None:
        if (read, voice) != self.get(seat, scene):
            row = (self._campaign.id, seat, scene, read, voice)
            self._database.write("REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?)", *row)

    def unread(self, seat: int, scene: int, without: Numbers, most: int) -> list[int]:
        """The numbers of the first few story posts by others that the seat has not read."""
        read, _ = self.get(seat, scene)
        sql = f"""SELECT post FROM story_posts AS story
            WHERE campaign = ? AND scene = ? AND post > ? AND seat != ? AND NOT EXISTS (
                SELECT 1 FROM read_ahead WHERE campaign = story.campaign AND seat = ?
                AND scene = story.scene AND post = story.post
            ) AND {_NOT_AMONG} ORDER BY post LIMIT ?"""
        rows = self._run(sql, scene, read, seat, seat, dump(without), most)
        return [post for (post,) in rows]

    def has_read(self, seat: int, scene: int, post: int) -> bool:
        read, _ = self.get(seat, scene)
        sql = "SELECT 1 FROM read_ahead WHERE campaign = ? AND seat = ? AND scene = ? AND post = ?"
        return post <= read or self._run(sql, seat, scene, post).fetchone() is not None

    def note_seen(self, seat: int, scene: int, posts: Iterable[int], without: Numbers) -> None:
        """Note these posts as read. The bookmark moves up as far as the first unread one."""
        for post in posts:
            if not self.has_read(seat, scene, post):
                row = (self._campaign.id, seat, scene, post)
                self._database.write("INSERT INTO read_ahead VALUES (?, ?, ?, ?)", *row)
        first_unread = min(self.unread(seat, scene, without, most=1), default=END)
        sql = """SELECT max(post) FROM read_ahead
            WHERE campaign = ? AND seat = ? AND scene = ? AND post < ?"""
        (reached,) = self._run(sql, seat, scene, first_unread).fetchone()
        if reached:
            self.note_read_through(seat, scene, reached)

    def note_read_through(self, seat: int, scene: int, post: int) -> None:
        """Note this post as read, and all those before it."""
        read, voice = self.get(seat, scene)
        if post > read:
            self.save(seat, scene, post, voice)
            sql = """DELETE FROM read_ahead
                WHERE campaign = ? AND seat = ? AND scene = ? AND post <= ?"""
            self._run(sql, seat, scene, post)
