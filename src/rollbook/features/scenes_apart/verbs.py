"""The command that is logged when a scene apart closes."""

from rollbook.core.command import Command
from rollbook.core.value_kinds import Choice

CARRY = Choice("progress", "all", "none")


class Carry(Command, frozen=True, tag="close-scene"):
    """Close a scene apart, and add what changed on its copies to the real sheets."""

    typed = False
    gm_only = True
    ignores_apart = True
    cannot_amend = "#{entry} cannot be amended. Undo it, and close the scene again."
    scene: int
    carry: str = "progress"
    ticked: tuple[int, ...] | None = None  # the places of the changes to carry, in place of `carry`
    shown: str = ""  # the mark of the list in which they were ticked

    def __str__(self) -> str:
        carried = self.carry if self.ticked is None else "ticked"
        return f"{self.verb()} carry={carried}"
