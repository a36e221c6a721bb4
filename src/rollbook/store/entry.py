"""An entry in the log."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from enum import IntEnum
from typing import ClassVar

from msgspec import Struct, convert, field

from rollbook.core.apart_keys import is_origin, key_in, scene_of_key, usual_key
from rollbook.core.book import Book
from rollbook.core.dice import Die
from rollbook.core.names import fold
from rollbook.core.records import (
    Calls,
    Change,
    Character,
    Data,
    GmNotes,
    Notes,
    PlayerNotes,
    is_of,
    key_of,
)
from rollbook.core.renaming import texts_in
from rollbook.core.report import Ask, Fact, Report, Roll

REQUEST_KIND = "request"  # of the record that holds a command until the GM approves it
NOTE_KINDS = (Notes.kind, PlayerNotes.kind, GmNotes.kind)
_PERSONAL_KINDS = (Character.kind, *NOTE_KINDS, Calls.kind, REQUEST_KIND)


class Noticed(IntEnum):
    """Who could notice what an entry did to a character."""

    GM = 0
    PLAYER = 1  # the character's own, as well as the GM
    ANYONE = 2


def shared_among(changes: Iterable[Change]) -> list[Change]:
    """The changes to records that are no one character's own."""
    kinds = ((change, usual_key(change.key).partition(":")[0]) for change in changes)
    return [change for change, kind in kinds if kind not in _PERSONAL_KINDS]


def from_origins(changes: Sequence[Change]) -> tuple[Change, ...]:
    """These changes as if each copy that they take or give up were there, as it began."""
    origins = {
        key_in(scene_of_key(change.key), usual_key(change.key)): change
        for change in changes
        if is_origin(change.key)
    }
    found = []
    for change in changes:
        if origin := origins.get(change.key):
            before = change.before or origin.after
            found.append(Change(change.key, before, change.after or origin.before))
        elif not is_origin(change.key):
            found.append(change)
    return tuple(found)


def as_played(changes: Sequence[Change], apart: int) -> Sequence[Change]:
    """The changes that a scene apart's commands would find, by the usual keys. 0 is no scene."""
    if not apart:
        return changes
    found = {change.key: change for change in changes if not scene_of_key(change.key)}
    for change in from_origins(changes):
        if scene_of_key(change.key) == apart:
            key = usual_key(change.key)
            found[key] = Change(key, change.before, change.after)
    return list(found.values())


def visibly_changed(book: Book, changes: Iterable[Change]) -> tuple[str, ...]:
    """Those whose sheets look different. A record can change with nothing to see on the sheet."""

    def shown(stored: Data | None) -> Data:
        return book.data(convert(stored, book.sheet)) if stored else {}

    names = []
    for change in changes:
        if is_of(change.key, Character):
            before = shown(change.before)
            after = shown(change.after)
            if before != after:
                names.append((after or before)["name"])
    return tuple(names)


