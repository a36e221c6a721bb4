"""Reading scenes: the list of them, and a page of one."""

from rollbook.core.report import Fact
from rollbook.core.wording import counted, listed
from rollbook.features.reading.model import MOST_UNREAD, SceneSummary, Thread
from rollbook.features.reading.scene_story import SceneStory
from rollbook.features.reading.verbs import ListScenes
from rollbook.features.waits.mentions import all_waits
from rollbook.referee.context import SeatContext

_CONTEXT = 2  # posts before the first unread one


def summaries(ctx: SeatContext) -> list[SceneSummary]:
    awaited = all_waits(ctx)
    found = []
    for scene in ctx.secrecy.scenes():
        story = SceneStory(ctx.viewpoint, scene.number)
        last = story.latest(most=1)
        summary = SceneSummary(
            scene,
            len(story.unread(MOST_UNREAD)),
            [wait for wait in awaited if wait.scene == scene.number],
            ctx.secrecy.post(last[0]) if last else None,
        )
        found.append(summary)
    return found


def list_scenes(ctx: SeatContext, command: ListScenes) -> None:
    ctx.title = "Scenes"
    rows = []
    for summary in sorted(summaries(ctx), key=lambda each: not each.scene.pinned):
        scene = summary.scene
        moves = [wait.move.what for wait in summary.waits if wait.falls_to(ctx.seat)]
        notes = [scene.about] if scene.about else []
        if scene.pinned:
            notes.append("pinned")
        if scene.private:
            notes.append("private")
        if scene.closed:
            notes.append("closed")
        if summary.unread:
            notes.append(counted(summary.unread, "unread post"))
        if moves:
            notes.append(f"your move: {listed(moves, most=4)}")
        ctx.tell(Fact(scene.title, "; ".join(notes) or "nothing new"))
        rows.append(
            {
                "title": scene.title,
                "closed": scene.closed,
                "private": scene.private,
                "pinned": scene.pinned,
                "about": scene.about,
                "unread": summary.unread,
                "moves": moves,
            }
        )
    ctx.result = {"scenes": rows}


def thread(ctx: SeatContext, scene: int, start: int | None, size: int) -> Thread:
    """A page of a scene. With no start, it opens at the first unread post, or else is the last."""
    story = SceneStory(ctx.viewpoint, scene)
    first_unread = min(story.unread(most=1), default=None)
    last_page = min(story.latest(most=size), default=1)
    if start is None and first_unread:
        with_context = story.latest(before=first_unread + 1, most=_CONTEXT + 1)
        start = min(*with_context, last_page)
    start = start or last_page
    page = story.following(start, most=size + 1)
    earlier = min(story.latest(before=start, most=size), default=None)
    later = page[size] if len(page) > size else None
    posts = [ctx.secrecy.post(number) for number in page[:size]]
    return Thread(posts, earlier, later, first_unread)
