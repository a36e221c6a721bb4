"""Requests: changes that a player has asked for, and that wait for the GM.

A request is an entry that holds its command, and has that entry's number. Approval judges the
command then, so it changes only what was asked, whatever has happened since.
"""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from rollbook.core.command import Command
from rollbook.core.context import CommandContext
from rollbook.core.moves import Button, Move
from rollbook.core.names import fold
from rollbook.core.records import Character, Data, is_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Fact, Heading
from rollbook.core.sheets import rows_and_notes
from rollbook.features.approval.model import Request
from rollbook.features.approval.verbs import Approve, Decline, Requests
from rollbook.features.importing.verbs import ImportSheets
from rollbook.features.seats.storage import Seats
from rollbook.referee import permissions
from rollbook.referee.context import SeatContext
from rollbook.referee.corrections import command_of
from rollbook.referee.judging import JudgingContext, judge
from rollbook.referee.naming import make_way
from rollbook.referee.seat import Seat
from rollbook.referee.secrecy import SecrecyFilter
from rollbook.referee.settings import settings_at

MOST_WAITING = 20  # from one seat
_MOST_ANSWERS, _LATELY = 5, 300  # those listed, and the entries searched for them
_MOST_IN_A_MOVE = 20  # differences


class AskedChange(Struct, frozen=True):
    """A row of a sheet, before and after."""

    character: str
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.after or 'none'} (was {self.before})" if self.before else self.after


def hold_back(ctx: JudgingContext, command: Command) -> bool:
    """Make a request of a player's command, if it needs approval."""
    # The settings are looked at apart, so that no entry comes to rest on them.
    is_needed = not ctx.by_gm and command.awaits_approval() and settings_at(ctx.afresh()).approval
    if is_needed:
        _ask(ctx, command)
    return is_needed


def _ask(ctx: JudgingContext, command: Command) -> None:
    seat = ctx.seat
    if len(_waiting(ctx)) >= MOST_WAITING:
        raise Refusal("limit", f"You have {MOST_WAITING} requests waiting, which is the most.")
    if not (rows := _asked_changes(ctx, seat, command)):
        raise Refusal("illegal", "That would change nothing, so there is nothing to approve.")
    names = list(dict.fromkeys(row.character for row in rows))
    own = tuple(filter(seat.acts_for, names))
    newcomers = tuple(name for name in names if name not in own)
    shown = [f"{row.label}: {row}" for row in rows[:_MOST_IN_A_MOVE]]
    detail = "; ".join(shown + ["and more"] * (len(rows) > len(shown)))
    ctx.put(request := Request(ctx.entry, seat.number, seat.person, own, newcomers, detail))
    ctx.title, ctx.secret, ctx.rests_on = request.what, True, ctx.reads()
    ctx.tell(*_facts(rows))
    ctx.say("Nothing changes until the GM approves it.", "aside")
    ctx.result = {"request": ctx.entry, "changes": list(map(asdict, rows)), "waiting_on": []}


def approve(ctx: JudgingContext, command: Approve) -> None:
    request = _numbered(ctx, command.request)
    seat, asked = _as_asked(ctx, request)
    make_way(ctx, asked, SecrecyFilter(ctx.store, seat))
    ctx.drop(ctx.get(Request, request.id))
    ctx.player, ctx.answered = seat, request.number
    judge(ctx, asked)
    ctx.announce(f"The GM approved {request.person}'s request {request.number}.", "good")
    ctx.result |= {"approved": request.number}


def decline(ctx: JudgingContext, command: Decline) -> None:
    request = _numbered(ctx, command.request)
    ctx.drop(ctx.get(Request, request.id))
    ctx.answers(_move(request))
    ctx.title, ctx.reason = f"The GM declines {request.what}", command.reason
    ctx.say(f"Not changed: {request.detail}.", "bad")
    ctx.result = {"declined": request.number}


def list_requests(ctx: SeatContext, command: Requests) -> Answer:
    """Each is set beside the sheet as it now stands."""
    ctx.title, found = "Requests", []
    for request in _waiting(ctx):
        rows, obstacle = [], ""
        try:
            rows = _asked_changes(ctx, *_as_asked(ctx, request))
        except Refusal as refusal:
            obstacle = refusal.cause
        ctx.tell(Heading(request.what), *_facts(rows))
        if obstacle:
            ctx.say(f"It can no longer be approved. {obstacle}", "bad")
        if ctx.by_gm:
            answer = (Decline if obstacle else Approve)(request.number)
            ctx.say("", hint=answer.hint(f"To {answer.verb()} it"))
        told: Data = {"request": request.number, "by": request.person, "what": request.what}
        found.append(told | {"changes": list(map(asdict, rows)), "obstacle": obstacle})
    if not found:
        ctx.say("Nothing waits for approval.")
    answered = list(islice(_answered(ctx), _MOST_ANSWERS))
    for each in answered:
        ctx.say(f"{each['what']}: {each['answer']}", "aside")
    return Answer(ctx.report, {"requests": found, "answered": answered})


