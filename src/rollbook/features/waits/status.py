"""`status`: what is under way, and who is awaited."""

from msgspec.structs import replace

from rollbook.core.report import Answer, waiting_on
from rollbook.core.wording import ago, lasting
from rollbook.features.waits.awaited import waits
from rollbook.features.waits.model import Wait
from rollbook.features.waits.verbs import Status
from rollbook.referee.context import SeatContext


def status(ctx: SeatContext, command: Status) -> Answer:
    begun, entry = ctx.book.under_way(ctx), ctx.store.log.entry
    only = ctx.store.scenes.titled(command.scene).number if command.scene else None
    under_way = [
        text
        for number, text in begun.items()
        if only in (None, ctx.scene_of(number)) and ctx.secrecy.is_in_on(entry(number))
    ]
    titles = {scene.number: scene.title for scene in ctx.store.scenes.every()}
    ctx.title, awaited = f"{ctx.store.campaign.name} ({ctx.book.title})", []
    for text in under_way:
        ctx.say(text)
    for wait in (wait for wait in waits(ctx) if only in (None, wait.scene)):
        ask = wait.move.ask
        since = f"since #{ask.since}, {ago((ctx.now - wait.since).total_seconds())}"
        since = f"in {titles[wait.scene]}, {since}" if len(titles) > 1 and not only else since
        ctx.tell(replace(ask, what=f"{ask.what} ({since}{_time_left(ctx, wait)})"))
        awaited.append(
            {
                "who": ask.who,
                "what": ask.what,
                "hint": ask.hint,
                "since": wait.since,
                "scene": titles[wait.scene],
                "due": wait.due,
                "overdue": wait.is_overdue,
            }
        )
    if not ctx.blocks:
        ctx.say("Nobody is awaited.")
    result = {"waiting_on": waiting_on(ctx.blocks), "awaited": awaited, "under_way": under_way}
    return Answer(ctx.report, result)


def _time_left(ctx: SeatContext, wait: Wait) -> str:
    if wait.due is None:
        return ""
    if wait.is_overdue:
        return "; overdue, so it is the GM's move"
    return f"; due in {lasting((wait.due - ctx.now).total_seconds())}"
