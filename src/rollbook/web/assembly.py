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
from rollbook.render import data
from rollbook.web.approval import pages as approval_pages
from rollbook.web.campaigns import pages as campaign_pages
from rollbook.web.common.page_requests import LARGEST_REQUEST, STATUS, AnyRequest, Page, rendered
from rollbook.web.common.request_bodies import CheckedRequest
from rollbook.web.copying import pages as copy_pages
from rollbook.web.drafts import composer_pages as composer_buttons
from rollbook.web.drafts import post_pages
from rollbook.web.forms import pages as form_pages
from rollbook.web.home import pages as home_page
from rollbook.web.importing import pages as import_pages
from rollbook.web.log import pages as log_pages
from rollbook.web.rounds import pages as whole_round_page
from rollbook.web.scenes import pages as scene_page
from rollbook.web.sheets import pages as sheet_pages
from rollbook.web.site import Site
from rollbook.web.transfer import pages as transfer_pages

_PAGES = (
    campaign_pages,
    home_page,
    scene_page,
    composer_buttons,
    post_pages,
    copy_pages,
    form_pages,
    log_pages,
    approval_pages,
    import_pages,
    sheet_pages,
    transfer_pages,
    whole_round_page,
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; manifest-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_RAW_HEADERS = [(name.lower().encode(), value.encode()) for name, value in _HEADERS.items()]
_FAULTS: dict[int, tuple[Kind, str]] = {
    401: ("forbidden", ""),
    403: ("forbidden", "That form has expired, or came from another site. Go back and reload."),
    404: ("unknown", "There is no such page."),
    413: (
        "limit",
        "That is too large: the most is 5 MB for sheets, 25 MB for an export, else 500 kB.",
    ),
    429: ("limit", ""),
}


def assemble(
    site: Site,
    routes: Sequence[ControllerRouterHandler],
    exception_handlers: Mapping[int | type[Exception], Callable[..., Page]] | None = None,
    **options: Any,
) -> Litestar:
    """The table's pages, with these other routes and these options of Litestar's."""
    handlers: ExceptionHandlersMap = {Exception: explain}
    handlers.update(exception_handlers or {})
    return Litestar(
        [*(route for module in _PAGES for route in module.ROUTES), *routes],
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
        caching = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"
        message["headers"] = [*message["headers"], *_RAW_HEADERS, (b"cache-control", caching)]


def explain(request: AnyRequest, error: Exception) -> Page:
    """The reply to a request that was refused, or that failed."""
    headers = None
    if isinstance(error, Refusal):
        refusal, status = error, STATUS[error.kind]
    elif isinstance(error, HTTPException) and error.status_code < 500:
        kind, message = _FAULTS.get(error.status_code, ("malformed", ""))
        refusal, status = Refusal(kind, message or _detail(error)), error.status_code
        headers = error.headers
    else:
        logging.getLogger(__name__).error("A request failed.", exc_info=error)
        refusal, status = Refusal("file", "Rollbook failed. Its host can see why."), 500
    if request.scope["path"].startswith("/api/") or request.scope["path"].endswith("/draft"):
        body = data.render(refusal).encode()
        return Response(body, status_code=status, media_type=MediaType.JSON, headers=headers)
    if refusal.kind == "unknown":
        status = 404
    within = re.match(r"/c/\w+(?:/s/\d+)?(?=/.)", request.scope["path"])
    context = {"refusal": refusal, "site": request.app.state.site, "back": within and within[0]}
    return rendered("common/refused.html", status, visit=None, **context)


def _detail(error: HTTPException) -> str:
    causes = error.extra if isinstance(error.extra, list) else []
    return (
        " ".join(f"{cause.get('key')}: {cause.get('message')}." for cause in causes) or error.detail
    )
