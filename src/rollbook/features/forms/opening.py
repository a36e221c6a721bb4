"""Opening a verb's form for a seat."""

from rollbook.core.command import Command
from rollbook.core.refusal import Refusal
from rollbook.features.forms.amending import plan_amendment
from rollbook.features.forms.model import FormPlan, Opening
from rollbook.features.forms.planning import plan_form
from rollbook.features.house_rules.verbs import Rule
from rollbook.referee.correction_verbs import Amend
from rollbook.referee.session import Session


def open_form(session: Session, kind: type[Command], opening: Opening) -> FormPlan:
    # Anyone may read the house rules. Another form could show what only its user may see.
    if not (kind is Rule or session.seat.may_use(kind)):
        raise Refusal("forbidden", "That is not open to your seat.")
    if kind is Amend:
        entry = session.store.log.entry(opening.entry or 1)
        ctx = session.in_time(entry.apart).context()
        return plan_amendment(ctx, entry.number, opening.subject)
    if kind.is_personal() and not opening.subject:
        raise Refusal("malformed", "Choose a character first.")
    sheet = session.sheet(opening.subject) if kind.is_personal() else None
    ctx = session.context()
    ctx.plays = session.seat.acts_for  # as when the form's command is judged
    return plan_form(ctx, kind, sheet, opening)
