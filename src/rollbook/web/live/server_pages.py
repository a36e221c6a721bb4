"""The address at which an open page listens for changes."""

from litestar import get
from litestar.datastructures import FormMultiDict
from litestar.response import ServerSentEvent

from rollbook.features.sheets.view import SheetView
from rollbook.web.common.page_requests import AnyRequest, PageRequest
from rollbook.web.live.streams import Live, Stream, Subject
from rollbook.web.site import Site


@get("/c/{slug:str}/live", include_in_schema=False)
async def listen(request: AnyRequest) -> ServerSentEvent:
    site: Site = request.app.state.site
    live: Live = request.app.state.live
    stream = await site.read(
        lambda lobby: _stream_for(PageRequest(site, lobby, request, FormMultiDict()))
    )
    live.require_room_for(stream)
    return ServerSentEvent(live.events(stream))


def _stream_for(visit: PageRequest) -> Stream:
    name = visit.query("name")
    if name:
        name = SheetView(visit.session).character(name).name
    subject = Subject(
        campaign=visit.key.campaign,
        seat=visit.seat.number,
        token=visit.key.token,
        badge=visit.badge,
        scene=visit.number("scene"),
        name=name,
    )
    if subject.scene:
        visit.session.scene(subject.scene)  # which refuses one that the seat may not read
    return Stream(subject, subject.version(visit.lobby), visit.session.revision())


ROUTES = [listen]
