"""Emptying the seats' outboxes, while the server runs."""

import asyncio
from collections.abc import Callable
from functools import partial

import httpx

from rollbook.campaign.lobby import Lobby
from rollbook.campaign.model import Campaign, Device, Notice
from rollbook.campaign.notice_outbox import NoticeOutbox
from rollbook.campaign.service import surviving_faults
from rollbook.web import push
from rollbook.web.site import Site

TICK = 5.0  # seconds
_MOST_LINES = 3


def address_of(campaign: Campaign, notice: Notice) -> str:
    return f"/c/{campaign.slug}/s/{notice.scene}{'#moves' * bool(notice.key)}"


def message_of(campaign: Campaign, notices: list[Notice]) -> dict[str, str]:
    """Several become one, which leads with the latest move."""
    first, *rest = sorted(notices, key=lambda notice: (not notice.key, -notice.number))
    lines = list(dict.fromkeys(notice.text[:200] for notice in (first, *rest)))
    more = [f"And {len(lines) - _MOST_LINES} more."] if lines[_MOST_LINES:] else []
    return {
        "title": f"{first.title} · {campaign.name}",
        "body": "\n".join([*lines[:_MOST_LINES], *more]),
        "url": address_of(campaign, first),
    }


class Notifier:
    def __init__(self, site: Site, is_looking: Callable[[Campaign, int], bool]) -> None:
        self._site, self._is_looking = site, is_looking
        self._client: httpx.AsyncClient | None = None

    async def watch(self) -> None:
        try:
            # Each is sent by a task of its own, so that a service which hangs holds up no other.
            async with asyncio.TaskGroup() as sending:
                while True:
                    with surviving_faults():
                        for listener in await self._site.run(Lobby.listeners_behind):
                            for parcel in await self._take(*listener):
                                sending.create_task(self._send(*listener, *parcel))
                    await asyncio.sleep(TICK)
        finally:
            if self._client:
                await self._client.aclose()

    async def _take(self, campaign: Campaign, seat: int) -> list[tuple[Device, list[Notice]]]:
        take = partial(NoticeOutbox.take, is_looking=self._is_looking(campaign, seat))
        with surviving_faults():
            return await self._site.run(
                lambda lobby: (
                    take(NoticeOutbox(s)) if (s := lobby.listening(campaign, seat)) else []
                )
            )
        return []

    async def _send(
        self, campaign: Campaign, seat: int, device: Device, told: list[Notice]
    ) -> None:
        def record(lobby: Lobby) -> None:
            if (session := lobby.listening(campaign, seat)) is None:
                return
            if outcome is push.Outcome.ENDED:
                NoticeOutbox(session).unsubscribe(device.endpoint)
            else:
                NoticeOutbox(session).settle(
                    device.endpoint, told * (outcome is push.Outcome.REFUSED)
                )

        with surviving_faults():
            self._client = self._client or httpx.AsyncClient(
                follow_redirects=False, trust_env=False
            )
            key, message = await self._site.run(push.key_of), message_of(campaign, told)
            outcome = await push.send(self._client, key, self._site.url, device, message)
            await self._site.run(record)
