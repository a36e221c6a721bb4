"""Single rolls: every face, put to the rules that judge a real one."""

from fractions import Fraction

from rollbook.books.force.commands import Check, Meditate, PassPost, Power, Tempt, Train
from rollbook.books.force.house import House
from rollbook.books.force.play import guards
from rollbook.books.force.play.checks import Attempt, attempt_of
from rollbook.books.force.play.meditation import trance_of, with_full_name
from rollbook.books.force.play.perils import save_of
from rollbook.books.force.play.temptation import help_for, tempted
from rollbook.books.force.play.temptation_helpers import open_offers
from rollbook.books.force.rules import alignment, checks
from rollbook.books.force.rules.alignment import Points
from rollbook.kit import (
    D20,
    Chances,
    CommandContext,
    Refusal,
    add_die,
    bar,
    counted,
    exact,
    likelihood,
    percent,
    tell_lacking,
    total_of,
)

MOST_TAINT = 100
MOST_TAINT_DIGITS = 1_000  # taint times the digits of the points: the fraction grows with both


def outcomes(attempt: Attempt) -> Chances[str]:
    lead = total_of(attempt.terms) - attempt.dc
    return Chances(checks.outcome_of(face + lead).name for face in D20)


def check(ctx: CommandContext, command: Check) -> None:
    attempt = attempt_of(ctx, command)
    name = attempt.sheet.name
    chances = outcomes(attempt)
    success = sum((chances[o.name] for o in checks.OUTCOMES if o.success), Fraction())
    ctx.title = f"Odds: {name} checks {attempt.using}"
    ctx.show_modifiers(name, attempt.terms, attempt.against)
    if attempt.task:
        tell_lacking(ctx, attempt.sheet, attempt.using)
    for outcome in checks.OUTCOMES:
        if chance := chances[outcome.name]:
            label = f"{outcome.name} success" if outcome.success else outcome.name
            ctx.tell(bar(label, chance))
    free = chances[checks.CLEAN.name]
    ctx.say(f"The chance that {name} succeeds: {likelihood(success)}. At no cost: {percent(free)}.")
    ctx.result = {
        "success": exact(success),
        "outcomes": {o.name: exact(chances[o.name]) for o in checks.OUTCOMES},
    }


def meditate(ctx: CommandContext, command: Meditate) -> None:
    sheet = guards.ready(ctx, command.name)
    house = ctx.rules(House)
    trance = trance_of(sheet, with_full_name(sheet, command, house), house)
    modifier = total_of(trance.terms)
    chances = Chances(trance.recovery(face + modifier) for face in D20)
    gains = sorted(points for points in chances.ways if points)
    ctx.title = f"Odds: {command.name} meditates"
    ctx.show_modifiers(command.name, trance.terms, trance.against)
    ctx.tell(bar("failure", chances[0]))
    ctx.tell(*(bar(f"recovers {points} attunement", chances[points]) for points in gains))
    ctx.say(f"The chance that {command.name} succeeds: {likelihood(1 - chances[0])}.")
    room = max(0, trance.ceiling - trance.sheet.attunement + trance.cost)
    if gains and gains[-1] > room:
        ctx.say(f"{command.name} has room for {room} attunement, and no more.")
    ctx.result = {
        "success": exact(1 - chances[0]),
        "recovered": {str(points): exact(chances[points]) for points in gains},
    }


def chance_to_pass(points: Points, taint: int) -> Fraction:
    """The exact chance to pass an alignment check, over every roll of the taint dice."""
    if taint > MOST_TAINT or taint * points.total.bit_length() * 0.3 > MOST_TAINT_DIGITS:
        raise Refusal(
            "limit",
            f"Exact odds cover at most {MOST_TAINT} taint, and taint times the digits of the "
            f"points up to {MOST_TAINT_DIGITS:,}.",
        )
    ways = [1]
    for _ in range(taint):
        ways = add_die(ways, alignment.TAINT_DIE)
    terms = [count * _passing(points + Points(0, more)) for more, count in enumerate(ways, taint)]
    while len(terms) > 1:  # in pairs, so that few additions are of long fractions
        terms = [sum(terms[at : at + 2], Fraction()) for at in range(0, len(terms), 2)]
    return terms[0] / sum(ways)


def _passing(points: Points) -> Fraction:
    failing = max(0, alignment.lowest_pass(points) - 1)
    return Fraction(points.total - failing, points.total) if points.total else Fraction(1)


def tempt(ctx: CommandContext, command: Tempt) -> None:
    sheet = tempted(ctx, command.name)
    lent = help_for(ctx, sheet, command, open_offers(ctx, sheet))
    points = sum(lent.values(), sheet.points)
    passed = chance_to_pass(points, sheet.taint)
    taint = f", plus {counted(sheet.taint, 'd100')} of taint" if sheet.taint else ""
    ctx.title = f"Odds: {sheet.name} faces temptation"
    ctx.say(f"Light {points.light} against dark {points.dark}{taint}.")
    if points.total and not sheet.taint:
        ctx.say(f"The die is a d{points.total}.", "aside")
    ctx.tell(bar("a free choice", passed), bar("forced to the dark", 1 - passed))
    ctx.say(f"The chance that {sheet.name} keeps the choice: {likelihood(passed)}.")
    ctx.result = {"passed": exact(passed)}


def chest_save(ctx: CommandContext, command: PassPost | Power | Train) -> None:
    if len(command.actors) > 1:
        alone = command.for_all([command.name]).hint("For the first")
        raise Refusal("illegal", "These odds are for one character at a time.", alone)
    sheet = guards.free(ctx, command.name)
    if command.extra or sheet.peril is None or sheet.peril.kind != "chest":
        raise Refusal("illegal", "That rolls a die only if it ends a post with a crushed chest.")
    terms, dc = save_of(sheet, sheet.peril)
    spared = Chances(D20).that(lambda face: face + total_of(terms) >= dc)
    ctx.title = f"Odds: {sheet.name} holds on"
    ctx.show_modifiers(sheet.name, terms, f"DC {dc}")
    ctx.tell(bar("no harm", spared), bar("loses 1 health", 1 - spared))
    ctx.say(f"The chance that {sheet.name} is spared: {likelihood(spared)}.")
    ctx.result = {"success": exact(spared)}
