"""How the table runs, the house rules, and renaming, giving away and deleting the campaign."""

from litestar import HttpMethod

from rollbook.core.command import Command
from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import NAME
from rollbook.features.campaigns.managing import delete_campaign, rename_campaign
from rollbook.features.forms.opening import open_form
from rollbook.features.groups.handing_over import give_to_group
from rollbook.features.groups.storage import Groups
from rollbook.features.house_rules.verbs import Rule
from rollbook.features.settings.verbs import Configure
from rollbook.web.common.form_links import opening_of
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import send_alone
from rollbook.web.forms.form import Form


@page("/c/{slug:str}/settings")
def settings(visit: PageRequest) -> Page:
    return _show(visit, visit.query("section"))


def _show(
    visit: PageRequest, section: str, refusal: Refusal | None = None, sent: Form | None = None
) -> Page:
    """`section` is the part of the page that was sent, where the answer is shown."""
    session = visit.session
    kinds: list[type[Command]] = [Configure, Rule] if visit.seat.is_gm else [Rule]
    forms = {kind.verb(): _form(visit, kind) for kind in kinds}
    if sent:
        forms[section] = sent
    done = visit.number("done")
    return visit.show(
        "settings/settings.html",
        refusal,
        section=section,
        forms=forms,
        settings=session.settings(),
        groups=_groups(visit),
        done=session.result(done).report if done else None,
    )


def _form(visit: PageRequest, kind: type[Command]) -> Form:
    return Form(open_form(visit.session, kind, opening_of(visit, "", None)))


@page("/c/{slug:str}/settings", method=HttpMethod.POST)
def save(visit: PageRequest) -> Page:
    _require_gm(visit)
    section = visit.query("section")
    kind = visit.session.verbs.get(section)
    if kind not in (Configure, Rule):
        raise Refusal("unknown", "There is no such form.")
    form = _form(visit, kind)
    try:
        form.fill(visit.form)
        return send_alone(visit, form.command())
    except Refusal as refusal:
        return _show(visit, section, refusal, form)


@page("/c/{slug:str}/campaign")
def campaign(visit: PageRequest) -> Page:
    """The forms for the campaign itself are sent here, so a reload or a bookmark may ask for it."""
    return visit.go(visit.url("/settings") + "#name")


@page("/c/{slug:str}/campaign", method=HttpMethod.POST)
def change_campaign(visit: PageRequest) -> Page:
    _require_gm(visit)
    section = next((key for key in ("delete", "group") if key in visit.form), "name")
    typed = visit.value(section)
    try:
        if section == "delete":
            delete_campaign(visit.session, tidy(typed))
            return visit.go(visit.at("/"))
        if section == "group":
            _give(visit, typed)
        else:
            _rename(visit, NAME.read(tidy(typed)))
    except Refusal as refusal:
        return _show(visit, section, refusal)
    return visit.go(visit.url("/settings", section=section, saved="yes") + f"#{section}")


def _require_gm(visit: PageRequest) -> None:
    if not visit.seat.is_gm:
        raise Refusal("forbidden", "Only a GM can change the settings.")


def _rename(visit: PageRequest, name: str) -> None:
    """A box that was left alone must not take back a name that was given meanwhile."""
    if name == visit.value("name.was"):
        raise Refusal("malformed", "Nothing was changed.")
    rename_campaign(visit.session, name)


def _groups(visit: PageRequest) -> list[str]:
    """The groups that this campaign could be given to. Only the host can give one of their own."""
    if visit.is_host and not visit.session.campaign.group:
        return list(Groups(visit.lobby).every())
    return []


def _give(visit: PageRequest, group: str) -> None:
    if group not in _groups(visit):
        raise Refusal("forbidden", "Only the host can give a campaign, and only once, to a group.")
    give_to_group(visit.lobby, visit.session.campaign, group)


ROUTES = [settings, save, campaign, change_campaign]
