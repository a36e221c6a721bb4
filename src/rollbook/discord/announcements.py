"""What a channel is told of each post: its prose, its results, and whose move it now is."""

import re
from secrets import token_hex

from msgspec.structs import replace

from rollbook.chat.news import news_of
from rollbook.discord import channels
from rollbook.discord.buttons import question_id, rows_for_all
from rollbook.discord.channels import PLATFORM, Channel, Excerpt, OutgoingMessage
from rollbook.discord.messages import (
    LONGEST,
    MOST_PARTS,
    Message,
    as_text,
    byline,
    lines_of,
    shortened,
    split,
)
from rollbook.discord.prose_markdown import quoted
from rollbook.features.channels.storage import Excerpts
from rollbook.features.seats.view import SeatView
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.model import Wait
from rollbook.features.waits.secret_moves import awaited_in_secret
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import Seat
from rollbook.referee.session import Session
from rollbook.render.layout import packed
from rollbook.store.campaigns import Campaign
from rollbook.store.model import Post

LONGEST_BYLINE = 250
MOST_PINGS = 20  # for one move


def refill(lobby: Lobby, view: Session, channel: Channel) -> None:
    """Put what comes next in the outbox, if that is empty. The view is a spectator's."""
    if channel.outbox and channel.told and view.post(channel.told).edited:
        channel.outbox = list(map(_without_prose, channel.outbox))
    while not channel.outbox and channel.told < view.last_post()[0]:
        _queue_post(lobby, view, channel, view.post(channel.told + 1))
    revision = view.revision()
    if not channel.outbox and channel.revision != revision:
        _queue_reminders(view, channel)
        _queue_nudges(lobby, view.campaign, channel)
        channel.revision = revision


def prose_of(view: Session, channel: Channel, post: Post) -> list[Message]:
    """Prose has messages of its own, so that changing it never touches a result."""
    top = _byline(view, channel, post)
    longest = LONGEST - len(top.encode("utf-16-le")) // 2 - 1
    texts = packed(quoted(post.prose, longest), "\n", longest)
    if len(texts) > MOST_PARTS:
        texts[MOST_PARTS:] = [byline("The web table shows the rest.")]
    return [Message(f"{top}\n{text}") for text in texts]


def _byline(view: Session, channel: Channel, post: Post) -> str:
    scene = "" if channel.room_of(post.scene) else f", in {view.scene(post.scene).title}"
    voice = f" as {post.speaker}" if post.speaker else ", out of character" * post.ooc
    return byline(shortened(post.by + voice + scene, LONGEST_BYLINE))


def _queue_post(lobby: Lobby, view: Session, channel: Channel, post: Post) -> None:
    room = channel.room_of(post.scene) or channel.home
    # Even a post without prose has an excerpt, since its author may add some.
    excerpt = Excerpt(
        id=token_hex(9),
        channel=channel.id,
        campaign=view.campaign.id,
        post=post.number,
        room=room,
    )
    Excerpts(lobby).add(excerpt.id, view.campaign, post.number, bool(post.prose), excerpt)
    if post.prose:
        channel.outbox.append(OutgoingMessage(room, excerpt.id))
    reports = map(news_of, view.results(post.first, post.last))
    lines = [line for report in reports if report for line in lines_of(report.without_asks())]
    if lines:
        lines.insert(0, _byline(view, channel, post))
    queue(view, channel, room, lines, post.last)
    channel.told = post.number


def queue(view: Session, channel: Channel, room: str, lines: list[str], entry: int) -> None:
    """Queue the lines, then each open question up to that entry that has not been asked here."""
    campaign = view.campaign
    waits = {question_id(campaign, w.move): w for w in waits_of(view) if w.move.since <= entry}
    fresh = [wait for id, wait in waits.items() if id not in channel.called]
    channel.called = list(waits)
    channel.asked_in = {id: channel.asked_in.get(id, room) for id in waits}
    members = SeatView(view).members(PLATFORM) if fresh else {}
    pings = [_awaited(members, wait) for wait in fresh]
    calls = [_call("Next", wait, users) for wait, users in zip(fresh, pings, strict=True)]
    rows = rows_for_all(campaign, [wait.move for wait in fresh])
    everyone = list(dict.fromkeys(user for users in pings for user in users))
    channel.outbox += [
        OutgoingMessage(room, token_hex(12), m) for m in split(lines + calls, rows, everyone)
    ]


def _call(heading: str, wait: Wait, users: list[str]) -> str:
    due = ""
    if wait.due and not wait.is_overdue:
        due = f", due <t:{int(wait.due.timestamp())}:R>"  # Discord words it for each reader
    mentions = [f"<@{user}>" for user in users]
    return " ".join([f"**{heading}:** {as_text(wait.move.ask.what)}{due}.", *mentions])


def _queue_reminders(view: Session, channel: Channel) -> None:
    """Once when a deadline is near, and once if the move then falls to the GM."""
    if not view.settings().deadline:
        return
    reminded = []
    for wait in waits_of(view):
        will_be_played = wait.is_overdue and wait.move.overdue
        if wait.urgency == "in time" or will_be_played:
            continue
        question = question_id(view.campaign, wait.move)
        key = f"{question} {wait.urgency}"
        reminded.append(key)
        if key not in channel.reminded:
            users = _awaited(SeatView(view).members(PLATFORM), wait)
            heading = "Overdue, so it is the GM's move" if wait.is_overdue else "A deadline is near"
            room = channel.asked_in.get(question, channel.home)
            for message in split([_call(heading, wait, users)], [], users):
                channel.outbox.append(OutgoingMessage(room, token_hex(12), message))
    channel.reminded = reminded


def _awaited(members: dict[str, Seat], wait: Wait) -> list[str]:
    if wait.move.optional:
        return []
    return [user for user, seat in members.items() if wait.falls_to(seat)][:MOST_PINGS]


def _queue_nudges(lobby: Lobby, campaign: Campaign, channel: Channel) -> None:
    """A member is told once, however many channels play the campaign."""
    awaited = awaited_in_secret(lobby, campaign, PLATFORM)
    linked = channels.every(lobby) if awaited else []
    told = {key for played, each in linked if played == campaign for key in each.nudged}
    nudge = Message(f"Your move is awaited in secret. Use /status in <#{channel.home}>.")
    users = {user for key, user in awaited.items() if key not in told}
    channel.outbox += [
        OutgoingMessage(user, token_hex(12), nudge, direct=True) for user in sorted(users)
    ]
    channel.nudged = list(awaited)


def _without_prose(outgoing: OutgoingMessage) -> OutgoingMessage:
    """Format 1 kept the latest post's prose in its messages, as their only quoted lines."""
    if outgoing.message is None:
        return outgoing
    text = re.sub(r"(?m)^> .*\n?", "", outgoing.message.text) or "…"
    return replace(outgoing, message=replace(outgoing.message, text=text))
