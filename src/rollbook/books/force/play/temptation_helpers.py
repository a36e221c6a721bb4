"""Helpers: what each lends to a temptation, and the offers that they make ahead of one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rollbook.books.force.commands import Offer
from rollbook.books.force.play import guards
from rollbook.books.force.rules import alignment
from rollbook.books.force.rules.alignment import Points
from rollbook.books.force.sheet import Help, Sheet
from rollbook.kit import CommandContext, Data, Refusal

_WAYS = {"bonded": "their bond", "light": "a pull to the light", "dark": "a pull to the dark"}


def lent_by(helper: Sheet, sheet: Sheet, side: str) -> Points:
    """The points that a helper lends. One who cannot help in that way is refused."""
    if helper.name == sheet.name:
        raise Refusal("illegal", f"{helper.name} cannot be their own helper.")
    state = "retired" if helper.retired else helper.state
    if state != "up":
        raise Refusal("illegal", f"{helper.name} is {state}, and cannot help.")
    if side != "bonded":
        return alignment.influence(helper.points, side)
    points = alignment.bonded_help(sheet.points, helper.points)
    if points is None:
        raise Refusal(
            "illegal",
            f"{sheet.name} and {helper.name} are on different sides, so they have no bond. "
            f"{helper.name} can still pull to the light or the dark, with half.",
        )
    return points


def offer(ctx: CommandContext, command: Offer) -> None:
    helper = ctx.character(Sheet, command.name)
    if command.side == "none":
        sheet = ctx.character(Sheet, command.to)
        if sheet.name not in helper.offered:
            raise Refusal("illegal", f"{helper.name} has made {sheet.name} no offer.")
        _drop(helper, sheet)
        ctx.title = f"{helper.name} takes back an offer to {sheet.name}"
    else:
        sheet = guards.alive(ctx, command.to)
        lent_by(helper, sheet, command.side)
        helper.offered[sheet.name] = Help(command.side)
        sheet.offers[helper.name] = Help(command.side)
        ctx.title = f"{helper.name} offers to help {sheet.name}"
        ctx.say(worded(helper.name, sheet.name, command.side))
    if helper.hidden:  # or the other's player would see that something had touched their sheet
        ctx.cast = [helper.name]
    ctx.result = {"to": sheet.name, "side": command.side}


def honoured(
    ctx: CommandContext, sheet: Sheet, names: Iterable[str]
) -> Iterator[tuple[str, Points]]:
    """What each offer lends. One that cannot be kept is passed over, and holds up no check."""
    for name in names:
        with suppress(Refusal):
            yield name, lent_by(ctx.character(Sheet, name), sheet, sheet.offers[name])


def open_offers(ctx: CommandContext, sheet: Sheet) -> list[str]:
    """The helpers whose sheets anyone may see. The command comes to depend on none of them."""
    apart = ctx.afresh()
    return [name for name in sheet.offers if not apart.character(Sheet, name).hidden]


def use_up(ctx: CommandContext, sheet: Sheet, lent: dict[str, Points]) -> None:
    for name in list(sheet.offers):
        _drop(ctx.character(Sheet, name), sheet)
        if name not in lent:
            ctx.say(f"{name} can no longer help as they offered to.", "aside", name)


def _drop(helper: Sheet, sheet: Sheet) -> None:
    del helper.offered[sheet.name]
    del sheet.offers[helper.name]


def on_sheet(ctx: CommandContext, sheet: Sheet) -> list[Data]:
    """The offers made to and by a character, among those in play whose sheets the reader sees."""
    apart = ctx.afresh()
    both = [(name, sheet.name, side) for name, side in sheet.offers.items()]
    both += [(sheet.name, name, side) for name, side in sheet.offered.items()]
    return [
        {"helper": helper, "to": to, "side": str(side)}
        for helper, to, side in both
        if not any(ctx.hides(name) or apart.character(Sheet, name).retired for name in (helper, to))
    ]


def worded(helper: str, to: str, side: str) -> str:
    return f"{helper} lends {_WAYS[side]} to {to}'s next temptation."
