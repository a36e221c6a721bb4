"""Catching up with a forum's thread: the paste, its rows, and the press that plays them."""

from collections.abc import Callable

from litestar import HttpMethod

from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import FACES, Number
from rollbook.features.catching_up import dice_lines, teaching
from rollbook.features.catching_up.meanings import command_of
from rollbook.features.catching_up.model import LONGEST_PAGE, MOST_ROWS, Side
from rollbook.features.seats.view import SeatView
from rollbook.features.sheets.view import SheetView
from rollbook.referee.session import Session
from rollbook.web.catching_up.paste import Paste
from rollbook.web.catching_up.row_forms import NEW_ROW, OpenRow, actions, form_for
from rollbook.web.common.page_requests import LARGEST_REQUEST, TEMPLATES, Page, PageRequest, page
from rollbook.web.forms.form import Form

_ADDRESS = "/c/{slug:str}/s/{scene:str}/catch-up"
_LONGEST_CHARACTER = 12  # bytes, once a form has encoded it
_KEY = Number(least=-MOST_ROWS, most=MOST_ROWS)
_MOST_EXAMPLES = 8  # of the forum's dice lines, to choose one from


def _paste_of(visit: PageRequest) -> Paste:
    if not visit.seat.is_gm:
        raise Refusal("forbidden", "Pasting a forum's page is for the GM.")
    return Paste(visit)


@page(_ADDRESS)
def start(visit: PageRequest) -> Page:
    return _paste_of(visit).show("start")


@page(_ADDRESS, method=HttpMethod.POST, largest=LONGEST_PAGE * _LONGEST_CHARACTER + LARGEST_REQUEST)
def pressed(visit: PageRequest) -> Page:
    """A button's value is what to do, and then perhaps a colon and what to do it to."""
    paste = _paste_of(visit)
    press, _, subject = visit.value("press").partition(":")
    if "rows" in visit.form:  # a verb's form has its own button, for more rows of traits
        press = "save"
    try:
        return _PRESSES.get(press, _look)(paste, subject)
    except Refusal as refusal:
        return paste.show("start", refusal)


def _look(paste: Paste, _: str = "") -> Page:
    return paste.show_rows(paste.preview())


def _play(paste: Paste, _: str) -> Page:
    return paste.play()


def _drop(paste: Paste, key: str) -> Page:
    paste.decisions.drop(_KEY.read(key))
    return _look(paste)


def _confirm(paste: Paste, key: str) -> Page:
    paste.decisions.confirmed.add(_KEY.read(key))
    return _look(paste)


def _roll_here(paste: Paste, key: str) -> Page:
    paste.decisions.rolled_here.add(_KEY.read(key))
    return _look(paste)


def _take_back(paste: Paste, key: str) -> Page:
    paste.decisions.take_back(_KEY.read(key))
    return _look(paste)


def _correct(paste: Paste, key: str) -> Page:
    outcome = paste.preview()
    for row in outcome.rows:
        if row.key == _KEY.read(key):
            opened = OpenRow(row.key, row.who, row.line)
            if row.command:
                opened.start = str(row.command)
                opened.verb = row.command.verb()
            return _open(paste, opened)
    return paste.show_rows(outcome)


def _add(paste: Paste, _: str) -> Page:
    return _open(paste, OpenRow(NEW_ROW, ""))


def _choose_verb(paste: Paste, verb: str) -> Page:
    row = _open_row(paste.visit)
    row.verb = verb
    return _open(paste, row)


def _save(paste: Paste, _: str) -> Page:
    row = _open_row(paste.visit)
    form = form_for(paste.session, row)
    try:
        form.fill(paste.visit.form)
        if "rows" in paste.visit.form:
            form.add_rows()
            return _show_row(paste, row, form)
        command = form.command()
    except Refusal as refusal:
        return _show_row(paste, row, form, refusal)
    paste.decisions.put(row.key, str(command))
    return _look(paste)


def _reword(paste: Paste, _: str) -> Page:
    row = _open_row(paste.visit)
    row.reworded = paste.visit.value("row.reworded")
    try:
        command = command_of(paste.session, row.reworded)
    except Refusal as refusal:
        return _show_row(paste, row, None, refusal)
    paste.decisions.put(row.key, str(command))
    return _look(paste)


def _open_row(visit: PageRequest) -> OpenRow:
    return OpenRow(
        key=_KEY.read(visit.value("row.key")),
        who=visit.value("row.who"),
        line=visit.value("row.line"),
        start=visit.value("row.start"),
        verb=visit.value("row.verb"),
    )


def _open(paste: Paste, row: OpenRow) -> Page:
    """Show the form of the row's verb. If it has none, or that cannot open, offer the verbs."""
    if not row.verb:
        return _show_row(paste, row, None)
    try:
        form = form_for(paste.session, row)
    except Refusal as refusal:
        return _show_row(paste, row, None, refusal)
    return _show_row(paste, row, form)


def _show_row(
    paste: Paste, row: OpenRow, form: Form | None, refusal: Refusal | None = None
) -> Page:
    cast = [each.name for each in SheetView(paste.session).cast(paste.scene.number)]
    named = paste.session.characters(row.who) if row.who else []
    names = dict.fromkeys([*named, *cast, *paste.session.characters()])
    kinds = actions(paste.session)
    return paste.show("row", refusal, row=row, form=form, names=names, kinds=kinds)


def _teach(paste: Paste, _: str = "", refusal: Refusal | None = None) -> Page:
    examples = dice_lines.candidates(paste.text)[:_MOST_EXAMPLES]
    return paste.show("teach", refusal, examples=examples)


def _learn(paste: Paste, _: str) -> Page:
    visit = paste.visit
    side: Side = "above" if visit.value("side") == "above" else "below"
    try:
        faces = FACES.read(visit.value("faces"))
        dice_lines.learn(paste.session, visit.value("example"), faces, side)
    except Refusal as refusal:
        return _teach(paste, refusal=refusal)
    return _look(paste)


def _forget(paste: Paste, _: str) -> Page:
    dice_lines.forget(paste.session)
    if paste.text:
        return _look(paste)
    return paste.visit.go(paste.visit.url(f"/s/{paste.scene.number}/catch-up"))


_PRESSES: dict[str, Callable[[Paste, str], Page]] = {
    "play": _play,
    "drop": _drop,
    "confirm": _confirm,
    "roll": _roll_here,
    "take-back": _take_back,
    "correct": _correct,
    "add": _add,
    "verb": _choose_verb,
    "save": _save,
    "reword": _reword,
    "teach": _teach,
    "learn": _learn,
    "forget": _forget,
}


def _has_forum_members(session: Session) -> bool:
    return any(seat.on_forum for seat in SeatView(session).seats())


def _sample_line(session: Session) -> str:
    """An action line in this campaign's book, for the empty box to show."""
    names = SheetView(session).open_characters(1) or ["Name"]
    examples = [words for _, words in teaching.examples(session.book)]
    return f"{names[0]}: {examples[0]}" if examples else ""


TEMPLATES.globals |= {
    "has_forum_members": _has_forum_members,
    "sample_action_line": _sample_line,
    "LONGEST_PASTED_PAGE": LONGEST_PAGE,
}

ROUTES = [start, pressed]
