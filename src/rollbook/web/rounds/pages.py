"""One form for everyone's choices and faces, for a GM whose dice are rolled elsewhere."""

from typing import NamedTuple

from litestar import HttpMethod
from litestar.datastructures import FormMultiDict
from msgspec.structs import replace

from rollbook.core.boards import Board
from rollbook.core.command import Command
from rollbook.core.refusal import Refusal, RefusedPart
from rollbook.core.value_kinds import CHARACTER, SUM
from rollbook.features.forms.model import FieldPlan, FormPlan, Opening
from rollbook.features.forms.opening import open_form
from rollbook.features.sheets.view import SheetView
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.common.sending import send_alone
from rollbook.web.forms.form import Form

_LEFT_OUT = ("also", "secret")  # a part is one character's, and is played in the open
_DECLARED = (
    "They have already declared, and that is played if you enter only faces. "
    "Choosing anything here replaces all of it, and what you leave empty follows their sheet."
)


class Part:
    """One character's share of the page: a form for each verb that they could use."""

    def __init__(self, visit: PageRequest, board: Board, name: str) -> None:
        self.name = name
        self.chosen = 0  # the place of the chosen form; the usual verb's is first
        self._refusal: Refusal | None = None
        # Named for the character, so that a page that is out of date gives nobody another's part.
        self.key = name.encode(errors="replace").hex()
        opening = Opening(name, visit.number("scene"))
        self.forms = [
            Form(_set_apart(open_form(visit.session, kind, opening), f"{self.key}.{kind.verb()}"))
            for kind in board.verbs
        ]
        self.state = "declared" if self.forms[0].plan.has_unshown_choice else "open"

    def fill(self, sent: FormMultiDict) -> None:
        verbs = [form.kind.verb() for form in self.forms]
        if sent.get(self.key) not in verbs:
            return
        if sent.get(f"{self.key}.state", self.state) != self.state:
            self._start_afresh(sent)
            return
        self.chosen = verbs.index(sent[self.key])
        for place, form in enumerate(self.forms):
            try:
                form.fill(sent)
            except Refusal as refusal:
                # It waits for `command`, so that everyone else's part is filled in as well.
                if place == self.chosen:
                    self._refusal = refusal

    def _start_afresh(self, sent: FormMultiDict) -> None:
        """Keep only the faces, since the choices were shown before the latest declaration."""
        cause = f"{self.name} has declared since this form was opened. Look it over and send again."
        self._refusal = Refusal("stale", cause)
        for form in self.forms:
            for field in form.fields:
                if field.slot.field == "dice":
                    field.typed = str(sent.get(f"{field.key}.typed", ""))

    def command(self) -> Command | None:
        """The command for this part, or None if it was left alone.

        Choices that were left alone are not sent, lest they replace what a player has sealed.
        """
        if self._refusal:
            raise RefusedPart.of(self.name, self._refusal)
        form = self.forms[self.chosen]
        changed = [each for each in form.fields if each.is_changed]
        try:
            whole = form.command()
        except Refusal as refusal:
            raise RefusedPart.of(self.name, refusal) from None
        has_new_choices = self.chosen != 0 or any(each.slot.field != "dice" for each in changed)
        if has_new_choices:
            return whole
        faces = {each.slot.field: getattr(whole, each.slot.field) for each in changed}
        return form.kind(**form.plan.fixed, **faces) if faces else None


def _set_apart(plan: FormPlan, prefix: str) -> FormPlan:
    """Fit a form's plan to be one of many on a page.

    Its keys take the prefix. Only the faces, the target and any missing sum stay up front.
    Nothing is selected for someone whose declaration is not shown, since that is what is played.
    """

    def keyed(field: FieldPlan) -> FieldPlan:
        slot = field.slot
        spec = replace(slot.spec, label=slot.label, help="")
        missing = spec.value is SUM and not field.start
        return replace(
            field,
            start=None if plan.has_unshown_choice else field.start,
            slot=replace(slot, key=f"{prefix}.{slot.key}", spec=spec),
            up_front=slot.field == "dice" or spec.value is CHARACTER or missing,
        )

    sums = [
        f"{field.slot.label}: {field.start}."
        for field in plan.fields
        if field.slot.spec.value is SUM and field.start
    ]
    fields = [keyed(each) for each in plan.fields if each.slot.field not in _LEFT_OUT]
    notes = [_DECLARED, *sums] if plan.has_unshown_choice else [*sums, plan.note]
    return replace(plan, fields=fields, note=" ".join(notes).strip())


class _Round(NamedTuple):
    board: Board
    closing: Command  # plays the round whole
    parts: list[Part]


def _opened(visit: PageRequest) -> _Round:
    if not visit.seat.is_gm:
        raise Refusal("forbidden", "Entering a whole round is for the GM.")
    for board in SheetView(visit.session).boards(visit.number("scene") or 0):
        if board.began == visit.number("began") and board.closing:
            return _Round(board, board.closing, [Part(visit, board, name) for name in board.names])
    raise Refusal("stale", "No round is waiting to be entered there.")


@page("/c/{slug:str}/s/{scene:str}/whole")
def blank(visit: PageRequest) -> Page:
    board, _, parts = _opened(visit)
    return visit.show("rounds/whole_round.html", board=board, shares=parts, faults={})


@page("/c/{slug:str}/s/{scene:str}/whole", method=HttpMethod.POST)
def filled(visit: PageRequest) -> Page:
    board, closing, parts = _opened(visit)
    try:
        _, opened_at = board.rounds[-1]
        # This comes first, so that one round's faces are never filled in for the next.
        if visit.count("_opened") != opened_at:
            raise Refusal("stale", f"That round has been played. This is {board.title.lower()}.")
        for part in parts:
            part.fill(visit.form)
        commands = tuple(filter(None, (part.command() for part in parts)))
        return send_alone(visit, replace(closing, parts=commands), visit.number("scene"))
    except Refusal as refusal:
        faults = {}
        if isinstance(refusal, RefusedPart) and refusal.name in board.names:
            faults[refusal.name] = refusal.original
        return visit.show(
            "rounds/whole_round.html", refusal, board=board, shares=parts, faults=faults
        )


ROUTES = [blank, filled]
