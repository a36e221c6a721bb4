"""What a campaign with its own rules keeps. Names are spelt as the rules spell them."""

from typing import ClassVar

from msgspec import Struct, field

from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.results import Opening
from rollbook.books.own.rules.sheet import is_out
from rollbook.books.own.rules.standing import Standing
from rollbook.books.own.turns import Bout
from rollbook.kit import Character, Choice, Die, HouseRules, Record, option

Declared = dict[str, int | str]
"""The options that one side declared with a move, by name."""


class Sheet(Character):
    """Each set of rules has a subclass. A key that those rules lack is ignored, and kept."""

    rules: ClassVar[Rules]
    own_words = (
        *Character.own_words,
        *("halves", "choices", "full", "pools", "uses", "cooldowns", "lasting", "fresh"),
    )

    halves: tuple[str, ...] = ()  # the stats that are half a point more than `traits` says
    choices: dict[str, str] = field(default_factory=dict)
    full: dict[str, int | float] = field(default_factory=dict)  # in place of the rules' formula
    pools: dict[str, int | float] = field(default_factory=dict)  # One left out is at its start.
    uses: dict[str, int] = field(default_factory=dict)  # by verb, in this fight
    cooldowns: dict[str, int] = field(default_factory=dict)  # by verb, the turns that are left
    lasting: dict[str, int] = field(default_factory=dict)  # by condition, the turns that are left
    fresh: tuple[str, ...] = ()  # as in a standing
    day: int = 0  # the last on which a move was counted, in days since 1970
    moves_that_day: int = 0
    fight: int | None = None  # the entry that began it
    challenges: tuple[int, ...] = ()  # the entries of those that are open, on either side

    def __post_init__(self) -> None:
        """Give the sheet any stat that it lacks, so that free dice can name them all."""
        for name, default in self.rules.file.stats.items():
            if name not in self.traits:
                self.write_stat(name, default)

    def stat(self, name: str) -> int | float:
        whole = self.traits[name]
        return whole + 0.5 if name in self.halves else whole

    def write_stat(self, name: str, value: int | float) -> None:
        whole, part = divmod(value, 1)
        self.traits[name] = int(whole)
        if not part:
            self.halves = tuple(other for other in self.halves if other != name)
        elif name not in self.halves:
            self.halves += (name,)

    @property
    def standing(self) -> Standing:
        """The sheet as the rules read it."""
        file = self.rules.file
        choices = self.choices.items()
        return Standing(
            self.name,
            stats={name: self.stat(name) for name in file.stats},
            choices={name: word for name, word in choices if word in file.choices.get(name, ())},
            pools={name: value for name, value in self.pools.items() if name in file.pools},
            fulls={name: value for name, value in self.full.items() if name in file.pools},
            conditions={name: n for name, n in self.lasting.items() if name in file.conditions},
            used=dict(self.uses),
            cooldowns=dict(self.cooldowns),
            fresh=self.fresh,
        )

    @property
    def is_up(self) -> bool:
        return not is_out(self.rules, self.standing)


class Fight(Record):
    kind = "fight"

    began: int
    bout: Bout
    since: int  # the entry that began the present turn, or the round if there are no turns
    rounds: list[tuple[int, int]]  # the latest few, each with the entry that opened it

    @property
    def id(self) -> str:
        return str(self.began)

    def __str__(self) -> str:
        return " vs ".join(", ".join(side) for side in self.bout.sides)


class Response(Struct, frozen=True, omit_defaults=True):
    """One target's answer to a challenge, kept until the others have given theirs."""

    own_words: ClassVar = ("options",)

    name: str
    options: Declared = field(default_factory=dict)
    bonus: int = 0
    dice: tuple[Die, ...] = ()


class Challenge(Record):
    """A move whose actor has rolled, and which waits for its targets."""

    kind = "challenge"
    own_words = ("verb", "opening", "options", "reason")

    opened: int
    verb: str
    actor: str
    targets: tuple[str, ...]
    opening: Opening
    options: Declared = field(default_factory=dict)
    bonus: int = 0
    reason: str = ""
    secret: bool = False
    dice: tuple[Die, ...] = ()  # the actor's
    later_faces: tuple[int, ...] = ()  # which the actor entered for what comes of it, as damage
    takes_turn: bool = True
    fight: int | None = None  # the one that its actor is in
    responses: tuple[Response, ...] = ()

    @property
    def id(self) -> str:
        return str(self.opened)

    @property
    def unanswered(self) -> list[str]:
        answered = {response.name for response in self.responses}
        return [name for name in self.targets if name not in answered]


class House(HouseRules):
    overdue: str = option(
        Choice("pass", "play"),
        "what the referee does with a turn whose deadline has passed",
        default="pass",
        label="An overdue turn",
    )
