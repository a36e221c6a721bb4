"""Alignment checks."""

from collections.abc import Iterable

from rollbook.books.force.commands import Choose, Tempt
from rollbook.books.force.house import House
from rollbook.books.force.open_questions import OwedCheck, SideToChoose
from rollbook.books.force.play import guards, temptation_helpers
from rollbook.books.force.rules import alignment as rules
from rollbook.books.force.rules.alignment import Points
from rollbook.books.force.sheet import Sheet
from rollbook.kit import CommandContext, Refusal, Roll, Term, die_term, total_of


def tempted(ctx: CommandContext, name: str) -> Sheet:
    """The sheet of whoever is tempted. A check that is owed is allowed even of the unconscious."""
    sheet = ctx.character(Sheet, name)
    return sheet if sheet.question(OwedCheck) else guards.ready(ctx, name)


def help_for(
    ctx: CommandContext, sheet: Sheet, command: Tempt, offering: Iterable[str]
) -> dict[str, Points]:
    """What each helper lends. One who has offered, and is also named, helps in the named way."""
    lent: dict[str, Points] = {}
    roles = {"bonded": command.bonded, "light": command.light, "dark": command.dark}
    for role, names in roles.items():
        for name in dict.fromkeys(names):
            if name in lent:
                raise Refusal("illegal", f"{name} can help in one way only.")
            lent[name] = temptation_helpers.lent_by(ctx.character(Sheet, name), sheet, role)
    return dict(temptation_helpers.honoured(ctx, sheet, offering)) | lent


def tempt(ctx: CommandContext, command: Tempt) -> None:
    sheet = tempted(ctx, command.name)
    lent = help_for(ctx, sheet, command, sheet.offers)
    temptation_helpers.use_up(ctx, sheet, lent)
    if owed := sheet.question(OwedCheck):
        guards.close(ctx, sheet, owed)
    ctx.title = f"{sheet.name} faces temptation"
    taint = [ctx.dice.roll(rules.TAINT_DIE, "taint", sheet.name) for _ in range(sheet.taint)]
    light = [Term("own", sheet.light), *(Term(n, p.light) for n, p in lent.items() if p.light)]
    dark = [Term("own", sheet.dark), *(Term(n, p.dark) for n, p in lent.items() if p.dark)]
    dark += [die_term(die, "taint ") for die in taint]
    points = Points(total_of(light), total_of(dark))
    for side, terms in (("light", light), ("dark", dark)):
        if len(terms) > 1:
            ctx.show_sum(sheet.name, f"has {side}", terms)
    sheet.taint = 0
    if taint and ctx.rules(House).taint == "permanent":
        sheet.dark += sum(die.face for die in taint)
        ctx.say("The taint stays as dark points.", "bad")

    hidden_helper = any(ctx.character(Sheet, name).hidden for name in lent)
    margin = _roll(ctx, sheet, points, hidden_helper)
    if margin < 0:
        ctx.say(f"A failure by {-margin}: {sheet.name} must do the dark thing.", "bad", sheet.name)
        _gain(ctx, sheet, "dark", -margin)
    elif command.choose:
        _gain(ctx, sheet, command.choose, margin)
    else:
        sheet.questions.append(SideToChoose(ctx.entry, margin))
    ctx.result = {
        "light": points.light,
        "dark": points.dark,
        "passed": margin >= 0,
        "margin": margin,
    }


def _roll(ctx: CommandContext, sheet: Sheet, points: Points, hidden_helper: bool) -> int:
    """Roll the alignment check, and return its margin."""
    if not points.total:
        ctx.say(f"Neither side has a hold on {sheet.name}: a free choice, for no points.")
        return 0
    die = ctx.dice.roll(points.total, "temptation", sheet.name)
    needed = rules.lowest_pass(points)
    against = f"dark {points.dark}, with light {points.light}"
    # The size of the die would give a hidden helper's points away.
    ctx.tell(Roll(sheet.name, "rolls", die.face, (die_term(die),), against, False, hidden_helper))
    margin = die.face - needed
    if margin >= 0:
        ctx.say(f"A pass by {margin}: the choice is {sheet.name}'s own.", "good", sheet.name)
    return margin


def choose(ctx: CommandContext, command: Choose) -> None:
    sheet = ctx.character(Sheet, command.name)
    asked = sheet.question(SideToChoose)
    if asked is None:
        raise Refusal(
            "illegal",
            f"{sheet.name} has no side to choose. That follows a passed temptation.",
        )
    guards.close(ctx, sheet, asked)
    ctx.title = f"{sheet.name} chooses the {command.side} side"
    _gain(ctx, sheet, command.side, asked.points)
    ctx.result = {"side": command.side, "points": asked.points}


def _gain(ctx: CommandContext, sheet: Sheet, side: str, points: int) -> None:
    if side == "light":
        sheet.light += points
    else:
        sheet.dark += points
    ctx.say(
        f"{sheet.name} gains {points} {side}, and has light {sheet.light}, dark {sheet.dark}.",
        about=sheet.name,
    )
