"""The verbs that take an entry back."""

from rollbook.core.command import Command, Menu
from rollbook.core.slots import option, pairs, word
from rollbook.core.value_kinds import CHARACTER, ENTRY, FACES, VERBATIM


class Correction(Command, frozen=True):
    """It takes an earlier entry back."""

    gm_only = True
    takes_retired = True
    judges_another = True


class Undo(Correction, frozen=True):
    """Take back an entry, by default the latest that stands. It stays in the log."""

    examples = ("undo", "undo 12")
    entry: int | None = word(ENTRY, default=None)


class Amend(Correction, frozen=True):
    """Judge an entry again, with the same dice and changed options. using= is its sum."""

    examples = ("amend using=str+3", "amend 12 who=Kira for=luck")
    menu = Menu("Amend a result", "Judge it again")
    entry: int | None = word(ENTRY, default=None)
    who: str | None = option(CHARACTER, "whose side of an opposed roll")
    changes: tuple[tuple[str, str], ...] = pairs(
        VERBATIM, "any option of the entry's verb; none clears it", key="OPTION"
    )
    dice: tuple[int, ...] = option(FACES, "faces for dice that only now are needed", default=())
