"""Star Crusade, as the referee sees it."""

from importlib import import_module

from rollbook.books.crusade import checks, commands, contests, mishaps, sample, sheets
from rollbook.books.crusade.house import House
from rollbook.books.crusade.records import Sheet
from rollbook.books.crusade.task import Task
from rollbook.books.crusade.vocabulary import VOCABULARY
from rollbook.core import sheet_verbs, task_verbs, tasks
from rollbook.core.book import Book, Side
from rollbook.core.command import Command
from rollbook.core.context import CommandContext
from rollbook.core.moves import Move
from rollbook.core.records import Data
from rollbook.core.wording import counted, listed

_PUBLIC = ("total", "success", "vp", "winners", "net_vp", "tie", "task")


def _public(result: Data) -> Data:
    part = {key: result[key] for key in _PUBLIC if key in result}
    sides = {name: _public(side) for name, side in result.get("sides", {}).items()}
    return part | {"sides": sides} if sides else part


def _outcome(result: Data) -> str:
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
    return contests.unresisted(ctx, cast) + tasks.awaited(ctx, Task, cast) + mishaps.unsettled(cast)


def _sides(command: Command, result: Data) -> dict[str, Side]:
    opener = commands.Contest if "sides" in result else None
    return {
        name: Side(type(command), {key: tuple(side[key]) for key in ("plus", "minus")}, {}, opener)
        for name, side in result.get("sides", {"": result}).items()
        if "plus" in side
    }


BOOK = Book(
    title="Star Crusade",
    sheet=Sheet,
    house_rules=House,
    handlers={
        commands.Add: sheet_verbs.add,
        commands.Set: sheet_verbs.set_,
        sheet_verbs.ShowSheet: sheet_verbs.show,
        commands.Check: checks.check,
        commands.SetTask: task_verbs.set_task,
        task_verbs.Call: task_verbs.call,
        commands.Contest: contests.contest,
        commands.Resist: contests.resist,
        commands.Stop: contests.stop,
        commands.Mishap: mishaps.mishap,
        commands.Waive: mishaps.waive,
        commands.Recover: mishaps.recover,
        sheet_verbs.Adjust: sheet_verbs.adjust,
    },
    odds=lambda: import_module("rollbook.books.crusade.odds").ODDS,
    describe=sheets.describe,
    facts=lambda ctx, sheet: sheets.facts(sheet),
    vocabulary=VOCABULARY,
    condition=sheets.condition,
    task=Task,
    awaited=_awaited,
    under_way=contests.under_way,
    public=_public,
    outcome=_outcome,
    prefills={commands.Resist: contests.resisting},
    sides=_sides,
    card=sheets.card,
    columns=sheets.columns,
    colour="red",
    rules_page="rules.md",
    sample=sample.SAMPLE,
    demo=sample.DEMO,
)
