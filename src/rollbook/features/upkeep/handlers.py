"""Supplies and conditions, which every book's sheets have."""

from msgspec.structs import replace

from rollbook.core.conditions import spelt_in_full
from rollbook.core.context import CommandContext
from rollbook.core.hints import Blank, Hint
from rollbook.core.list_commands import for_each
from rollbook.core.names import fitting, pick, unknown
from rollbook.core.records import Character, Condition, Supply
from rollbook.core.refusal import Refusal
from rollbook.core.sheets import editing
from rollbook.core.tasks import traits_asked_of
from rollbook.core.value_kinds import Signed
from rollbook.features.upkeep.labels import has_removable, make_place, remove
from rollbook.features.upkeep.verbs import (
    NO_MAXIMUM,
    WHOLE_SUPPLY,
    Gain,
    SetCondition,
    SetSupply,
    Spend,
)


@for_each("Sheets change")
def supply(ctx: CommandContext, command: SetSupply) -> None:
    sheet = ctx.character(ctx.book.sheet, command.name)
    if isinstance(command.amount, Signed) or isinstance(command.most, Signed):
        raise Refusal("malformed", WHOLE_SUPPLY, *_meant_by_signs(sheet, command))
    with editing(ctx, sheet):
        if command.amount is None:
            remove(command, sheet.supplies)
            return
        label = make_place(command, sheet.supplies)
        most = sheet.supplies.get(label, Supply(0)).most
        if command.most is not None:
            most = None if command.most == NO_MAXIMUM else command.most
        if most is not None and command.amount > most:
            raise Refusal(
                "illegal",
                f"{command.amount} is more than the maximum of {label}, which is {most}.",
                replace(command, most=command.amount).hint("To raise that too"),
            )
        sheet.supplies[label] = Supply(command.amount, most)


def _meant_by_signs(sheet: Character, command: SetSupply) -> list[Hint]:
    """The lines that `+50` or `max=-2` may stand for, of those that this sheet allows."""
    labels = fitting(command.item, sheet.supplies)
    label = labels[0] if len(labels) == 1 else command.item
    command = replace(command, item=label)
    held = sheet.supplies.get(label)
    whole = _with_room(command.without_signs(), held).hint("If it is the whole value")
    if held is None:
        return [whole]
    amount = _moved(held.amount, command.amount)
    if amount is not None and amount < 0:
        return [whole]
    if command.most is None and command.amount:
        return [command.as_change(), whole]
    changed = replace(command, amount=amount)
    if isinstance(command.most, Signed):
        if held.most is None:
            return [whole]
        changed = replace(changed, most=max(0, held.most + command.most))
    return [_with_room(changed, held).hint("If it is a change"), whole]


def _moved(now: int, typed: int | None) -> int | None:
    """The amount that a typed number comes to, if a sign on it means a change."""
    return now + typed if isinstance(typed, Signed) else typed


def _with_room(command: SetSupply, held: Supply | None) -> SetSupply:
    """The command with a maximum that its amount fits in."""
    most = held.most if held and command.most is None else command.most
    if command.amount and most is not None and NO_MAXIMUM < most < command.amount:
        return replace(command, most=command.amount)
    return command


@for_each("Sheets change")
def spend(ctx: CommandContext, command: Spend) -> None:
    sheet, label, held = _held(ctx, command)
    if command.amount > held.amount:
        raise Refusal(
            "illegal", f"{sheet.name} has {held.amount} {label}, and cannot spend {command.amount}."
        )
    with editing(ctx, sheet, f"{sheet.name} spends {command.amount} {label}"):
        sheet.supplies[label] = replace(held, amount=held.amount - command.amount)


@for_each("Sheets change")
def gain(ctx: CommandContext, command: Gain) -> None:
    sheet, label, held = _held(ctx, command)
    gained = command.amount
    if held.most is not None:
        gained = min(gained, held.most - held.amount)
    with editing(ctx, sheet, f"{sheet.name} gains {gained} {label}"):
        sheet.supplies[label] = replace(held, amount=held.amount + gained)
    if 0 < gained < command.amount:
        ctx.say(f"{label} stops at its maximum of {held.most}.", "aside")


def condition(ctx: CommandContext, command: SetCondition) -> None:
    """Set or remove a condition. Removal passes over those who lack it, unless all of them do."""
    if command.modifier is None:
        holders = [
            name
            for name in command.actors
            if has_removable(command, ctx.character(ctx.book.sheet, name).conditions)
        ]
        command = command.for_all(holders or command.actors)
    _set_condition(ctx, command)


@for_each("Sheets change")
def _set_condition(ctx: CommandContext, command: SetCondition) -> None:
    sheet = ctx.character(ctx.book.sheet, command.name)
    held = sheet.conditions
    with editing(ctx, sheet):
        if command.modifier is None:
            remove(command, held)
        else:
            on = spelt_in_full(command.on, sheet, traits_asked_of(ctx, sheet))
            held[make_place(command, held)] = Condition(command.modifier, on)


def _held(ctx: CommandContext, command: Spend | Gain) -> tuple[Character, str, Supply]:
    """The sheet, label and supply that the command names."""
    sheet = ctx.character(ctx.book.sheet, command.name)
    missing = f"{sheet.name} has no supply"
    if not fitting(command.item, sheet.supplies):
        start = SetSupply(sheet.name, command.item, Blank("N"))  # type: ignore[arg-type]
        cause = unknown(command.item, sheet.supplies, missing).cause
        raise Refusal("unknown", cause, start.hint("To start counting it"))
    label = pick(command.item, sheet.supplies, missing)
    ctx.plain_title = f"{sheet.name}'s sheet changes"
    return sheet, label, sheet.supplies[label]
