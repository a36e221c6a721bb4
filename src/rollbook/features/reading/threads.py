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
    ctx.title, rows = "Scenes", []
    for each in summaries(ctx):
        moves = [wait.move.what for wait in each.waits if wait.falls_to(ctx.seat)]
        notes = [
            each.scene.closed and "closed",
            each.unread and counted(each.unread, "unread post"),
            moves and f"your move: {listed(moves, most=4)}",
        ]
        ctx.tell(Fact(each.scene.title, "; ".join(n for n in notes if n) or "nothing new"))
        rows.append(
            {
                "title": each.scene.title,
                "closed": each.scene.closed,
                "unread": each.unread,
                "moves": moves,
            }
        )
    ctx.result = {"scenes": rows}


def thread(ctx: SeatContext, scene: int, start: int | None, size: int) -> Thread:
    """With no start, it opens at the first unread post, or else ends with the latest."""
    posts, first_unread = ctx.store.posts, next(iter(unread(ctx, scene, 1)), None)
    last_page = min(posts.numbers(scene, most=size), default=1)
    if start is None and first_unread:
        start = min(posts.numbers(scene, before=first_unread + 1, most=_CONTEXT + 1))
        start = min(start, last_page)
    start = start or last_page
    page = posts.page(scene, start, size + 1)
    earlier = min(posts.numbers(scene, before=start, most=size), default=None)
    return Thread(page[:size], earlier, page[size].number if page[size:] else None, first_unread)
