"""Asking to be told of one's move: by push, or in a feed."""

from datetime import datetime

from litestar import HttpMethod, Response
from litestar.utils.scope.state import ScopeState

from rollbook.core.refusal import Refusal
from rollbook.core.report import Report
from rollbook.core.wording import lasting
from rollbook.features.farewells.finding import require_not_deleted
from rollbook.features.notices.finding import reader_of
from rollbook.features.notices.model import Device
from rollbook.features.notices.outbox import NoticeOutbox, id_of
from rollbook.features.notices.verbs import Feed
from rollbook.web.common.page_requests import TEMPLATES, Page, PageRequest, page
from rollbook.web.notices import push
from rollbook.web.notices.notifier import address_of

_LONGEST_KEY = 200  # characters


def _show(visit: PageRequest, refusal: Refusal | None = None, answer: Report | None = None) -> Page:
    listener = NoticeOutbox(visit.session).listener()
    return visit.show("notices/notices.html", refusal, answer=answer, listener=listener)


def _device_sent(visit: PageRequest) -> Device:
    p256dh = visit.value("p256dh")[:_LONGEST_KEY]
    auth = visit.value("auth")[:_LONGEST_KEY]
    return push.checked(Device(visit.value("endpoint"), p256dh, auth))


def _state_of(device: Device, now: datetime) -> str:
    if device.has_ended:
        return "Notices have stopped, because this browser's push service ended them."
    sentences = ["Notices are on."]
    if device.failures:
        tries = "try" if device.failures == 1 else f"{device.failures} tries"
        cause = device.cause or "refused"
        sentences = [
            "Notices are not reaching this device.",
            f"The last {tries} failed: its push service {cause}.",
            "If this goes on, turn them off and on again, or use the feed.",
        ]
    if device.held_until and device.held_until > now:
        wait = lasting((device.held_until - now).total_seconds())
        sentences.append(f"The push service has asked Rollbook to wait for {wait}.")
    if device.wants_test:
        sentences.append("A test notice is about to be sent.")
    return " ".join(sentences)


@page("/c/{slug:str}/notices")
def notices(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/notices", method=HttpMethod.POST)
def change(visit: PageRequest) -> Page:
    outbox = NoticeOutbox(visit.session)
    try:
        match visit.value("press"):
            case "on":
                outbox.subscribe(_device_sent(visit))
            case "off":
                outbox.unsubscribe(visit.value("endpoint"))
            case "test":
                outbox.want_test(visit.value("endpoint"))
            case "posts" | "no posts" as press:
                outbox.want_posts(press == "posts")
            case "feed":
                return _show(visit, answer=visit.session.submit(Feed()).report)
    except Refusal as refusal:
        return _show(visit, refusal)
    return visit.go(visit.url("/notices"))


@page("/c/{slug:str}/notices/devices")
def devices(visit: PageRequest) -> Page:
    """How a seat's devices stand, with all that a script needs to renew one without a page."""
    states = {
        id_of(device): {
            "ended": device.has_ended,
            "failing": device.failures > 0,
            "state": _state_of(device, visit.session.now),
        }
        for device in NoticeOutbox(visit.session).listener().devices
    }
    key = push.public_part(push.key_of(visit.lobby))
    csrf = ScopeState.from_scope(visit.request.scope).csrf_token
    return Response({"devices": states, "key": key, "csrf": csrf})


@page("/c/{slug:str}/notices/devices", method=HttpMethod.POST)
def renew(visit: PageRequest) -> Page:
    NoticeOutbox(visit.session).renew(visit.value("old"), _device_sent(visit))
    return Response(None, status_code=204)


@page("/feed/{token:str}")
def feed(visit: PageRequest) -> Page:
    session = reader_of(visit.lobby, visit.value("token"))
    if session is None:
        require_not_deleted(visit.lobby, [visit.value("token")])
        raise Refusal("unknown", "That feed has ended. Get another under Notices.")
    atom = TEMPLATES.get_template("notices/feed.xml").render(
        session=session,
        site=visit.site.url,
        notices=NoticeOutbox(session).listener().notices[::-1],
        address_of=address_of,
    )
    return Response(atom, media_type="application/atom+xml")


ROUTES = [notices, change, devices, renew, feed]
