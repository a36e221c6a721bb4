"""Star Crusade, as the referee sees it."""

from collections.abc import Mapping

from rollbook.books.crusade import (
    action_lines,
    checks,
    commands,
    contests,
    mishaps,
    offers,
    sample,
    sheets,
    sources,
)
from rollbook.books.crusade.house import House
from rollbook.books.crusade.records import Sheet
from rollbook.books.crusade.sheet_copies import CrusadeCopies
from rollbook.books.crusade.task import Task
from rollbook.books.crusade.vocabulary import VOCABULARY
from rollbook.kit import (
    Adjust,
    Book,
    Call,
    Command,
    CommandContext,
    Data,
    Handler,
    Move,
    ShowSheet,
    Side,
    called_rolls,
    counted,
    handle_add,
    handle_adjust,
    handle_call,
    handle_set,
    handle_sheet,
    listed,
)

_PUBLIC = ("total", "success", "vp", "winners", "net_vp", "tie", "task")


def _odds() -> Mapping[type[Command], Handler]:
    from rollbook.books.crusade.odds import ODDS  # Only a question about odds needs them.

    return ODDS


def _public(result: Data) -> Data:
    """The part of a result that anyone may see."""
    part = {key: result[key] for key in _PUBLIC if key in result}
    sides = {name: _public(side) for name, side in result.get("sides", {}).items()}
    return part | {"sides": sides} if sides else part


def _outcome(result: Data) -> str:
    """A result in a few words."""
    if "sides" not in result:
        return _score(result) if "success" in result else ""
    scores = [f"{name} {_score(side)}" for name, side in result["sides"].items()]
    winners = listed(result["winners"]) or "nobody"
    if result["tie"]:
        return "; ".join([*scores, f"a tie, which goes to {winners}"])
    net = f" with {counted(result['net_vp'], 'net VP')}" if result["winners"] else ""
    return "; ".join([*scores, f"{winners} wins{net}"])


def _score(roll: Data) -> str:
    return f"succeeds with {counted(roll['vp'], 'VP')}" if roll["success"] else "fails"


def _awaited(ctx: CommandContext, cast: list[Sheet]) -> list[Move]:
    return contests.unresisted(ctx, cast) + called_rolls(ctx, Task, cast) + mishaps.unsettled(cast)


def _named_sources(roll: Data, key: str) -> tuple[str, ...]:
    """The sources that an amendment can take away, which a task's own are not."""
    return tuple(source for source in roll[key] if source not in roll.get("from_task", ()))


def _sides(command: Command, result: Data) -> dict[str, Side]:
    """Each roller's side of an entry, by name. A plain check has one side, with no name."""
    opener = commands.Contest if "sides" in result else None
    sides = {}
    for name, roll in result.get("sides", {"": result}).items():
        if "plus" in roll:
            synergy = {key: _named_sources(roll, key) for key in ("plus", "minus")}
            sides[name] = Side(type(command), synergy, {}, opener)
    return sides


BOOK = Book(
    title="Star Crusade",
    sheet=Sheet,
    house_rules=House,
    handlers={
        commands.Add: handle_add,
        commands.Set: handle_set,
        ShowSheet: handle_sheet,
        commands.Check: checks.check,
        commands.SetTask: sources.set_task,
        Call: handle_call,
        commands.Contest: contests.contest,
        commands.Resist: contests.resist,
        commands.Stop: contests.stop,
        commands.Mishap: mishaps.mishap,
        commands.Waive: mishaps.waive,
        commands.Recover: mishaps.recover,
        Adjust: handle_adjust,
    },
    odds=_odds,
    describe=sheets.describe,
    facts=lambda ctx, sheet: sheets.facts(sheet),
    vocabulary=VOCABULARY,
    condition=sheets.condition,
    copies=CrusadeCopies(),
    task=Task,
    awaited=_awaited,
    allows=offers.allows,
    action_lines=action_lines.Lines(),
    under_way=contests.under_way,
    public=_public,
    outcome=_outcome,
    prefills={commands.Resist: contests.resisting, commands.Check: offers.checking},
    sides=_sides,
    card=sheets.card,
    columns=sheets.columns,
    colour="red",
    rules_page="rules.md",
    sample=sample.SAMPLE,
    demo=sample.DEMO,
)
