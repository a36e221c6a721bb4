"""Starting and changing scenes, and which one a line goes to."""

from msgspec.structs import replace

from rollbook.core.names import exactly
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Fact
from rollbook.core.wording import listed
from rollbook.features.scenes.privacy import with_privacy
from rollbook.features.scenes.verbs import SetScene
from rollbook.features.scenes_apart.options import close_apart, require_carry_fits, set_apart
from rollbook.referee.context import SeatContext
from rollbook.referee.moves import book_moves
from rollbook.referee.usual_scene import choose_scene
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store import campaigns
from rollbook.store.model import Scene

MOST_SCENES = 2_000


def open_scene(viewpoint: Viewpoint, title: str) -> Scene:
    """The seat's scene of that title, which is made if it is new."""
    store = viewpoint.store
    if viewpoint.seat.role == "spectator":
        raise Refusal("forbidden", "Starting a scene is for players and the GM.")
    by_title = {scene.title: scene for scene in viewpoint.secrecy.scenes()}
    if known := exactly(title, by_title):
        return by_title[known]
    # To refuse the title of a private scene would tell of it, so the two share that title.
    titles = [scene.title for scene in store.scenes.every()]
    if len(titles) >= MOST_SCENES:
        raise Refusal("limit", f"A campaign has at most {MOST_SCENES:,} scenes.")
    number = len(titles) + 1
    is_taken = exactly(title, titles) is not None
    store.scenes.save(Scene(number, title, starter=viewpoint.seat.number, shares_title=is_taken))
    return viewpoint.secrecy.scene(number)


def set_scene(ctx: SeatContext, command: SetScene) -> Answer:
    store = ctx.store
    closing = None
    before = open_scene(ctx.viewpoint, command.title)
    changes_something = command != SetScene(command.title)
    if changes_something:
        if not (ctx.by_gm or before.starter == ctx.seat.number):
            raise Refusal("forbidden", "Only the GM, or whoever started a scene, can change it.")
        changed = _changed(ctx, store.scenes.numbered(before.number), command)
        store.scenes.save(with_privacy(ctx, changed, command))
        if command.closed and changed.time:
            closing = close_apart(ctx, store.scenes.numbered(before.number), command.carry)
        campaigns.review_deadlines(store.database, store.campaign)
    scene = ctx.secrecy.scene(before.number)
    if not scene.closed:
        choose_scene(store, ctx.seat, scene)
    _tell_scene(ctx, scene)
    if before.private and not scene.private:
        ctx.say("Everyone can read it from here on, and its past posts too.")
    if closing is None:
        return Answer(ctx.report, ctx.result)
    ctx.tell(*closing.report.blocks)
    return Answer(replace(ctx.report, entry=closing.entry), ctx.result, closing.entry)


def _tell_scene(ctx: SeatContext, scene: Scene) -> None:
    cast = [sheet.name for sheet in ctx.secrecy.cast_of(scene)]
    rows = {"Cast": listed(cast), "Thread": scene.thread, "Closed": "yes" if scene.closed else ""}
    rows["Description"] = scene.about
    rows["Pinned"] = "yes" if scene.pinned else ""
    if scene.private:
        rows["Private to"] = listed(["the GM", *ctx.secrecy.readers_of(scene)])
    ctx.title = f"Scene: {scene.title}"
    ctx.tell(*(Fact(label, text) for label, text in rows.items() if text))
    if scene.private:
        ctx.say("Whoever joins the cast can read it from its start.", "aside")
    if scene.time:
        ctx.say("It is a scene apart, and so is played on copies of the sheets.", "aside")
    ctx.result = {
        "title": scene.title,
        "cast": cast,
        "thread": scene.thread,
        "closed": scene.closed,
        "pinned": scene.pinned,
        "about": scene.about,
        "apart": scene.apart,
        "private": scene.private,
    }


def _changed(ctx: SeatContext, scene: Scene, command: SetScene) -> Scene:
    if command.cast is not None:
        # The sender cannot have meant to drop someone of whom they do not know.
        unknown = [name for name in scene.named if not ctx.secrecy.knows(name)]
        scene = replace(scene, named=(*command.cast, *unknown))
    if command.about is not None:
        scene = replace(scene, about=command.about)
    if command.pinned is not None:
        scene = replace(scene, pinned=command.pinned)
    if command.thread is not None:
        scene = replace(scene, thread=command.thread)
    scene = set_apart(ctx, scene, command.apart)
    require_carry_fits(scene, command.closed, command.carry)
    if command.closed and not (scene.closed or scene.apart):
        _require_at_rest(ctx, scene)
        scene = replace(scene, closed=True)
    elif command.closed is False and scene.closed:
        scene = replace(scene, closed=False, reopened=ctx.now)
    return scene


def _require_at_rest(ctx: SeatContext, scene: Scene) -> None:
    """Closing a scene stops its deadlines, so a player may not do it to get out of a move."""
    if ctx.by_gm:
        return
    for move in book_moves(ctx, scene.number):
        if move.encounter and ctx.scene_of(move.encounter) == scene.number:
            raise Refusal("forbidden", f"Only the GM can close {scene.title} before {move.what}.")
