"""`status`: what is under way, and who is awaited."""

from msgspec.structs import replace

from rollbook.core.report import Answer, waiting_on
from rollbook.core.wording import ago, lasting, listed
from rollbook.features.waits.mentions import all_waits
from rollbook.features.waits.model import Wait
from rollbook.features.waits.verbs import Status
from rollbook.referee.context import SeatContext


def status(ctx: SeatContext, command: Status) -> Answer:
    only_scene = ctx.secrecy.scene(command.scene).number if command.scene else None
    if only_scene:
        ctx = ctx.in_time(ctx.secrecy.scene(only_scene).time)
    ctx.title = f"{ctx.store.campaign.name} ({ctx.book.title})"
    under_way = _under_way(ctx, only_scene)
    for text in under_way:
        ctx.say(text)

    titles = {scene.number: scene.title for scene in ctx.secrecy.scenes()}
    says_where = len(titles) > 1 and not only_scene
    times = {scene.number: scene.time for scene in ctx.secrecy.scenes()}
    elsewhere: dict[int, list[str]] = {}  # who is awaited on other sheets, by scene
    awaited = []
    for wait in all_waits(ctx):
        if only_scene and wait.scene != only_scene:
            continue
        ask = wait.move.ask
        if times[wait.scene] != ctx.store.apart:
            elsewhere.setdefault(wait.scene, []).extend(waiting_on([ask]))
            continue
        since = f"{_asked_by(wait)}, {ago((ctx.now - wait.since).total_seconds())}"
        if says_where:
            since = f"in {titles[wait.scene]}, {since}"
        remarks = "; ".join([since + _time_left(ctx, wait), *wait.absences(ctx.now)])
        ctx.tell(replace(ask, what=f"{ask.what} ({remarks})"))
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
        ctx.say("Nobody is awaited here." if elsewhere else "Nobody is awaited.")
    for scene, names in elsewhere.items():
        if names:
            ctx.say(f"{titles[scene]} waits for {listed(dict.fromkeys(names))}.", "aside")
    result = {"waiting_on": waiting_on(ctx.blocks), "awaited": awaited, "under_way": under_way}
    return Answer(ctx.report, result)


def _under_way(ctx: SeatContext, only_scene: int | None) -> list[str]:
    """The book's line about each thing that is under way, of those that the seat may know of."""
    lines = []
    for began, text in ctx.book.under_way(ctx).items():
        if only_scene and ctx.scene_of(began) != only_scene:
            continue
        if ctx.secrecy.is_in_on(ctx.store.log.entry(began)):
            lines.append(text)
    return lines


def _asked_by(wait: Wait) -> str:
    return f"since post {wait.post}" if wait.is_mention else f"since #{wait.move.since}"


def _time_left(ctx: SeatContext, wait: Wait) -> str:
    if wait.due is None:
        return ""
    if wait.is_overdue:
        return "; overdue, so it is the GM's move"
    return f"; due in {lasting((wait.due - ctx.now).total_seconds())}"
