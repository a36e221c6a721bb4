"""Reading scenes: the list of them, and a page of one."""

from rollbook.core.report import Fact
from rollbook.core.wording import counted, listed
from rollbook.features.reading.model import MOST_UNREAD, SceneSummary, Thread
from rollbook.features.reading.storage import Bookmarks
from rollbook.features.reading.verbs import ListScenes
from rollbook.features.waits.awaited import waits
from rollbook.referee.context import SeatContext

_CONTEXT = 2  # posts before the first unread one


def unread(ctx: SeatContext, scene: int, most: int) -> list[int]:
    """The numbers of the first few posts by others that the seat has not read in a scene."""
    read, _ = ctx.store.rows(Bookmarks).get(ctx.seat.number, scene)
    return ctx.store.posts.by_others(scene, ctx.seat.number, after=read, most=most)


def summaries(ctx: SeatContext) -> list[SceneSummary]:
    awaited = waits(ctx)
    return [
        SceneSummary(
            scene,
            len(unread(ctx, scene.number, MOST_UNREAD)),
            [wait for wait in awaited if wait.scene == scene.number],
            next(ctx.store.posts.latest_first(scene.number), None),
        )
        for scene in ctx.store.scenes.every()
    ]


def list_scenes(ctx: SeatContext, command: ListScenes) -> None:
    ctx.title = "Scenes"
    rows = []
    for summary in summaries(ctx):
        scene = summary.scene
        moves = [wait.move.what for wait in summary.waits if wait.falls_to(ctx.seat)]
        notes = []
        if scene.closed:
            notes.append("closed")
        if summary.unread:
            notes.append(counted(summary.unread, "unread post"))
        if moves:
            notes.append(f"your move: {listed(moves, most=4)}")
        ctx.tell(Fact(scene.title, "; ".join(notes) or "nothing new"))
        rows.append(
            {"title": scene.title, "closed": scene.closed, "unread": summary.unread, "moves": moves}
        )
    ctx.result = {"scenes": rows}


def thread(ctx: SeatContext, scene: int, start: int | None, size: int) -> Thread:
    """A page of a scene. With no start, it opens at the first unread post, or else is the last."""
    posts = ctx.store.posts
    first_unread = min(unread(ctx, scene, most=1), default=None)
    last_page = min(posts.numbers(scene, most=size), default=1)
    if start is None and first_unread:
        with_context = posts.numbers(scene, before=first_unread + 1, most=_CONTEXT + 1)
        start = min(*with_context, last_page)
    start = start or last_page
    page = posts.page(scene, start, size + 1)
    earlier = min(posts.numbers(scene, before=start, most=size), default=None)
    later = page[size].number if len(page) > size else None
    return Thread(page[:size], earlier, later, first_unread)
