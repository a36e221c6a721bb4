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

from litestar.response import ServerSentEventMessage

from rollbook.core.refusal import Refusal
from rollbook.features.reading.view import ReadingView
from rollbook.features.waits.awaited import waits_of
from rollbook.hosting.server import surviving_faults
from rollbook.referee.lobby import Lobby
from rollbook.store.campaigns import Campaign
from rollbook.web.common.host_keys import Badge
from rollbook.web.common.keyring import held_by
from rollbook.web.server_site import ServerSite

TICK = 0.5  # seconds between looks at the file
TICKS_A_DEADLINE_CHECK = 4
HEARTBEAT = 25  # seconds; proxies drop a silent stream
MOST_STREAMS = 100  # for one seat


class Subject(NamedTuple):
    """What a page shows, and to whom. With no scene or name, it shows the whole campaign."""

    campaign: Campaign
    seat: int
    token: str
    badge: Badge
    scene: int | None
    name: str

    def version(self, lobby: Lobby) -> object:
        """A value that changes when the page would look different, or None if its seat ended."""
        held = held_by(lobby, self.campaign.slug, self.token, self.badge)
        if held is None:
            return None
        session = lobby.sit(*held)
        if self.scene or self.name:
            return ReadingView(session).version(self.scene, self.name)
        if session.seat.is_gm:
            return session.revision()
        # The revision also rises with a private post, and so would tell when one is sent.
        urgencies = [wait.urgency for wait in waits_of(session)]
        return ReadingView(session).version_of_all(), urgencies

    @property
    def holder(self) -> tuple[int, str]:
        """The campaign and the link, by which streams are counted."""
        return self.campaign.id, self.token


class Stream:
    """One open page, with the version and the campaign's revision that were last seen for it."""

    def __init__(self, subject: Subject, version: object, revision: int) -> None:
        self.subject = subject
        self.version = version
        self.revision = revision
        self.changed = asyncio.Event()


class Live:
    """A server's open streams, and the watch on the file that wakes them."""

    def __init__(self, site: ServerSite) -> None:
        self._site = site
        self._streams: set[Stream] = set()
        self._counts = Counter[tuple[int, str]]()
        self._closed = False

    async def watch(self) -> None:
        for tick in count():
            with surviving_faults():
                if tick % TICKS_A_DEADLINE_CHECK == 0:
                    await self._site.enforce_deadlines()
                if self._streams:
                    await self._wake(list(self._streams))
            await asyncio.sleep(TICK)

    async def _wake(self, streams: list[Stream]) -> None:
        """Signal each of these streams whose page would look different."""

        def look(lobby: Lobby) -> tuple[dict[Campaign, int], dict[Subject, object]]:
            campaigns = {stream.subject.campaign for stream in streams}
            revisions = {campaign: lobby.revision(campaign) for campaign in campaigns}
            behind = {
                stream.subject
                for stream in streams
                if stream.revision != revisions[stream.subject.campaign]
            }
            return revisions, {subject: subject.version(lobby) for subject in behind}

        revisions, versions = await self._site.read(look)
        for stream in streams:
            stream.revision = revisions[stream.subject.campaign]
            version = versions.get(stream.subject, stream.version)
            if version != stream.version:
                stream.version = version
                stream.changed.set()

    def is_looking(self, campaign: Campaign, seat: int) -> bool:
        """Whether the seat has a page in sight. A page gives up its stream when it is hidden."""
        return any(
            stream.subject.campaign.id == campaign.id and stream.subject.seat == seat
            for stream in self._streams
        )

    def require_room_for(self, stream: Stream) -> None:
        if self._counts[stream.subject.holder] >= MOST_STREAMS:
            raise Refusal("limit", f"One seat may have {MOST_STREAMS} live pages open.")

    def close(self) -> None:
        self._closed = True
        for stream in self._streams:
            stream.changed.set()

    async def events(self, stream: Stream) -> AsyncIterator[ServerSentEventMessage]:
        """The campaign's revision: at first, and then whenever a change concerns the page."""
        self._streams.add(stream)
        self._counts[stream.subject.holder] += 1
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
            self._counts[stream.subject.holder] -= 1
