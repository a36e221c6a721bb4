"""What a channel is told of each post: its prose, its results, and whose move it now is."""

from collections.abc import Iterator
from secrets import token_hex

from rollbook.campaign.queries.lookout import Lookout, Wait
from rollbook.campaign.storage.members import Members
from rollbook.campaign.storage.seats import Seat
from rollbook.campaign.storage.threads import Post
from rollbook.chat.news import news_of
from rollbook.core.report import Line, Report
from rollbook.discord.buttons import question_id, rows_for_all
from rollbook.discord.channels import PLATFORM, Channel, Letter
from rollbook.discord.messages import LONGEST, as_text, byline, lines_of, shortened, split
from rollbook.render import markdown

LONGEST_EXCERPT = 4_000  # characters of prose
MOST_PINGS = 20  # for one move


def queue_post(lookout: Lookout, channel: Channel, post: Post) -> None:
    """The lookout is the public's."""
    ledger, room = lookout.ledger, channel.room_of(post.scene)
    lines = list(_prose(post))
    for entry in ledger.store.between(post.first, post.last):
        if report := news_of(ledger, entry):
            lines += lines_of(report.without_asks())
    if lines:
        scene = "" if room else f", in {ledger.threads.scene(post.scene).title}"
        voice = f" as {post.speaker}" if post.speaker else ""
        lines.insert(0, byline(post.by + voice + scene))
    queue(lookout, channel, room or channel.home, lines, post.last)
    channel.told = post.number


def queue(lookout: Lookout, channel: Channel, room: str, lines: list[str], entry: int) -> None:
    """Lines, and then the questions up to that entry which are open and have not been put."""
    campaign = lookout.ledger.campaign
    waits = {question_id(campaign, w.move): w for w in lookout.waits() if w.move.since <= entry}
    fresh = [wait for id, wait in waits.items() if id not in channel.called]
    channel.called = list(waits)
    members = Members(lookout.ledger).on(PLATFORM) if fresh else {}
    pings = [_awaited(members, wait) for wait in fresh]
    calls = [
        " ".join([f"**Next:** {as_text(wait.move.ask.what)}.", *(f"<@{user}>" for user in users)])
        for wait, users in zip(fresh, pings, strict=True)
    ]
    rows = rows_for_all(campaign, [wait.move for wait in fresh])
    everyone = list(dict.fromkeys(user for users in pings for user in users))
    channel.outbox += [Letter(room, token_hex(12), m) for m in split(lines + calls, rows, everyone)]


def _awaited(members: dict[str, Seat], wait: Wait) -> list[str]:
    if wait.move.optional:
        return []
    return [user for user, seat in members.items() if wait.falls_to(seat)][:MOST_PINGS]


def _prose(post: Post) -> Iterator[str]:
    paragraphs = shortened(post.prose, LONGEST_EXCERPT).splitlines()
    quoted = Report("", tuple(Line(paragraph.expandtabs()) for paragraph in paragraphs))
    return (f"> {line}" for line in markdown.lines(quoted, LONGEST - 2))
