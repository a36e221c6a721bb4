"""A request for a page: who makes it, and the ways to answer."""

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from litestar import HttpMethod, MediaType, Request, Response, route
from litestar.datastructures import Cookie, FormMultiDict, UploadFile
from litestar.handlers import HTTPRouteHandler
from litestar.types import Middleware
from litestar.utils.scope.state import ScopeState

from rollbook.core.refusal import FileFault, Kind, Refusal, Unconfirmed
from rollbook.core.value_kinds import ENTRY, Number
from rollbook.core.wording import lasting
from rollbook.features.farewells.finding import require_not_deleted
from rollbook.referee.lobby import Lobby
from rollbook.referee.own_dice import FacesWanted
from rollbook.referee.seat import Seat
from rollbook.referee.session import Session
from rollbook.render.html import environment
from rollbook.store.model import Post, Scene
from rollbook.web.common.host_keys import Badge
from rollbook.web.common.keyring import Key, Keyring, seat_cookie, slugs_in
from rollbook.web.site import Site

AnyRequest = Request[Any, Any, Any]
Page = Response[Any]

STATUS: dict[Kind, int] = {
    "malformed": 400,
    "forbidden": 403,
    "conflict": 409,
    "stale": 409,
    "waiting": 409,
    "unknown": 422,
    "ambiguous": 422,
    "illegal": 422,
    "limit": 422,
    "damaged": 422,
    "file": 503,
}
LARGEST_REQUEST = 500_000  # bytes
_LONGEST_NUMBER = 100  # characters
_COOKIE_LIFE = 400 * 86_400  # the most that browsers allow
_COOKIE_VALUE = re.compile(r"[\w.-]+", re.ASCII)

TEMPLATES = environment("rollbook.web")
TEMPLATES.filters["seconds"] = lasting
TEMPLATES.filters["lasting"] = lambda time: lasting(time.total_seconds())


def rendered(template: str, status: int = 200, **context: object) -> Page:
    page = TEMPLATES.get_template(template).render(context)
    return Response(page, media_type=MediaType.HTML, status_code=status)


class SentValues:
    """What a request holds, and the replies that need nothing from the campaign file."""

    def __init__(self, site: Site, request: AnyRequest, form: FormMultiDict) -> None:
        self.site = site
        self.request = request
        self.form = form

    def value(self, key: str) -> str:
        """The text sent under this key in the path, the form or the query, or else nothing."""
        for source in (self.request.path_params, self.form, self.request.query_params):
            value = source.get(key)
            if isinstance(value, str):
                return value
        return ""

    def lines(self, key: str) -> str:
        """The text of a box with several lines, whose ends a browser sends as CR LF."""
        return self.value(key).replace("\r\n", "\n")

    def number(self, key: str) -> int | None:
        text = self.value(key)
        if len(text) > _LONGEST_NUMBER:
            raise Refusal("malformed", f"{key} is too long to be a number.")
        return ENTRY.read(text) if text else None

    def count(self, key: str) -> int:
        """A number that a page was given, and sends back."""
        return Number(least=0, most=10**12).read(self.value(key)[:_LONGEST_NUMBER] or "0")

    def query(self, key: str) -> str:
        """A value from the address alone, since a verb's form may have a field of the same name."""
        return str(self.request.query_params.get(key, ""))

    @property
    def is_confirmed(self) -> bool:
        """Whether the sender has been asked if they mean it, and has said so."""
        return "_confirmed" in self.form or self.value("press").endswith(":confirmed")

    @property
    def lets_rollbook_roll(self) -> bool:
        """Whether the GM has been asked for members' faces, and has chosen Rollbook's dice."""
        _, *agreed = self.value("press").split(":")
        return "_roll" in self.form or self.value("_confirmed") == "roll" or "roll" in agreed

    def upload(self) -> tuple[bytes, str] | None:
        """The content and the name of the file that was sent."""
        upload = self.form.get("file")
        if not (isinstance(upload, UploadFile) and upload.filename):
            return None
        upload.file.seek(0)
        return upload.file.read(), upload.filename

    def at(self, path: str) -> str:
        """An address on this site."""
        return self.site.base + path

    def url(self, path: str = "", **query: object) -> str:
        """An address at this table. `as_` stands for `as`, and `from_` for `from`."""
        given = {key.rstrip("_"): value for key, value in query.items() if value}
        address = self.at(f"/c/{self.value('slug')}{path}")
        return f"{address}?{urlencode(given)}" if given else address

    def scene_url(self, scene: int, **query: object) -> str:
        return self.url(f"/s/{scene}", **query)

    def csv(self, name: str, text: str) -> Page:
        """A CSV file to download. Without the byte-order mark, Excel misreads accents."""
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(text.encode("utf-8-sig"), media_type="text/csv", headers=headers)

    def cookie(self, name: str, value: str) -> Cookie:
        """A cookie to set. If it has no value, the browser deletes it."""
        life = _COOKIE_LIFE if value else 0
        return Cookie(name, value=value, max_age=life, httponly=True, secure=self.site.secure)

    def go_to(self, post: Post) -> Page:
        return self.go(f"{self.scene_url(post.scene, to=post.number)}#post-{post.number}")

    def go(self, url: str, cookie: str = "", value: str = "") -> Page:
        """A redirect, which may also set a cookie."""
        cookies = [self.cookie(cookie, value)] if cookie else []
        return Response(None, status_code=303, headers={"Location": url}, cookies=cookies)


