"""What the forms for notes, supplies and conditions are about, and what they start with."""

from collections.abc import Mapping

from rollbook.core.context import CommandContext
from rollbook.core.names import exactly
from rollbook.core.records import Character, Data, Notes
from rollbook.features.upkeep.notes import readable_notes
from rollbook.features.upkeep.verbs import Labelled, SetCondition, SetSupply


def fixed_by_form(given: Mapping[str, str]) -> dict[str, str | bool]:
    """A form changes the thing for which it was opened. One that was opened blank only adds."""
    if given.get("was") and given.get("among"):
        return {"was": given["was"], "among": given["among"]}
    if given.get("was"):
        return {"was": given["was"]}
    return {"new": "label" not in given}


def held_values(
    ctx: CommandContext, kind: type[Labelled], sheet: Character, given: Mapping[str, str]
) -> Data:
    """The present values, by key, of the thing that a form was opened to change.

    There are none if it is gone, or if the form was opened already filled in.
    """
    if "was" not in given or "label" in given:
        return {}
    held = _all_held(ctx, kind, sheet, given)
    label = exactly(given["was"], held)
    return {"label": label, **held[label]} if label else {}


def _all_held(
    ctx: CommandContext, kind: type[Labelled], sheet: Character, given: Mapping[str, str]
) -> dict[str, Data]:
    if kind is SetSupply:
        supplies = sheet.supplies.items()
        return {label: {"amount": each.amount, "max": each.most} for label, each in supplies}
    if kind is SetCondition:
        conditions = sheet.conditions.items()
        return {label: {"modifier": each.modifier, "on": each.on} for label, each in conditions}
    record = readable_notes(ctx, sheet).get(given.get("among", Notes.privacy))
    notes = record.notes if record else {}
    return {label: {"text": text} for label, text in notes.items()}
