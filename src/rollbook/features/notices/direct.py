"""What the bots tell one member alone."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from rollbook.features.approval.handlers import recent_answers
from rollbook.features.seats.finding import members_of
from rollbook.features.waits.mentions import mention_waits
from rollbook.features.waits.secret_moves import awaited_in_secret
from rollbook.referee.context import SeatContext
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER, Seat
from rollbook.store.campaigns import Campaign
from rollbook.store.tokens import digest

_FRESH = timedelta(days=1)  # a bot that starts later than this does not tell of an answer


class DirectMessage(NamedTuple):
    account: str
    text: str  # it has none of anyone's prose
    verb: str  # that shows more


def direct_messages(lobby: Lobby, campaign: Campaign, platform: str) -> dict[str, DirectMessage]:
    """All that is worth telling now, each by a key with which a bot tells it only once."""
    members = members_of(lobby, campaign).on(platform)
    if not members:
        return {}
    messages = {
        key: DirectMessage(account, "Your move is awaited in secret", "status")
        for key, account in awaited_in_secret(lobby, campaign, platform).items()
    }
    for key, message in _of_posts_and_requests(lobby.sit(campaign, OWNER).context(), members):
        messages[digest(f"{message.account} {key}")] = message
    return messages


def _of_posts_and_requests(
    ctx: SeatContext, members: dict[str, Seat]
) -> Iterator[tuple[str, DirectMessage]]:
    for wait in mention_waits(ctx):
        for account, seat in members.items():
            if wait.is_asked_of(seat):
                text = "A post names you, so it is your move"
                yield f"mention {wait.post}", DirectMessage(account, text, "status")
    last_stale = bisect_left(range(1, ctx.entry), ctx.now - _FRESH, key=ctx.store.log.time_of)
    for entry, request, _ in recent_answers(ctx, after=last_stale):
        for account, seat in members.items():
            if seat.number == request.seat:
                text = f"The GM has answered your request {request.number}"
                yield f"answer {entry.number}", DirectMessage(account, text, "requests")
