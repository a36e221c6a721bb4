"""A task in Force d20."""

from rollbook import kit
from rollbook.books.force.commands import Check, SetTask
from rollbook.books.force.rules.checks import USUAL_HURT, band_of
from rollbook.kit import Data, Refusal


class Task(kit.Task):
    dc: int | None = None
    lifting: bool = False
    hurt: int = USUAL_HURT

    @property
    def difficulty(self) -> str:
        assert self.dc is not None
        return f"DC {self.dc}, {band_of(self.dc).name}"

    def roll(self, name: str) -> Check:
        return Check(name, task=self.title)

    def stakes(self) -> list[str]:
        stakes = []
        if self.lifting:
            stakes.append("a catastrophe pins them")
        if self.hurt != USUAL_HURT:
            stakes.append(f"a catastrophe costs {self.hurt} health")
        return [*stakes, *super().stakes()]

    def revise(self) -> None:
        if self.dc is None:
            line = SetTask(self.title, using=self.using, dc=12)
            raise Refusal("malformed", "A task needs a DC.", line.hint("For instance"))

    def data(self) -> Data:
        return super().data() | {"dc": self.dc, "lifting": self.lifting, "hurt": self.hurt}
