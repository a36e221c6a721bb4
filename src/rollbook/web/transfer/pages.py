"""Downloading a campaign, and restoring one."""

import os
from functools import partial
from typing import IO
from urllib.parse import quote

from litestar import HttpMethod, Request
from litestar.background_tasks import BackgroundTask
from litestar.datastructures import FormMultiDict, UploadFile
from litestar.response import Stream
from litestar.types import ASGIApp, Receive, Scope, Send

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import NAME
from rollbook.features.transfer.exporting import export_job, restore_job
from rollbook.features.transfer.limits import LARGEST_EXPORT
from rollbook.store import files
from rollbook.store.campaigns import Campaign
from rollbook.store.temporary_files import draft_in
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import LARGEST_REQUEST, AnyRequest, Page
from rollbook.web.front.pages import show_front

_CHUNK = 65_536  # bytes
_DELETABLE = getattr(os, "O_TEMPORARY", 0)  # without this, Windows cannot delete an open file


async def _download(calls: PageCalls, ending: str, media_type: str) -> Page:
    """The file is deleted before its first byte is sent, and is read through the open handle."""
    name = await calls.read(lambda visit: visit.session.campaign.name)
    with files.faults("The export", "written"), draft_in(calls.site.scratch) as path:
        whole = ending == "json"
        job = await calls.read(lambda visit: export_job(visit.session, path, whole=whole))
        await calls.job(job)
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


@page_with_jobs("/c/{slug:str}/record")
async def record(calls: PageCalls) -> Page:
    return await _download(calls, "html", "text/html")


@page_with_jobs("/c/{slug:str}/export")
async def export(calls: PageCalls) -> Page:
    return await _download(calls, "json", "application/json")


def _for_the_host(app: ASGIApp) -> ASGIApp:
    """An export can be very large, so anyone else is refused before a byte of it is read."""

    async def checking(scope: Scope, receive: Receive, send: Send) -> None:
        request: AnyRequest = Request(scope)
        calls = PageCalls(request.app.state.site, request, FormMultiDict())
        if not await calls.read(lambda visit: visit.is_host):
            raise Refusal("forbidden", "Only the host can restore a campaign.")
        await app(scope, receive, send)

    return checking


async def _restore_upload(calls: PageCalls) -> Campaign:
    """The export goes to its job as a file, so that its size costs no memory."""
    upload = calls.form.get("file")
    if not (isinstance(upload, UploadFile) and upload.filename):
        raise Refusal("malformed", "Choose an export to restore.")
    typed = calls.value("rename")
    name = NAME.read(tidy(typed)) if typed.strip() else None
    with files.faults("The export", "written"), draft_in(calls.site.scratch) as path:
        with path.open("wb") as file:
            while chunk := await upload.read(_CHUNK):
                file.write(chunk)
        return await calls.job(restore_job(path, upload.filename, name))


@page_with_jobs(
    "/restore",
    method=HttpMethod.POST,
    largest=LARGEST_EXPORT + LARGEST_REQUEST,
    middleware=[_for_the_host],
)
async def restore(calls: PageCalls) -> Page:
    try:
        campaign = await _restore_upload(calls)
    except Refusal as refusal:
        return await calls.read(partial(show_front, refusal=refusal))
    home = calls.at(f"/c/{campaign.slug}")
    return calls.go(f"{home}/seats" if calls.site.is_served else home)


ROUTES = [record, export, restore]
