"""Finding the characters whom a command names."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from msgspec import convert

from rollbook.core.command import Command, character_slots, renamed
from rollbook.core.hints import ADD_SOMEONE
from rollbook.core.names import exactly, fold, pick, rejoined
from rollbook.core.records import Character, Data, RecordSource, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Slot
from rollbook.core.value_kinds import CHARACTER, CHARACTERS
from rollbook.store.campaign_store import CampaignStore

C = TypeVar("C", bound=Command)
ALL_COPIES = "*"  # after a name in a list


class CharacterLookup:
    """Finds characters by name, among those whom `knows` admits."""

    def __init__(
        self,
        records: RecordSource,
        knows: Callable[[str], bool] = lambda name: True,
        seems_up: Callable[[str], bool] = lambda name: True,
    ) -> None:
        self._source = records
        self._knows = knows
        self._seems_up = seems_up

    def names(self, start: str = "", *, retired: bool = False) -> list[str]:
        """The names that start so, of those in play and, if asked, of the retired too."""
        sheets = filter(self._known, self._source.starting(key_of(Character, fold(start))))
        return [sheet["name"] for sheet in sheets if retired or not sheet.get("retired")]

    def exactly(self, typed: str) -> str | None:
        """The character whose whole name this is, as it is spelt on their sheet."""
        if sheet := self._sheet(typed):
            return str(sheet["name"])
        return exactly(typed, self.names(typed, retired=True))

    def _sheet(self, name: str) -> Data:
        """The stored sheet of that name, which is empty if the seat knows of none."""
        sheet = self._source.get(key_of(Character, fold(name)))
        return sheet if sheet and self._known(sheet) else {}

    def copies(self, stem: str) -> dict[int, str]:
        """The numbered copies of a name, in order, whether or not they are in play."""
        numbered = []
        for name in self.names(stem, retired=True):
            start, _, number = name.rpartition(" ")
            if number.isdecimal() and exactly(stem, [start]):
                numbered.append((int(number), name))
        return dict(sorted(numbered))

    def _known(self, sheet: Data) -> bool:
        return not sheet.get("hidden") or self._knows(sheet["name"])

    def is_retired(self, name: str) -> bool:
        return bool(self._sheet(name).get("retired"))

    def full_name(self, typed: str, *, retired: bool = False) -> str:
        """The name of the one character whom the typed name, or start of a name, stands for."""
        sheet = self._sheet(typed)
        if not sheet:
            name = self.exactly(typed) or self._completed(typed)
            sheet = self._sheet(name)
        if not retired and sheet.get("retired"):
            raise Refusal("illegal", f"{sheet['name']} is retired. The GM can bring them back.")
        return str(sheet["name"])

    def _completed(self, typed: str) -> str:
        candidates = self.names(typed) or self.names(typed, retired=True) or self.names()
        if not candidates:
            raise Refusal("unknown", "There are no characters yet.", ADD_SOMEONE)
        if typed.endswith(ALL_COPIES) and self.copies(typed.removesuffix(ALL_COPIES).strip()):
            raise Refusal("unknown", f"{typed} is a list, and this takes one character.")
        lacks_commas = " " in typed and not self.names(typed) and self.exactly(typed.split()[0])
        if lacks_commas:
            raise Refusal("unknown", f'There is no character "{typed}". A list takes commas.')
        return pick(typed, candidates, "There is no character")

    def spelt_out(self, command: C) -> C:
        """The command with each character named as on their sheet."""
        one = partial(self.full_name, retired=command.takes_retired or not command.logged)

        def several(typed: Sequence[str]) -> tuple[str, ...]:
            names = []
            # A name may itself have a comma in it.
            for item in rejoined(typed, lambda run: self.exactly(run) is not None):
                names += self._squad(item, command) or [one(item)]
            return tuple(names)

        actor = command.actor
        if command.others is not None and actor and not self._fits_someone(actor):
            actors = several(CHARACTERS.read(actor))
            command = command.for_all([*actors, *command.others])
        return renamed(command, one, several)

    def _fits_someone(self, typed: str) -> bool:
        return bool(self.exactly(typed) or self.names(typed))

    def _squad(self, typed: str, command: Command) -> list[str]:
        """Those whom `NAME*` stands for. A verb that takes the retired takes the fallen too."""
        if not typed.endswith(ALL_COPIES) or self.exactly(typed):
            return []
        stem = typed.removesuffix(ALL_COPIES).strip()
        copies = list(self.copies(stem).values())
        if not copies:
            raise Refusal("unknown", f'There are no numbered copies of "{stem}".')
        if command.takes_retired:
            return copies
        up = [name for name in copies if not self.is_retired(name) and self._seems_up(name)]
        if not up:
            raise Refusal("illegal", f"No copy of {stem} is up.")
        return up


def named_in(command: Command) -> Iterator[tuple[Slot, str]]:
    """Each character whom a command names, with the slot that names them."""
    for slot in character_slots(type(command)):
        value = getattr(command, slot.field)
        if not value:
            continue
        names = [value] if slot.spec.value is CHARACTER else value
        for name in names:
            yield slot, name


def stored_sheets(store: CampaignStore, names: Iterable[str]) -> list[Character]:
    """The sheets of those of these characters who exist, each once, whether hidden or not."""
    ids = dict.fromkeys(map(fold, names))
    stored = (store.records.get(key_of(Character, id)) for id in ids)
    return [convert(data, store.book.sheet) for data in stored if data]
