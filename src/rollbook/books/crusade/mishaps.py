"""What comes of a natural 1."""

from rollbook.books.crusade.commands import Mishap, Recover, Waive
from rollbook.books.crusade.records import Sheet
from rollbook.books.crusade.rules import MISHAP_GIFT
from rollbook.kit import Blank, Button, CommandContext, Move, Refusal


def waive(ctx: CommandContext, command: Waive) -> None:
    _settle(ctx, command.name)
    ctx.say("The GM lets it pass.")
    ctx.result = {"consequence": None, "to": None}


def _settle(ctx: CommandContext, name: str) -> Sheet:
    sheet = ctx.character(Sheet, name)
    if sheet.mishap is None:
        raise Refusal(
            "illegal",
            f"{sheet.name} has no Mishap to settle. One consequence may follow a natural 1, "
            "until that character's next roll.",
        )
    ctx.answers(*unsettled([sheet]))
    sheet.mishap = None
    ctx.title = f"{sheet.name}'s Mishap"
    return sheet


def mishap(ctx: CommandContext, command: Mishap) -> None:
    sheet = _settle(ctx, command.name)
    repeat = _hamper(sheet, command) if command.consequence == "hamper" else _give(ctx, command)
    if repeat:
        ctx.say("That was already so, and it does not stack: the Mishap is used up.")
    elif command.consequence == "hamper":
        ctx.say(f"{sheet.name} is hampered until an action or a roll puts it right.", "bad")
    else:
        gift = f"+{MISHAP_GIFT}" if command.consequence == "bonus" else "double VPs"
        ctx.announce(f"{command.to} gets {gift} on their next roll.")
    ctx.result = {"consequence": command.consequence, "to": command.to}


def _hamper(sheet: Sheet, command: Mishap) -> bool:
    """Hamper the character, and return whether they were hampered already."""
    if command.to is not None:
        raise Refusal(
            "malformed", "Hampering goes to nobody else.", Mishap(sheet.name, "hamper").hint()
        )
    repeat = sheet.hampered
    sheet.hampered = True
    return repeat


def _give(ctx: CommandContext, command: Mishap) -> bool:
    """Give an opponent the gift, and return whether they had it already."""
    if command.to is None or command.to == command.name:
        line = Mishap(command.name, command.consequence, to=Blank("OPPONENT"))
        raise Refusal("malformed", "The gift goes to an opponent.", line.hint())
    opponent = ctx.character(Sheet, command.to)
    if command.consequence == "bonus":
        repeat = opponent.gift_bonus
        opponent.gift_bonus = True
    else:
        repeat = opponent.gift_double
        opponent.gift_double = True
    return repeat


def recover(ctx: CommandContext, command: Recover) -> None:
    sheet = ctx.character(Sheet, command.name)
    require_hampered(sheet)
    ctx.title = f"{sheet.name} spends an action to recover"
    shake_off(ctx, sheet)
    ctx.result = {"hampered": False}


def require_hampered(sheet: Sheet) -> None:
    if not sheet.hampered:
        raise Refusal("illegal", f"{sheet.name} is not hampered, so has nothing to recover from.")


def shake_off(ctx: CommandContext, sheet: Sheet) -> None:
    sheet.hampered = False
    ctx.say(f"{sheet.name} is no longer hampered.", "good")


def unsettled(sheets: list[Sheet]) -> list[Move]:
    """A move for the GM for each Mishap that has had no consequence yet."""
    return [
        Move(
            who=sheet.name,
            what=f"The GM may pick what {sheet.name}'s Mishap costs, or waive it",
            answer=Mishap(sheet.name, Blank("hamper|bonus|double")),
            since=sheet.mishap,
            optional=True,
            for_gm=True,
            buttons=(
                Button("Hamper them", Mishap(sheet.name, "hamper")),
                Button("Let it pass", Waive(sheet.name)),
            ),
            other_ways="Give a gift",
        )
        for sheet in sheets
        if sheet.mishap is not None
    ]
