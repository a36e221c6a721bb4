"""The pictures and portraits that one seat may see."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache, cached_property

from rollbook.core.names import fold
from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.features.drafts.draft_renames import name_today
from rollbook.features.pictures.storage import Pictures, Portrait
from rollbook.features.pictures.tags import ids_in
from rollbook.referee.session import Session
from rollbook.store.model import Post


class PictureView:
    """Use it inside one transaction, since it remembers what it has looked up."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pictures = session.store.rows(Pictures)
        self._knows = cache(session.secrecy.knows)

    def portrait(self, name: str) -> Portrait | None:
        portrait = self._portraits.get(fold(name)) if self._portraits else None
        return portrait if portrait and self._knows(name) else None

    def portraits(self) -> list[Portrait]:
        return [each for who, each in self._portraits.items() if self._knows(self._name_of(who))]

    def portrait_beside(self, post: Post) -> Portrait | None:
        """That of its speaker, who may have had another name then."""
        name = post.speaker
        if not (name and self._portraits):
            return None
        if post.first <= self._last_rename:
            name = name_today(self._session.store, name, post.first - 1)
        return self.portrait(name)

    def content(self, id: str) -> bytes:
        """A picture that the seat may not see is refused as one that does not exist."""
        if not self.may_see(id):
            raise Refusal("unknown", "There is no such picture.")
        return self._pictures.get(id).content

    def may_see(self, id: str) -> bool:
        session = self._session
        is_own = self._pictures.sender_of(id) == session.seat.number
        if is_own and session.seat.role != "spectator":
            return True
        sitters = (who for who, each in self._portraits.items() if each.picture == id)
        if any(self._knows(self._name_of(who)) for who in sitters):
            return True
        posts = map(session.readable_post, self._pictures.posts_with(id))
        return any(post and id in ids_in(post) for post in posts)

    def _name_of(self, who: str) -> str:
        sheet = self._session.store.log.get(key_of(Character, who))
        return str(sheet["name"]) if sheet else who

    @cached_property
    def _portraits(self) -> dict[str, Portrait]:
        return {each.who: each for each in self._pictures.portraits()}

    @cached_property
    def _last_rename(self) -> int:
        return self._pictures.last_rename()


def embedder(session: Session) -> Callable[[str], str]:
    """For a page that is downloaded: a function from a picture's id to an address that holds it.

    Each picture is given once, or a post that repeats one could make the page enormous.
    """
    view = PictureView(session)
    given = set()

    def address_of(id: str) -> str:
        if id in given or not view.may_see(id):
            return ""
        given.add(id)
        return f"data:image/jpeg;base64,{b64encode(view.content(id)).decode()}"

    return address_of
