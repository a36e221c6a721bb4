"""Getting in: the front page, links, and new campaigns."""

from litestar import HttpMethod, MediaType, Response

from rollbook.books import installed
from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.core.values import NAME
from rollbook.features.campaigns.samples import open_sample
from rollbook.features.receipts.lookup import receipt_for
from rollbook.features.seats.finding import seat_held_by
from rollbook.features.settings.verbs import Configure
from rollbook.referee.seat import OWNER
from rollbook.store.campaigns import Campaign
from rollbook.web.common import host_keys
from rollbook.web.common.keyring import seat_cookie, slugs_in
from rollbook.web.common.page_requests import Page, PageRequest, page


def show_front(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    groups = visit.badge.groups(visit.lobby)
    own = [campaign for group in groups for campaign in visit.lobby.of_group(group)]
    slugs = dict.fromkeys([*(campaign.slug for campaign in own), *slugs_in(visit.request.cookies)])
    keys = (visit.keyring_at(slug).key() for slug in slugs)
    return visit.show(
        "front/front.html",
        refusal,
        places=[(key.campaign, key.seat) for key in keys if key],
        books=installed(),
        group=groups[0] if groups else None,
        groups=groups,
        chosen=visit.value("group"),
        restoring="file" in visit.form,
        typed=visit.value("name"),
    )


@page("/", "/new", "/restore", "/open")
def front(visit: PageRequest) -> Page:
    return show_front(visit)


@page("/host/{token:str}", writes=True)
def host(visit: PageRequest) -> Page:
    if visit.is_host:
        return visit.go(visit.at("/"))
    if key := host_keys.sign_in(visit.lobby, visit.value("token")):
        return visit.go(visit.at("/"), visit.site.cookie("host"), key)
    raise Refusal("forbidden", "That host link is old. Rollbook prints a new one as it starts.")


@page("/join/{token:str}")
def join(visit: PageRequest) -> Page:
    held = seat_held_by(visit.lobby, token := visit.value("token"))
    if held is None:
        raise Refusal("forbidden", "That link no longer works. Ask your GM for a new one.")
    slug = held[0].slug
    return visit.go(
        _way_in(visit, held[0]), seat_cookie(slug), visit.keyring_at(slug).cookie(token)
    )


def _way_in(visit: PageRequest, campaign: Campaign) -> str:
    """A list of one scene would only be in the way."""
    return visit.at(f"/c/{campaign.slug}{'' if visit.lobby.sit(campaign).scenes()[1:] else '/s/1'}")


def _group_to_start_for(visit: PageRequest) -> str:
    groups = visit.badge.groups(visit.lobby)
    if chosen := visit.value("group"):
        groups = [group for group in groups if group == chosen]
    if not groups:
        raise Refusal("forbidden", "To start a campaign, ask the host for a link.")
    return groups[0]


@page("/new", method=HttpMethod.POST)
def new(visit: PageRequest) -> Page:
    group = _group_to_start_for(visit)
    try:
        if sample := visit.value("sample"):
            campaign = open_sample(visit.lobby, sample, group)
        else:
            name = NAME.read(tidy(visit.value("name")))
            campaign = visit.lobby.create(name, visit.value("book"), group)
            if visit.value("approval"):
                visit.lobby.sit(campaign, OWNER).submit(Configure(approval=True))
    except Refusal as refusal:
        return show_front(visit, refusal)
    return visit.go(_way_in(visit, campaign))


@page("/r/{code:str}")
def receipt(visit: PageRequest) -> Page:
    return visit.show("front/receipt.html", receipt=receipt_for(visit.lobby, visit.value("code")))


@page("/healthz")
def alive(visit: PageRequest) -> Page:
    visit.lobby.site_url()  # a read, which fails if the file cannot be used
    return Response("ok", media_type=MediaType.TEXT)


ROUTES = [alive, front, host, join, new, receipt]
