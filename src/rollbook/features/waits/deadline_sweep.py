"""What happens when a deadline comes near, or passes."""

from contextlib import suppress

from rollbook.books import installed
from rollbook.core.refusal import Refusal
from rollbook.features.seats.forum_dice import forum_rollers
from rollbook.features.seats.storage import Seats
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.deadlines import notice_the_clock
from rollbook.features.waits.model import Wait
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import DEADLINE
from rollbook.referee.session import Session
from rollbook.referee.submission import Submission
from rollbook.store import campaigns
from rollbook.store.campaigns import Campaign


def enforce_deadlines(lobby: Lobby, campaign: Campaign) -> None:
    with lobby.database.transaction(write=True):
        _enforce(lobby.sit(campaign, DEADLINE))


def _enforce(session: Session) -> None:
    dues = [wait.due for wait in _timed(session) if wait.due and not wait.absences(session.now)]
    notice_the_clock(session.context(), dues)
    _play_for_the_overdue(session)
    _plan_next_look(session)


def _play_for_the_overdue(session: Session) -> None:
    """Play what the book can play for those whose time is up."""
    seen = session.last_entry()
    if not _has_deadlines(session):
        return
    awaited = [wait for wait in waits_of(session) if not (wait.move.optional or wait.move.for_gm)]
    automatic = [wait for wait in awaited if wait.move.overdue]
    # One command plays a whole round, so it waits until everyone in that round has had their time.
    in_time = {wait.move.encounter for wait in automatic if not wait.is_overdue} - {None}
    held = in_time | _awaiting_the_forum(session)
    playable = dict.fromkeys(
        (wait.move.overdue.command, wait.scene)
        for wait in automatic
        if wait.move.overdue and wait.is_overdue and wait.move.encounter not in held
    )
    for command, scene in playable:
        submission = Submission([command], scene=scene, seen=seen, own_dice=forum_rollers(session))
        # An earlier one of these may have moved play on, or this one may need a member's faces.
        with suppress(Refusal):
            session.send(submission)


def _awaiting_the_forum(session: Session) -> set[int | None]:
    """The encounters that wait for a member, who may have posted what the GM has yet to enter."""
    has_forum_dice = session.settings().forum_dice
    return {
        wait.move.encounter
        for wait in waits_of(session)
        if wait.is_answered_on_the_forum or (has_forum_dice and wait.players)
    }


def _plan_next_look(session: Session) -> None:
    """Note when the next deadline comes near or passes."""
    remaining = _timed(session)
    if any(wait.urgency != "in time" for wait in remaining):
        campaigns.touch(session.database, session.campaign)  # so that the bots remind people
    times = []
    for wait in remaining:
        if wait.deadline:
            times += [wait.deadline.warning, wait.deadline.due]
    to_come = [at for at in times if at > session.now]
    next_look = int(min(to_come).timestamp()) if to_come else None
    campaigns.set_due(session.database, session.campaign, next_look, int(session.now.timestamp()))


def _timed(session: Session) -> list[Wait]:
    """The waits that have a deadline."""
    if not _has_deadlines(session):
        return []
    return [wait for wait in waits_of(session) if wait.deadline]


def _has_deadlines(session: Session) -> bool:
    """Someone who is played for while they are away has one, even if nobody else does."""
    if session.settings().deadline:
        return True
    absences = (seat.away(session.now) for seat in session.store.rows(Seats).taken())
    return any(absence and absence.plays_on for absence in absences)


def campaigns_due(lobby: Lobby) -> list[Campaign]:
    """The campaigns whose deadlines need a look."""
    due = campaigns.due(lobby.database, int(lobby.runtime.clock().timestamp()))
    return [campaign for campaign in due if campaign.book in installed()]
