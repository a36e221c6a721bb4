"""Step 3: judging one command, by running its handler on a context that collects the outcome."""

from rollbook.books import book_made_from
from rollbook.core.command import Command, Rolling
from rollbook.core.names import fold
from rollbook.core.records import RULES_TEXT, Change, Character, RulesText, key_of
from rollbook.core.renaming import Names, swapped_record, texts_in
from rollbook.core.report import Fact, Roll, State, waiting_on
from rollbook.referee.adding_copies import add_copies, is_copying
from rollbook.referee.context import SeatContext
from rollbook.referee.pending_records import Overlay
from rollbook.referee.seat import Seat
from rollbook.referee.undo_rules import Rewound
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.apart_records import ApartRecords, StoredRecords
from rollbook.store.entry import Entry, Renaming, shared_among


class JudgingContext(SeatContext):
    """The context of a command that is logged."""

    taken_back: Entry | None = None
    renaming: Renaming | None = None
    player: Seat | None = None  # who is to play the characters that it makes
    sent_to: int | None = None  # the scene, if the submission names one
    rests_on: set[str]  # the keys of the records that the outcome depends on

    def __init__(self, viewpoint: Viewpoint) -> None:
        super().__init__(viewpoint)
        self.only_shown: set[str] = set()  # the keys of records that were read only to be shown
        self.made_as: Names = {}  # for an amended `add`, today's names for those whom it made
        self.acting: set[str] = set()  # the keys of the sheets that a scene apart must copy
        self.elsewhere: list[Change] = []  # what it changes in other times, by the stored keys
        self.read_elsewhere: set[str] = set()
        self._read_stored(self.store.log)

    def move_to(self, apart: int) -> None:
        """Go on in that scene apart, or for 0 outside. Call it before any sheet is taken."""
        self.viewpoint = self.viewpoint.in_time(apart)
        self.store = self.viewpoint.store
        self.secrecy = self.viewpoint.secrecy
        self._read_stored(self._underlying)

    def _read_stored(self, stored: StoredRecords) -> None:
        self._underlying = stored
        self._apart = None
        if self.store.apart:
            self._apart = ApartRecords(stored, self.store.apart, lambda: self.book)
        self.read_from(self._apart or stored)

    def rewind(self, versions: list[Entry]) -> None:
        """Go on from the records as they would be without an entry and its amendments."""
        self.taken_back = versions[-1]
        self._read_stored(Rewound(self._underlying, versions))
        if any(RULES_TEXT in version.writes for version in versions):
            rules = self.afresh().find(RulesText, "") or RulesText()
            self.play_under(rules.text)

    def play_under(self, text: str) -> None:
        """Go on with the book that these rules make, since this entry changes the rules."""
        self.book = book_made_from(self.store.campaign.book, text)
        self.catalogue = self.viewpoint.catalogue_of(self.book)

    def rename(self, names: Names, displaced: tuple[str, ...] = ()) -> None:
        """Go on from the records with these names changed. Call it before any record is taken."""
        earlier = self.renaming or Renaming({})
        names = {**earlier.names, **names}
        changes = self._renamed(self.store.log, names)
        self.renaming = Renaming(names, changes, earlier.displaced + displaced)
        self._read_stored(Overlay(self.store.log, {each.key: each.after for each in changes}))

    def rename_last(self, names: Names) -> None:
        """Change these names once the entry's own changes are made."""
        self.renaming = Renaming(dict(names), self._renamed(self._underlying, names), last=True)

    def _renamed(self, records: StoredRecords, names: Names) -> tuple[Change, ...]:
        """The changes to every record that these new names come to."""
        before = dict(records.keyed(""))
        after = dict(swapped_record(self.book.sheet, *each, names) for each in before.items())
        changes = (Change(key, before.get(key), after.get(key)) for key in before | after)
        return tuple(change for change in changes if change.before != change.after)

    def changes(self) -> list[Change]:
        """Its changes, by the keys under which they are stored."""
        own = super().changes()
        if self._apart:
            own = self._apart.stored_changes(own, self.acting)
        own += self.elsewhere
        return self._underlying.net(own) if isinstance(self._underlying, Rewound) else own

    def reads(self) -> set[str]:
        """What it has read, by the keys under which that is stored."""
        keys = super().reads()
        if self._apart:
            keys = self._apart.stored_keys(keys) | {change.key for change in self.changes()}
        return keys | self.read_elsewhere | {change.key for change in self.elsewhere}


