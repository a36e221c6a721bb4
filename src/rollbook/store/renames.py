"""The renames in a log, by which the names in an old entry are known today."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rollbook.books import open_book
from rollbook.core.names import fold
from rollbook.core.records import Change, Character
from rollbook.core.renaming import Names, swapped, swapped_key, swapped_record
from rollbook.store.campaigns import CampaignRows
from rollbook.store.codec import dump, load
from rollbook.store.entry import Entry, Renaming


class Renames(CampaignRows):
    def note(self, entry: int, renaming: Renaming) -> None:
        body = dump(replace(renaming, changes=()))
        row = (entry, entry + renaming.last, bool(renaming.displaced), body)
        self._run("INSERT INTO renames VALUES (?, ?, ?, ?, ?)", *row)
        self.move("appearances", renaming.names)
        self.move("awaited", renaming.names)

    def move(self, table: str, names: Names) -> None:
        """In two steps, since one may take the name that another leaves. None starts with a tab."""
        sql = f"UPDATE OR REPLACE {table} SET who = ?3 WHERE campaign = ?1 AND who = ?2"
        for old, new in names.items():
            self._run(sql, fold(old), f"\t{fold(new)}")
        for new in names.values():
            self._run(sql, f"\t{fold(new)}", fold(new))

    def since(self, entry: int) -> list[Names]:
        sql = "SELECT body FROM renames WHERE campaign = ? AND first_use > ? ORDER BY entry"
        return [load(body, Renaming).names for (body,) in self._run(sql, entry)]

    def today(self, entry: int) -> Callable[[str], str]:
        """From a name in that entry to what the same character is called now."""
        steps = [{fold(old): new for old, new in names.items()} for names in self.since(entry)]

        def called(name: str) -> str:
            for step in steps:
                name = step.get(fold(name), name)
            return name

        return called

    def applied(self, entry: Entry) -> Entry:
        """An entry in today's names, to be reckoned with. It is never shown or stored so."""
        for names in self.since(entry.number):
            entry = _swapped_entry(open_book(self._campaign.book).sheet, entry, names)
        return entry

    def displaced(self) -> list[tuple[int, str, str]]:
        """Hidden characters who still have a makeshift name: the entry, the old name and that."""
        sql = "SELECT entry, body FROM renames WHERE campaign = ? AND displaces ORDER BY entry"
        found: list[tuple[int, Renaming]] = [
            (entry, load(body, Renaming)) for entry, body in self._run(sql)
        ]
        return [
            (entry, old, new)
            for entry, renaming in found
            for old in renaming.displaced
            for new in [renaming.names[old]]
            if not any(new in names for names in self.since(entry))
        ]


def _swapped_entry(sheet: type[Character], entry: Entry, names: Names) -> Entry:
    def swap(change: Change) -> Change:
        key, states = change.key, []
        for data in (change.before, change.after):
            if data is not None:
                key, data = swapped_record(sheet, change.key, data, names)
            states.append(data)
        return Change(key, *states)

    return replace(
        swapped(entry, names),
        reads=tuple(map(partial(swapped_key, sheet, names=names), entry.reads)),
        changes=tuple(map(swap, entry.changes)),
    )
