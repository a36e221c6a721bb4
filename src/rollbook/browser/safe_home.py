"""A browser may clear a site's storage, so a real campaign needs a home that outlasts that."""

from pathlib import Path

from litestar import HttpMethod

from rollbook.campaign.composer import Composer
from rollbook.campaign.lobby import Lobby
from rollbook.campaign.model import OWNER
from rollbook.campaign.owner import Rollbook
from rollbook.campaign.session import Session
from rollbook.core.names import exactly, unused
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
    """Take in what a kept file has and this browser lacks. Nothing that is here is replaced."""
    content, source = visit.upload() or (b"", "")
    if content.startswith(b"{"):
        raise Refusal("file", f"{source} is an export. Choose a safe home, and then restore it.")
    (path := visit.site.scratch / "kept.db").write_bytes(content)
    try:
        with Rollbook(path) as kept:
            for campaign in kept.campaigns():
                kept.use(campaign)
                _take_in(visit.lobby, kept.session(), path.with_suffix(".json"))
    except Refusal as refusal:
        raise Refusal(refusal.kind, refusal.cause.replace(str(path), source)) from refusal
    finally:
        for file in path.parent.glob("kept.*"):
            file.unlink()
    return visit.go(visit.at("/"))


def _take_in(lobby: Lobby, kept: Session, export: Path) -> None:
    here, name = lobby.campaigns(), kept.campaign.name
    if any(_has_all_of(lobby.sit(campaign, OWNER), kept) for campaign in here):
        return
    if exactly(name, taken := [campaign.name for campaign in here]):
        name = unused(f"{name} (from the file)", taken)
    kept.export(export, whole=True)
    composer = Composer(lobby.sit(lobby.restore(export.read_bytes(), name, name), OWNER))
    for draft in Composer(kept).unsent():  # an export has none
        composer.adopt(draft)


def _has_all_of(session: Session, other: Session) -> bool:
    """Whether it is the same campaign, as it was or played on from there."""
    posts, entries = other.last_post()[0], other.last_entry()
    if session.last_post()[0] < posts or session.last_entry() < entries:
        return False
    same_posts = all(session.post(n) == other.post(n) for n in range(1, posts + 1))
    same_rolls = (
        not entries or len({s.result(entries).report.blocks for s in (session, other)}) == 1
    )
    return same_posts and same_rolls and bool(posts or session.campaign.name == other.campaign.name)
