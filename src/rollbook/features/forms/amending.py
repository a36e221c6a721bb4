"""The form that amends an entry."""

from collections.abc import Sequence

from rollbook.core.book import Prefill, Side
from rollbook.core.records import Character
from rollbook.core.report import Roll
from rollbook.core.slots import Slot, slots
from rollbook.core.value_kinds import SUM
from rollbook.features.forms.fields import bare, names_to_offer, plan_field
from rollbook.features.forms.model import FormPlan
from rollbook.language.parser import revisable
from rollbook.referee.context import SeatContext
from rollbook.referee.correction_verbs import Amend
from rollbook.referee.corrections import amendable, command_of
from rollbook.store.entry import Entry


def plan_amendment(ctx: SeatContext, number: int, name: str) -> FormPlan:
    """The form for one character's side of an entry, or for its first side.

    Sums start as they were rolled. Most other fields start blank, and so stay as they were.
    """
    versions = amendable(ctx, number)
    latest = versions[-1]
    command = command_of(ctx, versions[0])
    sides = ctx.book.sides(command, latest.result) or {"": Side(type(command))}
    if name not in sides:
        name = next(iter(sides))
    side = sides[name]
    sheet = ctx.namesake(ctx.book.sheet, name or command.actor or "")

    offered = _amendable_slots(side, latest)
    rolls = [block for block in latest.report.blocks if isinstance(block, Roll)]
    starts: dict[str, object] = {slot.key: None for slot in offered}
    for slot in offered:
        if sheet and slot.spec.value is SUM:
            starts[slot.key] = _sum_in(rolls, sheet, side.actions.get(slot.key, "rolls"))
    starts.update(side.starts)

    names, _ = names_to_offer(ctx, ctx.scene_of(number))
    if name:  # the entry has a side for each character, and nobody else was in it
        names = [other for other in names if other in sides and other != name]
    return FormPlan(
        kind=Amend,
        fields=[plan_field(side.kind, slot, sheet, Prefill(starts), names) for slot in offered],
        fixed={"entry": number, "who": name or None},
        sheet=bare(sheet),
        edits=True,
        sides=[who for who in sides if who],
    )


def _amendable_slots(side: Side, entry: Entry) -> list[Slot]:
    settled = set(side.settled)
    if "task" in entry.result:
        settled.update(side.kind.set_by_task)
    offered = [slot for slot in slots(side.kind) if revisable(slot) and slot.key not in settled]
    if side.opener:
        offered += [slot for slot in slots(side.opener) if slot.key in side.kind.inherits]
    return [slot for slot in offered if not slot.spec.typed_only]


def _sum_in(rolls: Sequence[Roll], sheet: Character, action: str) -> str | None:
    """The sum that a character rolled for this action, or None if they did not."""
    for roll in rolls:
        if roll.who == sheet.name and roll.action.startswith(action):
            return _written_sum(roll, sheet)
    return None


def _written_sum(roll: Roll, sheet: Character) -> str:
    """A roll's traits and bare numbers, as they would be typed."""
    parts = []
    for term in roll.terms:
        if not term.label:
            parts.append(f"{term.value:+}")
        elif term.label in sheet.traits:
            sign = "+" if term.value == sheet.traits[term.label] else "-"
            parts.append(f"{sign} {term.label}")
    return " ".join(parts)
