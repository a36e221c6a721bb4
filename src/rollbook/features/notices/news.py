"""What a seat is to be told: its moves, deadlines that are near, and perhaps new posts."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from rollbook.core.refusal import Refusal
from rollbook.core.report import Link
from rollbook.core.wording import lasting
from rollbook.features.notices.model import Listener, Notice
from rollbook.features.notices.storage import Listeners
from rollbook.features.notices.verbs import Feed
from rollbook.features.reading.storage import Bookmarks
from rollbook.features.scenes.cast import cast_of
from rollbook.features.seats.storage import Seats
from rollbook.features.waits.awaited import waits
from rollbook.features.waits.model import Wait
from rollbook.referee.context import SeatContext
from rollbook.store import campaigns
from rollbook.store.model import Post
from rollbook.store.tokens import digest, new_token

MOST_NOTICES = 50


def listener_of(ctx: SeatContext) -> Listener:
    if ctx.seat.number < 0 and ctx.seat not in ctx.store.rows(Seats).unlisted():
        raise Refusal("forbidden", "Notices are for those who have a seat.")
    known = ctx.store.rows(Listeners).get(ctx.seat.number)
    return known or Listener(ctx.seat.number, last_post=ctx.store.posts.latest()[0])


class _News(NamedTuple):
    key: str  # what it is about, so that it is told once; empty for a post
    title: str
    text: str
    scene: int
    post: int = 0


def catch_up(ctx: SeatContext, listener: Listener) -> list[datetime]:
    """Add the notices that are new, from the seat's own view. Gives the times to look again."""
    own = [
        wait
        for wait in waits(ctx)
        if not wait.move.optional and (ctx.by_gm or wait.is_asked_of(ctx.seat))
    ]
    posts = _new_posts(ctx, listener) if listener.wants_posts else ()
    news = [
        _News("", "A new post", f"{post.speaker or post.by} posted.", post.scene, post.number)
        for post in posts
    ]
    news += _of_moves(ctx, listener, own)
    for each in news:
        if each.key not in listener.standing:
            number = listener.notices[-1].number + 1 if listener.notices else 1
            title = f"{each.title} in {ctx.store.scenes.numbered(each.scene).title}"
            notice = Notice(number, ctx.now, each.key, title, each.text, each.scene, each.post)
            listener.notices.append(notice)
    listener.standing = [each.key for each in news if each.key]
    listener.last_post = ctx.store.posts.latest()[0]
    del listener.notices[:-MOST_NOTICES]
    deadlines = [wait.deadline for wait in own if wait.deadline]
    return [at for each in deadlines for at in (each.warning, each.due) if at > ctx.now]


def _of_moves(ctx: SeatContext, listener: Listener, own: list[Wait]) -> Iterator[_News]:
    counts = Counter[tuple[int, str]]()
    for wait in own:
        move = wait.move
        if wait.is_asked_of(ctx.seat):
            # Not its wording or its time, which a new name or a new deadline would change.
            counts[move.since, move.verb] += 1
            key = f"{move.since} {move.verb} {counts[move.since, move.verb]}"
            latest = max(ctx.store.posts.numbers(wait.scene, most=1), default=0)
            telling_post = latest if latest > listener.last_post else 0
            yield _News(key, "Your move", f"{move.what}.", wait.scene, telling_post)
            if wait.due and wait.urgency == "near":
                left = lasting((wait.due - ctx.now).total_seconds())
                text = f"{move.what}, within {left}."
                yield _News(f"{key} near", "A deadline is near", text, wait.scene)
        elif wait.is_overdue and not move.overdue:  # or else the referee is about to play it
            key = f"{move.since} {move.verb} {move.who} overdue"
            text = f"The deadline has passed, so this is your move: {move.what}."
            yield _News(key, "A move is overdue", text, wait.scene)


def is_news(ctx: SeatContext, listener: Listener, notice: Notice) -> bool:
    """Not if it has been answered or read meanwhile."""
    read, _ = ctx.store.rows(Bookmarks).get(listener.seat, notice.scene)
    return notice.key in ("", *listener.standing) and not 0 < notice.post <= read


def _new_posts(ctx: SeatContext, listener: Listener) -> Iterator[Post]:
    """A player's scenes are those that they have posted in, or where they have a character."""
    store, own = ctx.store, dict[int, bool]()
    for post in store.posts.since(listener.last_post):
        if post.scene not in own:
            cast = cast_of(ctx, store.scenes.numbered(post.scene))
            own[post.scene] = (
                ctx.seat.role != "player"
                or any(sheet.name in ctx.seat.plays for sheet in cast)
                or store.posts.has_any(post.scene, listener.seat)
            )
        if own[post.scene] and post.seat != listener.seat:
            yield post


def feed(ctx: SeatContext, command: Feed) -> None:
    listener, token = listener_of(ctx), new_token()
    if command.posts is not None:
        listener.wants_posts = command.posts
    catch_up(ctx, listener)
    ctx.store.rows(Listeners).save(listener, ctx.now)
    ctx.store.rows(Listeners).set_feed(listener.seat, digest(token))
    link = f"{campaigns.site_url(ctx.store.database)}/feed/{token}"
    ctx.title, ctx.result = "Your feed", {"link": link}
    ctx.tell(Link("Link", link))
    ctx.say("Add it to a feed reader, and keep it to yourself. Any earlier one no longer works.")
