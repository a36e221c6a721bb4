"""Requests: changes that a player has asked for, and that wait for the GM.

A request is an entry that holds its command, and has that entry's number. Approval judges the
command then, so it changes only what was asked, whatever has happened since.
"""

from collections.abc import Iterator
from itertools import islice

from msgspec import convert
from msgspec.structs import asdict, replace

from rollbook.core.command import Command
from rollbook.core.moves import Button, Move
from rollbook.core.records import Data, is_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Heading
from rollbook.features.approval.changes import AskedChange, as_facts, asked_changes
from rollbook.features.approval.model import Request
from rollbook.features.approval.verbs import Approve, Decline, Requests
from rollbook.features.importing.verbs import ImportSheets
from rollbook.features.seats.storage import Seats
from rollbook.referee import permissions
from rollbook.referee.context import SeatContext
from rollbook.referee.corrections import command_of
from rollbook.referee.judging import JudgingContext, judge
from rollbook.referee.name_clashes import make_way
from rollbook.referee.seat import Seat
from rollbook.referee.settings import settings_at
from rollbook.store.entry import Entry

MOST_WAITING = 20  # from one seat
_MOST_ANSWERS = 5  # that `requests` lists
_ENTRIES_SEARCHED = 300  # for those answers
_MOST_IN_A_MOVE = 20  # changes


def hold_back(ctx: JudgingContext, command: Command) -> bool:
    """Make a request of a player's command if it needs approval, and say whether it did."""
    if ctx.by_gm or not command.awaits_approval():
        return False
    # The settings are looked at apart, so that no entry comes to rest on them.
    if not settings_at(ctx.afresh()).approval:
        return False
    _ask(ctx, command)
    return True


def _ask(ctx: JudgingContext, command: Command) -> None:
    seat = ctx.seat
    if len(_waiting(ctx)) >= MOST_WAITING:
        raise Refusal("limit", f"You have {MOST_WAITING} requests waiting, which is the most.")
    changes = asked_changes(ctx, seat, command)
    if not changes:
        raise Refusal("illegal", "That would change nothing, so there is nothing to approve.")
    names = list(dict.fromkeys(change.character for change in changes))
    own = tuple(filter(seat.acts_for, names))
    newcomers = tuple(name for name in names if name not in own)
    request = Request(ctx.entry, seat.number, seat.person, own, newcomers, _summary(changes))
    ctx.put(request)
    ctx.title = request.what
    ctx.secret = True
    ctx.rests_on = ctx.reads()
    ctx.tell(*as_facts(changes))
    ctx.say("Nothing changes until the GM approves it.", "aside")
    ctx.result = {"request": ctx.entry, "changes": list(map(asdict, changes)), "waiting_on": []}


def _summary(changes: list[AskedChange]) -> str:
    parts = [f"{change.label}: {change}" for change in changes[:_MOST_IN_A_MOVE]]
    if len(changes) > _MOST_IN_A_MOVE:
        parts.append("and more")
    return "; ".join(parts)


def approve(ctx: JudgingContext, command: Approve) -> None:
    request = _numbered(ctx, command.request)
    seat, asked = _as_asked(ctx, request)
    make_way(ctx, asked, ctx.viewpoint.of(seat).secrecy)
    ctx.drop(ctx.get(Request, request.id))
    ctx.player = seat
    ctx.answered = request.number
    judge(ctx, asked)
    ctx.announce(f"The GM approved {request.person}'s request {request.number}.", "good")
    ctx.result |= {"approved": request.number}


def decline(ctx: JudgingContext, command: Decline) -> None:
    request = _numbered(ctx, command.request)
    ctx.drop(ctx.get(Request, request.id))
    ctx.answers(_move(request))
    ctx.title = f"The GM declines {request.what}"
    ctx.reason = command.reason
    ctx.say(f"Not changed: {request.detail}.", "bad")
    ctx.result = {"declined": request.number}


def list_requests(ctx: SeatContext, command: Requests) -> Answer:
    """List the waiting requests that the seat may see, and then the latest answers."""
    ctx.title = "Requests"
    waiting = [_tell_request(ctx, request) for request in _waiting(ctx)]
    if not waiting:
        ctx.say("Nothing waits for approval.")
    answered = list(islice(_answered(ctx), _MOST_ANSWERS))
    for each in answered:
        ctx.say(f"{each['what']}: {each['answer']}", "aside")
    return Answer(ctx.report, {"requests": waiting, "answered": answered})


