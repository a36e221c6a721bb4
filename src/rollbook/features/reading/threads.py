"""Reading scenes: the list of them, and a page of one."""

from rollbook.core.report import Fact
from rollbook.core.wording import counted, listed
from rollbook.features.reading.model import MOST_UNREAD, SceneSummary, Thread
from rollbook.features.reading.storage import Bookmarks, StoryPosts
from rollbook.features.reading.verbs import ListScenes
from rollbook.features.waits.awaited import waits
from rollbook.referee.context import SeatContext
from rollbook.store.model import Post

_CONTEXT = 2  # posts before the first unread one


def unread(ctx: SeatContext, scene: int, most: int) -> list[int]:
    """The numbers of the first few posts by others that the seat has not read in a scene."""
    return ctx.store.rows(Bookmarks).unread(ctx.seat.number, scene, most)


def _latest(ctx: SeatContext, scene: int) -> Post | None:
    numbers = ctx.store.rows(StoryPosts).latest(scene, most=1)
    return ctx.store.posts.post(numbers[0]) if numbers else None


def summaries(ctx: SeatContext) -> list[SceneSummary]:
    awaited = waits(ctx)
    return [
        SceneSummary(
            scene,
            len(unread(ctx, scene.number, MOST_UNREAD)),
            [wait for wait in awaited if wait.scene == scene.number],
            _latest(ctx, scene.number),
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
    story = ctx.store.rows(StoryPosts)
    first_unread = min(unread(ctx, scene, most=1), default=None)
    last_page = min(story.latest(scene, most=size), default=1)
    if start is None and first_unread:
        with_context = story.latest(scene, before=first_unread + 1, most=_CONTEXT + 1)
        start = min(*with_context, last_page)
    start = start or last_page
    page = story.following(scene, start, most=size + 1)
    earlier = min(story.latest(scene, before=start, most=size), default=None)
    later = page[size] if len(page) > size else None
    posts = [ctx.store.posts.post(number) for number in page[:size]]
    return Thread(posts, earlier, later, first_unread)
