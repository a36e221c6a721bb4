"""Correcting a row of a pasted page, or adding one, with the usual form of its verb."""

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.refusal import Refusal
from rollbook.features.forms.model import Opening
from rollbook.features.forms.opening import open_form
from rollbook.referee.session import Session
from rollbook.web.common.form_links import is_in_a_post
from rollbook.web.forms.form import Form

NEW_ROW = 0  # no row has this key


class OpenRow(Struct):
    """The row that is being corrected or added."""

    key: int
    who: str
    line: str = ""  # as it was pasted
    start: str = ""  # the line of the command that it was read as, if it could be read
    verb: str = ""  # whose form is open; with none, the GM is choosing one


def actions(session: Session) -> list[type[Command]]:
    """All that a member could do. Earlier rows may clear the way, so none is ruled out yet."""
    kinds = []
    for kind in session.verbs.values():
        is_a_members = kind.logged and kind.is_personal() and not kind.gm_only
        if is_a_members and is_in_a_post(kind):
            kinds.append(kind)
    return kinds


def form_for(session: Session, scene: int, row: OpenRow) -> Form:
    """The verb's form, filled in with what was read."""
    kind = session.verbs.get(row.verb)
    if kind is None or not kind.logged:
        raise Refusal("unknown", "There is no such form.")
    given = {"dice": ""}
    if row.start:
        command = session.parse(row.start)
        read = dict(command.hint().given)
        given["dice"] = read.get("dice", "")  # the faces stand, whatever they were rolled for
        if type(command) is kind:
            given |= read
    plan = open_form(session, kind, Opening(row.who, None, given))
    fields = [each for each in plan.fields if each.slot.field != "also"]  # a row is one character's
    return Form(replace(plan, fields=fields))
