"""Downloading a campaign, and restoring one."""

from collections.abc import Iterator
from urllib.parse import quote

from litestar import HttpMethod
from litestar.response import Stream

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.core.values import NAME
from rollbook.web.front_page import show_front
from rollbook.web.page_requests import Page, PageRequest, page

LARGEST_UPLOAD = 25_000_000  # bytes; a larger export is restored on the terminal


def _download(visit: PageRequest, ending: str, media_type: str) -> Page:
    path = visit.site.scratch / visit.id
    visit.session.export(path, whole=ending == "json")
    saved_as = quote(f"{visit.session.campaign.name}.{ending}", safe="")

    def chunks() -> Iterator[bytes]:
        with path.open("rb") as file:
            yield from iter(lambda: file.read(1 << 16), b"")
        path.unlink()

    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{saved_as}"}
    return Stream(chunks(), media_type=media_type, headers=headers)


@page("/c/{slug:str}/record")
def record(visit: PageRequest) -> Page:
    return _download(visit, "html", "text/html")


@page("/c/{slug:str}/export")
def export(visit: PageRequest) -> Page:
    return _download(visit, "json", "application/json")


@page("/restore", method=HttpMethod.POST, largest=LARGEST_UPLOAD)
def restore(visit: PageRequest) -> Page:
    if not visit.is_host:
        raise Refusal("forbidden", "Only the host can restore a campaign.")
    try:
        if (upload := visit.upload()) is None:
            raise Refusal("malformed", "Choose an export to restore.")
        name = NAME.read(tidy(visit.value("rename"))) if visit.value("rename").strip() else None
        campaign = visit.lobby.restore(*upload, name)
    except Refusal as refusal:
        return show_front(visit, refusal)
    return visit.go(visit.at(f"/c/{campaign.slug}{'/seats' * visit.site.is_served}"))


ROUTES = [record, export, restore]
