"""What free dice are made of, once they have been read."""

from collections.abc import Iterator
from math import prod

from msgspec import Struct

MOST_DICE = 1_000
FATE_SIDES = 3
FATE_LOWEST = -1


class Amount(Struct, frozen=True):
    """A plain number, or the value of a trait."""

    value: int
    trait: str = ""

    def __str__(self) -> str:
        return f"{self.trait} {self.value}".strip()


class Pool(Struct, frozen=True):
    """Like dice. They may explode, and then some may be kept or their successes counted."""

    count: int
    sides: int
    fate: bool = False
    explodes: int = 0  # the lowest face that adds a die
    rule: str = ""  # kh, kl, dh or dl
    some: int = 0  # how many the rule keeps or drops
    compare: str = ""  # >= or <=
    target: int = 0

    def __str__(self) -> str:
        text = str(self.count) if self.count > 1 else ""
        text += "dF" if self.fate else f"d{self.sides}"
        if self.compare:
            text += f"{self.compare}{self.target}"
        if self.explodes:
            text += "!" if self.explodes == self.sides else f"x>={self.explodes}"
        if self.rule:
            text += f"{self.rule}{self.some}"
        return text

    @property
    def faces(self) -> range:
        lowest = FATE_LOWEST if self.fate else 1
        return range(lowest, lowest + self.sides)

    @property
    def keeps_lowest(self) -> bool:
        return self.rule in ("kl", "dh")

    @property
    def expected_dice(self) -> int:
        """How many dice are rolled on average, counting explosions."""
        return self.count * self.sides // (self.explodes - 1) if self.explodes else self.count

    def keep(self, rolled: int) -> int:
        """How many of the rolled dice count. Explosions can add to the number rolled."""
        return self.some if self.rule.startswith("k") else rolled - self.some

    def kept(self, faces: list[int]) -> set[int]:
        """The places of the faces that count."""
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.keeps_lowest)
        return set(ranked[: self.keep(len(faces))])

    def worth(self, face: int) -> int:
        """What a face adds: its number, or 1 for a success where successes are counted."""
        if not self.compare:
            return face
        if self.compare == ">=":
            return int(face >= self.target)
        return int(face <= self.target)


class Series(Struct, frozen=True):
    """Parts worked out from left to right: either a sum or a product."""

    parts: tuple[tuple[str, "Formula"], ...]  # each after its operator: + and -, or * and //

    @property
    def is_sum(self) -> bool:
        return self.parts[0][0] in "+-"

    def __str__(self) -> str:
        text = "".join(f"{operator}{part}" for operator, part in self.parts).lstrip("+*")
        return f"({text})" if self.is_sum else text


Formula = Amount | Pool | Series


def apply(operator: str, left: int, right: int) -> int:
    if operator == "+":
        return left + right
    if operator == "-":
        return left - right
    if operator == "*":
        return left * right
    return left // right


def pools_in(formula: Formula) -> Iterator[Pool]:
    if isinstance(formula, Pool):
        yield formula
    elif isinstance(formula, Series):
        for _, part in formula.parts:
            yield from pools_in(part)


def reach(formula: Formula) -> int:
    """Roughly the furthest from zero that the formula's result can be."""
    if isinstance(formula, Series):
        sizes = (reach(part) for operator, part in formula.parts if operator != "//")
        return sum(sizes) if formula.is_sum else prod(sizes)
    if isinstance(formula, Pool):
        return formula.count * formula.sides
    return max(abs(formula.value), 1)
