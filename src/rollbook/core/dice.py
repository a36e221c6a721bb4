"""Where one command's dice come from."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.refusal import Refusal, WrongFaces

Source = Callable[[int], int]
"""Given a number of sides, returns a face from 1 to that number."""


def no_dice(sides: int) -> int:
    """Stand in for the source of dice while a command that may not roll is judged."""
    raise AssertionError("Only a command that is logged may roll.")


class Die(Struct, frozen=True, omit_defaults=True):
    """One rolled die, as the log keeps it."""

    own_words: ClassVar = ("purpose",)

    who: str
    purpose: str
    sides: int
    face: int
    by_hand: bool = False
    kept: bool = False  # first rolled for the entry that this one amends


def _can_stand_for(kept: Die, sides: int) -> bool:
    """A rolled face is fair only for its own die. One entered by hand is the GM's word."""
    return kept.sides == sides or (kept.by_hand and kept.face <= sides)


class Dice:
    """Hands out dice and remembers each one for the log."""

    def __init__(self, source: Source, entered: Sequence[int] = ()) -> None:
        self.used: list[Die] = []
        self.by_hand = bool(entered)
        self._source = source
        self._entered = entered
        self._faces = deque(entered)  # those of the entered faces that are not yet used
        self._amending = False
        self._kept: dict[tuple[str, str], deque[Die]] = {}

    @property
    def has_more(self) -> bool:
        """Whether any face that was entered, or kept from an amended entry, is still unused."""
        return bool(self._faces) or any(self._kept.values())

    def keep(self, dice: Sequence[Die]) -> None:
        """Hand out these dice again, because their entry is being amended."""
        self._amending = True
        for die in dice:
            self._kept.setdefault((die.who, die.purpose), deque()).append(die)
            self.by_hand |= die.by_hand

    @contextmanager
    def entering(self, faces: Sequence[int]) -> Iterator[None]:
        """Supply faces for one part of a command, which must use them all.

        An amendment ignores them, because it has kept the dice that they made.
        """
        outer_entered = self._entered
        outer_faces = self._faces
        self._entered = () if self._amending else faces
        self._faces = deque(self._entered)
        yield
        self.refuse_leftovers()
        self._entered = outer_entered
        self._faces = outer_faces

    def roll(self, sides: int, purpose: str, who: str = "", *, lowest: int = 1) -> Die:
        """Roll a die of the command's own, or take its face from `dice=`.

        `lowest` is the lowest number printed on the die. The result always counts from 1.
        """
        if not self._entered or (who, purpose) in self._kept:
            return self.referee_rolls(sides, purpose, who)
        needed = f"a d{sides} for {who}'s {purpose}" if who else f"a d{sides}"
        if not self._faces:
            raise WrongFaces("malformed", f"Too few dice were entered: it also takes {needed}.")
        face = self._faces.popleft()
        if not lowest <= face < lowest + sides:
            shows = f"it shows {lowest} to {lowest + sides - 1}"
            raise WrongFaces("malformed", f"{face} is not a face of {needed}: {shows}.")
        return self._use(Die(who, purpose, sides, face - lowest + 1, by_hand=True))

    def referee_rolls(self, sides: int, purpose: str, who: str = "") -> Die:
        """Roll a die that the command sets off but cannot supply, such as an opponent's."""
        kept = self._kept.get((who, purpose))
        if kept is None:
            if self._amending and self._faces:
                return self.roll(sides, purpose, who)
            return self._use(Die(who, purpose, sides, self._source(sides)))
        if not kept or not _can_stand_for(kept[0], sides):
            raise Refusal(
                "illegal",
                f"That needs a d{sides} which the entry did not roll, and amend keeps the dice. "
                "Undo the entry and roll again.",
            )
        return self._use(replace(kept.popleft(), sides=sides, kept=True))

    def set_aside(self) -> list[int]:
        """Return the entered faces that are still unused, which are then no mistake."""
        unused = list(self._faces)
        self._faces.clear()
        return unused

    def refuse_leftovers(self) -> None:
        """Refuse if any entered face was not used."""
        if not self._faces:
            return
        if self._kept:
            raise Refusal("illegal", "Amend keeps the dice. To enter others, undo the entry.")
        given = len(self._entered)
        taken = given - len(self._faces)
        raise WrongFaces(
            "malformed", f"Too many dice were entered: {given}, where this takes {taken or 'none'}."
        )

    def _use(self, die: Die) -> Die:
        self.used.append(die)
        return die
