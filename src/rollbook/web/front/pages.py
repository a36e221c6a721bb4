"""The front page, the host's way in, and starting a campaign."""

from litestar import HttpMethod

from rollbook.books import installed
from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import NAME
from rollbook.features.campaigns.samples import open_sample
from rollbook.features.own_rules.model import BOOK_ID as OWN_BOOK
from rollbook.features.settings.verbs import Configure
from rollbook.referee.seat import OWNER, Seat
from rollbook.store.campaigns import Campaign
from rollbook.web.common import host_keys
from rollbook.web.common.keyring import slugs_in
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.own_rules.beginning import start_with_own_rules, starter_files


def show_front(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    groups = visit.badge.groups(visit.lobby)
    return visit.show(
        "front/front.html",
        refusal,
        places=_places(visit, groups),
        books=installed(),
        starters=starter_files(),
        group=groups[0] if groups else None,
        groups=groups,
        chosen=visit.value("group"),
        sent=visit,
        refused_form=_refused_form(visit),
    )


def _refused_form(visit: PageRequest) -> str:
    """The form that a refusal belongs in, which is known by the name of its box."""
    boxes = ["link"] if visit.site.is_served else []
    if visit.site.has_safe_home:
        boxes += ["name", "rename"]
    for box in boxes:
        if box in visit.form:
            return box
    return ""


def _places(visit: PageRequest, groups: list[str]) -> list[tuple[Campaign, Seat]]:
    """Each campaign at which this browser has a seat. Those of its own groups come first."""
    slugs = []
    for group in groups:
        slugs += [campaign.slug for campaign in visit.lobby.of_group(group)]
    slugs += slugs_in(visit.request.cookies)
    places = []
    for slug in dict.fromkeys(slugs):
        if key := visit.keyring_at(slug).key():
            places.append((key.campaign, key.seat))
    return places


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


def way_in(visit: PageRequest, campaign: Campaign) -> str:
    """The address of a campaign's list of scenes, or of its scene if it has only one."""
    home = visit.at(f"/c/{campaign.slug}")
    has_several_scenes = len(visit.lobby.sit(campaign).scenes()) > 1
    return home if has_several_scenes else f"{home}/s/1"


def _group_to_start_for(visit: PageRequest) -> str:
    groups = visit.badge.groups(visit.lobby)
    if chosen := visit.value("group"):
        groups = [group for group in groups if group == chosen]
    if not groups:
        raise Refusal("forbidden", "To start a campaign, ask the host for a link.")
    return groups[0]


def _set_up(visit: PageRequest, campaign: Campaign) -> None:
    """Turn on the settings that were ticked."""
    settings = Configure(
        approval=True if visit.value("approval") else None,
        forum_dice=True if visit.value("forum") else None,
    )
    if settings != Configure():
        visit.lobby.sit(campaign, OWNER).submit(settings)


def _start(visit: PageRequest, group: str) -> Campaign:
    name = NAME.read(tidy(visit.value("name")))
    if visit.value("book") == OWN_BOOK:
        return start_with_own_rules(visit, name, group)
    return visit.lobby.create(name, visit.value("book"), group)


@page("/new", method=HttpMethod.POST)
def new(visit: PageRequest) -> Page:
    group = _group_to_start_for(visit)
    try:
        if sample := visit.value("sample"):
            campaign = open_sample(visit.lobby, sample, group)
        else:
            campaign = _start(visit, group)
            _set_up(visit, campaign)
    except Refusal as refusal:
        return show_front(visit, refusal)
    if visit.value("book") == OWN_BOOK:
        return visit.go(visit.at(f"/c/{campaign.slug}/rulebook/edit"))
    if visit.value("forum"):
        return visit.go(visit.at(f"/c/{campaign.slug}/s/1/catch-up"))
    return visit.go(way_in(visit, campaign))


ROUTES = [front, host, new]
