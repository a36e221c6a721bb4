"""`rollbook serve`."""

import gc
import socket
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from litestar import Litestar

from rollbook.core.refusal import Refusal
from rollbook.hosting import signals
from rollbook.web.app import create_app
from rollbook.web.server_site import ServerSite

GRACE = 5  # seconds that requests have to finish once the server is told to stop
# Seconds for which an idle connection stays open. Caddy reuses one for 120, and a post that it
# sends down one that is just being closed gets a 502.
KEEP_ALIVE = 150
# Seconds. A thread lets go of the interpreter at each query, and beside a slow page it would wait
# Python's usual 5 ms each time to get it back.
SWITCH_INTERVAL = 0.000_02


class Server(uvicorn.Server):
    def __init__(self, app: Litestar) -> None:
        # No access log, because a link's token is in its path.
        super().__init__(
            uvicorn.Config(
                app,
                access_log=False,
                log_level="warning",
                server_header=False,
                timeout_graceful_shutdown=GRACE,
                timeout_keep_alive=KEEP_ALIVE,
            )
        )
        self._app = app

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # uvicorn knows too few, and raises them again before the file closes

    def stop(self, _: int) -> None:
        """Told twice, it no longer waits for requests."""
        self.force_exit = self.should_exit
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.state.live.close()  # or uvicorn would wait for the streams for ever
        await super().shutdown(sockets)


def run(
    path: Path, host: str, port: int, url: str | None, greet: Callable[[Callable[[], str]], None]
) -> None:
    """Serve a file. `greet` is called once it listens, with the way to make a host's link."""
    if url is None and host in ("0.0.0.0", "::", ""):
        raise Refusal("malformed", "Say which address players will use: --url http://ADDRESS:PORT")
    with listen(host, port) as listener:
        port = listener.getsockname()[1]
        own = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        url = _checked(url or f"http://{own}")
        hosts = [urlsplit(url).netloc, own, f"127.0.0.1:{port}", f"localhost:{port}"]
        with closing(ServerSite(path, url)) as site:
            server = Server(create_app(site, hosts))
            signals.on_stop(server.stop)
            greet(site.new_host_link)
            gc.freeze()  # the routes and templates last for ever, so no collection need visit them
            sys.setswitchinterval(SWITCH_INTERVAL)
            server.run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise Refusal(
            "file", f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error
    # asyncio sets this only on sockets that it makes itself; without it each reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _checked(url: str) -> str:
    """The site's address as a browser would write it, without its scheme's usual port."""
    with suppress(ValueError):
        parts = urlsplit(url.rstrip("/").lower())
        has_more = parts.path or parts.query or parts.fragment
        if parts.scheme in ("http", "https") and parts.hostname and not has_more:
            usual = ":443" if parts.scheme == "https" else ":80"
            return f"{parts.scheme}://{parts.netloc.removesuffix(usual)}"
    raise Refusal("malformed", "--url is an address with no path: https://table.example.org")
