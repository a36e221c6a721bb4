"""The scripts, styles and pictures that lie in the pages' folders, at `/static/NAME`.

A name is looked up among the files that were found, and never reaches the disk.
"""

from pathlib import Path
from zlib import crc32

from litestar import HttpMethod, Response, route
from litestar.exceptions import NotFoundException

from rollbook.render.html import STYLES
from rollbook.web.common.page_requests import AnyRequest, Page

_COMMON = Path(__file__).parent
_STYLESHEET = "table.css"
# These are not taken from `mimetypes`, which on Windows believes the registry.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def find_static_files(web: Path) -> dict[str, list[Path]]:
    """Each public name, with the files that are joined to make it.

    The folders' styles make one stylesheet. The common ones come first, so that a folder's own
    rules win over them.
    """
    common = web / _COMMON.name
    styles = sorted(web.glob("*/*.css"), key=lambda file: (file.parent != common, file))
    found = {_STYLESHEET: styles}
    for file in [*STYLES.iterdir(), *web.glob("*/**/*")]:
        if file.suffix not in _TYPES or file in styles:
            continue
        if file.name in found:
            raise ValueError(f"{file} and {found[file.name][0]} would have the same address.")
        found[file.name] = [file]
    return found


STATIC_FILES = find_static_files(_COMMON.parent)


def static_content(name: str) -> bytes:
    return b"\n".join(file.read_bytes() for file in STATIC_FILES[name])


@route(
    "/static/{name:str}",
    http_method=[HttpMethod.GET, HttpMethod.HEAD],
    include_in_schema=False,
    sync_to_thread=True,
)
def asset(request: AnyRequest) -> Page:
    name = request.path_params["name"]
    if name not in STATIC_FILES:
        raise NotFoundException
    content = static_content(name)
    headers = {"ETag": f'"{crc32(content)}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(None, status_code=304, headers=headers)
    return Response(content, media_type=_TYPES[Path(name).suffix], headers=headers)
