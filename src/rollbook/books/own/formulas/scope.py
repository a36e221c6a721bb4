"""What a formula is worked out against: two sheets, the rolls so far, and a way to throw dice."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, Protocol

from rollbook.books.own.formulas.numbers import Exact
from rollbook.kit import DicePool

Faces = tuple[int, ...]
Modifiers = Sequence[tuple[str, Exact]]  # each with its label


class Sheet(Protocol):
    """One character's names, with any options that they have declared."""

    @property
    def name(self) -> str: ...

    def number(self, name: str) -> Exact: ...

    def word(self, choice: str) -> str: ...

    def full(self, pool: str) -> Exact | None: ...


class Rolled(NamedTuple):
    """What a formula came to."""

    value: Exact
    faces: Faces = ()
    natural: int = 0  # what its dice alone came to


class Thrown(NamedTuple):
    """One group of dice, as it fell."""

    pool: DicePool
    value: int
    faces: Faces


class Watcher(Protocol):
    """Something that reads a roll's dice, so that odds must tell its readings apart."""

    def summary(self, rolled: Rolled, scope: "Scope") -> Hashable: ...


def _no_dice(pool: DicePool, scope: "Scope") -> Thrown:
    raise AssertionError("A formula that may have no dice was let through with some.")


class Scope:
    def __init__(self, actor: Sheet, target: Sheet | None = None, title: str = "") -> None:
        self.actor = actor
        self.target = target or actor
        self.has_other_targets = False  # for whom the same roll will be read
        self.title = title  # of the follow-up or the event that is being played
        self.known: dict[str, Rolled] = {}
        self.modifiers: dict[str, Modifiers] = {}  # added to `roll` and `against`
        self.actor_modifiers: Modifiers = ()  # for a move that names them, and so adds none
        self.target_modifiers: Modifiers = ()
        self.throw: Callable[[DicePool, Scope], Thrown] = _no_dice
        self.thrown: list[Thrown] = []
        self.watchers: tuple[Watcher, ...] = ()
        self.totals_matter = True  # or only what the watchers read

    def rolled_since(self, start: int, value: Exact) -> Rolled:
        """A value, with the dice that were thrown for it."""
        groups = self.thrown[start:]
        faces = tuple(face for group in groups for face in group.faces)
        return Rolled(value, faces, sum(group.value for group in groups))
