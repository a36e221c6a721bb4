"""A player's ways in, by a link that is opened or pasted, and the check that a server is up."""

from urllib.parse import urlsplit

from litestar import HttpMethod, MediaType, Response

from rollbook.core.refusal import Refusal
from rollbook.features.farewells.finding import require_not_deleted
from rollbook.features.seats.finding import seat_held_by
from rollbook.web.applications.applicants import page_of_applicant
from rollbook.web.common.keyring import seat_cookie
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.front.pages import show_front, way_in
from rollbook.web.front.pasted_links import path_in


@page("/join/{token:str}")
def join(visit: PageRequest) -> Page:
    token = visit.value("token")
    held = seat_held_by(visit.lobby, token)
    if held is None:
        if waiting := page_of_applicant(visit, token):
            return waiting
        require_not_deleted(visit.lobby, [token])
        raise Refusal("forbidden", "That link no longer works. Ask your GM for a new one.")
    campaign, _ = held
    tokens = visit.keyring_at(campaign.slug).cookie(first=token)
    return visit.go(way_in(visit, campaign), seat_cookie(campaign.slug), tokens)


@page("/open", method=HttpMethod.POST, writes=False)
def open_link(visit: PageRequest) -> Page:
    hosts = [urlsplit(visit.site.url).netloc, visit.request.url.netloc]
    try:
        return visit.go(path_in(visit.value("link"), hosts))
    except Refusal as refusal:
        return show_front(visit, refusal)


@page("/healthz")
def alive(visit: PageRequest) -> Page:
    visit.lobby.site_url()  # a read, which fails if the file cannot be used
    return Response("ok", media_type=MediaType.TEXT)


ROUTES = [join, open_link, alive]
