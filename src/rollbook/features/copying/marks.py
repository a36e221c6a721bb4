"""The mark that says how far a seat has copied a scene."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.model import Copied


def note_copied(viewpoint: Viewpoint, number: int, through: int, edits: int) -> None:
    """Note that the seat has a scene as far as this post, as it was after so many edits.

    A repeat changes nothing.
    """
    store = viewpoint.store
    scene = store.scenes.numbered(number)
    seat = viewpoint.seat.number
    if store.posts.post(through).scene != scene.number:
        raise Refusal("malformed", f"Post {through} is in another scene.")
    before = scene.copied_by(seat)
    last = max(through, before.last)
    edits = max(min(edits, scene.edits), before.edits)
    if last == before.last and edits == before.edits:
        return
    mark = Copied(seat, before.last + 1, last, before.edits, edits)
    others = [each for each in scene.copied if each.seat != seat]
    store.scenes.save(replace(scene, copied=(*others, mark)))
