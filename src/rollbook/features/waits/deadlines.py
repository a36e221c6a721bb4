"""When a move is overdue, even on a machine whose clock has jumped."""

from datetime import datetime, timedelta
from functools import cache, cached_property
from typing import NamedTuple

from rollbook.core.moves import Move
from rollbook.core.report import Ask
from rollbook.features.waits.model import Deadline, Urgency
from rollbook.referee.context import SeatContext
from rollbook.referee.seat import Seat
from rollbook.referee.settings import settings_at
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.codec import dump, load
from rollbook.store.entry import Entry
from rollbook.store.model import Scene

NEAR = 0.25  # of a deadline, when that much is left
SLACK = timedelta(minutes=1)
AWAY_GRACE = timedelta(hours=1)  # so that the referee does not play round after round at once
_EARLIER = 20  # entries that are searched for a later time


class _PutBack(NamedTuple):
    """When the clock was found to have been put back, and the latest entry at that time."""

    last_entry: int
    at: datetime


class Deadlines:
    """Works out moves' deadlines. Those of one round were asked together, and share the work."""

    def __init__(self, ctx: SeatContext) -> None:
        self._ctx = ctx
        self._log = ctx.store.log
        self._length = timedelta(minutes=settings_at(ctx).deadline)
        self.asked_at = cache(self._log.time_of)
        self._start = cache(self._counted_from)

    def of(self, move: Move, scene: Scene, players: list[Seat]) -> Deadline | None:
        plays_itself = move.overdue is not None and self._leave_it_to_the_referee(players)
        if move.optional or move.for_gm or not (self._length or plays_itself):
            return None
        start = self._start(self._open_since(move, scene))
        # Nobody could have answered before a restore, or while the scene was closed.
        for restart in (self._clock_started, scene.reopened):
            if restart and start < restart <= self._ctx.now + SLACK:
                start = restart
        if plays_itself:
            due = start + min(self._length or AWAY_GRACE, AWAY_GRACE)
            return Deadline(due, due)
        due = max(start, _paused_until(players) or start) + self._length
        return Deadline(due - self._length * NEAR, due)

    def _leave_it_to_the_referee(self, players: list[Seat]) -> bool:
        absences = [seat.away(self._ctx.now) for seat in players]
        return bool(absences) and all(absence and absence.plays_on for absence in absences)

    @cached_property
    def _clock_started(self) -> datetime | None:
        return campaigns.clock_started(self._ctx.store.database, self._ctx.store.campaign)

    def _open_since(self, move: Move, scene: Scene) -> int:
        """The entry since which the move could be made.

        It is later than the one that asked for someone who joins late, a sleeper who wakes, or a
        move that an undo brings back.
        """
        since = move.since
        entries = self._log.of_character(move.who, after=since)
        later = [entry for entry in entries if entry.apart == scene.time]
        was_open = not later or self._is_open_after(self._log.entry(since), move)
        for entry in later:
            is_open = self._is_open_after(entry, move)
            if is_open and not was_open:
                since = entry.number
            was_open = is_open
        return since

    def _is_open_after(self, entry: Entry, move: Move) -> bool:
        """Whether the move could be made once that entry had been played."""
        today = self._log.renames.today(entry.number)
        asks = [ask for ask in entry.asks if today(ask.who) == move.who]
        is_asked = any(ask.since == move.since and not ask.for_gm for ask in asks)
        return is_asked and not any(self._awaits_the_gm(ask) for ask in asks)

    def _awaits_the_gm(self, ask: Ask) -> bool:
        """A secret question does not count, since the due time would tell of it."""
        return ask.for_gm and not ask.optional and not self._log.entry(ask.since).secret

    def _counted_from(self, number: int) -> datetime:
        """The time from which the wait for a move that this entry asked is counted."""
        now = self._ctx.now
        # If the clock was slow when it was asked, it was not asked before the entries ahead of it.
        earlier = map(self._log.time_of, range(max(1, number - _EARLIER), number))
        start = max([self.asked_at(number), *(at for at in earlier if at <= now)])
        # If it seems to be asked in the future, the wait counts from when the clock was put back.
        # That lapses if the clock comes forward again, since it was then the slip that was wrong.
        if start > now:
            put_back = _clock_put_back(self._ctx.store)
            if put_back and number <= put_back.last_entry:
                return min(start, put_back.at)
        return start


def _paused_until(players: list[Seat]) -> datetime | None:
    """When the first of a move's players is back, if they have all paused their deadlines."""
    ends = [seat.absence.ends for seat in players if seat.absence and not seat.absence.plays_on]
    return min(ends) if ends and len(ends) == len(players) else None


def urgency_of(deadline: Deadline | None, now: datetime) -> Urgency:
    if deadline is None or now < deadline.warning:
        return "in time"
    return "near" if now < deadline.due else "overdue"


def notice_the_clock(ctx: SeatContext, dues: list[datetime]) -> None:
    """If a deadline is further off than it can be, note that the clock has been put back."""
    longest = ctx.now + timedelta(minutes=settings_at(ctx).deadline) + SLACK
    if any(at > longest for at in dues):
        put_back = _PutBack(ctx.entry - 1, ctx.now)
        campaigns.remember(ctx.store.database, _key(ctx.store), dump(put_back))


def _clock_put_back(store: CampaignStore) -> _PutBack | None:
    noted = campaigns.recall(store.database, _key(store))
    return load(noted, _PutBack) if noted else None


def _key(store: CampaignStore) -> str:
    return f"clock {store.campaign.id}"
