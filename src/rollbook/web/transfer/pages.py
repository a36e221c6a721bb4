"""Downloading a campaign, and restoring one."""

import os
from functools import partial
from typing import IO
from urllib.parse import quote

from litestar import HttpMethod, get
from litestar.background_tasks import BackgroundTask
from litestar.datastructures import FormMultiDict
from litestar.response import Stream

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.core.values import NAME
from rollbook.features.transfer.exporting import export_campaign, restore_campaign
from rollbook.referee.lobby import Lobby
from rollbook.referee.session import Session
from rollbook.store import files
from rollbook.store.temporary_files import draft_in
from rollbook.web.common.page_requests import AnyRequest, Page, PageRequest, hung_up, page
from rollbook.web.front.pages import show_front
from rollbook.web.venue import Venue

LARGEST_UPLOAD = 25_000_000  # bytes; a larger export is restored on the terminal
_CHUNK = 65_536  # bytes
_DELETABLE = getattr(os, "O_TEMPORARY", 0)  # without this, Windows cannot delete an open file


async def _download(request: AnyRequest, ending: str, media_type: str) -> Page:
    """The file is deleted before its first byte is sent, and is read through the open handle."""
    site: Venue = request.app.state.site

    def session(lobby: Lobby) -> Session:
        return PageRequest(site, lobby, request, FormMultiDict()).session

    name = await site.run(lambda lobby: session(lobby).campaign.name)
    with files.faults("The export", "written"), draft_in(site.scratch) as path:
        await site.run(
            lambda lobby: export_campaign(session(lobby), path, whole=ending == "json"),
            partial(hung_up, request),
        )
        file = open(path, "rb", opener=_open_deletable)  # noqa: SIM115 (it is closed once sent)
    saved_as = quote(f"{name}.{ending}", safe="")
    return Stream(
        iter(partial(file.read, _CHUNK), b""),
        media_type=media_type,
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{saved_as}"},
        background=BackgroundTask(_close, file),
    )


def _open_deletable(path: str, flags: int) -> int:
    return os.open(path, flags | _DELETABLE)


async def _close(file: IO[bytes]) -> None:
    """Litestar would give a plain function to a thread, and a browser alone has none."""
    file.close()


@get("/c/{slug:str}/record", include_in_schema=False)
async def record(request: AnyRequest) -> Page:
    return await _download(request, "html", "text/html")


@get("/c/{slug:str}/export", include_in_schema=False)
async def export(request: AnyRequest) -> Page:
    return await _download(request, "json", "application/json")


@page("/restore", method=HttpMethod.POST, largest=LARGEST_UPLOAD)
def restore(visit: PageRequest) -> Page:
    if not visit.is_host:
        raise Refusal("forbidden", "Only the host can restore a campaign.")
    try:
        if (upload := visit.upload()) is None:
            raise Refusal("malformed", "Choose an export to restore.")
        name = NAME.read(tidy(visit.value("rename"))) if visit.value("rename").strip() else None
        campaign = restore_campaign(visit.lobby, *upload, name)
    except Refusal as refusal:
        return show_front(visit, refusal)
    return visit.go(visit.at(f"/c/{campaign.slug}{'/seats' * visit.site.is_served}"))


ROUTES = [record, export, restore]
