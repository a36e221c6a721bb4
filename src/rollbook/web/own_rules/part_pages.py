"""The page for one part of the rules: opening it, arranging its rows, and saving it."""

from litestar import HttpMethod

from rollbook.books.own.rules.writing import to_data
from rollbook.books.own.sentences.moves import MOMENTS
from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed
from rollbook.features.own_rules.changing import preview
from rollbook.features.own_rules.model import Preview
from rollbook.features.own_rules.verbs import ChangeRules
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, SentValues
from rollbook.web.own_rules import samples
from rollbook.web.own_rules.access import LARGEST_FORM, require_editor, rules_to_read
from rollbook.web.own_rules.arranging import arrange
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.charting import FACES, Chart, chart_of
from rollbook.web.own_rules.drafting import Draft, for_removing, for_saving
from rollbook.web.own_rules.grids import grid_of, grid_sides, with_cells_as_rows
from rollbook.web.own_rules.option_lists import name_options, stat_options
from rollbook.web.own_rules.parts import COSTS, EFFECTS, addable_names, names_in, part_called
from rollbook.web.own_rules.simple_formulas import TESTS
from rollbook.web.own_rules.typed import Typed, from_form, packed, unpacked
from rollbook.web.own_rules.uses import users_of
from rollbook.web.own_rules.word_limits import ticks

_PATH = "/c/{slug:str}/rulebook/edit/{part:str}"
_DRAFTERS = {"save": for_saving, "remove": for_removing}


@page_with_jobs(_PATH)
async def open_part(calls: PageCalls) -> Page:
    draft = await calls.read(_opened)
    if draft is None:
        return calls.go(calls.url("/rulebook/edit", gone=calls.query("name")))
    return await _show(calls, draft)


def _opened(visit: PageRequest) -> Draft | None:
    require_editor(visit)
    part = part_called(visit.request.path_params["part"])
    name = visit.query("name") if part.noun else ""
    file = to_data(rules_to_read(visit).file)
    if name and not part.has(file, name):
        return None
    typed = part.show(file, name)
    return Draft(part.key, name, typed, typed)


@page_with_jobs(_PATH, method=HttpMethod.POST, largest=LARGEST_FORM)
async def send_part(calls: PageCalls) -> Page:
    await calls.read(require_editor)
    part = part_called(calls.request.path_params["part"])
    name = calls.value("_name") if part.noun else ""
    draft = Draft(part.key, name, unpacked(calls.value("_opened")), _typed(calls))
    press = _press(calls)
    if press not in _DRAFTERS:
        return await _show(calls, draft, focus=arrange(draft.typed, press))
    job = await calls.read(lambda visit: visit.session.job(_DRAFTERS[press], draft))
    draft = await calls.job(job)
    if draft.stale:
        return await _show(calls, draft, Refusal("stale", draft.stale))
    if draft.faults or draft.elsewhere:
        cause = "Nothing has been saved, because the rest of the rules would stop working."
        return await _show(calls, draft, Refusal("malformed", cause))
    if not draft.text:
        return calls.go(calls.url("/rulebook/edit"))
    try:
        outcome = await calls.write(lambda visit: _save(visit, draft))
    except Refusal as refusal:
        return await _show(calls, draft, refusal)
    if isinstance(outcome, Preview):
        return await _show(calls, draft, Refusal("waiting", "It would change sheets."), outcome)
    return calls.go(calls.url("/rulebook/edit", done=outcome))


def _typed(sent: SentValues) -> Typed:
    return with_cells_as_rows(from_form(sent.form.multi_items()))


def _press(sent: SentValues) -> str:
    """Go ahead does again whatever it was that asked."""
    return sent.value("_asked") if "_confirmed" in sent.form else sent.value("_do")


def _save(visit: PageRequest, draft: Draft) -> Preview | int | None:
    """Return the new entry's number, or else what the GM must first agree to."""
    agreed = visit.value("_confirmed")
    renames = draft.renames_on_sheets
    shown = preview(visit.session, draft.text, renames)
    if shown.effects and agreed != shown.digest:
        return shown
    return visit.session.submit(ChangeRules(draft.text, draft.version, renames, agreed)).entry


@page_with_jobs(f"{_PATH}/odds", method=HttpMethod.POST, largest=LARGEST_FORM)
async def odds(calls: PageCalls) -> Page:
    await calls.read(require_editor)
    chart = await _chart(calls, _typed(calls))
    sent = _for_the_chart(calls)
    return await calls.read(
        lambda visit: visit.show("own_rules/chart.html", chart=chart, sent=sent)
    )


def _for_the_chart(sent: SentValues) -> dict[str, str]:
    names = [name for name in sent.form if name == FACES or name.startswith(samples.PREFIX)]
    return {name: sent.value(name) for name in names}


async def _chart(calls: PageCalls, typed: Typed) -> Chart:
    sent = _for_the_chart(calls)
    is_a_move = calls.request.path_params["part"] == "moves"
    saved_as = calls.value("_name") or calls.query("name")
    arguments = (typed, saved_as if is_a_move else "", sent)
    job = await calls.read(lambda visit: visit.session.job(chart_of, *arguments))
    try:
        return await calls.job(job)
    except Refusal as refusal:  # A server that is too busy for odds still shows the form.
        return Chart(obstacle=refusal.cause)


async def _show(
    calls: PageCalls,
    draft: Draft,
    refusal: Refusal | None = None,
    effects: Preview | None = None,
    focus: str = "",
) -> Page:
    chart = await _chart(calls, draft.typed) if draft.part.has_chart else None

    def show(visit: PageRequest) -> Page:
        rules = rules_to_read(visit)
        file = to_data(rules.file)
        form = Boxes(draft.typed, draft.faults)
        sides = grid_sides(file)
        return visit.show(
            f"own_rules/forms/{draft.key}.html",
            refusal,
            draft=draft,
            part=draft.part,
            form=form,
            sides=sides,
            grid=grid_of(form, sides, visit.form.get("_down"), visit.form.get("_across")),
            ticks=ticks,
            opened=packed(draft.opened),
            press=_press(visit),
            focus=focus,
            preview=effects,
            chart=chart,
            sent=_for_the_chart(visit),
            file=file,
            users=listed(users_of(rules, draft.key, draft.name)) if draft.name else "",
            addable=addable_names(file),
            changeable=names_in(file, "pools", "stats", "conditions"),
            name_options=name_options,
            stat_options=stat_options,
            TESTS=TESTS,
            EFFECTS=EFFECTS,
            COSTS=COSTS,
            MOMENTS=MOMENTS,
        )

    return await calls.read(show)
