"""Sheets in: a blank one to hand out, and the way from a file to the cast."""

from base64 import b64decode, b64encode
from functools import partial

from litestar import HttpMethod
from msgspec import Struct

from rollbook.core.names import fold, tidy
from rollbook.core.readings import LARGEST_FILE
from rollbook.core.refusal import Refusal
from rollbook.features.importing import for_seat
from rollbook.features.importing.for_seat import SheetFile
from rollbook.store.model import Post
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.copying.forum_text import copies_of
from rollbook.web.importing.import_corrections import Answers, digest_of
from rollbook.web.importing.import_form import to_save
from rollbook.web.importing.import_summary import Summary

_PASTED = "the pasted text"
_READ_AGAIN = "The text had changed, so it was read afresh. Nothing has been saved yet."
_LOOK_AGAIN = (
    "Nothing has been saved yet, because a correction or a change in the campaign has altered "
    "what will be saved. If this is right, save it."
)


class _File(Struct, frozen=True):
    content: bytes
    source: str

    @property
    def marks(self) -> dict[str, str]:
        """The hidden fields by which a page holds it."""
        return {"content": b64encode(self.content).decode(), "source": self.source}


@page("/c/{slug:str}/import")
def start(visit: PageRequest) -> Page:
    """After a save it also says what was saved, so that the next sheet can be pasted at once."""
    saved = visit.number("saved")
    return _start(visit, saved=visit.session.result(saved) if saved else None)


def _start(visit: PageRequest, refusal: Refusal | None = None, **context: object) -> Page:
    blank = copies_of(for_seat.blank_sheet(visit.session))
    return visit.show(
        "importing/import.html", refusal, text=visit.value("text"), blank=blank, **context
    )


@page("/c/{slug:str}/import", method=HttpMethod.POST, largest=4 * LARGEST_FILE)
def read(visit: PageRequest) -> Page:
    """The page holds the file, which is read again and then corrected as its form says."""
    held = _held_file(visit)
    file = held
    if upload := visit.upload():
        file = _File(upload[0], tidy(upload[1])[-80:])
        if visit.value("text").strip():
            both = Refusal("ambiguous", "There is pasted text and a file too. Which is to be read?")
            return _start(visit, both, chosen=file)
    elif "text" in visit.form:
        file = _File(visit.value("text").replace("\r\n", "\n").encode(errors="replace"), _PASTED)

    is_as_shown = file == held and "shown" in visit.form
    answers = {key: visit.value(key) for key in visit.form if is_as_shown and key.startswith("a.")}
    try:
        summary = Summary(visit.session, file.content, file.source, answers)
    except Refusal as refusal:
        return _start(visit, refusal)
    if is_as_shown and ("save" in visit.form or "a.save-as" in answers):
        return _save(visit, file, answers, summary)
    notice = _READ_AGAIN if "shown" in visit.form and not is_as_shown else ""
    return _preview(visit, file, summary, notice=notice)


def _held_file(visit: PageRequest) -> _File:
    try:
        content = b64decode(visit.value("content"))
    except ValueError as error:
        damaged = "The sheets were damaged on the way. Send them again."
        raise Refusal("malformed", damaged) from error
    return _File(content, tidy(visit.value("source"))[-80:])


def _save(visit: PageRequest, file: _File, answers: Answers, summary: Summary) -> Page:
    request = digest_of(visit.value("found"), answers, file.content)
    # After the first of two presses, the summary is of a campaign that has the sheets already.
    if earlier := visit.session.post_made_by(request):
        return _saved(visit, earlier)
    if obstacle := _obstacle(summary):
        return _preview(visit, file, summary, obstacle)
    if summary.digest != visit.value("shown"):
        return _preview(visit, file, summary, notice=_LOOK_AGAIN)
    ticked = SheetFile(file.content, file.source, partial(to_save, answers, summary.form.digest))
    try:
        return _saved(visit, for_seat.save_file(visit.session, ticked, request))
    except Refusal as refusal:
        if earlier := visit.session.post_made_by(request):
            return _saved(visit, earlier)
        return _preview(visit, file, summary, refusal)


def _obstacle(summary: Summary) -> Refusal | None:
    if summary.nameless:
        place = summary.nameless[0].place
        return Refusal("ambiguous", f"{place}: whose sheet is this? Give it a name.")
    if summary.refusal:
        return summary.refusal
    if summary.unconfirmed:
        name = summary.existing[summary.unconfirmed[0].name]
        return Refusal(
            "conflict",
            f"Nothing has been saved yet. To change {name}'s sheet, tick the box and save. "
            "For a new character, give another name.",
        )
    return None


def _saved(visit: PageRequest, post: Post) -> Page:
    return visit.go(visit.url("/import", saved=post.first))


def _preview(
    visit: PageRequest,
    file: _File,
    summary: Summary,
    refusal: Refusal | None = None,
    notice: str = "",
) -> Page:
    # A sheet that has no name yet is no fault, since the page asks for one.
    if refusal is None and not summary.nameless:
        refusal = summary.refusal
    return visit.show(
        "importing/import_preview.html",
        refusal,
        summary=summary,
        notice=notice,
        marks=file.marks | {"found": visit.session.last_post()[0], "shown": summary.digest},
        text=file.content.decode(errors="replace") if file.source == _PASTED else None,
        fold=fold,
    )


@page("/c/{slug:str}/roster.csv")
def blank_roster(visit: PageRequest) -> Page:
    return visit.csv("roster.csv", for_seat.blank_roster(visit.session))


ROUTES = [start, read, blank_roster]
