"""Tinderbox: roll 2d6 and a stat. 10 or more is a triumph, 7 to 9 a bargain, less a setback.

A setback marks a scar. Two scars take 1 off every roll, and with four you are snuffed out.
"""

from itertools import product

from rollbook.kit import (
    SHEET_VERBS,
    SUM,
    Book,
    Card,
    Chances,
    Character,
    Command,
    CommandContext,
    Gauge,
    Menu,
    Refusal,
    Rolling,
    Sample,
    Term,
    Who,
    bar,
    die_term,
    exact,
    modifier,
    read_sum,
    switch,
    total_of,
    word,
)

MOST_SCARS = 4
OUTCOMES = ("triumph", "bargain", "setback")


class Sheet(Character):
    stats = ("Grit", "Guile", "Grace")
    usual_stats = stats
    numbers = ("scars",)

    scars: int = 0


class Dare(Rolling, frozen=True):
    """Roll 2d6 and a stat, and risk a scar."""

    examples = ("dare Mo grit", 'dare Mo guile+1 safe=yes for="pick the lock"')
    menu = Menu(
        label="Dare something",
        button="Roll",
        up_front=("safe", "for"),
        suggested=lambda sheet: not is_out(sheet),
        slash=True,
    )
    name: Who
    using: str = word(SUM, "a stat, and any modifier", label="Stat")
    safe: bool = switch("a setback leaves no scar")


class Mend(Command, frozen=True):
    """Rest by the fire, and lose a scar."""

    examples = ("mend Mo",)
    menu = Menu(suggested=lambda sheet: sheet.scars)
    name: Who


def outcome_of(total: int) -> str:
    if total >= 10:
        return "triumph"
    if total >= 7:
        return "bargain"
    return "setback"


def is_out(sheet: Sheet) -> bool:
    return sheet.scars >= MOST_SCARS


def modifiers(ctx: CommandContext, command: Dare) -> list[Term]:
    """The roll and its odds both start here, so that they cannot disagree."""
    sheet = ctx.character(Sheet, command.name)
    if is_out(sheet):
        raise Refusal("illegal", f"{sheet.name} is snuffed out.", Mend(sheet.name).hint("To rest"))
    return [*read_sum(command.using, sheet).terms, *modifier("scars", -(sheet.scars // 2))]


def dare(ctx: CommandContext, command: Dare) -> None:
    sheet = ctx.character(Sheet, command.name)
    terms = modifiers(ctx, command)
    first = ctx.dice.roll(6, "dare", sheet.name)
    second = ctx.dice.roll(6, "dare", sheet.name)
    total = ctx.show_roll(sheet.name, "rolls", first, [die_term(second), *terms])
    outcome = outcome_of(total)
    ctx.title = f"{sheet.name} dares"
    ctx.result = {"total": total, "outcome": outcome}
    ctx.announce(f"A {outcome}.", "bad" if outcome == "setback" else "good")
    if outcome == "setback" and not command.safe:
        sheet.scars += 1
        ctx.say(f"{sheet.name} marks a scar.", "bad")


def odds_of_daring(ctx: CommandContext, command: Dare) -> None:
    terms = modifiers(ctx, command)
    faces = product(range(1, 7), repeat=2)
    chances = Chances(outcome_of(sum(pair) + total_of(terms)) for pair in faces)
    ctx.title = f"Odds: {command.name} dares"
    ctx.show_modifiers(command.name, terms)
    ctx.tell(*(bar(outcome, chances[outcome]) for outcome in OUTCOMES))
    ctx.result = {outcome: exact(chances[outcome]) for outcome in OUTCOMES}


def mend(ctx: CommandContext, command: Mend) -> None:
    sheet = ctx.character(Sheet, command.name)
    if not sheet.scars:
        raise Refusal("illegal", f"{sheet.name} has no scar to mend.")
    sheet.scars -= 1
    ctx.title = f"{sheet.name} rests by the fire"
    ctx.result = {"scars": sheet.scars}


def condition(sheet: Sheet) -> str:
    return "snuffed out" if is_out(sheet) else f"scars {sheet.scars}/{MOST_SCARS}"


def card(sheet: Sheet) -> Card:
    return Card([Gauge("Scars", f"{sheet.scars}/{MOST_SCARS}", sheet.scars / MOST_SCARS, "red")])


BOOK = Book(
    title="Tinderbox",
    sheet=Sheet,
    handlers={**SHEET_VERBS, Dare: dare, Mend: mend},
    condition=condition,
    odds=lambda: {Dare: odds_of_daring},
    public=lambda result: {key: result[key] for key in ("total", "outcome") if key in result},
    card=card,
    colour="yellow",
    sample=Sample(
        "The Last Lamp (sample)",
        "A night crossing of the marsh.",
        [
            ("", "", ["add Mo Grit=2 Guile=1 Grace=0"]),
            ("Mo", "Mo lifts the lamp, and steps onto the rotten causeway.", ["dare Mo grit"]),
        ],
    ),
)
