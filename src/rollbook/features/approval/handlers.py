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
from rollbook.core.report import Answer, Fact, Heading
from rollbook.features.approval.changes import as_facts, asked_changes
from rollbook.features.approval.model import Request
from rollbook.features.approval.standing import Effect, Standing, summary
from rollbook.features.approval.verbs import Approve, Decline, Requests
from rollbook.referee.context import SeatContext
from rollbook.referee.judging import JudgingContext, judge
from rollbook.referee.name_clashes import make_way
from rollbook.referee.settings import settings_at
from rollbook.store.entry import Entry

MOST_WAITING = 20  # from one seat
_MOST_ANSWERS = 5  # that `requests` lists
_ENTRIES_SEARCHED = 300  # for those answers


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
    request = Request(ctx.entry, seat.number, seat.person, own, newcomers, summary(changes))
    # Whoever is made in a scene apart joins the campaign.
    request.for_a_copy = bool(ctx.store.apart) and not command.claims
    ctx.put(request)
    ctx.title = request.what
    ctx.secret = True
    ctx.rests_on = ctx.reads()
    ctx.tell(*as_facts(changes))
    ctx.say("Nothing changes until the GM approves it.", "aside")
    ctx.result = {"request": ctx.entry, "changes": list(map(asdict, changes)), "waiting_on": []}


def approve(ctx: JudgingContext, command: Approve) -> None:
    standing = Standing(ctx, _numbered(ctx, command.request))
    request = standing.request
    parts = standing.chosen(command.only)
    seat, asked = standing.as_asked(parts)
    if command.shown and command.shown != standing.mark:
        raise Refusal(
            "stale",
            f"What request {request.number} would change is no longer what you were shown, so "
            "nothing was approved. Look at it again.",
        )
    ctx.move_to(standing.time)
    make_way(ctx, asked, ctx.viewpoint.of(seat).secrecy)
    _settle(ctx, standing, parts)
    ctx.player = seat
    ctx.answered = request.number
    judge(ctx, asked)
    # Everyone reads this, so it is the same whether or not more was asked.
    ctx.announce(f"The GM approved this, from {request.person}'s request {request.number}.", "good")
    ctx.result |= {"approved": request.number}


def decline(ctx: JudgingContext, command: Decline) -> None:
    standing = Standing(ctx, _numbered(ctx, command.request))
    request = standing.request
    parts = standing.chosen(command.only)
    effect = standing.effect(parts)
    left = _settle(ctx, standing, parts)
    ctx.answers(_bare_move(request))
    share = "part of " if left or request.answered else ""
    ctx.title = f"The GM declines {share}{request.what}"
    ctx.reason = command.reason
    ctx.cast = _kept_as_they_are(ctx, request, effect)
    ctx.say(f"Not changed: {effect.summary}.", "bad")
    ctx.result = {"declined": request.number, "detail": effect.summary}


def _kept_as_they_are(ctx: SeatContext, request: Request, declined: Effect) -> list[str]:
    """The player's characters in whose history a refusal belongs."""
    names = [sheet.name for sheet in ctx.sheets(request.own)]
    if not declined.rows:
        return names
    concerned = {row.character for row in declined.rows}
    return [name for name in names if name in concerned]


