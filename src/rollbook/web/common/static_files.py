"""Styles, scripts and icons. A name is looked up in a list, and never reaches the disk."""

from pathlib import Path
from zlib import crc32

from litestar import HttpMethod, Response, route
from litestar.exceptions import NotFoundException

from rollbook.render.html import STYLES
from rollbook.web.common.page_requests import AnyRequest, Page

# Not from `mimetypes`, which on Windows believes the registry.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_FILES = {
    file.name: file
    for folder in (Path(__file__).parents[1] / "static", STYLES)
    for file in folder.iterdir()
    if file.suffix in _TYPES
}


@route(
    "/static/{name:str}",
    http_method=[HttpMethod.GET, HttpMethod.HEAD],
    include_in_schema=False,
    sync_to_thread=True,
)
def asset(request: AnyRequest) -> Page:
    if file := _FILES.get(request.path_params["name"]):
        headers = {"ETag": f'"{crc32(content := file.read_bytes())}"'}
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(None, status_code=304, headers=headers)
        return Response(content, media_type=_TYPES[file.suffix], headers=headers)
    raise NotFoundException
