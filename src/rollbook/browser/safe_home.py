"""A browser may clear a site's storage, so a real campaign needs a home that outlasts that."""

from itertools import count

from litestar import HttpMethod

from rollbook.campaign.owner import Rollbook
from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.web.page_requests import AnyRequest, Page, PageRequest, page

LARGEST_FILE = 200_000_000  # bytes


async def require(request: AnyRequest) -> None:
    starts = request.method == "POST" and request.scope["path"] in ("/new", "/restore")
    if not starts or request.app.state.site.has_safe_home:
        return
    if request.scope["path"] == "/restore" or not (await request.form()).get("sample"):
        raise Refusal("illegal", "A campaign needs a safe home first. The front page offers one.")


@page("/recover", method=HttpMethod.POST, largest=LARGEST_FILE)
def recover(visit: PageRequest) -> Page:
    """Take in every campaign of a file that was kept. None that is here is replaced."""
    content, source = visit.upload() or (b"", "")
    (path := visit.site.scratch / "kept.db").write_bytes(content)
    export = path.with_suffix(".json")
    try:
        with Rollbook(path) as kept:
            for campaign in kept.campaigns():
                kept.use(campaign)
                kept.session().export(export, whole=True)
                visit.lobby.restore(export.read_bytes(), source, _free_name(visit, campaign.name))
    except Refusal as refusal:
        raise Refusal(refusal.kind, refusal.cause.replace(str(path), source)) from refusal
    finally:
        for file in path.parent.glob("kept.*"):
            file.unlink()
    return visit.go(visit.at("/"))


def _free_name(visit: PageRequest, name: str) -> str:
    taken = {fold(campaign.name) for campaign in visit.lobby.campaigns()}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if fold(each) not in taken)
