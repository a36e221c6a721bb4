"""The records as the commands of a scene apart find them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Protocol

from msgspec import convert, to_builtins

from rollbook.core.apart_keys import key_in, origin_in
from rollbook.core.book import Book
from rollbook.core.records import Change, Character, Data, HouseRules, RulesText, is_of
from rollbook.core.sheet_copies import IDENTITY
from rollbook.store.entry import NOTE_KINDS, REQUEST_KIND

# The kinds of record that every scene shares with the campaign.
_COMMON_KINDS = (HouseRules.kind, RulesText.kind, *NOTE_KINDS, REQUEST_KIND, "settings")


class StoredRecords(Protocol):
    def get(self, key: str) -> Data | None: ...

    def starting(self, prefix: str) -> Iterator[Data]: ...

    def keyed(self, prefix: str) -> Iterator[tuple[str, Data]]: ...


class ApartRecords:
    """A sheet is the scene's copy, or what that would be. Encounters and tasks are its own.

    Who exists, and whether they are hidden or retired, is the same in every scene.
    """

    def __init__(self, stored: StoredRecords, scene: int, book: Callable[[], Book]) -> None:
        self._stored = stored
        self._scene = scene
        self._book = book

    def get(self, key: str) -> Data | None:
        if _is_common(key):
            return self._stored.get(key)
        if not is_of(key, Character):
            return self._own(key)
        real = self._stored.get(key)
        return None if real is None else self._copy_of(key, real)

    def starting(self, prefix: str) -> Iterator[Data]:
        return (data for _, data in self.keyed(prefix))

    def keyed(self, prefix: str) -> Iterator[tuple[str, Data]]:
        if _is_common(prefix):
            return self._stored.keyed(prefix)
        if is_of(prefix, Character):
            return ((key, self._copy_of(key, real)) for key, real in self._stored.keyed(prefix))
        return self.own_records(prefix)

    def own_records(self, prefix: str = "") -> Iterator[tuple[str, Data]]:
        """The records that are stored for this scene, by their usual keys."""
        start = key_in(self._scene, "")
        found = self._stored.keyed(start + prefix)
        return ((key.removeprefix(start), data) for key, data in found)

    def origin(self, key: str) -> Data | None:
        """A copy as it began."""
        return self._stored.get(origin_in(self._scene, key))

    def stored_keys(self, keys: Iterable[str]) -> set[str]:
        """What a command rests on, if it read these. A real sheet counts until it is copied."""
        stored = set()
        for key in keys:
            if _is_common(key):
                stored.add(key)
                continue
            stored.add(key_in(self._scene, key))
            if is_of(key, Character) and self._own(key) is None:
                stored.add(key)
        return stored

    def stored_changes(self, changes: Iterable[Change], acting: Collection[str]) -> list[Change]:
        """What a command's changes come to. The sheets with the `acting` keys are copied anyway."""
        stored = []
        for change in changes:
            if _is_common(change.key):
                stored.append(change)
            elif is_of(change.key, Character):
                stored += self._sheet_changes(change)
            else:
                stored.append(Change(key_in(self._scene, change.key), change.before, change.after))
        written = {change.key for change in stored}
        for key in sorted(acting):
            is_copied = key_in(self._scene, key) in written or self._own(key) is not None
            if not is_copied and (fresh := self.get(key)):
                stored += self._copying(key, fresh, fresh)
        return stored

    def _sheet_changes(self, change: Change) -> Iterator[Change]:
        key = change.key
        real = self._stored.get(key)
        if real is None or change.before is None or change.after is None:
            yield Change(key, real, change.after)  # Whoever is made there joins the campaign.
            return
        real_after = _with_identity(real, change.after)
        if real_after != real:
            yield Change(key, real, real_after)
        if _with_identity(change.before, change.after) == change.after:
            return
        if copy := self._own(key):
            yield Change(key_in(self._scene, key), copy, change.after)
        else:
            yield from self._copying(key, change.before, change.after)

    def _copying(self, key: str, fresh: Data, after: Data) -> list[Change]:
        return [
            Change(origin_in(self._scene, key), None, fresh),
            Change(key_in(self._scene, key), None, after),
        ]

    def _own(self, key: str) -> Data | None:
        return self._stored.get(key_in(self._scene, key))

    def _copy_of(self, key: str, real: Data) -> Data:
        if copy := self._own(key):
            return _with_identity(copy, real)
        book = self._book()
        sheet = convert(real, book.sheet)
        book.copies.make_fresh(sheet)
        fresh: Data = to_builtins(sheet)
        return fresh


def _is_common(key: str) -> bool:
    return key.partition(":")[0] in _COMMON_KINDS


def _with_identity(sheet: Data, source: Data) -> Data:
    """A sheet that is named, hidden and retired as another is. A default is left out."""
    rest = {field: value for field, value in sheet.items() if field not in IDENTITY}
    return {field: source[field] for field in IDENTITY if field in source} | rest
