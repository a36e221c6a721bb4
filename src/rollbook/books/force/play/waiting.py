"""What follows any command, and who is awaited afterwards."""

from rollbook.books.force.commands import Advance, Declare, Waive
from rollbook.books.force.fight import Fight
from rollbook.books.force.play import guards
from rollbook.books.force.play.fights import settle
from rollbook.books.force.play.rounds import undeclared
from rollbook.books.force.questions import Hit, OwedCheck
from rollbook.books.force.sheet import Sheet
from rollbook.core.refusal import Refusal
from rollbook.core.report import Ask
from rollbook.core.table import Table


def waive(table: Table, command: Waive) -> None:
    sheet = table.character(Sheet, command.name)
    if not sheet.questions:
        raise Refusal("illegal", f"{sheet.name} has no open question.")
    table.title = f"The GM waives {sheet.name}'s open question"
    table.say(f"No longer awaited: {sheet.questions.pop(0).ask(sheet.name).what}.")


def follow_up(table: Table) -> None:
    changed = [sheet for sheet in table.in_hand(Sheet) if table.changed(sheet)]
    fights = {fight.id: fight for fight in table.in_hand(Fight)} | _fights(table, changed)
    for fight in fights.values():
        settle(table, fight)
    for sheet in table.in_hand(Sheet):
        if sheet.state == "dead":
            sheet.questions = [asked for asked in sheet.questions if isinstance(asked, Hit)]


def awaited(table: Table, cast: list[Sheet]) -> list[Ask]:
    fights = _fights(table, cast).values()
    fighters = [sheet for fight in fights for sheet in guards.fighters(table, fight)]
    sheets = {sheet.name: sheet for sheet in fighters + sorted(cast, key=_place)}
    asks = [question.ask(name) for name, sheet in sheets.items() for question in sheet.questions]
    asks += [ask for fight in fights if not fight.rolled for ask in _moves(table, fight)]
    places = {name: place for place, name in enumerate(sheets)}
    return sorted(asks, key=lambda ask: places[ask.who])


def _place(sheet: Sheet) -> tuple[int, int]:
    owed = sheet.question(OwedCheck)
    return (owed.entry, owed.place) if owed else (0, 0)


def _fights(table: Table, sheets: list[Sheet]) -> dict[str, Fight]:
    fights = (guards.fight_of(table, sheet) for sheet in sheets if sheet.fight is not None)
    return {fight.id: fight for fight in fights}


def _moves(table: Table, fight: Fight) -> list[Ask]:
    asks = [
        Ask(
            sheet.name,
            f"{sheet.name} declares round {fight.round}",
            _hint(fight, sheet),
            fight.since,
        )
        for sheet in undeclared(table, fight)
    ]
    first, what = fight.fighters[0], f"The GM moves {fight} on to round {fight.round}"
    return asks or [Ask(first, what, str(Advance(first)), fight.since, optional=True)]


def _hint(fight: Fight, sheet: Sheet) -> str:
    must_aim = sheet.name not in fight.targets and len(fight.enemies_of(sheet.name)) > 1
    return str(
        Declare(
            sheet.name,
            attack=None if sheet.tactics.attack else "SUM",
            defense=None if sheet.tactics.defense else "SUM",
            target="NAME" if must_aim else None,
        )
    )


def under_way(table: Table) -> list[str]:
    return [f"Round {fight.round}: {fight}" for fight in table.every(Fight)]