def judge(ctx: JudgingContext, command: Command) -> None:
    """Run a command's handler and whatever the book has follow it. Nothing is stored."""
    ctx.actor = command.actor
    if isinstance(command, Rolling):
        ctx.reason = command.reason
        ctx.secret = command.secret
    if is_copying(command):
        add_copies(ctx, command, ctx.made_as)
    else:
        ctx.catalogue.handlers[type(command)](ctx, command)
    if not ctx.preview:
        ctx.book.follow_up(ctx)
    ctx.dice.refuse_leftovers()
    if ctx.store.apart and not command.bookkeeping:
        ctx.acting = {key_of(Character, sheet.id) for sheet in ctx.in_hand(Character)}
    # What is read only to be shown is no obstacle to an undo.
    ctx.rests_on = ctx.reads() - ctx.only_shown
    if ctx.rests_on and ctx.store.keeps_rules:
        ctx.rests_on.add(RULES_TEXT)  # they say what every other record means
    sum_up(ctx, _involved(ctx, command))


def _involved(ctx: JudgingContext, command: Command) -> list[Character]:
    """Those who rolled, acted or changed, in that order."""
    sheets = {sheet.name: sheet for sheet in ctx.in_hand(ctx.book.sheet)}
    rolled = [block.who for block in ctx.blocks if isinstance(block, Roll)]
    acted = command.actors if command.others else (ctx.actor or "",)
    changed = [name for name, sheet in sheets.items() if ctx.changed(sheet)]
    names = dict.fromkeys([*rolled, *acted, *changed])
    return [sheets[name] for name in names if name in sheets]


def sum_up(ctx: JudgingContext, cast: list[Character]) -> None:
    """End a result with how those involved now stand, and what is awaited of whom."""
    ctx.cast = ctx.cast or [sheet.name for sheet in cast]
    shows_rows = any(isinstance(block, Fact) for block in ctx.blocks)
    for sheet in cast:
        is_shown_already = shows_rows and ctx.actor in (sheet.name, None)
        if not is_shown_already and _is_worth_telling(ctx, sheet):
            ctx.tell(State(sheet.name, ctx.book.condition(sheet)))
    # The entry keeps all that is awaited, whoever sent it. It is filtered when it is read.
    ctx.by_gm = True
    ctx.keeps_secret = lambda move: False
    moves = [] if ctx.preview else ctx.book.awaited(ctx, _concerned(ctx))
    asks = [move.ask for move in moves]
    ctx.tell(*asks)
    ctx.result["waiting_on"] = waiting_on(asks)


def _concerned(ctx: JudgingContext) -> list[Character]:
    """The cast, and whoever is in an encounter that changed. The cast may all have just left it."""
    encounters = [change.after for change in shared_among(ctx.changes())]
    ids = dict.fromkeys(map(fold, [*ctx.cast, *texts_in(encounters)]))
    found = (ctx.find(ctx.book.sheet, id) for id in ids)
    return [sheet for sheet in found if sheet]


def _is_worth_telling(ctx: JudgingContext, sheet: Character) -> bool:
    """News is a state that differs both from what it was, and from that of a blank sheet."""
    if not ctx.only_news:
        return True
    condition = ctx.book.condition(sheet)
    before = ctx.as_stored(sheet)
    if before and ctx.book.condition(before) == condition:
        return False
    blank = ctx.book.sheet(sheet.name)
    return ctx.book.condition(blank) != condition