class Renaming(Struct, frozen=True, omit_defaults=True):
    """Names that an entry changed. It is apart from the entry's own changes, which it precedes."""

    names: dict[str, str]
    changes: tuple[Change, ...] = ()
    displaced: tuple[str, ...] = ()  # the old names that hidden characters gave up to a player
    gone: tuple[str, ...] = ()  # those of undone characters, who have nothing left but a log
    last: bool = False  # it follows the entry's own changes instead

    @property
    def living(self) -> dict[str, str]:
        """The new names by the old, without those of undone characters."""
        return {old: new for old, new in self.names.items() if old not in self.gone}


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One command with all that came of it, so that reading the past runs no rules."""

    own_words: ClassVar = ("by", "line", "command", "reads", "changes", "renaming")

    number: int
    at: datetime
    by: str
    seat: int = 0
    receipt: str  # an unguessable code, with which anyone may see the public side of it
    line: str
    command: Data | None = None  # format 1 has only the line
    result: Data
    report: Report
    cast: tuple[str, ...] = ()  # the characters who acted, rolled or changed
    hidden: tuple[str, ...] = field(default=(), name="veiled")  # whose sheets were then hidden
    visibly_changed: tuple[str, ...] = field(default=(), name="marked")  # kept only if secret
    dice: tuple[Die, ...] = ()
    reads: tuple[str, ...] = ()  # keys of the records that it rests on, changed ones included
    changes: tuple[Change, ...] = ()
    secret: bool = False
    secret_from_sender: bool = field(default=False, name="in_confidence")  # but not from a GM
    private_to: str = ""  # the character whose player shares the secret, in place of its sender
    follows: tuple[int, ...] = ()  # the secret entries whose questions it answers
    sealed: bool = False
    undoes: int | None = None
    amends: int | None = None
    renaming: Renaming | None = None
    apart: int = 0  # the scene apart on whose records it was played

    @property
    def played_changes(self) -> Sequence[Change]:
        """Its changes as its handler made them, to the real sheets or to a scene's copies."""
        return as_played(self.changes, self.apart)

    @property
    def all_changes(self) -> tuple[Change, ...]:
        """Its own changes and those of its renaming, in the order in which they are made."""
        if self.renaming is None:
            return self.changes
        renamed = self.renaming.changes
        if self.renaming.last:
            return self.changes + renamed
        return renamed + self.changes

    @property
    def made(self) -> list[str]:
        """The characters whom it brought into the campaign."""
        sheets = (change for change in self.changes if is_of(change.key, Character))
        return [change.after["name"] for change in sheets if change.after and not change.before]

    @property
    def is_about_a_request(self) -> bool:
        return any(change.key.startswith(f"{REQUEST_KIND}:") for change in self.changes)

    @property
    def verb(self) -> str:
        return self.command["verb"] if self.command else self.line.partition(" ")[0]

    @property
    def writes(self) -> set[str]:
        """The keys of the records that it changed."""
        return {change.key for change in self.changes}

    @property
    def binding_reads(self) -> set[str]:
        """Its reads, without the real sheets that it only copied. A copy goes its own way."""
        if not self.apart:
            return set(self.reads)
        written = self.writes
        return {key for key in self.reads if key in written or not is_of(key, Character)}

    @property
    def rollers(self) -> set[str]:
        """Who rolled in it. A free roll is by the character with no name."""
        return {block.who for block in self.report.blocks if isinstance(block, Roll)}

    @property
    def asks(self) -> list[Ask]:
        """All that was awaited of its characters once it was played."""
        return [block for block in self.report.blocks if isinstance(block, Ask)]

    @property
    def asked(self) -> set[str]:
        """The characters whose players it asked a question."""
        return {ask.who for ask in self.asks if ask.since == self.number and not ask.for_gm}

    @property
    def reversal(self) -> str:
        """What an undo or an amend makes of the entry that it takes back."""
        return f"{'undone' if self.undoes else 'amended'} by #{self.number}"

    @property
    def edits_sheets(self) -> bool:
        """Whether it reports rows of a sheet, as upkeep does and play does not."""
        return any(isinstance(block, Fact) for block in self.report.blocks)

    @property
    def posters(self) -> set[str]:
        """Whose own move it was, as anyone could tell. Format 1 shows only who rolled."""
        if self.secret or self.edits_sheets or self.made:
            return set()
        actors: Collection[str | None] = self.rollers
        if self.command:
            actors = {self.command.get("name"), *self.command.get("also", ())}
        noticed = self.noticed()
        return {name for name in self.cast if name in actors and noticed[name] is Noticed.ANYONE}

    def noticed(self) -> dict[str, Noticed]:
        """Who could notice it on each of its cast, and on whoever made a free roll."""
        unseen = self.unmet()
        asked = self.asked if self.secret else set()

        def level(name: str) -> Noticed:
            if self.secret and name not in self.visibly_changed:
                return Noticed.PLAYER if name in asked else Noticed.GM
            return Noticed.PLAYER if name in unseen else Noticed.ANYONE

        return {name: level(name) for name in (*self.cast, "")}

    def unmet(self) -> set[str]:
        """The hidden characters in it who did nothing openly."""
        return set(self.hidden) - self.acted_openly() if self.hidden else set()

    def is_all_hidden(self, hidden: Collection[str]) -> bool:
        """Whether it has nothing for those who may not see these characters' sheets."""
        if not hidden or self.shared:
            return False
        if self.secret:
            return True
        has_others = not set(self.cast).issubset(hidden)
        return not (self.rollers or has_others)

    @property
    def shared(self) -> list[Change]:
        """Its changes to what is no one character's own, such as an encounter."""
        return shared_among(self.changes)

    def in_encounters(self) -> set[str]:
        """The characters whom it left in the encounters that it changed."""
        shared = self.shared
        if not shared:
            return set()
        texts = set(texts_in([change.after for change in shared]))
        return {text for text in texts if key_of(Character, fold(text)) in self.reads}

    def acted_openly(self) -> set[str]:
        """Who was seen to roll in it, or to take part in an encounter."""
        if self.secret:
            return set()
        records = [[change.before, change.after] for change in self.shared]
        return self.rollers | set(self.cast).intersection(texts_in(records))
