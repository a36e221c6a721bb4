"""What a seat is to be told: its moves, deadlines that are near, and perhaps new posts."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

from rollbook.core.refusal import Refusal
from rollbook.core.report import Link
from rollbook.core.wording import lasting
from rollbook.features.applications.storage import Applications
from rollbook.features.approval.handlers import recent_answers
from rollbook.features.notices.model import Listener, Notice
from rollbook.features.notices.storage import Listeners
from rollbook.features.notices.verbs import Feed
from rollbook.features.reading.scene_story import SceneStory
from rollbook.features.reading.storage import Bookmarks
from rollbook.features.seats.storage import Seats
from rollbook.features.waits.mentions import all_waits
from rollbook.features.waits.model import Wait
from rollbook.referee.context import SeatContext
from rollbook.store import campaigns
from rollbook.store.model import Post
from rollbook.store.tokens import digest, new_token

MOST_NOTICES = 50
_PRIVATE = "Open the table to read it."  # a notice passes through other hands and lock screens


def listener_of(ctx: SeatContext) -> Listener:
    """The seat's stored listener, or a new one that starts from the latest post."""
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
    page: str = ""  # in place of a scene


def catch_up(ctx: SeatContext, listener: Listener) -> list[datetime]:
    """Add the notices that are new, from the seat's own view. Gives the times to look again."""
    own = [wait for wait in all_waits(ctx) if _concerns_seat(ctx, wait)]
    news = []
    if listener.wants_posts:
        for post in _new_posts(ctx, listener):
            text = f"{post.speaker or post.by} posted."
            if post.parts and not post.prose:
                text = _PRIVATE
            news.append(_News("", "A new post", text, post.scene, post.number))
    news += _of_moves(ctx, listener, own)
    news += _of_answers(ctx, listener)
    news += _of_applications(ctx)
    for each in news:
        if each.key not in listener.standing:
            _add_notice(ctx, listener, each)
    listener.standing = [each.key for each in news if each.key]
    listener.last_post = ctx.store.posts.latest()[0]
    del listener.notices[:-MOST_NOTICES]

    times = []
    for wait in own:
        if wait.deadline:
            times += [wait.deadline.warning, wait.deadline.due]
    return [at for at in times if at > ctx.now]


def _concerns_seat(ctx: SeatContext, wait: Wait) -> bool:
    """A GM is concerned with every move that must be made, since an overdue one becomes theirs."""
    if wait.move.optional:
        return False
    return ctx.by_gm or wait.is_asked_of(ctx.seat)


def _add_notice(ctx: SeatContext, listener: Listener, news: _News) -> None:
    number = listener.last_notice + 1
    if news.page:
        notice = Notice(number, ctx.now, news.key, news.title, news.text, 0, 0, news.page)
        listener.notices.append(notice)
        return
    scene = ctx.secrecy.scene(news.scene)
    title = f"{news.title} in {'a private scene' if scene.private else scene.title}"
    text = _PRIVATE if scene.private else news.text
    notice = Notice(number, ctx.now, news.key, title, text, news.scene, news.post)
    listener.notices.append(notice)


def _of_moves(ctx: SeatContext, listener: Listener, own: list[Wait]) -> Iterator[_News]:
    counts = Counter[tuple[int, str]]()
    for wait in own:
        move = wait.move
        if wait.is_mention:
            if wait.is_asked_of(ctx.seat):
                yield _of_mention(ctx, wait)
        elif wait.is_asked_of(ctx.seat):
            # The key leaves out the wording and the time, which a rename or a deadline changes.
            counts[move.since, move.verb] += 1
            key = f"{move.since} {move.verb} {counts[move.since, move.verb]}"
            latest = max(SceneStory(ctx.viewpoint, wait.scene).latest(most=1), default=0)
            telling_post = latest if latest > listener.last_post else 0
            what = move.what if wait.post else "A secret roll awaits your answer"
            yield _News(key, "Your move", f"{what}.", wait.scene, telling_post)
            if wait.due and wait.urgency == "near":
                left = lasting((wait.due - ctx.now).total_seconds())
                text = f"{what}, within {left}."
                yield _News(f"{key} near", "A deadline is near", text, wait.scene)
        elif wait.is_overdue and not move.overdue:  # or else the referee is about to play it
            key = f"{move.since} {move.verb} {move.who} overdue"
            text = f"The deadline has passed, so this is your move: {move.what}."
            yield _News(key, "A move is overdue", text, wait.scene)


