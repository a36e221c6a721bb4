"""`odds`: the chances of a line, which is neither rolled nor logged."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil

from rollbook.core.book import Handler
from rollbook.core.chances import exact, percent
from rollbook.core.command import Command
from rollbook.core.context import CommandContext
from rollbook.core.hints import Hint
from rollbook.core.refusal import Refusal
from rollbook.core.report import Bar
from rollbook.core.wording import listed
from rollbook.dice.notation import read_roll
from rollbook.dice.odds import spread_of
from rollbook.dice.verb import FreeRoll
from rollbook.language.verbs import Odds
from rollbook.referee.context import SeatContext

_MOST_BARS = 20


def show_odds(ctx: SeatContext, odds: Odds) -> None:
    command = ctx.secrecy.characters.spelt_out(odds.line)
    handlers: dict[type[Command], Handler] = {FreeRoll: _free_roll, **ctx.book.odds()}
    if type(command) not in handlers:
        verbs = listed(kind.verb() for kind in handlers)
        raise Refusal("illegal", f"{command.verb()} has no odds. There are odds for {verbs}.")
    try:
        handlers[type(command)](ctx, command)
    except Refusal as refusal:  # A hint must ask for odds too, or following it would roll the dice.
        hints = (
            Hint("odds", h.line, h.why) if h.verb == command.verb() else h for h in refusal.hints
        )
        raise type(refusal)(refusal.kind, refusal.cause, *hints) from refusal


def _free_roll(ctx: CommandContext, command: FreeRoll) -> None:
    sheet = ctx.character(ctx.book.sheet, command.name) if command.name else None
    notation = read_roll(command, sheet)
    ways, total = spread_of(notation.formula)
    values = sorted(ways)
    running = [0, *accumulate(ways[value] for value in values)]  # the ways to roll less than each
    left_out = 1 - Fraction(running[-1], total)
    mean = Fraction(sum(value * count for value, count in ways.items()), running[-1])
    ctx.title = f"Odds of {notation.written}"
    _chart(ctx, values, [Fraction(count, total) for count in running], endless=bool(left_out))
    middle = bisect_right(running, total // 2) - 1
    average = _as_decimal(mean)
    at_least = percent(1 - Fraction(running[middle], total))
    ctx.say(f"The average is {average}, and {at_least} of rolls come to {values[middle]} or more.")
    if notation.repeats:
        ctx.say("These are the odds of each roll by itself.", "aside")
    ctx.result = {
        "totals": {str(value): exact(Fraction(ways[value], total)) for value in values},
        "mean": exact(mean),
    }
    if left_out:
        ctx.say("The longest runs of explosions are left out: under 1 roll in a billion.", "aside")
        ctx.result["cut_off"] = exact(left_out)


def _as_decimal(number: Fraction) -> str:
    """The number to two places, without any zeros at the end."""
    sign = "-" if number < 0 else ""
    whole, hundredths = divmod(round(abs(number) * 100), 100)
    return f"{sign}{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def _chart(ctx: CommandContext, values: list[int], below: list[Fraction], *, endless: bool) -> None:
    """Tell a bar for each range of values. `below` is the chance of less than each value."""
    # The long thin tail of dice that explode shares one bar.
    tail = len(values)
    if endless:
        tail = min(bisect_left(below, 0.999), len(values))
    width = ceil(tail / _MOST_BARS)
    edges = [*range(0, tail, width), tail]
    chances = {}
    for start, stop in pairwise(edges):
        low = values[start]
        high = values[stop - 1]
        label = f"{low} to {high}" if high > low else str(low)
        chances[label] = below[stop] - below[start]
    if tail < len(values):
        chances[f"{values[tail]} or more"] = below[-1] - below[tail]
    peak = max(chances.values())
    for label, chance in chances.items():
        ctx.tell(Bar(label, float(chance / peak), percent(chance)))