def _answered(ctx: SeatContext) -> Iterator[Data]:
    """The latest first."""
    for entry in ctx.store.log.in_force(after=ctx.entry - _LATELY):
        if entry.verb in (Approve.verb(), Decline.verb()):
            closed = next(change for change in entry.changes if is_of(change.key, Request))
            request = _today(ctx, convert(closed.before, Request))
            answer = "approved" if entry.verb == Approve.verb() else "declined"
            answer += f", “{entry.report.reason}”" * bool(entry.report.reason)
            if ctx.by_gm or request.seat == ctx.seat.number:
                yield {"entry": entry.number, "what": request.what, "answer": answer}


def moves(ctx: SeatContext) -> Iterator[Move]:
    for move in map(_move, _waiting(ctx)):
        yield move if ctx.by_gm else replace(move, answer=None, buttons=())


def _move(request: Request) -> Move:
    yes, no = Approve(request.number), Decline(request.number)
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
    own = (each for each in ctx.every(Request) if ctx.by_gm or each.seat == ctx.seat.number)
    return sorted((_today(ctx, each) for each in own), key=lambda request: request.number)


def _today(ctx: SeatContext, request: Request) -> Request:
    """The record keeps the old names, since its own approval may be what changes one."""
    return replace(
        request, own=tuple(map(ctx.store.log.renames.today(request.number), request.own))
    )


def _numbered(ctx: SeatContext, number: int) -> Request:
    if request := ctx.afresh().find(Request, str(number)):
        return _today(ctx, request)
    raise Refusal(
        "unknown", f"No request {number} is waiting.", Requests().hint("For those that are")
    )


def _as_asked(ctx: SeatContext, request: Request) -> tuple[Seat, Command]:
    """Its seat and its command, in today's names, if that seat could still send it."""
    store, entry = ctx.store, ctx.store.log.entry(request.number)
    seat = store.rows(Seats).in_force(request.seat, None)
    if seat is None or seat.role == "spectator":
        raise Refusal("illegal", f"{request.person} is no longer a player.")
    if entry.verb == ImportSheets.verb():
        sheets, today = convert(entry.command, ImportSheets), store.log.renames.today(entry.number)
        candidates = (
            each.named(now)
            if (now := today(each.name)) != each.name and now in seat.plays
            else each
            for each in sheets.reading.candidates
        )
        command: Command = replace(
            sheets, reading=replace(sheets.reading, candidates=tuple(candidates))
        )
    else:
        command = command_of(ctx, entry)
    theirs = SecrecyFilter(store, seat)
    command = theirs.characters.spelt_out(command)
    try:
        permissions.require_reach(SeatContext(ctx.viewpoint.of(seat)), command)
    except Refusal as refusal:
        raise Refusal("illegal", f"{request.person} would now be told: {refusal.cause}") from None
    return seat, command


def _asked_changes(ctx: SeatContext, seat: Seat, command: Command) -> list[AskedChange]:
    """Every row of a sheet that the command would change. It is judged, and thrown away."""
    after = JudgingContext(ctx.viewpoint.of(seat))
    after.preview, after.plays = True, seat.acts_for
    make_way(after, command, after.secrecy)
    before = after.afresh()
    judge(after, command)
    was = {new: old for old, new in (after.renaming.names if after.renaming else {}).items()}
    found = []
    for sheet in after.in_hand(ctx.book.sheet):
        name = was.get(sheet.name, sheet.name)
        old, new = _rows(before, before.find(type(sheet), fold(name))), _rows(after, sheet)
        found += [
            AskedChange(name, label, old.get(label, ""), new.get(label, ""))
            for label in new | old
            if old.get(label) != new.get(label)
        ]
    return found


def _rows(ctx: CommandContext, sheet: Character | None) -> dict[str, str]:
    if sheet is None:
        return {}
    return {"Name": sheet.name} | {row.label: row.text for row in rows_and_notes(ctx, sheet)}


def _facts(rows: list[AskedChange]) -> list[Fact]:
    several = len({row.character for row in rows}) > 1
    return [Fact(f"{row.character}: " * several + row.label, str(row)) for row in rows]
