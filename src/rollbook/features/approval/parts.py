"""The parts of a request, each of which can be answered by itself.

An edit has a part for each value, and an import has one for each character. Any other command is
one part. They are numbered from 1 by the stored command alone, so the numbers never change.
"""

from collections.abc import Collection

from msgspec.structs import replace

from rollbook.core.command import Command, Enrolling, SheetCommand, sheet_keys
from rollbook.core.slots import Pairs, Slot, slots
from rollbook.features.importing.verbs import ImportSheets


def part_numbers(command: Command) -> list[int]:
    count = 1
    if isinstance(command, ImportSheets):
        count = len(command.reading.candidates)
    elif _is_edit(command):
        count = max(1, len(_values(command)))
    return list(range(1, count + 1))


def with_only(command: Command, parts: Collection[int]) -> Command:
    """The command with just these of its parts."""
    if isinstance(command, ImportSheets):
        numbered = enumerate(command.reading.candidates, 1)
        candidates = tuple(candidate for number, candidate in numbered if number in parts)
        return replace(command, reading=replace(command.reading, candidates=candidates))
    if not _is_edit(command):
        return command
    for number, (slot, value) in enumerate(_values(command), 1):
        if number in parts:
            continue
        left = slot.default
        if isinstance(slot.spec, Pairs):
            left = tuple(pair for pair in getattr(command, slot.field) if pair != value)
        command = replace(command, **{slot.field: left})
    return command


def in_words(command: Command) -> str:
    """What a command asks for, for when it cannot be set beside a sheet."""
    if isinstance(command, ImportSheets):
        return f"{command}: {', '.join(command.claims)}"
    return str(command)


def _is_edit(command: Command) -> bool:
    return isinstance(command, SheetCommand) and not isinstance(command, Enrolling)


def _values(command: Command) -> list[tuple[Slot, object]]:
    """Each trait and each option that an edit gives, with its slot."""
    values: list[tuple[Slot, object]] = []
    for slot in slots(type(command)):
        if isinstance(slot.spec, Pairs):
            values += [(slot, pair) for pair in getattr(command, slot.field)]
    for slot in sheet_keys(type(command)):
        value = getattr(command, slot.field)
        if value != slot.default:
            values.append((slot, value))
    return values
