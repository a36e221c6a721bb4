"""A group of dice in a formula, whose count and size may be formulas themselves."""

from math import ceil, floor

from rollbook.books.own.formulas.numbers import Exact
from rollbook.books.own.formulas.scope import Faces, Scope
from rollbook.books.own.formulas.tree import Node, Sum, has_dice
from rollbook.kit import DicePool

MOST_DICE = 100
MOST_SIDES = 1_000_000
MOST_EXPLOSIONS = 200


class Dice(Node, frozen=True):
    count: Node
    sides: Node
    fate: bool = False
    explodes: bool = False
    explodes_from: Node | None = None  # the top face, if it is not given
    rule: str = ""  # kh, kl, dh or dl
    some: Node | None = None  # how many the rule keeps or drops
    compare: str = ""  # >= or <=
    target: Node | None = None

    def value(self, scope: Scope) -> Exact:
        pool = self.pool(scope)
        if pool is None:
            return 0
        thrown = scope.throw(pool, scope)
        scope.thrown.append(thrown)
        return thrown.value

    def pool(self, scope: Scope) -> DicePool | None:
        """The dice that this comes to, or None if there are none to throw."""
        count = min(floor(self.count.value(scope)), MOST_DICE)
        sides = min(floor(self.sides.value(scope)), MOST_SIDES)
        if count < 1 or sides < 1:
            return None
        explodes = self._lowest_exploding(sides, scope)
        some = 0
        if self.some is not None:
            some = max(0, min(floor(self.some.value(scope)), count))
        target = 0
        if self.target is not None:
            rounding = ceil if self.compare == ">=" else floor
            target = rounding(self.target.value(scope))
        return DicePool(count, sides, self.fate, explodes, self.rule, some, self.compare, target)

    def _lowest_exploding(self, sides: int, scope: Scope) -> int:
        """The face from which a die explodes, or 0. A 1 never does, so every roll can end."""
        if not self.explodes:
            return 0
        lowest = sides if self.explodes_from is None else ceil(self.explodes_from.value(scope))
        lowest = max(lowest, 2)
        return lowest if lowest <= sides else 0

    def parts(self) -> tuple[Node, ...]:
        parts = (self.count, self.sides, self.explodes_from, self.some, self.target)
        return tuple(part for part in parts if part is not None)

    def rolls(self) -> bool:
        return True


def is_one_group(formula: Node) -> bool:
    """Whether it is dice whose count and size are not themselves rolled."""
    return isinstance(formula, Dice) and not any(map(has_dice, formula.parts()))


def only_adds_dice(formula: Node) -> bool:
    """Whether all its dice are thrown, whatever any of them come to."""
    terms = formula.parts() if isinstance(formula, Sum) else (formula,)
    return all(is_one_group(term) or not has_dice(term) for term in terms)


def split_kept(pool: DicePool, faces: Faces) -> tuple[Faces, Faces]:
    """The faces that count, and those that are dropped."""
    if not pool.rule:
        return faces, ()
    places = pool.kept(list(faces))
    kept = tuple(face for place, face in enumerate(faces) if place in places)
    dropped = tuple(face for place, face in enumerate(faces) if place not in places)
    return kept, dropped


def worth(pool: DicePool, faces: Faces) -> int:
    """What a group of dice comes to."""
    kept, _ = split_kept(pool, faces)
    return sum(map(pool.worth, kept))


def sets_off_another(pool: DicePool, face: int) -> bool:
    return 0 < pool.explodes <= face
