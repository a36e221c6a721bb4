"""The moves that `@Name` makes. Each lasts until that player posts in the scene."""

from collections.abc import Iterator

from rollbook.core.moves import Move
from rollbook.features.seats.storage import Seats
from rollbook.features.waits.awaited import waits
from rollbook.features.waits.model import Wait
from rollbook.referee.context import SeatContext
from rollbook.referee.feature import StoredPost
from rollbook.referee.seat import OWNER, PUBLIC, Seat
from rollbook.referee.secrecy.audiences import is_among
from rollbook.referee.session import Session
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.model import Mention, Post

TABLE = """CREATE TABLE mentions (  -- those that may still be unanswered; the posts decide
    campaign INTEGER NOT NULL REFERENCES campaigns,
    scene INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    post INTEGER NOT NULL,
    after INTEGER NOT NULL,
    PRIMARY KEY (campaign, scene, seat, post)
)"""


class Mentions(CampaignRows):
    def note(self, post: Post) -> None:
        if post.edited or post.whispers_edited:
            self._run("DELETE FROM mentions WHERE campaign = ? AND post = ?", post.number)
        if post.prose:
            sql = "DELETE FROM mentions WHERE campaign = ? AND scene = ? AND seat = ? AND after < ?"
            self._run(sql, post.scene, post.seat, post.number)
        for mention in post.mentions:
            row = (post.scene, mention.seat, post.number, mention.after)
            self._run("REPLACE INTO mentions VALUES (?, ?, ?, ?, ?)", *row)

    def candidates(self, scene: int | None) -> list[tuple[int, int, int]]:
        """Each one's scene, seat and post, the latest first."""
        sql = """SELECT scene, seat, post FROM mentions WHERE campaign = ?1
            AND (?2 IS NULL OR scene = ?2) ORDER BY after DESC, post DESC, seat"""
        return self._run(sql, scene).fetchall()

    def posts_by(self, seats: list[int], scene: int, after: int) -> Iterator[Post]:
        sql = """SELECT body FROM posts INDEXED BY by_scene WHERE campaign = ? AND scene = ?
            AND number > ? AND seat IN (SELECT value FROM json_each(?))"""
        return (load(body, Post) for (body,) in self._run(sql, scene, after, dump(seats)))


def note_mentions(stored: StoredPost) -> None:
    Mentions(stored.database, stored.campaign).note(stored.post)


def all_waits(ctx: SeatContext, scene: int | None = None) -> list[Wait]:
    """What the rules await, and then the posts that are awaited."""
    return [*waits(ctx, scene), *mention_waits(ctx, scene)]


def all_waits_of(session: Session, scene: int | None = None) -> list[Wait]:
    return all_waits(session.context(), scene)


def mention_waits(ctx: SeatContext, scene: int | None = None) -> list[Wait]:
    """For each person and scene, the latest unanswered mention that this seat can read."""
    candidates = ctx.store.rows(Mentions).candidates(scene)
    if not candidates:
        return []
    seats = {seat.number: seat for seat in (OWNER, *ctx.store.rows(Seats).taken())}
    settled = set()
    found = []
    for where, number, post_number in candidates:
        seat = seats.get(number)
        if seat is None or (where, number) in settled or not ctx.secrecy.reads_scene(where):
            continue
        post = ctx.store.posts.post(post_number)
        mention = _as_read(ctx, post, seat)
        if mention is None:
            continue
        settled.add((where, number))
        if _can_answer(ctx, post, mention, seat) and not _has_answered(ctx, post, mention, seat):
            found.append(_wait_for(ctx, post, mention, seat))
    return found


def _as_read(ctx: SeatContext, post: Post, seat: Seat) -> Mention | None:
    for mention in post.mentions:
        is_heard = ctx.secrecy.is_among(mention.audience) and is_among(seat, mention.audience)
        if mention.seat == seat.number and is_heard:
            return mention
    return None


def _can_answer(ctx: SeatContext, post: Post, mention: Mention, seat: Seat) -> bool:
    """Closing a scene ends its mentions for good."""
    scene = ctx.store.scenes.numbered(post.scene)
    was_closed_since = scene.closed or (scene.reopened is not None and mention.at < scene.reopened)
    posts_here = seat.role != "spectator" and not seat.on_forum
    return posts_here and not was_closed_since and is_among(seat, scene.audience)


def _has_answered(ctx: SeatContext, post: Post, mention: Mention, seat: Seat) -> bool:
    """Prose or a roll is an answer, if all who saw the mention can see it too."""
    answerers = [seat]
    if seat == OWNER:
        seats = ctx.store.rows(Seats)
        answerers += [each for each in (*seats.unlisted(), *seats.ever()) if each.is_gm]
    numbers = [each.number for each in answerers]
    later = ctx.store.rows(Mentions).posts_by(numbers, post.scene, mention.after)
    for reply in later:
        if not _sees_an_answer(ctx.viewpoint, reply):
            continue
        readers = map(ctx.viewpoint.of, _readers_of(ctx, post, mention))
        if all(_sees_an_answer(reader, reply) for reader in readers):
            return True
    return False


def _readers_of(ctx: SeatContext, post: Post, mention: Mention) -> list[Seat]:
    audiences = (ctx.store.scenes.numbered(post.scene).audience, mention.audience)
    seats = (PUBLIC, *ctx.store.rows(Seats).taken())
    return [seat for seat in seats if all(is_among(seat, each) for each in audiences)]


def _sees_an_answer(reader: Viewpoint, stored: Post) -> bool:
    reply = reader.secrecy.readable(stored)
    if reply is None:
        return False
    entries = reader.store.log.between(reply.first, reply.last)
    return bool(reply.written or reply.edited or any(map(reader.secrecy.dice_of, entries)))


def _wait_for(ctx: SeatContext, post: Post, mention: Mention, seat: Seat) -> Wait:
    who = _called_today(ctx, mention, seat)
    author = ctx.secrecy.post(post.number).by
    subject = "The GM" if who == OWNER.person else who
    move = Move(
        who=who,
        what=f"{subject} answers {'the GM' if author == OWNER.person else author}'s post",
        answer=None,
        since=0,
        blocks=False,
    )
    return Wait(
        move=move,
        since=mention.at,
        deadline=None,
        urgency="in time",
        scene=post.scene,
        post=post.number,
        players=[] if seat == OWNER else [ctx.secrecy.other_seat(seat)],
        is_mention=True,
    )


def _called_today(ctx: SeatContext, mention: Mention, seat: Seat) -> str:
    """The character's name, while they are that seat's and are known. Otherwise, the person's."""
    if mention.name == seat.person:
        return seat.person
    name = ctx.store.log.renames.today(mention.entry)(mention.name)
    is_known = ctx.secrecy.characters.exactly(name) is not None
    return name if is_known and seat.acts_for(name) else seat.person
