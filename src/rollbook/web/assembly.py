"""The pages of a table and what keeps them safe, whether a server or a browser runs them."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from litestar import Litestar, MediaType, Response
from litestar.config.csrf import CSRFConfig
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.types import ControllerRouterHandler, ExceptionHandlersMap, Message, Scope

from rollbook.core.refusal import Kind, Refusal
from rollbook.features.catching_up.model import LONGEST_PAGE
from rollbook.render import data
from rollbook.web.common.page_requests import LARGEST_REQUEST, STATUS, AnyRequest, Page, rendered
from rollbook.web.common.request_bodies import CheckedRequest
from rollbook.web.routes import routes_for_everywhere
from rollbook.web.site import Site

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; manifest-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_RAW_HEADERS = [(name.lower().encode(), value.encode()) for name, value in _HEADERS.items()]
STATIC_CACHING = b"no-cache"  # a browser asks each time, so an upgrade shows at once
_FAULTS: dict[int, tuple[Kind, str]] = {
    401: ("forbidden", ""),
    403: ("forbidden", "That form has expired, or came from another site. Go back and reload."),
    404: ("unknown", "There is no such page."),
    413: (
        "limit",
        "That is too large: the most is 5 MB for sheets, 10 MB for a picture, 1 GB for an export, "
        f"{LONGEST_PAGE:,} characters for a forum's page, else 500 kB.",
    ),
    429: ("limit", ""),
}


def assemble(
    site: Site,
    routes: Sequence[ControllerRouterHandler],
    exception_handlers: Mapping[int | type[Exception], Callable[..., Page]] | None = None,
    **options: Any,
) -> Litestar:
    """Make an application of the pages that work everywhere, and of these other routes.

    The `options` are passed on to Litestar.
    """
    handlers: ExceptionHandlersMap = {Exception: explain}
    handlers.update(exception_handlers or {})
    return Litestar(
        [*routes_for_everywhere(), *routes],
        state=State({"site": site}),
        csrf_config=CSRFConfig(
            site.secret, site.cookie("csrf"), cookie_secure=site.secure, cookie_httponly=True
        ),
        request_class=CheckedRequest,
        request_max_body_size=LARGEST_REQUEST,
        before_send=[_add_headers],
        exception_handlers=handlers,
        logging_config=None,  # Litestar would log paths, and a link's token is in its path
        **options,
    )


async def _add_headers(message: Message, scope: Scope) -> None:
    if message["type"] == "http.response.start":
        caching = STATIC_CACHING if scope["path"].startswith("/static/") else b"no-store"
        headers = [*message["headers"], *_RAW_HEADERS]
        if all(name != b"cache-control" for name, _ in headers):
            headers.append((b"cache-control", caching))
        message["headers"] = headers


def explain(request: AnyRequest, error: Exception) -> Page:
    """The reply to a request that was refused, or that failed."""
    refusal, status = _refusal_for(error)
    path = request.scope["path"]
    is_for_a_program = path.startswith("/api/") or path.endswith("/draft")
    if is_for_a_program:
        body = data.render(refusal).encode()
        headers = error.headers if isinstance(error, HTTPException) and status < 500 else None
        return Response(body, status_code=status, media_type=MediaType.JSON, headers=headers)
    if refusal.kind == "unknown":
        status = 404
    return rendered(
        "common/refused.html",
        status,
        visit=None,
        refusal=refusal,
        site=request.app.state.site,
        back=_way_back(path),
    )


def _refusal_for(error: Exception) -> tuple[Refusal, int]:
    """What to tell the sender, and the HTTP status. A fault of Rollbook's own is logged."""
    if isinstance(error, Refusal):
        return error, STATUS[error.kind]
    if isinstance(error, HTTPException) and error.status_code < 500:
        kind, message = _FAULTS.get(error.status_code, ("malformed", ""))
        return Refusal(kind, message or _detail(error)), error.status_code
    logging.getLogger(__name__).error("A request failed.", exc_info=error)
    return Refusal("file", "Rollbook failed. Its host can see why."), 500


def _detail(error: HTTPException) -> str:
    """Litestar's own account of what is wrong with a request."""
    causes = error.extra if isinstance(error.extra, list) else []
    sentences = [f"{cause.get('key')}: {cause.get('message')}." for cause in causes]
    return " ".join(sentences) or error.detail


def _way_back(path: str) -> str | None:
    """The address of the scene, or else of the campaign, that this path lies below."""
    above = re.match(r"/c/\w+(?:/s/\d+)?(?=/.)", path)
    return above[0] if above else None
