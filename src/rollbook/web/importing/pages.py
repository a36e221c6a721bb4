"""Sheets in: a blank one to hand out, and the way from a file to the cast."""

from base64 import b64decode, b64encode
from functools import partial

from litestar import HttpMethod
from msgspec import Struct

from rollbook.core.names import fold, tidy
from rollbook.core.refusal import Refusal
from rollbook.features.importing import for_seat
from rollbook.features.importing.for_seat import CastChanged, SheetFile
from rollbook.features.importing.readings import LARGEST_FILE, PASTED
from rollbook.features.sheets.view import SheetView
from rollbook.referee.jobs import Job
from rollbook.store.model import Post
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, SentValues, page
from rollbook.web.copying.forum_text import copies_of
from rollbook.web.importing.import_corrections import Answers, digest_of
from rollbook.web.importing.import_form import to_save
from rollbook.web.importing.import_summary import Summary

_LONGEST_SOURCE = 80  # characters of a file's name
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


@page_with_jobs("/c/{slug:str}/import", method=HttpMethod.POST, largest=4 * LARGEST_FILE)
async def read(calls: PageCalls) -> Page:
    """The page holds the file, which is read again and then corrected as its form says."""
    held = _held_file(calls)
    file = held
    if upload := calls.upload():
        content, source = upload
        file = _File(content, tidy(source)[-_LONGEST_SOURCE:])
        if calls.value("text").strip():
            both = Refusal("ambiguous", "There is pasted text and a file too. Which is to be read?")
            return await calls.read(partial(_start, refusal=both, chosen=file))
    elif "text" in calls.form:
        file = _File(calls.lines("text").encode(errors="replace"), PASTED)

    is_as_shown = file == held and "shown" in calls.form
    answers = {}
    if is_as_shown:
        answers = {key: calls.value(key) for key in calls.form if key.startswith("a.")}
    try:
        summary = await _summarise(calls, file, answers)
    except Refusal as refusal:
        return await calls.read(partial(_start, refusal=refusal))
    if is_as_shown and ("save" in calls.form or "a.save-as" in answers):
        return await _save(calls, file, answers, summary)
    notice = _READ_AGAIN if "shown" in calls.form and not is_as_shown else ""
    return await calls.read(partial(_preview, file=file, summary=summary, notice=notice))


async def _summarise(calls: PageCalls, file: _File, answers: Answers) -> Summary:
    job = await calls.read(
        lambda visit: visit.session.job(Summary, file.content, file.source, answers, bulky=True)
    )
    return await calls.job(job)


def _held_file(sent: SentValues) -> _File:
    try:
        content = b64decode(sent.value("content"))
    except ValueError as error:
        damaged = "The sheets were damaged on the way. Send them again."
        raise Refusal("malformed", damaged) from error
    return _File(content, tidy(sent.value("source"))[-_LONGEST_SOURCE:])


async def _save(calls: PageCalls, file: _File, answers: Answers, summary: Summary) -> Page:
    request = digest_of(calls.value("found"), answers, file.content)

    def saved_already(visit: PageRequest) -> Post | None:
        return visit.session.post_made_by(request)

    def save_job(visit: PageRequest) -> Job[Post]:
        correct = partial(to_save, answers, summary.form.digest)
        ticked = SheetFile(file.content, file.source, correct)
        return visit.session.job(
            for_seat.save_file, ticked, request, summary.namesakes, bulky=True, writes=True
        )

    preview = partial(_preview, file=file, summary=summary)
    # After the first of two presses, the summary is of a campaign that has the sheets already.
    if earlier := await calls.read(saved_already):
        return _saved(calls, earlier)
    if obstacle := _obstacle(summary):
        return await calls.read(partial(preview, refusal=obstacle))
    if summary.digest != calls.value("shown"):
        return await calls.read(partial(preview, notice=_LOOK_AGAIN))
    try:
        return _saved(calls, await calls.job(await calls.read(save_job)))
    except Refusal as refusal:
        if earlier := await calls.read(saved_already):
            return _saved(calls, earlier)
        if isinstance(refusal, CastChanged):
            fresh = await _summarise(calls, file, answers)
            return await calls.read(partial(preview, summary=fresh, notice=_LOOK_AGAIN))
        return await calls.read(partial(preview, refusal=refusal))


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


def _saved(sent: SentValues, post: Post) -> Page:
    return sent.go(sent.url("/import", saved=post.first))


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
        text=file.content.decode(errors="replace") if file.source == PASTED else None,
        fold=fold,
        old=_present_values(visit, summary),
    )


def _present_values(visit: PageRequest, summary: Summary) -> dict[str, str]:
    """What the sheet has at present, if the file is one character's and they are already here."""
    names = summary.form.names
    if len(names) == 1 and summary.existing:
        return SheetView(visit.session).written(names[0])
    return {}


@page("/c/{slug:str}/roster.csv")
def blank_roster(visit: PageRequest) -> Page:
    return visit.csv("roster.csv", for_seat.blank_roster(visit.session))


ROUTES = [start, read, blank_roster]