def _tell_request(ctx: SeatContext, request: Request) -> Data:
    """Report what a request would change on the sheets as they stand, and return that as data."""
    changes = []
    obstacle = ""
    try:
        seat, command = _as_asked(ctx, request)
        changes = asked_changes(ctx, seat, command)
    except Refusal as refusal:
        obstacle = refusal.cause
    ctx.tell(Heading(request.what), *as_facts(changes))
    if obstacle:
        ctx.say(f"It can no longer be approved. {obstacle}", "bad")
    if ctx.by_gm:
        answer = Decline(request.number) if obstacle else Approve(request.number)
        ctx.say("", hint=answer.hint(f"To {answer.verb()} it"))
    return {
        "request": request.number,
        "by": request.person,
        "what": request.what,
        "changes": list(map(asdict, changes)),
        "obstacle": obstacle,
    }


def _answered(ctx: SeatContext) -> Iterator[Data]:
    """The recent answers to requests that the seat may see, the latest first."""
    for entry in ctx.store.log.in_force(after=ctx.entry - _ENTRIES_SEARCHED):
        if entry.verb not in (Approve.verb(), Decline.verb()):
            continue
        dropped = next(change for change in entry.changes if is_of(change.key, Request))
        request = _in_todays_names(ctx, convert(dropped.before, Request))
        if not ctx.secrecy.sees_request_from(request.seat):
            continue
        answer = "approved" if entry.verb == Approve.verb() else "declined"
        if entry.report.reason:
            answer += f", “{entry.report.reason}”"
        yield {"entry": entry.number, "what": request.what, "answer": answer}


def awaited_answers(ctx: SeatContext) -> Iterator[Move]:
    """A move of the GM's for each waiting request that the seat may see."""
    for request in _waiting(ctx):
        move = _move(request)
        yield move if ctx.by_gm else replace(move, answer=None, buttons=())


def _move(request: Request) -> Move:
    yes = Approve(request.number)
    no = Decline(request.number)
    return Move(
        who=request.characters[0],
        what=f"The GM answers {request.what}",
        detail=request.detail,
        answer=yes,
        since=request.number,
        for_gm=True,
        buttons=(Button("Approve", yes), Button("Decline", no)),
    )


def _waiting(ctx: SeatContext) -> list[Request]:
    """The waiting requests that the seat may see, the oldest first."""
    seen = [each for each in ctx.every(Request) if ctx.secrecy.sees_request_from(each.seat)]
    seen.sort(key=lambda request: request.number)
    return [_in_todays_names(ctx, request) for request in seen]


def _in_todays_names(ctx: SeatContext, request: Request) -> Request:
    """The record keeps the old names, since its own approval may be what changes one."""
    today = ctx.store.log.renames.today(request.number)
    return replace(request, own=tuple(map(today, request.own)))


def _numbered(ctx: SeatContext, number: int) -> Request:
    if request := ctx.afresh().find(Request, str(number)):
        return _in_todays_names(ctx, request)
    raise Refusal(
        "unknown", f"No request {number} is waiting.", Requests().hint("For those that are")
    )


def _as_asked(ctx: SeatContext, request: Request) -> tuple[Seat, Command]:
    """A request's seat and command, in today's names. It refuses if that seat could not send it."""
    seat = ctx.store.rows(Seats).in_force(request.seat, None)
    if seat is None or seat.role == "spectator":
        raise Refusal("illegal", f"{request.person} is no longer a player.")
    entry = ctx.store.log.entry(request.number)
    is_import = entry.verb == ImportSheets.verb()
    command = _import_of(ctx, entry, seat) if is_import else command_of(ctx, entry)
    theirs = ctx.viewpoint.of(seat)
    command = theirs.secrecy.characters.spelt_out(command)
    try:
        permissions.require_reach(SeatContext(theirs), command)
    except Refusal as refusal:
        raise Refusal("illegal", f"{request.person} would now be told: {refusal.cause}") from None
    return seat, command


def _import_of(ctx: SeatContext, entry: Entry, seat: Seat) -> Command:
    """The import that an entry holds, with today's names for the seat's own characters."""
    command = convert(entry.command, ImportSheets)
    today = ctx.store.log.renames.today(entry.number)
    candidates = []
    for candidate in command.reading.candidates:
        name = today(candidate.name)
        was_renamed = name != candidate.name and name in seat.plays
        candidates.append(candidate.named(name) if was_renamed else candidate)
    return replace(command, reading=replace(command.reading, candidates=tuple(candidates)))
