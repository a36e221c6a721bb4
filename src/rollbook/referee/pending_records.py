"""The records as they would be after some changes, which are not stored yet."""

from collections.abc import Iterator, Mapping

from rollbook.core.names import look_of
from rollbook.core.records import Data
from rollbook.store.apart_records import StoredRecords


class Overlay:
    def __init__(self, under: StoredRecords, changed: Mapping[str, Data | None]) -> None:
        self._under = under
        self._changed = changed  # by key; None for a record that is gone

    def get(self, key: str) -> Data | None:
        return self._changed[key] if key in self._changed else self._under.get(key)

    def starting(self, prefix: str) -> Iterator[Data]:
        return (data for _, data in self.keyed(prefix))

    def keyed(self, prefix: str) -> Iterator[tuple[str, Data]]:
        start = look_of(prefix)
        own = {key: data for key, data in self._changed.items() if look_of(key).startswith(start)}
        both = dict(self._under.keyed(prefix)) | own
        for key in sorted(both):
            data = both[key]
            if data is not None:
                yield key, data
