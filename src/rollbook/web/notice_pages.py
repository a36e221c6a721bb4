"""Asking to be told of one's move: by push, or in a feed."""

from litestar import HttpMethod, Response

from rollbook.campaign.model import Device
from rollbook.campaign.notice_outbox import NoticeOutbox
from rollbook.core.refusal import Refusal
from rollbook.core.report import Report
from rollbook.core.tokens import digest
from rollbook.language.general import Feed
from rollbook.web import push
from rollbook.web.notifier import address_of
from rollbook.web.page_requests import TEMPLATES, Page, PageRequest, page


def _show(visit: PageRequest, refusal: Refusal | None = None, answer: Report | None = None) -> Page:
    listener = NoticeOutbox(visit.session).listener()
    return visit.show(
        "notices.html",
        refusal,
        answer=answer,
        listener=listener,
        devices=[digest(device.endpoint) for device in listener.devices],
        key=push.public_part(push.key_of(visit.lobby)),
    )


@page("/c/{slug:str}/notices")
def notices(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/notices", method=HttpMethod.POST)
def change(visit: PageRequest) -> Page:
    outbox, endpoint = NoticeOutbox(visit.session), visit.value("endpoint")
    try:
        match visit.value("press"):
            case "on":
                keys = (visit.value(key)[:200] for key in ("p256dh", "auth"))
                outbox.subscribe(push.checked(Device(endpoint, next(keys), next(keys))))
            case "off":
                outbox.unsubscribe(endpoint)
            case "posts" | "no posts" as press:
                outbox.want_posts(press == "posts")
            case "feed":
                return _show(visit, answer=visit.session.submit(Feed()).report)
    except Refusal as refusal:
        return _show(visit, refusal)
    return visit.go(visit.url("/notices"))


@page("/feed/{token:str}")
def feed(visit: PageRequest) -> Page:
    if (session := visit.lobby.reader_of(visit.value("token"))) is None:
        raise Refusal("unknown", "That feed has ended. Get another under Notices.")
    atom = TEMPLATES.get_template("feed.xml").render(
        session=session,
        site=visit.site.url,
        notices=NoticeOutbox(session).listener().notices[::-1],
        address_of=address_of,
    )
    return Response(atom, media_type="application/atom+xml")


ROUTES = [notices, change, feed]