def _of_mention(ctx: SeatContext, wait: Wait) -> _News:
    is_whispered = bool(ctx.secrecy.post(wait.post).parts)
    text = _PRIVATE if is_whispered else f"{wait.move.what}."
    return _News(f"mention {wait.post}", "Your move", text, wait.scene)


def _of_answers(ctx: SeatContext, listener: Listener) -> Iterator[_News]:
    """The answers to the seat's own requests since it was last looked at, the oldest first."""
    last_entry = ctx.store.posts.post(listener.last_post).last if listener.last_post else 0
    for entry, request, answer in reversed(list(recent_answers(ctx, after=last_entry))):
        if request.seat == listener.seat:
            text = f"{request.what}: {answer}."
            if any(map(ctx.store.scenes.privately_holding, (request.number, entry.number))):
                text = _PRIVATE
            yield _News("", "Your request is answered", text, 0, page="/requests")


def _of_applications(ctx: SeatContext) -> Iterator[_News]:
    if not ctx.by_gm:
        return
    for each in ctx.store.rows(Applications).waiting().values():
        text = f"{each.person} applies, with {each.character}."
        yield _News(f"application {each.id}", "An application", text, 0, page="/applications")


def is_news(ctx: SeatContext, listener: Listener, notice: Notice) -> bool:
    """Whether a notice is still worth sending: its move is open, and its post is unread."""
    bookmarks = ctx.store.rows(Bookmarks)
    is_answered = bool(notice.key) and notice.key not in listener.standing
    is_read = notice.post > 0 and bookmarks.has_read(listener.seat, notice.scene, notice.post)
    return not (is_answered or is_read)


def _new_posts(ctx: SeatContext, listener: Listener) -> Iterator[Post]:
    """What others have posted in the seat's scenes since it was last looked at."""
    follows = cache(partial(_follows_scene, ctx))
    story_of = cache(partial(SceneStory, ctx.viewpoint))
    for post in ctx.secrecy.posts(ctx.store.posts.since(listener.last_post)):
        is_for_seat = bool(post.parts) or follows(post.scene)
        if is_for_seat and post.seat != listener.seat and story_of(post.scene).has(post):
            yield post


def _follows_scene(ctx: SeatContext, scene: int) -> bool:
    """A player follows the scenes where they have a character or have posted. Others follow all."""
    if ctx.seat.role != "player":
        return True
    cast = ctx.secrecy.cast_of(ctx.secrecy.scene(scene))
    has_a_character = any(sheet.name in ctx.seat.plays for sheet in cast)
    return has_a_character or ctx.store.posts.has_any(scene, ctx.seat.number)


def feed(ctx: SeatContext, command: Feed) -> None:
    """Give the seat a new link to its feed, which ends any earlier one."""
    listener = listener_of(ctx)
    token = new_token()
    if command.posts is not None:
        listener.wants_posts = command.posts
    catch_up(ctx, listener)
    ctx.store.rows(Listeners).save(listener, ctx.now)
    ctx.store.rows(Listeners).set_feed(listener.seat, digest(token))
    link = f"{campaigns.site_url(ctx.store.database)}/feed/{token}"
    ctx.title = "Your feed"
    ctx.result = {"link": link}
    ctx.tell(Link("Link", link))
    ctx.say("Add it to a feed reader, and keep it to yourself. Any earlier one no longer works.")
