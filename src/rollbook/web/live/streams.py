"""Live updates.

A stream says only that what its page shows has changed. The page then asks again as its own seat,
so there is nothing in a stream to leak. Changes are found by looking at the file, so those made
from a terminal or a bot are noticed like any other.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from litestar import get
from litestar.datastructures import FormMultiDict
from litestar.response import ServerSentEvent, ServerSentEventMessage

from rollbook.core.refusal import Refusal
from rollbook.features.reading.view import ReadingView
from rollbook.features.sheets.view import SheetView
from rollbook.hosting.server import surviving_faults
from rollbook.referee.lobby import Lobby
from rollbook.store.campaigns import Campaign
from rollbook.web.common.host_keys import Badge
from rollbook.web.common.keyring import held_by
from rollbook.web.common.page_requests import AnyRequest, PageRequest
from rollbook.web.server_site import ServerSite

TICK = 0.5  # seconds between looks at the file
TICKS_A_DEADLINE_CHECK = 4
HEARTBEAT = 25  # seconds; proxies drop a silent stream
MOST_STREAMS = 100  # for one seat


class Subject(NamedTuple):
    """What a page shows, and to whom. With no scene or name, any change concerns it."""

    campaign: Campaign
    seat: int
    token: str
    badge: Badge
    scene: int | None
    name: str

    def version(self, lobby: Lobby) -> object:
        """None once its seat has ended."""
        if (held := held_by(lobby, self.campaign.slug, self.token, self.badge)) is None:
            return None
        session = lobby.sit(*held)
        narrow = self.scene or self.name
        return ReadingView(session).version(self.scene, self.name) if narrow else session.revision()


class _Stream:
    def __init__(self, subject: Subject, version: object, revision: int) -> None:
        self.subject, self.version, self.revision = subject, version, revision
        self.changed = asyncio.Event()


class Live:
    def __init__(self, site: ServerSite) -> None:
        self.counts = Counter[tuple[int, str]]()
        self._site, self._closed = site, False
        self._streams: set[_Stream] = set()

    async def watch(self) -> None:
        for tick in count():
            with surviving_faults():
                if tick % TICKS_A_DEADLINE_CHECK == 0:
                    await self._site.enforce_deadlines()
                if self._streams:
                    await self._wake(list(self._streams))
            await asyncio.sleep(TICK)

    async def _wake(self, streams: list[_Stream]) -> None:
        def look(lobby: Lobby) -> tuple[dict[Campaign, int], dict[Subject, object]]:
            now = {each: lobby.revision(each) for each in {s.subject.campaign for s in streams}}
            behind = {s.subject for s in streams if s.revision != now[s.subject.campaign]}
            return now, {subject: subject.version(lobby) for subject in behind}

        revisions, versions = await self._site.read(look)
        for stream in streams:
            stream.revision = revisions[stream.subject.campaign]
            if (version := versions.get(stream.subject, stream.version)) != stream.version:
                stream.version = version
                stream.changed.set()

    def is_looking(self, campaign: Campaign, seat: int) -> bool:
        """A page gives up its stream when it is out of sight."""
        return any(
            (s.subject.campaign.id, s.subject.seat) == (campaign.id, seat) for s in self._streams
        )

    def close(self) -> None:
        self._closed = True
        for stream in self._streams:
            stream.changed.set()

    async def events(self, stream: _Stream) -> AsyncIterator[ServerSentEventMessage]:
        """The campaign's revision: at first, and then whenever a change concerns the page."""
        seat = (stream.subject.campaign.id, stream.subject.token)
        self._streams.add(stream)
        self.counts[seat] += 1
        try:
            yield ServerSentEventMessage(data=str(stream.revision))
            while not self._closed and stream.version is not None:
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await stream.changed.wait()
                if stream.changed.is_set():
                    stream.changed.clear()
                    yield ServerSentEventMessage(data=str(stream.revision))
                else:
                    yield ServerSentEventMessage(data=None, comment="")
        finally:
            self._streams.discard(stream)
            self.counts[seat] -= 1


@get("/c/{slug:str}/live", include_in_schema=False)
async def listen(request: AnyRequest) -> ServerSentEvent:
    site: ServerSite = request.app.state.site
    live: Live = request.app.state.live

    def start(lobby: Lobby) -> tuple[Subject, object, int]:
        visit = PageRequest(site, lobby, request, FormMultiDict())
        name = (
            SheetView(visit.session).character(visit.query("name")).name
            if visit.query("name")
            else ""
        )
        subject = Subject(
            visit.key.campaign,
            visit.seat.number,
            visit.key.token,
            visit.badge,
            visit.number("scene"),
            name,
        )
        return subject, subject.version(lobby), visit.session.revision()

    stream = _Stream(*await site.read(start))
    if live.counts[stream.subject.campaign.id, stream.subject.token] >= MOST_STREAMS:
        raise Refusal("limit", f"One seat may have {MOST_STREAMS} live pages open.")
    return ServerSentEvent(live.events(stream))
