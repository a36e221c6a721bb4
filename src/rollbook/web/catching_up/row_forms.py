"""Correcting a row of a pasted page, or adding one, with the usual form of its verb."""

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.refusal import Refusal
from rollbook.core.slots import slots
from rollbook.core.value_kinds import Pick
from rollbook.features.forms.model import FormPlan, Opening
from rollbook.features.forms.opening import open_form
from rollbook.referee.session import Session
from rollbook.web.common.form_links import is_in_a_post
from rollbook.web.forms.fields import Field
from rollbook.web.forms.form import Form

NEW_ROW = 0  # no row has this key


class OpenRow(Struct):
    """The row that is being corrected or added."""

    key: int
    who: str
    line: str = ""  # as it was pasted
    reworded: str = ""  # as the GM has rewritten it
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


def form_for(session: Session, row: OpenRow) -> Form:
    """The verb's form, filled in with what was read."""
    kind = session.verbs.get(row.verb)
    if kind is None or not kind.logged:
        raise Refusal("unknown", "There is no such form.")
    command = session.parse(row.start) if row.start else None
    read = dict(command.hint().given) if command else {}
    given = {"dice": read.get("dice", "")}  # the faces stand, whatever they were rolled for
    is_same_verb = type(command) is kind
    if is_same_verb:
        given |= read
    plan = open_form(session, kind, Opening(row.who, None, given))
    fields = [each for each in plan.fields if each.slot.field != "also"]  # a row is one character's
    plan = replace(plan, fields=fields)
    if command and is_same_verb:
        plan = _keeping_the_rest(plan, command)
    form = Form(plan)
    for field in form.fields:
        _offer_what_was_read(field)
    return form


def _keeping_the_rest(plan: FormPlan, command: Command) -> FormPlan:
    """A form asks only what matters at present, and earlier rows may make more matter."""
    asked = {field.slot.field for field in plan.fields} | set(plan.fixed)
    read = dict(command.hint().given)
    rest = [slot for slot in slots(plan.kind) if slot.key in read and slot.field not in asked]
    kept = {slot.field: getattr(command, slot.field) for slot in rest}
    notes = [f"{slot.label.rstrip('?')}: {read[slot.key]}." for slot in rest]
    return replace(plan, fixed=plan.fixed | kept, note=" ".join([plan.note, *notes]).strip())


def _offer_what_was_read(field: Field) -> None:
    """A choice that is not open at present may be, once the earlier rows are played."""
    if field.widget not in ("one", "many"):
        return
    offered = {pick.value for pick in field.picks}
    missing = [value for value in field.picked if value and value not in offered]
    field.picks = [*field.picks, *(Pick(value, value) for value in missing)]
