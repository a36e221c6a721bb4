"""Writing values on a sheet, through the verbs that someone would type for them."""

from collections.abc import Callable

from rollbook.core.command import Command, sheet_keys
from rollbook.core.names import exactly
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.traits import NEW
from rollbook.features.importing.values import Values, of_kind
from rollbook.features.upkeep import handlers
from rollbook.features.upkeep.verbs import SetCondition, SetSupply
from rollbook.referee.context import SeatContext
from rollbook.referee.judging import JudgingContext


def write(ctx: JudgingContext, name: str, known: Character | None, values: Values) -> Character:
    """Make or change a character. Notes are not written, since they are apart from the sheet."""
    book = ctx.book
    keys = of_kind("key", values)
    held = book.as_written(known) if known else {}
    for item in values.values():
        if item.kind == "item":  # It joins those that the sheet has.
            earlier = keys.get(item.label) or held.get(item.label) or ()
            keys[item.label] = (*earlier, item.content)
    traits = tuple((NEW + label, rating) for label, rating in of_kind("trait", values).items())
    verb: Callable[..., Command] = ctx.catalogue.verbs["set" if known else "add"]
    command = verb(name=name, traits=traits, **keys)
    _require_open_keys(ctx, command, known or book.sheet(name))
    book.handlers[type(command)](ctx, command)

    sheet = ctx.character(book.sheet, name)
    _write_supplies(ctx, sheet, values)
    for label, condition in of_kind("condition", values).items():
        handlers.condition(ctx, SetCondition(name, label, condition.modifier, on=condition.on))
    if book.costs:
        costs = book.costs(sheet)
        for label, cost in of_kind("cost", values).items():
            costs[exactly(label, costs) or label] = cost
    return sheet


def _require_open_keys(ctx: JudgingContext, command: Command, sheet: Character) -> None:
    """Refuse a player's change to a key that is for the GM, even in a request that is approved."""
    if ctx.by_gm and ctx.player is None:
        return
    held = ctx.book.as_written(sheet)
    for slot in sheet_keys(type(command)):
        is_changed = getattr(command, slot.field) not in (slot.default, held.get(slot.field))
        if slot.spec.for_gm and is_changed:
            raise Refusal("forbidden", f"“{slot.label}” is for the GM.")


def _write_supplies(ctx: SeatContext, sheet: Character, values: Values) -> None:
    amounts = of_kind("supply", values)
    maximums = of_kind("maximum", values)
    for label, amount in amounts.items():
        handlers.supply(ctx, SetSupply(sheet.name, label, amount, most=maximums.get(label)))
    # A new maximum alone refills nothing, and brings back no supply that was removed.
    for label, most in maximums.items():
        own = exactly(label, sheet.supplies)
        if own and label not in amounts:
            left = min(sheet.supplies[own].amount, most)
            handlers.supply(ctx, SetSupply(sheet.name, own, left, most=most))
