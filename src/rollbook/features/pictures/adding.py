"""Adding and removing pictures. Call these inside a write, with what `preparing` gave."""

from hashlib import sha256

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import Draft, Writing
from rollbook.features.pictures.clearing import clear_if_unused, clear_unused, drop_portrait
from rollbook.features.pictures.limits import MOST_UNPOSTED, checked_description
from rollbook.features.pictures.storage import Picture, Pictures, Portrait
from rollbook.features.pictures.tags import pictures_in, tag_for, without_picture
from rollbook.referee.session import Session
from rollbook.store import campaigns

# A tag that has left a draft may be on its way to another by cut and paste.
GRACE = 86_400  # seconds


def require_writer(session: Session) -> None:
    if session.seat.role == "spectator":
        raise Refusal("forbidden", "Adding pictures is for players and the GM.")


def add_to_draft(session: Session, draft: Draft, content: bytes, description: str) -> None:
    """Put a picture at the end of a draft, unless it is there already."""
    require_writer(session)
    description = checked_description(description)
    with session.database.transaction(write=True):
        _require_few_unposted(session)
        id = _keep(session, content)
        if id not in pictures_in(draft.prose):
            prose = f"{draft.prose.rstrip()}\n\n{tag_for(id, description)}"
            _rewrite(session, draft, prose.lstrip("\n"))


def remove_from_draft(session: Session, draft: Draft, id: str) -> None:
    if id in pictures_in(draft.prose):
        _rewrite(session, draft, without_picture(draft.prose, id))
        seat = session.seat.number
        clear_unused(session.store, lambda each: each.id == id and each.seat == seat)


def _rewrite(session: Session, draft: Draft, prose: str) -> None:
    """Write as one more page would, so that those which have the draft open merge the change."""
    writing = Writing(
        draft.scene,
        draft.voice,
        draft.id,
        prose=prose,
        lines=draft.lines,
        prose_was=draft.prose,
        lines_was=draft.lines,
    )
    Composer(session).write(writing)


def _require_few_unposted(session: Session) -> None:
    seat = session.seat.number

    def is_full() -> bool:
        unshown = session.store.rows(Pictures).unshown()
        return sum(each.seat == seat for each in unshown) >= MOST_UNPOSTED

    if is_full():
        clear_unused(session.store, lambda each: each.seat == seat)
    if is_full():
        raise Refusal(
            "limit", f"Your drafts hold at most {MOST_UNPOSTED} pictures. Post or remove one."
        )


def sitter(session: Session, typed: str) -> str:
    """The whole name of a character whose portrait the seat may change."""
    name = session.sheet(typed).name
    if not session.seat.acts_for(name):
        raise Refusal("forbidden", f"Only {name}'s player or a GM can change that portrait.")
    return name


def set_portrait(session: Session, name: str, content: bytes, description: str) -> None:
    who = fold(sitter(session, name))
    description = checked_description(description)
    pictures = session.store.rows(Pictures)
    with session.database.transaction(write=True):
        before = [each.picture for each in pictures.portraits() if each.who == who]
        pictures.save_portrait(Portrait(who, _keep(session, content), description))
        clear_if_unused(session.store, before)


def remove_portrait(session: Session, name: str) -> None:
    drop_portrait(session.store, fold(sitter(session, name)))


def _keep(session: Session, content: bytes) -> str:
    """Store a picture, and return its id.

    A resend gets the same id. Another seat's copy does not, so nobody can test for a secret one.
    """
    now = int(session.runtime.clock().timestamp())
    clear_unused(session.store, lambda each: each.added < now - GRACE)
    campaigns.require_room(session.database, session.campaign)
    seat = session.seat.number
    id = sha256(b"%d " % seat + content).hexdigest()[:12]
    session.store.rows(Pictures).add(Picture(id, seat, content), now)
    return id
