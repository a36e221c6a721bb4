"""A task in Star Crusade, where everyone's Victory Points may add up."""

from rollbook import kit
from rollbook.books.crusade.commands import Check
from rollbook.books.crusade.rules import DIFFICULTIES, USUAL_DIFFICULTY
from rollbook.kit import Data, Refusal, TaskState, distinct, exactly, listed


class Task(kit.Task):
    own_words = (*kit.Task.own_words, "vs", "plus", "minus")

    vs: str = USUAL_DIFFICULTY
    needs: int = 0
    vp: int = 0
    plus: tuple[str, ...] = ()  # the sources of synergy that help whoever has them
    minus: tuple[str, ...] = ()

    @property
    def difficulty(self) -> str:
        return f"{self.vs.title()} {DIFFICULTIES[self.vs]}"

    def roll(self, name: str) -> Check:
        return Check(name, task=self.title)

    def stakes(self) -> list[str]:
        stakes = super().stakes()
        if self.plus:
            stakes.append(f"helped by {listed(self.plus)}")
        if self.minus:
            stakes.append(f"hindered by {listed(self.minus)}")
        return stakes

    def revise(self) -> None:
        self.plus = tuple(distinct(self.plus))
        self.minus = tuple(distinct(self.minus))
        for source in self.plus:
            if exactly(source, self.minus):
                raise Refusal("illegal", f"{source} cannot both help and hinder {self.title}.")

    def progress(self) -> str:
        return f"with {self.vp} of {self.needs} VPs" if self.needs else ""

    def score(self, vp: int) -> TaskState:
        """Count a success. Rolls that each make for themselves add up only to a stated need."""
        if self.needs or not self.each:
            self.vp += vp
        return "done" if self.vp >= self.needs else "open"

    def data(self) -> Data:
        sources = {"plus": list(self.plus), "minus": list(self.minus)}
        return super().data() | {"vs": self.vs, "needs": self.needs, "vp": self.vp} | sources
