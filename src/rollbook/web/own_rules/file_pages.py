"""Downloading the rules as a file, and loading a file in their place."""

from urllib.parse import quote

from litestar import HttpMethod, Response

from rollbook.books.own.changing.renames import read_renames
from rollbook.core.refusal import Refusal
from rollbook.features.own_rules.changing import present_rules, preview
from rollbook.features.own_rules.model import Preview
from rollbook.features.own_rules.verbs import ChangeRules
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.own_rules.access import LARGEST_FORM, require_editor
from rollbook.web.own_rules.titles import title_of
from rollbook.web.own_rules.uploads import uploaded_rules


@page("/c/{slug:str}/rulebook/file")
def download(visit: PageRequest) -> Page:
    text = present_rules(visit.session).text
    saved_as = quote(f"{title_of(visit)}.toml", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{saved_as}"}
    return Response(text.encode(), media_type="application/toml", headers=headers)


@page("/c/{slug:str}/rulebook/load")
def choose_file(visit: PageRequest) -> Page:
    require_editor(visit)
    return _show(visit, "")


@page("/c/{slug:str}/rulebook/load", method=HttpMethod.POST, largest=LARGEST_FORM)
def load(visit: PageRequest) -> Page:
    """A file replaces all of the rules, so what it changes is always shown first."""
    require_editor(visit)
    present = present_rules(visit.session)
    text = visit.lines("text")
    try:
        text = uploaded_rules(visit) or text
        if not text.strip():
            raise Refusal("malformed", "Choose a rules file, or paste its text.")
        pairs = visit.lines("renames").replace(",", "\n").splitlines()
        renames = read_renames(pair for pair in pairs if pair.strip())
        if text == present.text and not renames:
            return visit.go(visit.url("/rulebook/edit"))
        shown = preview(visit.session, text, renames)
        if visit.value("_confirmed") != shown.digest:
            return _show(visit, text, Refusal("waiting", "It would change the rules."), shown)
        answer = visit.session.submit(ChangeRules(text, present.version, renames, shown.digest))
    except Refusal as refusal:
        return _show(visit, text, refusal)
    return visit.go(visit.url("/rulebook/edit", done=answer.entry))


def _show(
    visit: PageRequest, text: str, refusal: Refusal | None = None, shown: Preview | None = None
) -> Page:
    renames = visit.lines("renames")
    return visit.show("own_rules/load.html", refusal, text=text, renames=renames, preview=shown)
