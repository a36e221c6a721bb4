"""A task, which is met with one of the rules' moves, and the verb that sets it."""

from typing import ClassVar

from rollbook import kit
from rollbook.books.own.rules.file import RulesFile
from rollbook.books.own.verbs.classes import Fields, verb_class
from rollbook.books.own.verbs.moves import MakeMove
from rollbook.books.own.verbs.value_kinds import LARGEST, Words
from rollbook.kit import Data, ListOf, Menu, Number, Refusal, TaskCommand, listed, option, quote

NOTHING_ADDED = "0"


class Task(kit.Task):
    """Each set of rules has a subclass. Its `using` is added to the move's roll."""

    file: ClassVar[RulesFile]
    moves: ClassVar[dict[str, type[MakeMove]]]
    own_words = (*kit.Task.own_words, "move", "success")

    move: str = ""
    success: tuple[str, ...] = ()  # the outcomes that get it done
    against: int | None = None  # in place of the move's own

    @property
    def difficulty(self) -> str:
        return "the usual" if self.against is None else str(self.against)

    @property
    def terms(self) -> str:
        parts = [self.move.capitalize()]
        if self.using != NOTHING_ADDED:
            parts.append(f"with {self.using}")
        if self.against is not None:
            parts.append(f"against {self.against}")
        needs = f"{' '.join(parts)}, needing {listed(self.success, 'or')}"
        return "; ".join([needs, *self.stakes()])

    def roll(self, name: str) -> MakeMove:
        """If the rules have lost its move, this is a roll that is refused with the cause."""
        kind = self.moves.get(self.move) or next(iter(self.moves.values()))
        return kind(name, task=self.title)

    def revise(self) -> None:
        """Find the move from its outcomes if none was named, and refuse what does not fit it."""
        fitting = [verb for verb in self.moves if set(self.success) <= set(self._outcomes(verb))]
        if self.move not in self.moves:
            self.move = fitting[0] if fitting else next(iter(self.moves))
        if not self.success or self.move not in fitting:
            outcomes = listed(self._outcomes(self.move), "or")
            cause = f"In success=, say which outcomes of {self.move} get it done: {outcomes}."
            raise Refusal("malformed", cause)
        move = self.file.moves[self.move]
        if self.against is not None and move.against is None:
            cause = f"In against=: {self.move} is rolled against nothing. Try using=0-2 instead."
            raise Refusal("illegal", cause)
        if self.using != NOTHING_ADDED and not self.moves[self.move].takes_modifiers:
            raise Refusal("illegal", f"In using=: nothing can be added to {self.move}.")

    def lost_part(self) -> str | None:
        """What it needs that a change of rules has taken away, if anything."""
        if self.move not in self.moves:
            return f"the move {self.move}"
        lost = [name for name in self.success if name not in self._outcomes(self.move)]
        return f"the outcome {lost[0]}" if lost else None

    def _outcomes(self, verb: str) -> list[str]:
        return list(dict.fromkeys(outcome.name for outcome in self.file.moves[verb].outcomes))

    def data(self) -> Data:
        own = {"move": self.move, "success": self.success, "against": self.against}
        return super().data() | own


class SetTask(TaskCommand, frozen=True, tag="task"):
    menu = Menu("Set a task", "Save the task", ("move", "success", "against", "each", "hidden"))


def task_verb(file: RulesFile) -> type[SetTask]:
    moves = file.moves.values()
    outcomes = dict.fromkeys(outcome.name for move in moves for outcome in move.outcomes)
    move = option(
        Words(file.moves), "the move to roll", label="Move", blank="the first with those outcomes"
    )
    success = option(ListOf(Words(outcomes)), "the outcomes that get it done", label="Done on")
    against = option(
        Number(least=-LARGEST, most=LARGEST), "in place of what the move is rolled against"
    )
    fields: Fields = {
        "move": (str | None, move),
        "success": (tuple[str, ...] | None, success),
        "against": (int | None, against),
    }
    verb, first = next(iter(file.moves.items()))
    best = quote(first.outcomes[0].name)
    examples = (f"task Door move={verb} success={best}", "task Door state=open")
    purpose = "Set an obstacle to meet with a move, or change one. Its traits add to the roll."
    return verb_class(SetTask, "task", purpose, fields, {"examples": examples})
