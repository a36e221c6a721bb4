"""The host's page of groups, and the link with which a group starts its own campaigns."""

from litestar import HttpMethod

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.core.report import Line, Link, Report
from rollbook.core.value_kinds import NAME
from rollbook.features.groups.storage import Groups
from rollbook.web.common.page_requests import Page, PageRequest, page


def _require_host(visit: PageRequest) -> None:
    if not visit.is_host:
        raise Refusal("forbidden", "That page is the host's.")


def _show(visit: PageRequest, refusal: Refusal | None = None, answer: Report | None = None) -> Page:
    groups = Groups(visit.lobby).every()
    campaigns = {name: visit.lobby.of_group(name) for name in groups}
    typed = visit.value("name") if refusal else ""
    return visit.show(
        "groups/groups.html",
        refusal,
        answer=answer,
        groups=groups,
        campaigns=campaigns,
        typed=typed,
    )


@page("/groups")
def groups(visit: PageRequest) -> Page:
    _require_host(visit)
    return _show(visit)


@page("/groups", method=HttpMethod.POST)
def change(visit: PageRequest) -> Page:
    _require_host(visit)
    groups = Groups(visit.lobby)
    press = visit.value("press")
    try:
        name = NAME.read(tidy(visit.value("name")))
        known = groups.known_as(name)
        if known and press == "revoke":
            groups.revoke(known)
            return visit.go("/groups")
        # Its link would open that group's campaigns to a stranger.
        if known and press != "replace":
            raise Refusal("illegal", f"There is already a group {known}.")
    except Refusal as refusal:
        return _show(visit, refusal)
    link = Link("Link", f"{visit.site.url}/start/{groups.new_token(known or name)}")
    note = Line("Send it to their GM alone: it is their key, and it is not shown again.")
    return _show(visit, answer=Report(f"A link for {known or name}", (link, note)))


@page("/start/{token:str}")
def start(visit: PageRequest) -> Page:
    token = visit.value("token")
    if Groups(visit.lobby).holder_of(token) is None:
        raise Refusal("forbidden", "That link no longer works. Ask the host for a new one.")
    return visit.go("/", visit.site.cookie("group"), visit.badge.cookie_with(visit.lobby, token))


ROUTES = [groups, change, start]
