"""The mark that says how far a seat has copied a scene."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.referee.seat import PUBLIC
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.model import Copied, Scene


def copyable(viewpoint: Viewpoint, number: int) -> Scene:
    """A scene that may be copied for a forum, as a spectator finds it."""
    scene = viewpoint.secrecy.scene(number)
    if scene.private:
        raise Refusal("illegal", f"{scene.title} is private, so nothing is copied from it.")
    return viewpoint.of(PUBLIC).secrecy.scene(number)


def note_copied(viewpoint: Viewpoint, number: int, through: int, edits: int) -> None:
    """Note that the seat has a scene as far as this post, as it was after so many edits.

    A repeat changes nothing.
    """
    store = viewpoint.store
    scene = store.scenes.numbered(copyable(viewpoint, number).number)
    seat = viewpoint.seat.number
    if through not in store.posts.numbers(scene.number, before=through + 1, most=1):
        raise Refusal("malformed", f"Post {through} is in another scene.")
    before = scene.copied_by(seat)
    last = max(through, before.last)
    edits = max(min(edits, scene.edits), before.edits)
    if last == before.last and edits == before.edits:
        return
    mark = Copied(seat, before.last + 1, last, before.edits, edits)
    others = [each for each in scene.copied if each.seat != seat]
    store.scenes.save(replace(scene, copied=(*others, mark)))
