"""The mark that says how far a seat has copied a scene."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.referee.session import Session
from rollbook.store.model import Copied


def note_copied(session: Session, number: int, through: int) -> None:
    """Note that the seat has a copy of a scene as far as this post. A repeat changes nothing."""
    with session.database.transaction(write=True):
        scene = session.store.scenes.numbered(number)
        seat = session.seat.number
        if session.post(through).scene != scene.number:
            raise Refusal("malformed", f"Post {through} is in another scene.")
        last = scene.copied_by(seat).last
        if through <= last:
            return
        others = [each for each in scene.copied if each.seat != seat]
        copied = (*others, Copied(seat, last + 1, through))
        session.store.scenes.save(replace(scene, copied=copied))
