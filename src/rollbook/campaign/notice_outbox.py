"""One seat's notices, and which of them each of its devices has still to be sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from rollbook.campaign.model import Device, Listener, Notice
from rollbook.campaign.queries.notices import catch_up, is_news, listener_of
from rollbook.campaign.session import Session

GATHERING = timedelta(seconds=20)  # in which notices become one
MOST_DEVICES, MOST_REFUSALS = 10, 12


class NoticeOutbox:
    def __init__(self, session: Session) -> None:
        self._session, self._ctx = session, session._context()

    def listener(self) -> Listener:
        return listener_of(self._ctx)

    def subscribe(self, device: Device) -> None:
        with self._changing() as listener:
            device.told = listener.notices[-1].number if listener.notices else 0
            if all(each.endpoint != device.endpoint for each in listener.devices):
                listener.devices = [*listener.devices, device][-MOST_DEVICES:]

    def unsubscribe(self, endpoint: str) -> None:
        with self._changing() as listener:
            listener.devices = [each for each in listener.devices if each.endpoint != endpoint]

    def want_posts(self, wanted: bool) -> None:
        with self._changing() as listener:
            listener.wants_posts = wanted

    def take(self, *, is_looking: bool) -> list[tuple[Device, list[Notice]]]:
        """What is ready to go. It counts as sent from here on, so no restart sends it again."""
        taken = []
        with self._changing() as listener:
            for device in () if is_looking else listener.devices:
                ready = self._ready_at(listener, device)
                if ready and ready <= self._session.now:
                    taken.append((device, self._untold(listener, device)))
                    device.told = listener.notices[-1].number
        return taken

    def settle(self, endpoint: str, refused: list[Notice]) -> None:
        """What a push service refused is tried again, less and less often."""
        with self._changing() as listener:
            for device in (each for each in listener.devices if each.endpoint == endpoint):
                device.refusals = device.refusals + 1 if refused else 0
                if 0 < device.refusals < MOST_REFUSALS:
                    device.told = min(device.told, refused[0].number - 1)
                    device.resting_until = self._session.now + GATHERING * 2**device.refusals

    def _untold(self, listener: Listener, device: Device) -> list[Notice]:
        later = (notice for notice in listener.notices if notice.number > device.told)
        return [notice for notice in later if is_news(self._ctx, listener, notice)]

    def _ready_at(self, listener: Listener, device: Device) -> datetime | None:
        if not (untold := self._untold(listener, device)):
            return None
        return max(filter(None, [untold[0].at + GATHERING, device.resting_until]))

    @contextmanager
    def _changing(self) -> Iterator[Listener]:
        with self._session._database.transaction(write=True):
            times = catch_up(self._ctx, listener := self.listener())
            yield listener
            times += filter(None, (self._ready_at(listener, each) for each in listener.devices))
            self._ctx.store.listeners.save(listener, min(times, default=None))
