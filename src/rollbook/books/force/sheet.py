"""A Force d20 character."""

from enum import StrEnum
from typing import ClassVar, TypeVar

from msgspec import Struct, field

from rollbook.books.force.house import STATS, WILLPOWER
from rollbook.books.force.open_questions import Asked, Question
from rollbook.books.force.rules import alignment, meditation
from rollbook.books.force.rules.body import FALLEN, VITALS
from rollbook.kit import Character, Refusal, Sum, Term, modifier, read_sum

Q = TypeVar("Q", bound=Asked)


class Tactics(Struct, frozen=True, omit_defaults=True):
    """How a character fights when a declaration does not say."""

    own_words: ClassVar = ("attack", "defense", "arms", "deal")

    attack: str | None = None
    defense: str | None = None
    arms: str = "lethal"
    cost: int = 0
    deal: str = "ask"

    @property
    def complete(self) -> bool:
        return self.attack is not None and self.defense is not None

    @property
    def sums(self) -> tuple[str, str]:
        assert self.attack is not None
        assert self.defense is not None
        return self.attack, self.defense


class Peril(Struct, frozen=True):
    own_words: ClassVar = ("kind", "using")

    kind: str
    dc: int  # of the check that caused it
    using: str


class Help(StrEnum):
    BONDED = "bonded"
    LIGHT = "light"
    DARK = "dark"


class Sheet(Character):
    stats = STATS
    usual_stats = STATS
    own_words = (*Character.own_words, "lost", "practice_halves", "costs")
    rolls = ("attack", "defense")

    full_health: int = 0
    full_stamina: int = 0
    health_lost: int = 0
    stamina_lost: int = 0
    lost: tuple[str, ...] = ()
    peril: Peril | None = None
    droid_posts: int = 0  # since last at full health
    living: bool = True

    base_attunement: int = 0
    trained: int = 0
    permanent_loss: int = 0
    attunement: int = 0
    surplus_posts: int = 0
    training_halves: int = 0  # half posts toward the next point
    practice_halves: dict[str, int] = field(default_factory=dict)
    costs: dict[str, int] = field(default_factory=dict)  # what each power last cost

    light: int = 0
    dark: int = 0
    taint: int = 0
    offers: dict[str, Help] = field(default_factory=dict)  # to them, by helper
    offered: dict[str, Help] = field(default_factory=dict)  # the same, on the helper's sheet

    tactics: Tactics = Tactics()
    auto: bool = False
    disarmed: bool = False
    bonus: int = 0
    fight: int | None = None
    questions: list[Question] = field(default_factory=list)

    @property
    def health(self) -> int:
        return self.full_health - self.health_lost

    @property
    def stamina(self) -> int:
        return self.full_stamina - self.stamina_lost

    @property
    def penalty(self) -> int:
        return self.health_lost + self.stamina_lost

    @property
    def wounds(self) -> list[Term]:
        return modifier("wounds", -self.penalty)

    @property
    def state(self) -> str:
        if self.health <= FALLEN or any(part in VITALS for part in self.lost):
            return "dead"
        return "unconscious" if self.stamina <= FALLEN else "up"

    @property
    def is_up(self) -> bool:
        return self.state == "up"

    @property
    def attunement_max(self) -> int:
        return max(0, self.base_attunement + self.trained - self.permanent_loss)

    @property
    def willpower(self) -> int:
        return self.traits.get(WILLPOWER, 0)

    @property
    def focus(self) -> int:
        return meditation.focus(self.willpower, self.trained)

    @property
    def points(self) -> alignment.Points:
        return alignment.Points(self.light, self.dark)

    def sum(self, text: str, roll: str = "") -> Sum:
        return read_sum(text, self, implied=WILLPOWER, roll=roll)

    def change_health(self, points: int) -> None:
        self.health_lost = max(0, self.health_lost - points)
        if not self.health_lost:
            self.droid_posts = 0

    def change_stamina(self, points: int) -> None:
        self.stamina_lost = max(0, self.stamina_lost - points)

    def change_attunement(self, points: int, ceiling: int | None = None) -> int:
        """Gain or lose points, and return the real change. A gain stops at the ceiling."""
        before = self.attunement
        most = max(before, self.attunement_max if ceiling is None else ceiling)
        self.attunement = min(most, max(0, before + points))
        return self.attunement - before

    def lose_parts(self, parts: tuple[str, ...], attunement: int) -> None:
        self.lost += parts
        self.permanent_loss += attunement
        self.drop_surplus()

    def drop_surplus(self) -> None:
        self.attunement = min(self.attunement, self.attunement_max)

    def can_pay(self, cost: int) -> bool:
        """Whether they have the attunement. Even what costs nothing needs 1 in the pool."""
        return self.attunement >= max(1, cost)

    def require_attunement(self, cost: int, use: str) -> None:
        if not self.can_pay(cost):
            raise Refusal(
                "illegal",
                f"{self.name} has {self.attunement} attunement, and {use} needs {max(1, cost)}.",
            )

    def question(self, kind: type[Q]) -> Q | None:
        """Their oldest open question of this kind."""
        return next((asked for asked in self.questions if isinstance(asked, kind)), None)
