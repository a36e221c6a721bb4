"""Writing, relabelling and removing what a sheet keeps under labels."""

from typing import TypeVar

from rollbook.core.names import exactly, fitting, pick, unknown
from rollbook.core.records import MOST_VALUES
from rollbook.core.refusal import Refusal
from rollbook.features.upkeep.verbs import SetCondition, SetNote, SetSupply

T = TypeVar("T")

_PLURALS = {"note": "notes", "supply": "supplies", "condition": "conditions"}


def has_removable(command: SetNote | SetSupply | SetCondition, held: dict[str, T]) -> bool:
    """A typed label may be shortened. `was` is whole, since its thing may be gone by now."""
    if command.was:
        return exactly(command.was, held) is not None
    return bool(fitting(command.item, held))


def remove(command: SetNote | SetSupply | SetCondition, held: dict[str, T]) -> None:
    thing = command.verb()
    if command.new:
        raise Refusal("malformed", f"A new {thing} cannot be “none”, which removes one.")
    label = command.was or command.item
    missing = f"{command.name} has no {thing}"
    if not has_removable(command, held):
        raise unknown(label, held, missing)
    del held[pick(label, held, missing)]


def make_place(command: SetNote | SetSupply | SetCondition, held: dict[str, T]) -> str:
    """Return the label to write under. What is being relabelled is moved there first.

    A label may be any word, so one that is written to is never taken as short for another.
    """
    thing = command.verb()
    known = exactly(command.item, held)
    old = exactly(command.was, held) if command.was else None
    is_relabelling = command.was is not None and not exactly(command.was, [command.item])
    if command.was is not None and old is None:
        raise unknown(command.was, held, f"{command.name} has no {thing}")
    if known and (command.new or is_relabelling):
        raise Refusal(
            "illegal",
            f"{command.name} already has a {thing} called {known}. "
            "Choose another label, or change that one.",
        )
    if old:
        _relabel(held, old, command.item)
        return command.item
    if known:
        return known
    if len(held) >= MOST_VALUES:
        raise Refusal("limit", f"A sheet has at most {MOST_VALUES} {_PLURALS[thing]}.")
    return command.item


def _relabel(held: dict[str, T], old: str, new: str) -> None:
    """Change a label, and keep its place among the others."""
    relabelled = {new if label == old else label: value for label, value in held.items()}
    held.clear()
    held.update(relabelled)
