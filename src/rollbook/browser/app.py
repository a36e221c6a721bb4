"""The application, with only the pages that one person at one browser can use."""

from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from litestar import Litestar

from rollbook.browser import safe_home
from rollbook.browser.site import BrowserSite
from rollbook.core.refusal import Refusal
from rollbook.web.assembly import assemble, explain
from rollbook.web.common.page_requests import TEMPLATES, AnyRequest, Page

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")  # filled as the site is built
TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))


def create_app(site: BrowserSite) -> Litestar:
    return assemble(
        site,
        [safe_home.recover],
        {ModuleNotFoundError: _ask_for_numpy},
        before_request=safe_home.require,
        openapi_config=None,
    )


def _ask_for_numpy(request: AnyRequest, error: ModuleNotFoundError) -> Page:
    """The service worker fetches it if it can, and sends the request again."""
    if error.name != "numpy":
        return explain(request, error)
    request.app.state.site.wants_numpy = True
    cause = "Those odds need one more download. Go online, and ask again."
    return explain(request, Refusal("file", cause))