def _settle(ctx: JudgingContext, standing: Standing, parts: list[int]) -> bool:
    """Note that these parts are answered, and say whether any that matter still wait."""
    record = ctx.get(Request, standing.request.id)
    others = [part for part in standing.waiting if part not in parts]
    if any(standing.one_by_one(others)):
        record.answered += tuple(parts)
        return True
    ctx.drop(record)
    return False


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
    standing = Standing(ctx, request)
    whole = standing.whole
    parts = dict(standing.one_by_one(standing.waiting))
    ctx.tell(Heading(request.what))
    scene = _scene_of_copy(ctx, standing)
    if scene:
        ctx.say(f"It changes only the copy in {scene}, which is a scene apart.", "aside")
    if len(parts) > 1:
        ctx.tell(*(_as_fact(number, effect) for number, effect in parts.items()))
    else:
        ctx.tell(*as_facts(whole.changes))
    if whole.obstacle:
        ctx.say(f"It can no longer be approved. {whole.obstacle}", "bad")
    if ctx.by_gm:
        answer = Decline(request.number) if whole.obstacle else Approve(request.number)
        ctx.say("", hint=answer.hint(f"To {answer.verb()} it"))
        if len(parts) > 1:
            ctx.say("", hint=replace(answer, only=(min(parts),)).hint("For just one change"))
    return {
        "request": request.number,
        "by": request.person,
        "what": request.what,
        "apart": scene,
        "changes": list(map(asdict, whole.rows)),
        "obstacle": whole.obstacle,
        "parts": [_part_data(number, effect) for number, effect in parts.items()],
        "shown": standing.mark,
    }


def _scene_of_copy(ctx: SeatContext, standing: Standing) -> str:
    """The title of the scene whose copy a request is for, if the seat may know it."""
    if standing.request.for_a_copy and standing.time and ctx.secrecy.reads_scene(standing.time):
        return ctx.secrecy.scene(standing.time).title
    return ""


def waiting_for_copies(ctx: SeatContext, scene: int) -> list[Request]:
    """The waiting requests that could not be approved once this scene apart had closed."""
    for_copies = [request for request in _waiting(ctx) if request.for_a_copy]
    return [each for each in for_copies if ctx.store.log.entry(each.number).apart == scene]


def _as_fact(number: int, effect: Effect) -> Fact:
    return Fact(f"Change {number}", f"{effect.summary}. {effect.obstacle}".strip())


def _part_data(number: int, effect: Effect) -> Data:
    return {
        "part": number,
        "asks": effect.asks,
        "changes": list(map(asdict, effect.changes)),
        "obstacle": effect.obstacle,
    }


def recent_answers(ctx: SeatContext, after: int = 0) -> Iterator[tuple[Entry, Request, str]]:
    """The seat's recent answers, the latest first: each entry, its request and its verdict."""
    for entry in ctx.store.log.in_force(after=max(after, ctx.entry - _ENTRIES_SEARCHED)):
        if entry.verb not in (Approve.verb(), Decline.verb()):
            continue
        change = next(each for each in entry.changes if is_of(each.key, Request))
        request = _in_todays_names(ctx, convert(change.before, Request))
        if not ctx.secrecy.sees_request_from(request.seat):
            continue
        answer = "approved" if entry.verb == Approve.verb() else "declined"
        if change.after or request.answered:
            answer += " in part"
        if entry.report.reason:
            answer += f", “{entry.report.reason}”"
        yield entry, request, answer


def _answered(ctx: SeatContext) -> Iterator[Data]:
    for entry, request, answer in recent_answers(ctx):
        yield {
            "entry": entry.number,
            "request": request.number,
            "what": request.what,
            "answer": answer,
        }


def awaited_answers(ctx: SeatContext) -> Iterator[Move]:
    """A move of the GM's for each waiting request that the seat may see."""
    for request in _waiting(ctx):
        standing = Standing(ctx, request)
        whole = standing.whole
        move = replace(_bare_move(request), detail=whole.summary)
        if not ctx.by_gm:
            yield move
            continue
        no = Button("Decline", Decline(request.number))
        if whole.obstacle:
            detail = f"It can no longer be approved. {whole.obstacle}"
            yield replace(move, detail=detail, answer=no.command, buttons=(no,))
        else:
            yes = Button("Approve", Approve(request.number, shown=standing.mark))
            yield replace(move, answer=Approve(request.number), buttons=(yes, no))


def _bare_move(request: Request) -> Move:
    return Move(
        who=request.characters[0],
        what=f"The GM answers {request.what}",
        answer=None,
        since=request.number,
        for_gm=True,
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
