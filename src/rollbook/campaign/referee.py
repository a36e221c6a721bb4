"""The referee: the one way into a campaign."""

from collections.abc import Callable
from datetime import UTC, datetime
from random import SystemRandom

from rollbook.books import open_book
from rollbook.campaign import corrections, house_rules, queries
from rollbook.campaign.corrections import Ruling
from rollbook.campaign.database import Database
from rollbook.campaign.entry import Answer, Entry
from rollbook.campaign.judging import judge, report_of
from rollbook.campaign.roster import Roster
from rollbook.campaign.store import Campaign, Store
from rollbook.core.command import Command, Rolling
from rollbook.core.dice import Dice, Source
from rollbook.core.table import Progress, Table, unwatched
from rollbook.language.general import Amend, Characters, Log, Odds, Rules, Show, Status, Undo

Clock = Callable[[], datetime]


def system_die(sides: int) -> int:
    return SystemRandom().randint(1, sides)


def system_clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Referee:
    def __init__(
        self,
        database: Database,
        campaign: Campaign,
        source: Source = system_die,
        clock: Clock = system_clock,
        progress: Progress = unwatched,
    ) -> None:
        self.progress = progress
        self.campaign = campaign
        self.book = open_book(campaign.book)
        self.store = Store(database, campaign)
        self._database = database
        self._source = source
        self._clock = clock

    def submit(self, command: Command, request: str | None = None) -> Answer:
        """Judge a command, or raise Refusal. Nobody sees a die until it is on disk.

        A `request` id that was seen before gets its first answer again, and rolls nothing.
        """
        with self._database.transaction(write=command.logged):
            if request and (earlier := self.store.requested(request)):
                return queries.answer_of(earlier)
            command = Roster(self.store).spelt_out(command)
            if not command.logged:
                return self._look(command)
            entry = self._entry(command, self._rule_on(command))
            self.store.append(entry, request)
        return queries.answer_of(entry)

    def _table(self, command: Command) -> Table:
        entered = command.dice if isinstance(command, Rolling) else ()
        return Table(
            self.store, Dice(self._source, entered), self.store.length() + 1, self.progress
        )

    def _rule_on(self, command: Command) -> Ruling:
        if isinstance(command, Undo):
            return corrections.undo(self.book, self.store, command, self._source)
        if isinstance(command, Amend):
            return corrections.amend(self.book, self.store, command, self._source)
        table = self._table(command)
        reads = judge(self.book, table, command)
        return Ruling(table, reads, table.changes())

    def _entry(self, command: Command, ruling: Ruling) -> Entry:
        table = ruling.table
        return Entry(
            number=table.entry,
            at=self._clock(),
            by="GM",
            line=str(command),
            result=table.result,
            report=report_of(table),
            cast=tuple(table.cast),
            dice=tuple(table.dice.used),
            reads=tuple(sorted(ruling.reads)),
            changes=tuple(ruling.changes),
            secret=table.secret,
            sealed=table.sealed,
            undoes=ruling.undoes,
            amends=ruling.amends,
        )

    def _look(self, command: Command) -> Answer:
        table = self._table(command)
        match command:
            case Log():
                return queries.log(self.store, command)
            case Show():
                return queries.show(self.store, command)
            case Characters():
                return queries.characters(self.book, table)
            case Status():
                name, now = self.campaign.name, self._clock()
                return queries.status(self.book, self.store, table, name, now)
            case Rules():
                house_rules.show(self.book, table)
            case Odds(line):
                from rollbook.campaign.odds import weigh  # only this verb pays for the import

                weigh(self.book, table, Roster(self.store).spelt_out(line))
            case _:
                self.book.handlers[type(command)](table, command)
        return Answer(report_of(table), table.result)
