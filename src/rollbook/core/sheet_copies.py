"""Copying a sheet for a scene apart, and adding what changed on the copy to the real sheet."""

from collections.abc import Collection, Iterator
from copy import deepcopy
from typing import Any, ClassVar, NamedTuple

from msgspec import NODEFAULT, Struct
from msgspec.structs import asdict, fields, replace

from rollbook.core.context import CommandContext
from rollbook.core.names import exactly
from rollbook.core.records import MOST_VALUES, Character, Supply
from rollbook.core.refusal import Refusal

IDENTITY = ("name", "hidden", "retired")  # A copy always has these of the real sheet.
_IN_EVERY_BOOK = ("traits", "supplies", "conditions")


class SheetPart(NamedTuple):
    """Something that is carried whole or not at all, such as one trait."""

    fields: tuple[str, ...]
    item: str | None = None  # its key in those fields, if they are all collections


class SheetCopies:
    """What a sheet's fields mean to a scene apart. A field that is not listed is progress.

    A book that does not list its `wounds` has its sheets copied as they stand, and only traits,
    supplies and conditions count as progress.
    """

    wounds: ClassVar[tuple[str, ...] | None] = None  # A copy begins without these.
    rested: ClassVar[tuple[str, ...]] = ()  # A copy begins with these, but they are no progress.
    passing: ClassVar[tuple[str, ...]] = ()  # These belong to an encounter, and stay behind.
    replaced: ClassVar[tuple[str, ...]] = ()  # Their numbers are taken over, and not added.
    together: ClassVar[tuple[tuple[str, ...], ...]] = ()  # These make sense only side by side.

    def make_fresh(self, sheet: Any) -> None:
        """Turn a sheet into a copy as it begins: unhurt, and in no encounter."""
        cleared = (*(self.wounds or ()), *self.passing)
        for field in fields(sheet):
            if field.name in cleared:
                has_factory = field.default_factory is not NODEFAULT
                default = field.default_factory() if has_factory else field.default
                setattr(sheet, field.name, default)

    def add(self, ctx: CommandContext, sheet: Any, origin: Any, copy: Any) -> None:
        """Add to the real sheet the difference between a copy and that copy as it began."""
        for name in self._carried_fields(sheet):
            adds = name not in (*self.replaced, "conditions")
            values = (getattr(each, name) for each in (sheet, origin, copy))
            setattr(sheet, name, _merged(*values, adds=adds))
        for label, supply in sheet.supplies.items():
            sheet.supplies[label] = _within_bounds(supply)
        if any(len(getattr(sheet, name)) > MOST_VALUES for name in _IN_EVERY_BOOK):
            cause = f"{sheet.name}'s sheet would have over {MOST_VALUES} values of one kind."
            raise Refusal("limit", cause)

    def is_progress(self, part: SheetPart) -> bool:
        field = part.fields[0]
        if self.wounds is None:
            return field in _IN_EVERY_BOOK
        return field not in (*self.wounds, *self.rested)

    def changed_parts(self, origin: Character, copy: Character) -> Iterator[SheetPart]:
        """Yield each part in which a copy differs from how it began."""
        groups = {name: group for group in self.together for name in group}
        names = self._carried_fields(origin)
        for group in dict.fromkeys(groups.get(name, (name,)) for name in names):
            pairs = [(getattr(origin, name), getattr(copy, name)) for name in group]
            if all(_is_collection(before) and _is_collection(after) for before, after in pairs):
                items = [item for before, after in pairs for item in _changed_items(before, after)]
                yield from (SheetPart(group, item) for item in dict.fromkeys(items))
            elif any(before != after for before, after in pairs):
                yield SheetPart(group)

    def _carried_fields(self, sheet: Character) -> list[str]:
        return [name for name in sheet.__struct_fields__ if name not in (*IDENTITY, *self.passing)]


def with_parts(origin: Character, copy: Character, parts: Collection[SheetPart]) -> Character:
    """Return the copy as it would be if only these parts of it had changed."""
    partly = deepcopy(origin)
    for part in parts:
        for name in part.fields:
            value = getattr(copy, name)
            if part.item is not None:
                value = _with_item(getattr(partly, name), value, part.item)
            setattr(partly, name, value)
    return partly


def _is_collection(value: object) -> bool:
    """Whether it is a dict by name, or a tuple of names."""
    return isinstance(value, dict | tuple) and all(isinstance(item, str) for item in value)


def _changed_items(before: Any, after: Any) -> list[str]:
    if isinstance(before, dict):
        return [key for key in before | after if before.get(key) != after.get(key)]
    return [item for item in (*before, *after) if (item in before) != (item in after)]


def _with_item(collection: Any, source: Any, item: str) -> Any:
    """Return a collection that has one item as `source` has it, or lacks it as `source` does."""
    if isinstance(collection, dict):
        if item in source:
            return collection | {item: source[item]}
        return {key: value for key, value in collection.items() if key != item}
    if item not in source:
        return tuple(each for each in collection if each != item)
    return collection if item in collection else (*collection, item)


def _merged(real: Any, origin: Any, copy: Any, *, adds: bool) -> Any:
    """Return a real value with the change from `origin` to `copy` made to it."""
    values = (real, origin, copy)
    if origin == copy:
        return real
    if all(type(each) in (int, float) for each in values):
        return real + copy - origin if adds else copy
    if all(isinstance(each, dict) and _is_collection(each) for each in values):
        return _merged_dicts(real, origin, copy, adds=adds)
    if all(map(_is_collection, values)):
        kept = [item for item in real if item in copy or not exactly(item, origin)]
        gained = [item for item in copy if item not in origin and not exactly(item, kept)]
        return (*kept, *gained)
    if isinstance(real, Struct) and type(real) is type(origin) is type(copy):
        merged = {
            name: _merged(value, getattr(origin, name), getattr(copy, name), adds=adds)
            for name, value in asdict(real).items()
        }
        return replace(real, **merged)
    return copy


def _merged_dicts(real: Any, origin: Any, copy: Any, *, adds: bool) -> dict[str, Any]:
    merged = dict(real)
    # Removals go first, since a label may only have been given other capitals.
    for key in sorted(_changed_items(origin, copy), key=copy.__contains__):
        held = exactly(key, merged)
        if key not in copy:
            merged.pop(held, None)
        elif held is None:
            # What the real sheet has lost meanwhile stays lost.
            if key not in origin:
                merged[key] = copy[key]
        elif adds:
            began = origin.get(key, _nothing_of(copy[key], merged[held]))
            merged[held] = _merged(merged[held], began, copy[key], adds=True)
        else:
            merged[held] = copy[key]
    return merged


def _nothing_of(gained: object, held: object) -> object:
    """What an item counts from, if both the copy and the real sheet have gained it."""
    if isinstance(gained, Supply) and isinstance(held, Supply):
        return Supply(0, gained.most)
    return 0 if isinstance(gained, int | float) else None


def _within_bounds(supply: Supply) -> Supply:
    amount = max(0, supply.amount)
    if supply.most is None:
        return Supply(amount)
    most = max(0, supply.most)
    return Supply(min(amount, most), most)
