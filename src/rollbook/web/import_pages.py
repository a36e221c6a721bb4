"""Sheets in: a blank one to hand out, and the way from a file to the cast."""

import re
from base64 import b64decode, b64encode
from functools import partial
from hashlib import sha256

from litestar import HttpMethod
from msgspec import json

from rollbook.campaign.session import SheetFile
from rollbook.core.names import fold, tidy
from rollbook.core.readings import LARGEST_FILE
from rollbook.core.refusal import Refusal
from rollbook.web.forum_text import copies_of
from rollbook.web.import_form import corrected
from rollbook.web.page_requests import Page, PageRequest, page

_PASTED = "the pasted text"
_CORRECTION = re.compile(r"[cs]\d")  # the key of a column or a sheet


def _show(visit: PageRequest, refusal: Refusal | None = None, **context: object) -> Page:
    blank = copies_of(visit.session.blank_sheet())
    return visit.show("import.html", refusal, text=visit.value("text"), blank=blank, **context)


@page("/c/{slug:str}/import")
def start(visit: PageRequest) -> Page:
    return _show(visit)


@page("/c/{slug:str}/import", method=HttpMethod.POST, largest=4 * LARGEST_FILE)
def read(visit: PageRequest) -> Page:
    """The page holds the file, which is read again and then corrected as its form says."""
    session, (content, source, is_as_shown) = visit.session, _file(visit)
    sent = {key: visit.value(key) for key in visit.form if is_as_shown and _CORRECTION.match(key)}
    file, cause = SheetFile(content, source, partial(corrected, sent)), None
    if "save" in visit.form and is_as_shown:
        request = sha256(json.encode([visit.value("found"), sent]) + content).hexdigest()[:32]
        try:
            return visit.go(visit.url(f"/log/{session.save_file(file, request).first}"))
        except Refusal as refusal:
            cause = refusal
    try:
        form, checked = session.check_file(file)
    except Refusal as refusal:
        return _show(visit, refusal)
    if form.nameless:
        cause = Refusal("ambiguous", f"{form.nameless}: whose sheet is this? Give it a name.")
    elif isinstance(checked, Refusal):
        cause = cause or checked
    marks = {"found": session.last_post()[0], "content": b64encode(content).decode()}
    return _show(
        visit,
        cause,
        form=form,
        checked=None if cause else checked,
        fold=fold,
        digest=sha256(content).hexdigest()[:16],
        marks=marks | {"source": source},
        is_pasted=source == _PASTED,
        reread="content" in visit.form and not is_as_shown,
    )


def _file(visit: PageRequest) -> tuple[bytes, str, bool]:
    """Its content and name, and whether it is the one that the form was drawn from."""
    if upload := visit.upload():
        return upload[0], tidy(upload[1])[-80:], False
    try:
        shown = b64decode(visit.value("content"))
    except ValueError as error:
        raise Refusal(
            "malformed", "The sheets were damaged on the way. Send them again."
        ) from error
    if "text" not in visit.form:
        return shown, tidy(visit.value("source"))[-80:], True
    text = visit.value("text").replace("\r\n", "\n").encode(errors="replace")
    return text, _PASTED, text == shown


@page("/c/{slug:str}/roster.csv")
def blank_roster(visit: PageRequest) -> Page:
    return visit.csv("roster.csv", visit.session.blank_roster())


ROUTES = [start, read, blank_roster]
