"""One seat's notices, and which of them each of its devices has still to be sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from rollbook.core.refusal import Refusal
from rollbook.features.notices.model import Device, Listener, Notice
from rollbook.features.notices.news import catch_up, is_news, listener_of
from rollbook.features.notices.storage import Listeners
from rollbook.referee.session import Session
from rollbook.store.tokens import digest

GATHERING = timedelta(seconds=20)  # notices that come within this time go in one message
MOST_DEVICES = 10
MOST_TRIES = 12


class Parcel(NamedTuple):
    """What goes to a device in one message. A test has no notices."""

    device: Device
    notices: list[Notice]


class Outcome(Enum):
    SENT = auto()
    UNANSWERED = auto()  # it may have arrived, so it is not sent again
    REFUSED = auto()
    ENDED = auto()


class Delivery(NamedTuple):
    """What became of a parcel."""

    outcome: Outcome
    cause: str = ""
    wait: timedelta = timedelta()  # that the push service asked for


def id_of(device: Device) -> str:
    """What pages call a device, since its endpoint is a secret."""
    return digest(device.endpoint)


class NoticeOutbox:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._ctx = session.context()

    def listener(self) -> Listener:
        return listener_of(self._ctx)

    def subscribe(self, device: Device) -> None:
        with self._changing() as listener:
            known = _find(listener, id_of(device))
            if known is None or known.has_ended:
                device.told = listener.last_notice
                _add(listener, device)

    def renew(self, old_id: str, device: Device) -> None:
        """The new subscription is sent whatever the old one missed. One that is off stays off."""
        with self._changing() as listener:
            if old := _find(listener, old_id):
                listener.devices.remove(old)
                device.told = old.told
                device.wants_test = old.wants_test
                _add(listener, device)

    def unsubscribe(self, endpoint: str) -> None:
        with self._changing() as listener:
            listener.devices = [each for each in listener.devices if each.endpoint != endpoint]

    def want_posts(self, wanted: bool) -> None:
        with self._changing() as listener:
            listener.wants_posts = wanted

    def want_test(self, endpoint: str) -> None:
        with self._changing() as listener:
            device = _find(listener, digest(endpoint))
            if device is None:
                raise Refusal("illegal", "Notices are off on this device. Turn them on first.")
            device.wants_test = True

    def take(self, *, is_looking: bool) -> list[Parcel]:
        """What is ready to go. It counts as sent from here on, so no restart sends it again."""
        taken = []
        with self._changing() as listener:
            for device in listener.devices:
                ready = self._ready_at(listener, device)
                if ready is None or ready > self._session.now:
                    continue
                if device.wants_test:
                    taken.append(Parcel(device, []))
                    device.wants_test = False
                elif not is_looking:
                    taken.append(Parcel(device, self._untold(listener, device)))
                    device.told = listener.last_notice
        return taken

    def settle(self, parcel: Parcel, delivery: Delivery) -> None:
        """Note what became of a parcel. One that was refused is retried, less and less often."""
        now = self._session.now
        with self._changing() as listener:
            device = _find(listener, id_of(parcel.device))
            if device is None:
                return
            device.cause = delivery.cause
            device.resting_until = None
            if delivery.outcome is Outcome.SENT:
                device.failures = 0
                return
            device.failures += 1
            if delivery.wait:
                device.held_until = now + delivery.wait
            if delivery.outcome is Outcome.ENDED:
                device.has_ended = True
                _put_back(device, parcel)
            elif delivery.outcome is Outcome.REFUSED and device.failures < MOST_TRIES:
                device.resting_until = now + GATHERING * 2**device.failures
                _put_back(device, parcel)

    def _untold(self, listener: Listener, device: Device) -> list[Notice]:
        later = (notice for notice in listener.notices if notice.number > device.told)
        return [notice for notice in later if is_news(self._ctx, listener, notice)]

    def _ready_at(self, listener: Listener, device: Device) -> datetime | None:
        """When the device's next message may go, or None if there is nothing to send it."""
        if device.has_ended:
            return None
        if device.wants_test:
            return device.held_until or self._session.now
        untold = self._untold(listener, device)
        if not untold:
            return None
        gathered = untold[0].at + GATHERING
        not_before = [gathered, device.resting_until, device.held_until]
        return max(at for at in not_before if at)

    @contextmanager
    def _changing(self) -> Iterator[Listener]:
        """The listener, up to date. It is saved afterwards, with the time to look at it again."""
        with self._session.database.transaction(write=True):
            listener = self.listener()
            times = catch_up(self._ctx, listener)
            yield listener
            for device in listener.devices:
                if ready := self._ready_at(listener, device):
                    times.append(ready)
            self._ctx.store.rows(Listeners).save(listener, min(times, default=None))


def _find(listener: Listener, device_id: str) -> Device | None:
    for device in listener.devices:
        if id_of(device) == device_id:
            return device
    return None


def _add(listener: Listener, device: Device) -> None:
    """Add a device. If there are too many, those that have ended go first, and then the oldest."""
    others = [each for each in listener.devices if each.endpoint != device.endpoint]
    others.sort(key=lambda each: not each.has_ended)
    listener.devices = [*others, device][-MOST_DEVICES:]


def _put_back(device: Device, parcel: Parcel) -> None:
    """Count the parcel's notices as unsent again."""
    if parcel.notices:
        device.told = min(device.told, parcel.notices[0].number - 1)
