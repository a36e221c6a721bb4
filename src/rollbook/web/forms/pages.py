"""A page for each verb that is no part of a post, such as a new character or an invitation."""

from functools import partial
from typing import NamedTuple

from litestar import HttpMethod
from msgspec.structs import replace

from rollbook.core.names import exactly
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Report
from rollbook.features.forms.opening import open_form
from rollbook.features.house_rules.verbs import Rule
from rollbook.features.scenes.privacy import require_kept_private
from rollbook.features.scenes.verbs import SetScene
from rollbook.features.seats.verbs import Invite
from rollbook.features.settings.verbs import Configure
from rollbook.hosting.calls import verb_writes
from rollbook.referee.jobs import Job
from rollbook.web.common.form_links import has_form, is_in_a_post, opening_of
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import send_alone
from rollbook.web.forms.form import Form
from rollbook.web.seats.links import invite_newcomer


class _SlowForm(NamedTuple):
    """A form that asks a slow question, and the job that answers it."""

    form: Form
    job: Job[Answer]


def _form(visit: PageRequest) -> Form:
    kind = visit.session.verbs.get(visit.value("verb"))
    if kind is None or not has_form(kind):
        raise Refusal("unknown", "There is no such form.")
    return Form(open_form(visit.session, kind, opening_of(visit, visit.query("who"), None)))


def _show(
    visit: PageRequest, form: Form, refusal: Refusal | None = None, answer: Report | None = None
) -> Page:
    number = visit.number("entry")
    amending = visit.session.result(number).report if number else None
    return visit.show("forms/form.html", refusal, form=form, answer=answer, amending=amending)


@page("/c/{slug:str}/do/{verb:str}")
def blank(visit: PageRequest) -> Page:
    form = _form(visit)
    if is_in_a_post(form.kind):
        scene = visit.scene_url(visit.session.usual_scene())
        return visit.go(f"{scene}?do={form.kind.verb()}&{visit.request.url.query}#panel")
    if form.kind in (Configure, Rule):
        return visit.go(f"{visit.url('/settings')}?{visit.request.url.query}#{form.kind.verb()}")
    if form.kind is Invite and not visit.site.is_served:
        return visit.go(visit.url("/members"))
    return _show(visit, form)


@page_with_jobs("/c/{slug:str}/do/{verb:str}", method=HttpMethod.POST)
async def filled(calls: PageCalls) -> Page:
    if verb_writes(calls.value("verb")):
        outcome = await calls.write(_submit)
    else:
        outcome = await calls.read(_submit)
    if not isinstance(outcome, _SlowForm):
        return outcome
    try:
        answer = await calls.job(outcome.job)
    except Refusal as refusal:
        return await calls.read(partial(_show, form=outcome.form, refusal=refusal))
    return await calls.read(partial(_show, form=outcome.form, answer=answer.report))


def _submit(visit: PageRequest) -> Page | _SlowForm:
    form = _form(visit)
    try:
        form.fill(visit.form)
        if "rows" in visit.form:
            form.add_rows()
            return _show(visit, form)
        command = form.command()
        if isinstance(command, SetScene) and (scene := _closed_with_ticks(visit, command)):
            visit.session.submit(replace(command, closed=None))
            return visit.go(visit.url(f"/s/{scene}/close"))
        if command.logged:
            return send_alone(visit, command, visit.count("_scene") or None)
        if isinstance(command, SetScene) and not visit.is_confirmed:
            require_kept_private(visit.session, command)
        if isinstance(command, Invite):
            answer: Answer | Job[Answer] = invite_newcomer(visit, command)
        else:
            answer = visit.session.submit_unless_slow(command)
    except Refusal as refusal:
        return _show(visit, form, refusal)
    if isinstance(answer, Job):
        return _SlowForm(form, answer)
    if isinstance(command, SetScene):
        return visit.go(visit.scene_url(visit.session.scene(answer.result["title"]).number))
    if verb_writes(command.verb()):
        form = _form(visit)  # drawn afresh, from what is now true
    return _show(visit, form, answer=answer.report)


def _closed_with_ticks(visit: PageRequest, command: SetScene) -> int | None:
    """The scene apart that this would close without saying what to carry, if there is one."""
    if not (command.closed and command.carry is None and visit.seat.is_gm):
        return None
    numbers = {scene.title: scene.number for scene in visit.session.scenes() if scene.time}
    title = exactly(command.title, numbers)
    return numbers[title] if title else None


ROUTES = [blank, filled]
