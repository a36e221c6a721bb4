"""Who was imported under a name that they have since lost, as the log tells it."""

from collections.abc import Iterator

from rollbook.core.names import fold, look_of
from rollbook.features.importing.logged_values import import_behind
from rollbook.store.campaign_store import CampaignStore


class FormerNames:
    def __init__(self, store: CampaignStore) -> None:
        self._log = store.log
        earlier: dict[str, set[str]] = {}  # by today's id
        for renaming in self._log.renames.since(0):
            moved = {}
            for old, new in renaming.items():
                moved[fold(new)] = earlier.pop(fold(old), set()) | {look_of(old)}
            earlier |= moved
        self._bearers: dict[str, list[str]] = {}
        for today, names in earlier.items():
            for name in names:
                self._bearers.setdefault(name, []).append(today)

    def bearers(self, name: str) -> list[str]:
        """The ids of those who were once called this, and are not today."""
        bearers = self._bearers.get(look_of(name), [])
        return [today for today in bearers if look_of(today) != look_of(name)]

    def imports(self, bearer: str, name: str) -> Iterator[str]:
        """The line of each import that had this character under that name."""
        for number in self._log.numbers_of_character(bearer):
            entry = self._log.entry(number)
            sent = import_behind(self._log, entry)
            if sent is None or self._log.reversed_by(number) is not None:
                continue
            today = self._log.renames.today(number)
            namesakes = [each for each in entry.cast if look_of(each) == look_of(name)]
            if any(fold(today(each)) == bearer for each in namesakes):
                yield sent.line
