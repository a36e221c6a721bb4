"""Open questions: what must be answered before a character acts again."""

from typing import ClassVar

from msgspec import Struct

from rollbook.books.force.commands import Advance, Advise, Choose, Deal, Imperil, Tempt
from rollbook.kit import Blank, Button, Move, listed


class Asked(Struct, frozen=True, omit_defaults=True, tag_field="question"):
    own_words: ClassVar = ("options", "using")

    entry: int


class Hit(Asked, frozen=True, tag="hit"):
    """A hit whose attacker has yet to choose what it deals."""

    target: str
    options: dict[str, int]
    restraint: int | None  # None: as little as the attacker likes
    with_force: bool

    def most_restraint(self, damage: str) -> int:
        """How much of this kind of damage the attacker may hold back."""
        if damage == "weapon":
            return 0
        full = self.options[damage]
        return full if self.restraint is None else min(full, self.restraint)

    def _choice(self, damage: str) -> str:
        return "their weapon" if damage == "weapon" else f"{self.options[damage]} {damage}"

    def offer(self) -> str:
        return listed(map(self._choice, self.options), "or")

    def answer(self, who: str) -> Deal:
        return Deal(who, Blank("|".join(self.options)))

    def move(self, who: str) -> Move:
        chosen = f"Picks stamina for {who}'s hit on {self.target}, and for any other open hit."
        return Move(
            who=who,
            what=f"{who} picks the damage to {self.target}",
            detail=self.offer(),
            answer=self.answer(who),
            since=self.entry,
            buttons=tuple(Button(self._choice(d).capitalize(), Deal(who, d)) for d in self.options),
            other_ways="Hold back or maim",
            advice=Advise(who),
            overdue=Button("Advance the round", Advance(who), chosen),
        )


class UnnamedPeril(Asked, frozen=True, tag="peril"):
    """A dire failure whose peril the GM has yet to name."""

    dc: int
    using: str

    def move(self, who: str) -> Move:
        perils = {"limb": "A crushed limb", "chest": "A crushed chest", "none": "No lasting peril"}
        return Move(
            who=who,
            what=f"The GM names {who}'s peril",
            answer=Imperil(who, Blank("|".join(perils))),
            since=self.entry,
            for_gm=True,
            buttons=tuple(Button(label, Imperil(who, kind)) for kind, label in perils.items()),
            other_ways="Add a wound",
        )


class OwedCheck(Asked, frozen=True, tag="check"):
    """The alignment check that a victor owes after a deadly fight."""

    place: int  # among the victors, so that they are awaited in the order of the fight

    def move(self, who: str) -> Move:
        return Move(
            who=who,
            what=f"{who} faces temptation",
            answer=Tempt(who),
            advice=Tempt(who),
            since=self.entry,
            buttons=(Button("Face it", Tempt(who)),),
            other_ways="With helpers",
            routine=True,
            tells_of_sheet=True,
        )


class SideToChoose(Asked, frozen=True, tag="side"):
    """A passed alignment check, whose points have yet to go to a side."""

    points: int

    def move(self, who: str) -> Move:
        return Move(
            who=who,
            what=f"{who} chooses a side",
            answer=Choose(who, Blank("light|dark")),
            since=self.entry,
            buttons=tuple(Button(f"The {s} side", Choose(who, s)) for s in ("light", "dark")),
            tells_of_sheet=True,
        )


Question = Hit | UnnamedPeril | OwedCheck | SideToChoose