class PageRequest(SentValues):
    """A request within one read or write of the campaign file."""

    def __init__(self, site: Site, lobby: Lobby, request: AnyRequest, form: FormMultiDict) -> None:
        super().__init__(site, request, form)
        self.lobby = lobby

    @property
    def badge(self) -> Badge:
        return Badge.among(self.request.cookies, self.site.cookie)

    @property
    def is_host(self) -> bool:
        return self.badge.is_host(self.lobby)

    def keyring_at(self, slug: str) -> Keyring:
        cookie = self.request.cookies.get(seat_cookie(slug), "")
        return Keyring(self.lobby, slug, cookie, self.badge)

    @cached_property
    def keyring(self) -> Keyring:
        return self.keyring_at(self.value("slug"))

    @cached_property
    def key(self) -> Key:
        if key := self.keyring.key(self.value("_seat")):
            return key
        require_not_deleted(self.lobby, self.keyring.tokens)
        raise Refusal(
            "forbidden",
            "You have no seat at this table. Open the link that your GM sent, or paste it on the "
            "page of your tables, or ask for another.",
        )

    @cached_property
    def session(self) -> Session:
        """It has the copies of a scene apart only if the request is about that scene."""
        session = self.lobby.sit(self.key.campaign, self.key.seat)
        key = "scene" if "scene" in self.request.path_params else "_scene"
        # The page itself refuses a scene that is not there, and needs a session to say so.
        with suppress(Refusal):
            return session.in_scene(self.count(key))
        return session.in_scene(0)

    @property
    def apart(self) -> Scene | None:
        """The scene apart whose copies the page shows, if there is one."""
        apart = self.session.apart
        return self.session.scene(apart) if apart else None

    def sheet_url(self, name: str) -> str:
        """The address of the sheet, or the copy, that this page is about."""
        return self.url("/sheet", name=name, _scene=self.session.apart)

    @property
    def seat(self) -> Seat:
        return self.session.seat

    def show(self, template: str, refusal: Refusal | None = None, **context: object) -> Page:
        """Render a template, with the values that every page has and with these others."""
        shown = rendered(
            template,
            _status_for(refusal),
            refusal=refusal,
            unconfirmed=isinstance(refusal, Unconfirmed),
            wants_faces=isinstance(refusal, FacesWanted),
            csrf=ScopeState.from_scope(self.request.scope).csrf_token,
            site=self.site,
            visit=self if self._is_at_a_table else None,
            **context,
        )
        if self._is_visit():
            shown.cookies.extend(self._renewed_cookies())
        return shown

    @property
    def _is_at_a_table(self) -> bool:
        return "slug" in self.request.path_params

    def _is_visit(self) -> bool:
        """A script's late reply must not put back a cookie that the reader has since changed."""
        by_reader = self.request.headers.get("sec-fetch-mode", "navigate") == "navigate"
        return self.site.is_served and self.request.method == "GET" and by_reader

    def _renewed_cookies(self) -> list[Cookie]:
        """Browsers end a cookie 400 days after it was set, however often it is used."""
        sent = self.request.cookies
        if self._is_at_a_table:
            slugs = [self.value("slug")]
        else:
            slugs = [slug for slug in slugs_in(sent) if self.lobby.at_address(slug)]
        names = [self.site.cookie("host"), self.site.cookie("group"), *map(seat_cookie, slugs)]
        held = (name for name in names if _COOKIE_VALUE.fullmatch(sent.get(name, "")))
        return [self.cookie(name, sent[name]) for name in held]


def _status_for(refusal: Refusal | None) -> int:
    if refusal is None:
        return 200
    if refusal.kind == "file" and not isinstance(refusal, FileFault):
        return STATUS["damaged"]  # the file at fault is the one that was sent
    return STATUS[refusal.kind]


def page(
    *paths: str,
    method: HttpMethod = HttpMethod.GET,
    writes: bool | None = None,
    largest: int = LARGEST_REQUEST,
) -> Callable[[Callable[[PageRequest], Page]], HTTPRouteHandler]:
    """A page that is one read or one write. A GET reads and a POST writes, unless it says."""
    if writes is None:
        writes = method is HttpMethod.POST

    def wrap(show: Callable[[PageRequest], Page]) -> HTTPRouteHandler:
        async def respond(site: Site, request: AnyRequest, form: FormMultiDict) -> Page:
            call = site.write if writes else site.read
            return await call(lambda lobby: show(PageRequest(site, lobby, request, form)))

        return page_route(respond, f"{show.__module__}.{show.__name__}", paths, method, largest)

    return wrap


def page_route(
    respond: Callable[[Site, AnyRequest, FormMultiDict], Awaitable[Page]],
    name: str,
    paths: tuple[str, ...],
    method: HttpMethod,
    largest: int,
    middleware: Sequence[Middleware] = (),
) -> HTTPRouteHandler:
    async def handle(request: AnyRequest) -> Page:
        form = await request.form() if method is HttpMethod.POST else FormMultiDict()
        return await respond(request.app.state.site, request, form)

    return route(
        list(paths),
        http_method=method,
        name=name,
        include_in_schema=False,
        request_max_body_size=largest,
        middleware=middleware,
    )(handle)
