"""The renames in a log, by which the names in an old entry are known today."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from rollbook.books import open_book
from rollbook.core.names import fold
from rollbook.core.records import Change, Character
from rollbook.core.renaming import Names, swapped, swapped_key, swapped_record, texts_in
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.entry import Entry, Renaming


class Displaced(NamedTuple):
    """A hidden character who gave up their name to a player's character."""

    entry: int
    old_name: str
    makeshift_name: str


class Renames(CampaignRows):
    def note(self, entry: int, renaming: Renaming) -> None:
        """Store an entry's renaming, and file its characters under their new names."""
        first_use = entry + 1 if renaming.last else entry
        body = dump(replace(renaming, changes=()))
        sql = "INSERT INTO renames VALUES (?, ?, ?, ?, ?)"
        self._run(sql, entry, first_use, bool(renaming.displaced), body)
        for old in renaming.names:
            self._run("REPLACE INTO former_names VALUES (?, ?, ?, ?)", fold(old), entry, first_use)
        self.move("appearances", renaming.names)
        self.move("awaited", renaming.names)

    def move(self, table: str, names: Names) -> None:
        """File a table's rows under the new names.

        One character may take the name that another leaves, so the rows go by way of a name
        that starts with a tab, as no real one does.
        """
        sql = f"UPDATE OR REPLACE {table} SET who = ?3 WHERE campaign = ?1 AND who = ?2"
        for old, new in names.items():
            self._run(sql, fold(old), f"\t{fold(new)}")
        for new in names.values():
            self._run(sql, f"\t{fold(new)}", fold(new))

    def since(self, entry: int) -> list[Names]:
        """Every renaming that an entry's names do not show yet, oldest first."""
        sql = """SELECT body FROM renames WHERE campaign = ?1 AND entry >= ?2 AND first_use > ?2
            ORDER BY entry"""
        return [load(body, Renaming).names for (body,) in self._run(sql, entry)]

    def today(self, entry: int) -> Callable[[str], str]:
        """A function from a name in that entry to what the same character is called now."""
        if not self._any_since(entry):
            return lambda name: name

        @cache
        def called(name: str) -> str:
            for names in self._touching([name], entry):
                by_id = {fold(old): new for old, new in names.items()}
                name = by_id.get(fold(name), name)
            return name

        return called

    def applied(self, entry: Entry) -> Entry:
        """An entry in today's names, to be reckoned with. It is never shown or stored so."""
        if not self._any_since(entry.number):
            return entry
        sheet = open_book(self._campaign.book).sheet
        for names in self._touching(_possible_names(entry), entry.number):
            entry = _swapped_entry(sheet, entry, names)
        return entry

    def displaced(self) -> list[Displaced]:
        """The hidden characters who still have a makeshift name."""
        sql = "SELECT entry, body FROM renames WHERE campaign = ? AND displaces ORDER BY entry"
        found = []
        for entry, body in self._run(sql).fetchall():
            renaming: Renaming = load(body, Renaming)
            for old in renaming.displaced:
                makeshift = renaming.names[old]
                if not any(makeshift in names for names in self.since(entry)):
                    found.append(Displaced(entry, old, makeshift))
        return found

    def _any_since(self, entry: int) -> bool:
        sql = "SELECT 1 FROM renames WHERE campaign = ?1 AND entry >= ?2 AND first_use > ?2 LIMIT 1"
        return self._run(sql, entry).fetchone() is not None

    def _touching(self, names: Iterable[str], entry: int) -> Iterator[Names]:
        """The renamings since an entry that change these names, or what they became, in order.

        The renamings of other characters are never read, however many there are.
        """
        sql = """SELECT entry, body FROM renames WHERE campaign = ?1 AND entry = (
            SELECT min(entry) FROM json_each(?2) AS wanted CROSS JOIN former_names
            WHERE campaign = ?1 AND who = wanted.value AND entry >= ?3 AND first_use > ?4)"""
        ids = {fold(name) for name in names}
        start = entry
        while row := self._run(sql, dump(ids), start, entry).fetchone():
            renamed_in, body = row
            renaming: Renaming = load(body, Renaming)
            yield renaming.names
            ids.update(fold(new) for new in renaming.names.values())
            start = renamed_in + 1


def _possible_names(entry: Entry) -> set[str]:
    """Every text in an entry that a renaming would change, if it were a character's name."""
    texts = set(texts_in(to_builtins(entry, enc_hook=int), keys=True))
    return texts | {key.partition(":")[2] for key in entry.reads}


def _swapped_entry(sheet: type[Character], entry: Entry, names: Names) -> Entry:
    return replace(
        swapped(entry, names),
        reads=tuple(swapped_key(sheet, key, names) for key in entry.reads),
        changes=tuple(_swapped_change(sheet, change, names) for change in entry.changes),
    )


def _swapped_change(sheet: type[Character], change: Change, names: Names) -> Change:
    key = change.key
    before = None
    after = None
    if change.before is not None:
        key, before = swapped_record(sheet, change.key, change.before, names)
    if change.after is not None:
        key, after = swapped_record(sheet, change.key, change.after, names)
    return Change(key, before, after)
