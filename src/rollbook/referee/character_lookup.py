"""Finding the characters whom a command names."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from rollbook.core.command import Command, character_slots, renamed
from rollbook.core.hints import ADD_SOMEONE
from rollbook.core.names import exactly, fold, pick, rejoined
from rollbook.core.records import Character, Data, RecordSource, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Slot
from rollbook.core.values import CHARACTER, CHARACTERS

C = TypeVar("C", bound=Command)
ALL_COPIES = "*"  # after a name in a list


class CharacterLookup:
    def __init__(
        self,
        records: RecordSource,
        knows: Callable[[str], bool] = lambda name: True,
        seems_up: Callable[[str], bool] = lambda name: True,
    ) -> None:
        self._source, self._knows, self._seems_up = records, knows, seems_up

    def names(self, start: str = "", *, retired: bool = False) -> list[str]:
        """Of those in play, and if asked of the retired too."""
        sheets = self._source.starting(key_of(Character, fold(start)))
        return [s["name"] for s in sheets if self._known(s) and (retired or not s.get("retired"))]

    def exactly(self, typed: str) -> str | None:
        if sheet := self._sheet(typed):
            return str(sheet["name"])
        return exactly(typed, self.names(typed, retired=True))

    def _sheet(self, name: str) -> Data:
        """Empty if the seat knows nobody of that name."""
        sheet = self._source.get(key_of(Character, fold(name)))
        return sheet if sheet and self._known(sheet) else {}

    def copies(self, stem: str) -> dict[int, str]:
        """The numbered copies of a name, in order, whether or not they are in play."""
        parts = ((name, *name.rpartition(" ")) for name in self.names(stem, retired=True))
        numbered = (
            (int(number), name)
            for name, start, _, number in parts
            if number.isdecimal() and exactly(stem, [start])
        )
        return dict(sorted(numbered))

    def _known(self, sheet: Data) -> bool:
        return not sheet.get("hidden") or self._knows(sheet["name"])

    def is_retired(self, name: str) -> bool:
        return bool(self._sheet(name).get("retired"))

    def full_name(self, typed: str, *, retired: bool = False) -> str:
        sheet = self._sheet(typed) or self._sheet(self.exactly(typed) or self._completed(typed))
        if not retired and sheet.get("retired"):
            raise Refusal("illegal", f"{sheet['name']} is retired. The GM can bring them back.")
        return str(sheet["name"])

    def _completed(self, typed: str) -> str:
        candidates = self.names(typed) or self.names(typed, retired=True) or self.names()
        if not candidates:
            raise Refusal("unknown", "There are no characters yet.", ADD_SOMEONE)
        if typed.endswith(ALL_COPIES) and self.copies(typed.removesuffix(ALL_COPIES).strip()):
            raise Refusal("unknown", f"{typed} is a list, and this takes one character.")
        if " " in typed and not self.names(typed) and self.exactly(typed.split()[0]):
            raise Refusal("unknown", f'There is no character "{typed}". A list takes commas.')
        return pick(typed, candidates, "There is no character")

    def spelt_out(self, command: C) -> C:
        """The command with each character named as on their sheet."""
        one = partial(self.full_name, retired=command.takes_retired or not command.logged)

        def several(typed: Sequence[str]) -> tuple[str, ...]:
            items = rejoined(typed, lambda run: self.exactly(run) is not None)
            return tuple(
                name for item in items for name in self._squad(item, command) or [one(item)]
            )

        typed = command.actor
        if command.others is not None and typed and not (self.exactly(typed) or self.names(typed)):
            command = command.for_all([*several(CHARACTERS.read(typed)), *command.others])
        return renamed(command, one, several)

    def _squad(self, typed: str, command: Command) -> list[str]:
        """Those whom `NAME*` stands for. A verb that takes the retired takes the fallen too."""
        if not typed.endswith(ALL_COPIES) or self.exactly(typed):
            return []
        stem = typed.removesuffix(ALL_COPIES).strip()
        if not (copies := list(self.copies(stem).values())):
            raise Refusal("unknown", f'There are no numbered copies of "{stem}".')
        if command.takes_retired:
            return copies
        if up := [name for name in copies if not self.is_retired(name) and self._seems_up(name)]:
            return up
        raise Refusal("illegal", f"No copy of {stem} is up.")


def named_in(command: Command) -> Iterator[tuple[Slot, str]]:
    """Each character whom a command names, with the slot."""
    for slot in character_slots(type(command)):
        if value := getattr(command, slot.field):
            names = [value] if slot.spec.value is CHARACTER else value
            yield from ((slot, name) for name in names)
