"""A fight at a glance."""

from msgspec.structs import asdict, replace

from rollbook.books.force.commands import Advance, Declare, Meditate, StartFight
from rollbook.books.force.fight import Declaration, Fight
from rollbook.books.force.house import House
from rollbook.books.force.play import guards
from rollbook.books.force.play.offers import allows, can_be_forecast
from rollbook.books.force.play.rounds import undeclared
from rollbook.books.force.play.stances import applied
from rollbook.books.force.play.waiting import fights_of
from rollbook.books.force.play.wording import declaration_in_words
from rollbook.books.force.reports import card
from rollbook.books.force.rules.body import FALLEN
from rollbook.books.force.sheet import Sheet
from rollbook.kit import Board, Button, CommandContext, Place

_BARS = ("Health", "Stamina", "Attunement")
_OUT = f"A fighter is out at −{-FALLEN} stamina (unconscious) or −{-FALLEN} health (dead)."


def boards(ctx: CommandContext, sheets: list[Sheet]) -> list[Board]:
    return [_board(ctx, fight) for fight in fights_of(ctx, sheets).values()]


def _board(ctx: CommandContext, fight: Fight) -> Board:
    awaited = {sheet.name for sheet in undeclared(ctx, fight) if not fight.rolled}
    places = {
        sheet.name: _place(ctx, fight, sheet, ready=sheet.name not in awaited)
        for sheet in guards.fighters(ctx, fight)
    }
    # An entry that played several rounds stands for the one that it left open.
    rounds = enumerate([*fight.earlier, fight.since], fight.round - len(fight.earlier))
    opened = {entry: number for number, entry in rounds}
    return Board(
        fight.started,
        f"Round {fight.round}",
        [[places[name] for name in side] for side in fight.sides],
        [(f"Round {number}", entry) for entry, number in opened.items()],
        StartFight(tuple(fight.sides[0]), tuple(fight.sides[1])),
        None if fight.rolled else Advance(fight.fighters[0]),
        (Declare, Meditate),
        "Type the attack's face and then the defense's, as in 14, 7. A roll that is given up has "
        "none, and a meditation has one.",
        out=_OUT,
        has_odds=can_be_forecast(ctx, fight),
    )


def _place(ctx: CommandContext, fight: Fight, sheet: Sheet, *, ready: bool) -> Place:
    target = guards.known_target(ctx, fight, sheet.name)
    gauges = [gauge for gauge in card(sheet).gauges if gauge.label in _BARS]
    place = Place(sheet.name, f"against {target}" if target else "", ready, gauges)
    made = fight.declarations.get(sheet.name)
    if made is None:
        return place
    if not _is_known_to_sender(ctx, sheet, made):
        return replace(place, order="The declaration is sealed.")
    heading = "Standing order" if made.stands else "Declared"
    order = f"{heading}. {declaration_in_words(sheet, made)}"
    return replace(place, order=order, cancel=_cancelling(ctx, sheet, made))


def _is_known_to_sender(ctx: CommandContext, sheet: Sheet, made: Declaration) -> bool:
    """An order that is being repeated has been played once already, and so is not sealed."""
    if made.shown or made.repeated:
        return True
    return ctx.rules(House).declarations != "open" and ctx.sealed_by_sender(sheet.name)


def _cancelling(ctx: CommandContext, sheet: Sheet, made: Declaration) -> Button | None:
    """The button that ends a standing order, by declaring the same for this round only."""
    if not made.stands or not allows(ctx, sheet, Declare):
        return None
    order = made.once().order
    assert isinstance(order, Declare)
    if made.tactics != sheet.tactics:
        order = replace(order, **asdict(applied(sheet, order, made.tactics)))
    outcome = "If you cancel it, it is played this round, and then you are asked."
    return Button("Cancel the order", order, outcome)
