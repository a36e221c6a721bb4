"""What `apart=`, `closed=` and `carry=` do to a scene."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer
from rollbook.features.scenes_apart.verbs import Carry
from rollbook.referee.context import SeatContext
from rollbook.referee.session import Session
from rollbook.store.model import Scene


def set_apart(ctx: SeatContext, scene: Scene, apart: bool | None) -> Scene:
    """What was played in a scene stays on the sheets that it was played on."""
    if apart is None or apart == scene.apart:
        return scene
    if cause := _why_it_stays(ctx, scene):
        raise Refusal("illegal", cause)
    return replace(scene, apart=apart)


def _why_it_stays(ctx: SeatContext, scene: Scene) -> str:
    """Why a scene cannot be set apart, or stop being so. It is empty if it can."""
    if any(post.first <= post.last for post in ctx.store.posts.whole(scene.number)):
        stays = "apart" if scene.apart else "on the real sheets"
        return f"There has been play in {scene.title}, so it stays {stays}. Start another scene."
    others = [each for each in ctx.secrecy.scenes() if each.number != scene.number]
    if not scene.apart and all(each.apart for each in others):
        return "This is the only scene for the real sheets. Start another one, and set that apart."
    return ""


def left_off_the_form(ctx: SeatContext, title: str) -> set[str]:
    """The options that a scene's form does not offer. What is carried is ticked on its own page."""
    keys = {"carry"}
    if title:
        scene = ctx.secrecy.scene(title)
        if _why_it_stays(ctx, scene):
            keys.add("apart")
        if scene.time and not ctx.by_gm:
            keys.add("closed")
    return keys


def require_carry_fits(scene: Scene, closed: bool | None, carry: str | None) -> None:
    if carry is None:
        return
    if not scene.apart:
        raise Refusal("illegal", f"{scene.title} is not a scene apart, so it has nothing to carry.")
    if not closed:
        raise Refusal("malformed", "Changes are carried when the scene closes. Add closed=yes.")
    if scene.closed:
        cause = f"{scene.title} is closed already. To carry other changes, undo its closing."
        raise Refusal("illegal", cause)


def close_apart(ctx: SeatContext, scene: Scene, carry: str | None) -> Answer:
    """A player could keep the good rolls and drop the bad ones, so it is for the GM."""
    if not ctx.by_gm:
        cause = "Only the GM closes a scene apart, since that changes the real sheets."
        raise Refusal("forbidden", cause)
    session = ctx.viewpoint
    assert isinstance(session, Session)
    closing = Carry(scene.number, carry or "progress")
    return session.submit(closing, scene=scene.number, public=not scene.private)
