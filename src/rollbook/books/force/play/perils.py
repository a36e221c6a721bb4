"""Being pinned or crushed, and the ways out."""

from rollbook.books.force.commands import Amputate, Check, Imperil
from rollbook.books.force.open_questions import UnnamedPeril
from rollbook.books.force.play import guards
from rollbook.books.force.reports import part_name
from rollbook.books.force.rules.body import AMPUTATION_COST, is_gone
from rollbook.books.force.rules.checks import CHEST_SAVE_DC, FREEING_DC
from rollbook.books.force.sheet import Peril, Sheet
from rollbook.kit import Blank, CommandContext, Refusal, Term

_HARM = {
    "pinned": "is pinned",
    "limb": "has a limb crushed: 1 health now, and 1 with each post",
    "chest": "has their chest crushed: 1 health now, and 1 with each post that fails a save",
}


def imperil(ctx: CommandContext, command: Imperil) -> None:
    sheet = ctx.character(Sheet, command.name)
    asked = sheet.question(UnnamedPeril)
    ctx.title = f"{sheet.name}'s peril"
    if command.peril == "none":
        if not (asked or sheet.peril or command.hurt):
            raise Refusal("illegal", f"{sheet.name} is in no peril.")
        sheet.peril = None
        ctx.say(f"{sheet.name} is out of danger.", "good")
    else:
        trap(ctx, guards.alive(ctx, sheet.name), _named(sheet, command, asked))
    if asked:
        guards.close(ctx, sheet, asked)
    if command.hurt:
        sheet.change_health(-command.hurt)
        ctx.say(f"{sheet.name} is wounded for {command.hurt} health.", "bad")
    ctx.result = {"peril": command.peril}


def _named(sheet: Sheet, command: Imperil, asked: UnnamedPeril | None) -> Peril:
    if sheet.peril:
        raise Refusal(
            "illegal",
            f"{sheet.name} is already in peril.",
            Imperil(sheet.name, "none").hint("To end that"),
        )
    dc = asked.dc if asked and command.dc is None else command.dc
    using = command.using or (asked.using if asked else "")
    if dc is None or (command.peril == "chest" and not using):
        line = Imperil(sheet.name, command.peril, dc=15, using=Blank("SUM"))
        raise Refusal(
            "malformed", "No dire check set this peril's terms.", line.hint("To give them")
        )
    return Peril(command.peril, dc, str(sheet.sum(using)) if using else "")


def trap(ctx: CommandContext, sheet: Sheet, peril: Peril) -> None:
    sheet.peril = peril
    if peril.kind != "pinned":
        sheet.change_health(-1)
    ctx.say(f"{sheet.name} {_HARM[peril.kind]}.", "bad")
    freeing = Check(Blank("NAME"), Blank("SUM"), frees=sheet.name)
    ctx.say(
        f"Anyone can free them at DC {peril.dc + FREEING_DC}.",
        "aside",
        hint=freeing.hint("To free them"),
    )


def crush(ctx: CommandContext, sheet: Sheet) -> None:
    """What a crushing weight does at the end of its victim's post."""
    if sheet.peril is None or sheet.peril.kind == "pinned":
        return
    if sheet.peril.kind == "chest" and _saves(ctx, sheet, sheet.peril):
        ctx.say(f"{sheet.name} bears the weight, and loses no health.", about=sheet.name)
    else:
        sheet.change_health(-1)
        ctx.say(f"The weight costs {sheet.name} 1 health.", "bad", sheet.name)


def save_of(sheet: Sheet, peril: Peril) -> tuple[list[Term], int]:
    """A chest save's modifiers and DC."""
    return [*sheet.sum(peril.using).terms, *sheet.wounds], peril.dc + CHEST_SAVE_DC


def _saves(ctx: CommandContext, sheet: Sheet, peril: Peril) -> bool:
    roll = ctx.dice.roll if sheet.fight is None else ctx.dice.referee_rolls
    terms, dc = save_of(sheet, peril)
    die = roll(20, "chest save", sheet.name)
    return ctx.show_roll(sheet.name, "holds on", die, terms, f"DC {dc}") >= dc


def amputate(ctx: CommandContext, command: Amputate) -> None:
    sheet = guards.free(ctx, command.name)
    limb = part_name(command.limb)
    if sheet.peril is None or sheet.peril.kind != "limb":
        raise Refusal("illegal", f"{sheet.name} has no crushed limb for an amputation to free.")
    if is_gone(command.limb, sheet.lost):
        raise Refusal("illegal", f"{sheet.name} has already lost their {limb}.")
    sheet.peril = None
    sheet.lose_parts((command.limb,), AMPUTATION_COST)
    ctx.title = f"{sheet.name} loses their {limb}"
    ctx.say(f"{sheet.name} is free, and loses {AMPUTATION_COST} attunement for good.")
    ctx.result = {"lost": list(sheet.lost)}
