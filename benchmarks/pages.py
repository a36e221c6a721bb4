"""An open scene page, which makes the requests that its script would."""

import asyncio
import html
import re

import httpx

ROOM = 20  # as in thread.js
_HIDDEN = re.compile(r'type="hidden" name="([^"]+)" value="([^"]*)"')


def client_for(server):
    url = f"http://127.0.0.1:{server.port}"
    return httpx.AsyncClient(base_url=url, timeout=None, trust_env=False, verify=False)


def hidden_fields(page):
    return {name: html.unescape(value) for name, value in _HIDDEN.findall(page)}


def _data(name, page):
    return [html.unescape(value) for value in re.findall(f'data-{name}="([^"]*)"', page)]


class Page:
    def __init__(self, client, address):
        self.client, self.address = client, address
        self.refreshes, self.busy = 0, False
        self._loaded, self._read = set(), 0
        self._wanted = asyncio.Event()

    async def load(self):
        """All that opening it asks for, but the stream and what is cached."""
        self._page = await self._get(self.address)
        self._fields = hidden_fields(self._page)
        await self._dress()

    async def follow(self):
        """As live.js does: one refresh at a time, and one more if it was asked for meanwhile."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_refreshing())
            async with self.client.stream("GET", _data("stream", self._page)[0]) as stream:
                stream.raise_for_status()
                async for line in stream.aiter_lines():
                    revision = int(_data("revision", self._page)[0])
                    if line.startswith("data:") and int(line[5:].strip() or 0) > revision:
                        self._wanted.set()

    async def _keep_refreshing(self):
        while await self._wanted.wait():
            self._wanted.clear()
            self.busy = True
            thread = {key: _data(key, self._page)[0] for key in ("from", "unread")}
            size = len(_data("post", self._page)) + ROOM
            self._page = await self._get(self.address, **thread, size=size)
            await asyncio.gather(self._dress(), self._sync_draft())
            self.refreshes, self.busy = self.refreshes + 1, False

    async def _sync_draft(self):
        """As draft.js does for boxes that nobody has typed in."""
        draft = {key: self._fields[f"draft.{key}"] for key in ("voice", "id")}
        draft |= dict.fromkeys(("prose", "lines", "prose_was", "lines_was"), "")
        draft |= {"writer": id(self), "edits": 0, "edits_was": 0}
        await self._post(f"{self.address}/draft", {f"draft.{k}": v for k, v in draft.items()})

    async def _dress(self):
        """Load advice and outlooks that are new, and mark the last post as read."""
        boxes = set(_data("load", self._page))
        await asyncio.gather(*map(self._get, boxes - self._loaded))
        self._loaded = boxes
        if (last := max(map(int, _data("post", self._page)), default=0)) > self._read:
            self._read = last
            await self._post(_data("read", self._page)[0], {"posts": last})

    async def _get(self, address, **query):
        return (await self.client.get(address, params=query or None)).raise_for_status().text

    async def _post(self, address, fields):
        marks = {key: self._fields[key] for key in ("_csrf_token", "_seat")}
        (await self.client.post(address, data=fields | marks)).raise_for_status()
