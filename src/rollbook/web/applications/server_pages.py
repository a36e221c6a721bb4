"""Applying by a link, and the GM's pages for that link and for those who wait."""

from litestar import HttpMethod
from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact, Link, Report
from rollbook.features.applications.answering import Admissions
from rollbook.features.applications.applying import (
    application_of,
    apply,
    campaign_recruiting,
    to_try_again,
)
from rollbook.features.applications.model import LONGEST_SHEET, MOST_WAITING, RefusedPart
from rollbook.features.farewells.finding import require_not_deleted
from rollbook.features.importing.readings import Field
from rollbook.features.seats.finding import seat_held_by
from rollbook.features.seats.links import token_for
from rollbook.store.campaigns import Campaign
from rollbook.store.tokens import digest
from rollbook.web.common.keyring import seat_cookie, tokens_in
from rollbook.web.common.page_requests import TEMPLATES, Page, PageRequest, page
from rollbook.web.seats.links import seed_of

_PARTS = ("person", "character", "sheet")


def _campaign(visit: PageRequest) -> Campaign:
    link = visit.value("link")
    if campaign := campaign_recruiting(visit.lobby, link):
        return campaign
    if declined := to_try_again(visit.lobby, link):
        campaign, _ = declined
        return campaign
    require_not_deleted(visit.lobby, [link])
    raise Refusal("forbidden", "That link no longer takes applications. Ask the GM.")


def _show_form(visit: PageRequest, campaign: Campaign, refusal: Refusal | None = None) -> Page:
    held = tokens_in(visit.request.cookies.get(seat_cookie(campaign.slug), ""))
    return visit.show(
        "applications/apply.html",
        refusal,
        name=campaign.name,
        typed=_typed(visit),
        longest=LONGEST_SHEET,
        earlier=[token for token in held if _leads_somewhere(visit, token)],
    )


def _typed(visit: PageRequest) -> dict[str, str]:
    """What was sent, or else what a declined applicant sent before."""
    declined = to_try_again(visit.lobby, visit.value("link"))
    if declined and "sheet" not in visit.form:
        _, application = declined
        return {part: getattr(application, part) for part in _PARTS}
    return {part: visit.lines(part) for part in _PARTS}


def _leads_somewhere(visit: PageRequest, token: str) -> bool:
    return bool(application_of(visit.lobby, token) or seat_held_by(visit.lobby, token))


@page("/apply/{link:str}")
def form(visit: PageRequest) -> Page:
    return _show_form(visit, _campaign(visit))


@page("/apply/{link:str}", method=HttpMethod.POST)
def send(visit: PageRequest) -> Page:
    campaign = _campaign(visit)
    typed = {key: visit.lines(key) for key in _PARTS}
    # The same form, filled in the same way, gives the same link.
    token = token_for(f"{seed_of(visit)} {campaign.slug} applicant {typed}", 0)
    try:
        apply(visit.lobby, campaign, token, **typed)
    except Refusal as refusal:
        return _show_form(visit, campaign, refusal)
    return visit.go(f"/join/{token}")


def _show_list(
    visit: PageRequest, refusal: Refusal | None = None, answer: Report | None = None
) -> Page:
    return visit.show(
        "applications/applications.html",
        refusal,
        answer=answer,
        admissions=Admissions(visit.session),
        most=MOST_WAITING,
    )


@page("/c/{slug:str}/applications")
def applications(visit: PageRequest) -> Page:
    return _show_list(visit)


@page("/c/{slug:str}/applications", method=HttpMethod.POST)
def change_link(visit: PageRequest) -> Page:
    admissions = Admissions(visit.session)
    if "end" in visit.form:
        admissions.end_link()
        return visit.go(visit.url("/applications"))
    token = token_for(f"{seed_of(visit)} applications", 0)
    try:
        admissions.open_link(token, visit.value("replaces"))
    except Refusal as refusal:
        return _show_list(visit, refusal)
    link = Link("Link", f"{visit.site.url}/apply/{token}")
    return _show_list(visit, answer=Report("Copy this link, since it is not shown again", (link,)))


def _show_one(visit: PageRequest, refusal: Refusal | None = None) -> Page:
    admissions = Admissions(visit.session)
    application = admissions.find(visit.value("id"))
    if application is None:
        return visit.go(visit.url("/applications", answered="already"))
    # A name that was just refused is no reason to take the buttons away.
    character = application.character
    is_refused = isinstance(refusal, RefusedPart) and refusal.part == "character"
    if visit.value("character") and not is_refused:
        character = visit.value("character")
    previews: dict[str, list[Fact]] = {}
    doubts: list[Field] = []
    obstacle = ""
    sheet = _edited_sheet(visit)
    edited = application if sheet is None else replace(application, sheet=sheet)
    try:
        previews["sure"] = admissions.preview(edited, character, take_all=False)
        doubts = admissions.doubts(edited, character)
        previews["all"] = admissions.preview(edited, character, take_all=True)
    except Refusal as cause:
        obstacle = "" if previews else cause.cause
    if previews.get("all") == previews.get("sure"):
        previews.pop("all", None)
    return visit.show(
        "applications/review.html",
        refusal,
        application=application,
        previews=previews,
        obstacle=obstacle,
        doubts=doubts,
        sheet=edited.sheet,
        previewed=digest(edited.sheet),
    )


def _edited_sheet(visit: PageRequest) -> str | None:
    return visit.lines("sheet").strip() if "sheet" in visit.form else None


@page("/c/{slug:str}/applications/{id:str}")
def review(visit: PageRequest) -> Page:
    return _show_one(visit)


@page("/c/{slug:str}/applications/{id:str}", method=HttpMethod.POST)
def answer(visit: PageRequest) -> Page:
    admissions = Admissions(visit.session)
    id = visit.value("id")
    try:
        if "reason" in visit.form:
            admissions.decline(id, visit.value("reason"))
            return visit.go(visit.url("/applications", answered="declined"))
        if "approve" not in visit.form:
            return _show_one(visit)
        take_all = visit.value("approve") == "all"
        sheet = _edited_sheet(visit)
        if sheet is not None and digest(sheet) != visit.value("previewed"):
            raise Refusal(
                "stale", "You changed the sheet. Check what would be saved, then approve."
            )
        person = visit.value("person")
        admissions.approve(id, person, visit.value("character"), take_all=take_all, sheet=sheet)
    except Refusal as refusal:
        return _show_one(visit, refusal)
    return visit.go(visit.url("/applications", answered="approved"))


def _applicants(visit: PageRequest) -> int:
    return len(Admissions(visit.session).waiting()) if visit.seat.is_gm else 0


TEMPLATES.globals["applicants"] = _applicants
ROUTES = [form, send, applications, change_link, review, answer]
