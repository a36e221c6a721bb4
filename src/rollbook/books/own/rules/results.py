"""What comes of playing the rules."""

from msgspec import Struct

from rollbook.books.own.formulas.rolling import Item, Total
from rollbook.books.own.rules.file import Number
from rollbook.books.own.rules.standing import Standing

__all__ = ["Change", "Item", "Opening", "Played", "Step", "Total"]


class Change(Struct, frozen=True):
    """A pool, a stat or a condition that was changed."""

    who: str
    name: str
    before: Number
    after: Number


class Step(Struct, frozen=True):
    """A move against one target, a follow-up, an event, or the costs and upkeep around them."""

    kind: str  # "costs", "move", "follow-up", "event" or "upkeep"
    title: str  # the verb, or the name of the follow-up or the event
    actor: str
    target: str | None = None
    outcome: str = ""
    says: str = ""
    roll: Number | None = None
    against: Number | None = None
    margin: Number | None = None
    totals: tuple[Total, ...] = ()
    changes: tuple[Change, ...] = ()
    says_numbers: bool = False  # Then its sentence could tell of a hidden sheet.


class Played(Struct, frozen=True):
    """All that happened, in order, and how everyone stands afterwards."""

    steps: tuple[Step, ...]
    standings: dict[str, Standing]
    work: int = 0  # roughly, in steps of formulas

    @property
    def moves(self) -> list[Step]:
        """The steps of the move itself: one for each target, or just one if it has none."""
        return [step for step in self.steps if step.kind == "move"]


class Opening(Struct, frozen=True):
    """The actor's roll, kept while the target is asked for theirs. It can be stored as JSON."""

    roll: Number | None
    totals: tuple[Total, ...]
    known: dict[str, tuple[str, tuple[int, ...], int]]  # each exact value, its faces and their sum
