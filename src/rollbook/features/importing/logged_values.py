"""What the log shows of a sheet's values, for those that no import has remembered.

Formats 1 and 2 remembered next to nothing, and a sheet that `add` made has had no file.
"""

from msgspec import Struct, convert, field

from rollbook.core.records import Change, Character, Data, Notes, is_of, key_of
from rollbook.features.importing.values import Values, in_notes, on_sheet
from rollbook.features.importing.verbs import ImportSheets
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry
from rollbook.store.log import LogStore


class SheetPast(Struct):
    imported: dict[str, str] = field(default_factory=dict)  # what an import last wrote, by subject
    played: set[str] = field(default_factory=set)  # the subjects that anything else has changed


class _Step(Struct):
    """An entry that stands, with its changes by today's keys."""

    is_import: bool
    changes: dict[str, Change]


class Past:
    def __init__(self, store: CampaignStore) -> None:
        self._log = store.log
        self._book = store.book
        # One roster's entry may have made thousands of characters, so each is read only once.
        self._steps: dict[int, _Step] = {}

    def of(self, sheet: Character) -> SheetPast:
        past = SheetPast()
        for number in self._log.numbers_of_character(sheet.name):
            step = self._step(number)
            for key in (key_of(Character, sheet.id), key_of(Notes, sheet.id)):
                if key in step.changes:
                    self._add(past, step.changes[key], step.is_import)
        return past

    def _add(self, past: SheetPast, change: Change, is_import: bool) -> None:
        is_making = is_of(change.key, Character) and change.before is None
        if is_making and not is_import:
            return
        before = self._values(change.key, change.before)
        after = self._values(change.key, change.after)
        changed = [
            subject for subject in before | after if before.get(subject) != after.get(subject)
        ]
        if is_import:
            past.imported |= {each: after[each].mark for each in changed if each in after}
        else:
            past.played.update(changed)

    def _values(self, key: str, stored: Data | None) -> Values:
        book = self._book
        if is_of(key, Notes):
            return in_notes(book, convert(stored, Notes).notes) if stored else {}
        return on_sheet(book, convert(stored, book.sheet) if stored else book.sheet(""))

    def _step(self, number: int) -> _Step:
        if number not in self._steps:
            entry = self._log.entry(number)
            stands = entry.undoes is None and self._log.reversed_by(number) is None
            changes = self._log.renames.applied(entry).changes if stands else ()
            is_import = import_behind(self._log, entry) is not None
            self._steps[number] = _Step(is_import, {c.key: c for c in changes})
        return self._steps[number]


def import_behind(log: LogStore, entry: Entry) -> Entry | None:
    """The import that an entry is or approves, if there is one."""
    if "approved" in entry.result:
        entry = log.entry(entry.result["approved"])
    return entry if entry.verb == ImportSheets.verb() else None
