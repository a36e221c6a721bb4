"""What templates call to show pictures and portraits."""

from weakref import WeakKeyDictionary

from markupsafe import Markup

from rollbook.features.pictures.storage import Portrait
from rollbook.features.pictures.view import PictureView
from rollbook.render.layout import printable
from rollbook.store.model import Post
from rollbook.web.common.page_requests import TEMPLATES, PageRequest

_PORTRAIT = Markup('<img class="portrait" src="{}" alt="{}">')


class PagePictures:
    def __init__(self, visit: PageRequest) -> None:
        self._view = PictureView(visit.session)
        self._folder = visit.url("/pictures")
        self._seat = visit.seat.number
        self._drawn: dict[Portrait | None, Markup] = {None: Markup()}

    def address(self, id: str) -> str:
        """It names the seat, since a browser may hold several, and has one cache for them all."""
        return f"{self._folder}/{id}?_seat={self._seat}"

    def portrait(self, name: str) -> Markup:
        return self._draw(self._view.portrait(name))

    def portrait_beside(self, post: Post) -> Markup:
        return self._draw(self._view.portrait_beside(post))

    def _draw(self, portrait: Portrait | None) -> Markup:
        if portrait and portrait not in self._drawn:
            address = self.address(portrait.picture)
            self._drawn[portrait] = _PORTRAIT.format(address, printable(portrait.description))
        return self._drawn[portrait]


_OF_VISITS = WeakKeyDictionary[PageRequest, PagePictures]()


def pictures_of(visit: PageRequest) -> PagePictures:
    """One for each page, so that a portrait is looked up once however often it is shown."""
    if visit not in _OF_VISITS:
        _OF_VISITS[visit] = PagePictures(visit)
    return _OF_VISITS[visit]


TEMPLATES.globals["pictures_of"] = pictures_of
