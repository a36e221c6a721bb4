"""Force d20, as the referee sees it."""

from collections.abc import Mapping

from rollbook.books.force import action_lines, boards, commands, form_defaults, reports, sample
from rollbook.books.force.house import House
from rollbook.books.force.play import (
    checks,
    declarations,
    fights,
    hits,
    offers,
    pacing,
    perils,
    posts,
    sheets,
    temptation,
    temptation_helpers,
    training,
    waiting,
)
from rollbook.books.force.sheet import Sheet
from rollbook.books.force.sheet_copies import ForceCopies
from rollbook.books.force.task import Task
from rollbook.books.force.vocabulary import VOCABULARY
from rollbook.kit import (
    Book,
    Call,
    Command,
    CommandContext,
    Handler,
    ShowSheet,
    handle_call,
    handle_task,
)


# The odds are imported on first use, so that no other verb waits for them.
def _odds() -> Mapping[type[Command], Handler]:
    from rollbook.books.force.odds import ODDS

    return ODDS


def _advise(ctx: CommandContext, command: commands.Advise) -> None:
    from rollbook.books.force.odds.advice import advise

    advise(ctx, command)


def _balance(ctx: CommandContext, command: commands.Balance) -> None:
    from rollbook.books.force.odds.balance import balance

    balance(ctx, command)


BOOK = Book(
    title="Force d20",
    sheet=Sheet,
    house_rules=House,
    handlers={
        commands.Add: sheets.add,
        commands.Set: sheets.set_,
        ShowSheet: sheets.show,
        commands.Adjust: sheets.adjust,
        commands.Check: checks.check,
        commands.SetTask: handle_task,
        Call: handle_call,
        commands.PassPost: posts.post,
        commands.Imperil: perils.imperil,
        commands.Amputate: perils.amputate,
        commands.Heal: posts.heal,
        commands.Train: training.train,
        commands.Power: posts.power,
        commands.Meditate: declarations.meditate,
        commands.StartFight: fights.start,
        commands.Declare: declarations.declare,
        commands.Deal: hits.deal,
        commands.Join: fights.join,
        commands.Leave: fights.leave,
        commands.Advance: fights.advance,
        commands.Stop: fights.stop,
        commands.Tempt: temptation.tempt,
        commands.Offer: temptation_helpers.offer,
        commands.Choose: temptation.choose,
        commands.Waive: waiting.waive,
        commands.Advise: _advise,
        commands.Balance: _balance,
    },
    follow_up=waiting.follow_up,
    copies=ForceCopies(),
    pacing=pacing.Posts(),
    describe=reports.data,
    facts=reports.facts,
    list_rows=("Stats", "Techniques", "Alignment"),
    as_written=sheets.as_written,
    opponents=fights.opponents,
    vocabulary=VOCABULARY,
    costs=lambda sheet: sheet.costs,
    not_copied=("disarmed", "lost"),
    condition=reports.condition,
    task=Task,
    awaited=waiting.awaited,
    action_lines=action_lines.Lines(),
    under_way=waiting.under_way,
    odds=_odds,
    from_json=reports.with_fractions,
    public=reports.public,
    card=reports.card,
    columns=reports.columns,
    colour="blue",
    prefills={
        commands.Set: form_defaults.editing,
        commands.Check: form_defaults.checking,
        commands.Declare: form_defaults.declaring,
        commands.Join: form_defaults.joining,
        commands.Tempt: form_defaults.tempting,
    },
    allows=offers.allows,
    boards=boards.boards,
    openings=form_defaults.openings,
    can_act=lambda sheet: sheet.state != "dead",
    can_roll=lambda sheet: sheet.state == "up",
    warning=form_defaults.warning,
    sides=form_defaults.sides,
    overdue="Fighters who keep a round waiting that long play their tactics.",
    rules_page="rules.md",
    sample=sample.SAMPLE,
    demo=sample.DEMO,
)
