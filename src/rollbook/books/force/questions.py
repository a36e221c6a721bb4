"""Open questions: what must be answered before a character acts again."""

from msgspec import Struct

from rollbook.core.names import quote
from rollbook.core.report import Ask
from rollbook.core.wording import listed


class Asked(Struct, frozen=True, omit_defaults=True, tag_field="question"):
    entry: int


class Hit(Asked, frozen=True, tag="hit"):
    target: str
    options: dict[str, int]
    restraint: int | None  # None: as little as the attacker likes
    with_force: bool

    def most_restraint(self, damage: str) -> int:
        if damage == "weapon":
            return 0
        full = self.options[damage]
        return full if self.restraint is None else min(full, self.restraint)

    def offer(self) -> str:
        choices = [
            "their weapon" if damage == "weapon" else f"{amount} {damage}"
            for damage, amount in self.options.items()
        ]
        return listed(choices, "or")

    def ask(self, who: str) -> Ask:
        hint = f"deal {quote(who)} {'|'.join(self.options)}"
        return Ask(
            who, f"{who} picks the damage to {self.target}: {self.offer()}", hint, self.entry
        )


class UnnamedPeril(Asked, frozen=True, tag="peril"):
    dc: int
    using: str

    def ask(self, who: str) -> Ask:
        hint = f"peril {quote(who)} limb|chest|none"
        return Ask(who, f"The GM names {who}'s peril", hint, self.entry)


class OwedCheck(Asked, frozen=True, tag="check"):
    place: int  # among the victors, so that they are awaited in the order of the fight

    def ask(self, who: str) -> Ask:
        return Ask(who, f"{who} faces temptation", f"tempt {quote(who)}", self.entry)


class SideToChoose(Asked, frozen=True, tag="side"):
    points: int

    def ask(self, who: str) -> Ask:
        return Ask(who, f"{who} chooses a side", f"choose {quote(who)} light|dark", self.entry)


Question = Hit | UnnamedPeril | OwedCheck | SideToChoose
