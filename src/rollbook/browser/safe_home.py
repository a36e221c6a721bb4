"""A browser may clear a site's storage, so a real campaign needs a home that outlasts that."""

from litestar import HttpMethod

from rollbook.browser.recovery import take_in
from rollbook.core.refusal import Refusal
from rollbook.web.common.page_requests import AnyRequest, Page, PageRequest, page

LARGEST_FILE = 200_000_000  # bytes


async def require(request: AnyRequest) -> None:
    """Refuse to start or restore a campaign that has no safe home, unless it is a sample."""
    path = request.scope["path"]
    makes_a_campaign = request.method == "POST" and path in ("/new", "/restore")
    if not makes_a_campaign or request.app.state.site.has_safe_home:
        return
    if path == "/new":
        form = await request.form()
        if form.get("sample"):
            return
    raise Refusal("illegal", "A campaign needs a safe home first. The front page offers one.")


@page("/recover", method=HttpMethod.POST, largest=LARGEST_FILE)
def recover(visit: PageRequest) -> Page:
    content, source = visit.upload() or (b"", "")
    if content.startswith(b"{"):
        raise Refusal("file", f"{source} is an export. Choose a safe home, and then restore it.")
    path = visit.site.scratch / "kept.db"
    path.write_bytes(content)
    try:
        take_in(visit.lobby, path)
    except Refusal as refusal:
        raise Refusal(refusal.kind, refusal.cause.replace(str(path), source)) from refusal
    finally:
        for file in path.parent.glob("kept.*"):
            file.unlink()
    return visit.go(visit.at("/"))
