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
    length_of,
    lines_of,
    shortened,
    split,
)
from rollbook.discord.prose_markdown import quoted
from rollbook.features.channels.storage import Excerpts
from rollbook.features.notices.direct import direct_messages
from rollbook.features.seats.view import SeatView
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.model import Wait
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import Seat
from rollbook.referee.session import Session
from rollbook.render.layout import packed
from rollbook.store.campaigns import Campaign
from rollbook.store.model import Post

LONGEST_BYLINE = 250
MOST_PINGS = 20  # for one move


def refill(lobby: Lobby, view: Session, channel: Channel) -> None:
    """Put what comes next in the outbox, if that is empty. `view` is a spectator's session."""
    if channel.outbox and channel.told:
        told = view.readable_post(channel.told)
        if told is None or told.edited:
            channel.outbox = list(map(_without_prose, channel.outbox))
    latest, _ = view.last_post()
    while not channel.outbox and channel.told < latest:
        if post := view.readable_post(channel.told + 1):
            _queue_post(lobby, view, channel, post)
        channel.told += 1
    revision = view.revision()
    if not channel.outbox and channel.revision != revision:
        _queue_reminders(view, channel)
        _queue_nudges(lobby, view.campaign, channel)
        channel.revision = revision


def prose_of(view: Session, channel: Channel, post: Post) -> list[Message]:
    """Give a post's prose in messages of its own, so that changing it never touches a result."""
    top = _byline(view, channel, post)
    longest = LONGEST - length_of(top) - 1
    texts = packed(quoted(post.prose, longest), "\n", longest)
    if len(texts) > MOST_PARTS:
        texts[MOST_PARTS:] = [byline("The web table shows the rest.")]
    return [Message(f"{top}\n{text}") for text in texts]


def _byline(view: Session, channel: Channel, post: Post) -> str:
    """Say who wrote the post, and in which scene if that has no room of its own."""
    text = post.by
    if post.speaker:
        text += f" as {post.speaker}"
    elif post.ooc:
        text += ", out of character"
    if not channel.room_of(post.scene):
        text += f", in {view.scene(post.scene).title}"
    return byline(shortened(text, LONGEST_BYLINE))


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
    lines: list[str] = []
    for result in view.results(post.first, post.last):
        if report := news_of(result):
            lines += lines_of(report.without_asks())
    if lines:
        lines.insert(0, _byline(view, channel, post))
    queue(view, channel, room, lines, post.last)


def queue(view: Session, channel: Channel, room: str, lines: list[str], entry: int) -> None:
    """Queue the lines, then each open question up to that entry that has not been asked here."""
    waits = {
        question_id(view.campaign, wait.move): wait
        for wait in waits_of(view)
        if wait.move.since <= entry
    }
    unasked = [wait for id, wait in waits.items() if id not in channel.called]
    channel.called = list(waits)
    channel.asked_in = {id: channel.asked_in.get(id, room) for id in waits}

    members = SeatView(view).members(PLATFORM) if unasked else {}
    questions = []
    pings: list[str] = []
    for wait in unasked:
        users = _users_to_ping(members, wait)
        questions.append(_question_line(view, "Next", wait, users))
        pings += [user for user in users if user not in pings]
    rows = rows_for_all(view.campaign, [wait.move for wait in unasked])
    _queue_messages(channel, room, split(lines + questions, rows, pings))


def _queue_messages(channel: Channel, room: str, messages: list[Message]) -> None:
    for message in messages:
        channel.outbox.append(OutgoingMessage(room, token_hex(12), message))


def _question_line(view: Session, heading: str, wait: Wait, users: list[str]) -> str:
    due = ""
    if wait.due and not wait.is_overdue:
        due = f", due <t:{int(wait.due.timestamp())}:R>"  # Discord words it for each reader
    absences = [f"{as_text(absence)}." for absence in wait.absences(view.now)]
    mentions = [f"<@{user}>" for user in users]
    return " ".join([f"**{heading}:** {as_text(wait.move.ask.what)}{due}.", *absences, *mentions])


def _queue_reminders(view: Session, channel: Channel) -> None:
    """Remind once when a deadline is near, and once if the move then falls to the GM."""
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
            users = _users_to_ping(SeatView(view).members(PLATFORM), wait)
            heading = "Overdue, so it is the GM's move" if wait.is_overdue else "A deadline is near"
            room = channel.asked_in.get(question, channel.home)
            line = _question_line(view, heading, wait, users)
            _queue_messages(channel, room, split([line], pings=users))
    channel.reminded = reminded


def _users_to_ping(members: dict[str, Seat], wait: Wait) -> list[str]:
    if wait.move.optional:
        return []
    return [user for user, seat in members.items() if wait.falls_to(seat)][:MOST_PINGS]


def _queue_nudges(lobby: Lobby, campaign: Campaign, channel: Channel) -> None:
    """Tell each member of their own news once, however many channels play the campaign."""
    awaited = direct_messages(lobby, campaign, PLATFORM)
    told = _already_nudged(lobby, campaign) if awaited else set()
    untold = {message for key, message in awaited.items() if key not in told}
    for user, text, verb in sorted(untold):
        command = "/status" if verb == "status" else f"/rb {verb}"
        nudge = Message(f"{text}. Use {command} in <#{channel.home}>.")
        channel.outbox.append(OutgoingMessage(user, token_hex(12), nudge, direct=True))
    channel.nudged = list(awaited)


def _already_nudged(lobby: Lobby, campaign: Campaign) -> set[str]:
    """Give the keys of the direct messages that any of the campaign's channels has sent."""
    keys: set[str] = set()
    for link in channels.every(lobby):
        if link.campaign == campaign:
            keys.update(link.channel.nudged)
    return keys


def _without_prose(outgoing: OutgoingMessage) -> OutgoingMessage:
    """Format 1 kept the latest post's prose in its messages, as their only quoted lines."""
    if outgoing.message is None:
        return outgoing
    text = re.sub(r"(?m)^> .*\n?", "", outgoing.message.text) or "…"
    return replace(outgoing, message=replace(outgoing.message, text=text))
