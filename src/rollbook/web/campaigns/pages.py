"""Renaming a campaign, giving it to a group, and deleting it."""

from litestar import HttpMethod

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import NAME
from rollbook.features.campaigns.managing import delete_campaign, rename_campaign
from rollbook.features.groups.handing_over import give_to_group
from rollbook.features.groups.storage import Groups
from rollbook.web.common.page_requests import Page, PageRequest, page


def _groups(visit: PageRequest) -> list[str]:
    """The groups that this campaign could be given to. Only the host can give one of their own."""
    if visit.is_host and not visit.session.campaign.group:
        return list(Groups(visit.lobby).every())
    return []


def _give(visit: PageRequest, group: str) -> None:
    if group not in _groups(visit):
        raise Refusal("forbidden", "Only the host can give a campaign, and only once, to a group.")
    give_to_group(visit.lobby, visit.session.campaign, group)


def _show(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    if not visit.seat.is_gm:
        raise Refusal("forbidden", "That page is the GM's.")
    return visit.show("campaigns/campaign.html", refusal, groups=_groups(visit))


@page("/c/{slug:str}/campaign")
def campaign(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/campaign", method=HttpMethod.POST)
def change(visit: PageRequest) -> Page:
    try:
        if "delete" in visit.form:
            delete_campaign(visit.session, tidy(visit.value("delete")))
            return visit.go(visit.at("/"))
        if "group" in visit.form:
            _give(visit, visit.value("group"))
            return visit.go("/groups")
        rename_campaign(visit.session, NAME.read(tidy(visit.value("name"))))
    except Refusal as refusal:
        return _show(visit, refusal)
    return visit.go(visit.url())


ROUTES = [campaign, change]
