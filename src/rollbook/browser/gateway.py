"""What the service worker calls: a request in, and the application's reply out."""

import asyncio
import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple, cast
from urllib.parse import unquote

from rollbook.browser.app import create_app
from rollbook.browser.keep_alive import Pauses
from rollbook.browser.site import BrowserSite
from rollbook.web.common import host_keys

FOLDER = Path("/campaigns")  # in Pyodide's memory


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    wants_numpy: bool


class Gateway:
    def __init__(self, stored: Any, base: str) -> None:
        """`stored` is the file as the browser last kept it, which is empty the first time."""
        sys.set_int_max_str_digits(0)  # exact odds have long fractions
        shutil.rmtree(FOLDER, ignore_errors=True)
        FOLDER.mkdir()
        path = FOLDER / "rollbook.db"
        path.write_bytes(stored.to_bytes())
        self._site = BrowserSite(path, base, Pauses())
        self._app = create_app(self._site)
        self._stamp = self._site.stamp()
        self._cookies = self._site.write_now(lambda lobby: lobby.recall("cookies")) or ""

    async def answer(self, method: str, address: str, type: str, body: Any, safe: bool) -> Reply:
        """`address` starts below the site's own. `safe` is whether campaigns have a safe home."""
        self._site.has_safe_home = safe
        self._site.wants_numpy = False
        if not self._cookies:
            await self._sign_in()
        return await self._call(method, address, type, body.to_bytes())

    def changed_file(self) -> bytes | None:
        """Give the whole file, if it has changed since this was last asked."""
        stamp = self._site.stamp()
        if stamp == self._stamp:
            return None
        self._stamp = stamp
        return self._site.content()

    def close(self) -> None:
        self._site.close()

    async def _sign_in(self) -> None:
        """A service worker can neither set nor see cookies, so the host's are kept in the file."""
        link = self._site.write_now(host_keys.new_link)
        _, _, token = link.rpartition("/")
        reply = await self._call("GET", f"/host/{token}", "", b"")
        given = (value.partition(";")[0] for name, value in reply.headers if name == "set-cookie")
        self._cookies = "; ".join(given)
        self._site.write_now(lambda lobby: lobby.remember("cookies", self._cookies))

    async def _call(self, method: str, address: str, type: str, body: bytes) -> Reply:
        """Make one request of the application, as an ASGI server would."""
        path, _, query = address.partition("?")
        headers = {"cookie": self._cookies, "content-type": type, "content-length": str(len(body))}
        scope = {
            "type": "http",
            "method": method,
            "path": unquote(path),
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        sent: list[Any] = []
        received = asyncio.Queue[Any]()
        received.put_nowait({"type": "http.request", "body": body})

        async def send(message: Any) -> None:
            sent.append(message)
            if "body" in message and not message.get("more_body"):
                received.put_nowait({"type": "http.disconnect"})  # a stream waits for this

        await self._app(cast(Any, scope), received.get, send)
        start, *parts = sent
        return Reply(
            start["status"],
            [(name.decode().lower(), value.decode("latin-1")) for name, value in start["headers"]],
            b"".join(part["body"] for part in parts),
            self._site.wants_numpy,
        )
