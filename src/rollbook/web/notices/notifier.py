"""Emptying the seats' outboxes, while the server runs."""

import asyncio
import logging
from collections.abc import Callable
from urllib.parse import urlsplit

from rollbook.features.farewells.finding import has_farewells, take_farewells
from rollbook.features.farewells.storage import Farewell
from rollbook.features.notices.finding import listeners_behind, listening
from rollbook.features.notices.model import Notice
from rollbook.features.notices.outbox import NoticeOutbox, Outcome, Parcel
from rollbook.hosting.server import surviving_faults
from rollbook.referee.lobby import Lobby
from rollbook.store.campaigns import Campaign
from rollbook.store.tokens import digest
from rollbook.web.notices import push
from rollbook.web.site import Site

TICK = 5.0  # seconds
_MOST_LINES = 3

log = logging.getLogger(__name__)


def address_of(campaign: Campaign, notice: Notice) -> str:
    if notice.page:
        return f"/c/{campaign.slug}{notice.page}"
    scene = f"/c/{campaign.slug}/s/{notice.scene}"
    return f"{scene}#moves" if notice.key else scene


def message_of(campaign: Campaign, notices: list[Notice]) -> push.Message:
    """Join a device's notices into one message, which leads with the latest move."""
    first, *rest = sorted(notices, key=lambda notice: (not notice.key, -notice.number))
    lines = list(dict.fromkeys(notice.text[:200] for notice in (first, *rest)))
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"And {len(lines) - _MOST_LINES} more."]
    # Only moves in the same scenes replace it, so no post and no other scene can hide a move.
    moves = {address_of(campaign, notice) for notice in notices if notice.key}
    url = address_of(campaign, first)
    tag = digest(" ".join(sorted(moves)) or url)
    return push.Message(f"{first.title} · {campaign.name}", "\n".join(lines), url, tag)


def _test_message(campaign: Campaign) -> push.Message:
    url = f"/c/{campaign.slug}/notices"
    return push.Message(f"A test notice · {campaign.name}", "Notices reach this device.", url, url)


class Notifier:
    def __init__(self, site: Site, is_looking: Callable[[Campaign, int], bool]) -> None:
        self._site = site
        self._is_looking = is_looking
        self._sender: push.Sender | None = None

    async def watch(self) -> None:
        try:
            # Each is sent by a task of its own, so that a service which hangs holds up no other.
            async with asyncio.TaskGroup() as sending:
                while True:
                    with surviving_faults():
                        await self._start_sending(sending)
                    await asyncio.sleep(TICK)
        finally:
            if self._sender:
                await self._sender.close()

    async def _start_sending(self, sending: asyncio.TaskGroup) -> None:
        for campaign, seat in await self._site.read(listeners_behind):
            for parcel in await self._take(campaign, seat):
                sending.create_task(self._send(campaign, seat, parcel))
        if await self._site.read(has_farewells):
            for farewell in await self._site.write(take_farewells):
                sending.create_task(self._send_farewell(farewell))

    async def _send_farewell(self, farewell: Farewell) -> None:
        """It is tried once, so that nothing of the campaign has to be kept."""
        title = f"Campaign deleted · {farewell.name}"
        message = push.Message(title, "A GM deleted this campaign.", "/", digest(title))
        with surviving_faults():
            sender = await self._ready_sender()
            await sender.send(farewell.device, message)

    async def _ready_sender(self) -> push.Sender:
        if self._sender is None:
            key = await self._site.read(push.key_of)
            # Another task may have made it meanwhile.
            self._sender = self._sender or push.Sender(key, self._site.url)
        return self._sender

    async def _take(self, campaign: Campaign, seat: int) -> list[Parcel]:
        is_looking = self._is_looking(campaign, seat)

        def take(lobby: Lobby) -> list[Parcel]:
            session = listening(lobby, campaign, seat)
            return NoticeOutbox(session).take(is_looking=is_looking) if session else []

        with surviving_faults():
            return await self._site.write(take)
        return []

    async def _send(self, campaign: Campaign, seat: int, parcel: Parcel) -> None:
        def record(lobby: Lobby) -> None:
            if session := listening(lobby, campaign, seat):
                NoticeOutbox(session).settle(parcel, delivery)

        with surviving_faults():
            sender = await self._ready_sender()
            if parcel.notices:
                message = message_of(campaign, parcel.notices)
            else:
                message = _test_message(campaign)
            delivery = await sender.send(parcel.device, message)
            if delivery.outcome is not Outcome.SENT:
                log.warning(
                    "A notice for seat %d of %r failed: %s %s.",
                    seat,
                    campaign.name,
                    urlsplit(parcel.device.endpoint).hostname,  # the rest of it is a secret
                    delivery.cause,
                )
            await self._site.write(record)
