"""What free dice are made of, once they have been read."""

from collections.abc import Iterator
from math import prod

from msgspec import Struct

MOST_DICE = 1_000
FATE_SIDES, FATE_LOWEST = 3, -1


class Amount(Struct, frozen=True):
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
        text = f"{self.count if self.count > 1 else ''}d{'F' if self.fate else self.sides}"
        text += f"{self.compare}{self.target}" if self.compare else ""
        if self.explodes:
            text += "!" if self.explodes == self.sides else f"x>={self.explodes}"
        return text + (f"{self.rule}{self.some}" if self.rule else "")

    @property
    def faces(self) -> range:
        lowest = FATE_LOWEST if self.fate else 1
        return range(lowest, lowest + self.sides)

    @property
    def keeps_lowest(self) -> bool:
        return self.rule in ("kl", "dh")

    @property
    def expected_dice(self) -> int:
        return self.count * self.sides // (self.explodes - 1) if self.explodes else self.count

    def keep(self, rolled: int) -> int:
        """How many count, of this many dice. Explosions can make that more than were asked for."""
        return self.some if self.rule.startswith("k") else rolled - self.some

    def kept(self, faces: list[int]) -> set[int]:
        """The places of the faces that count."""
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.keeps_lowest)
        return set(ranked[: self.keep(len(faces))])

    def worth(self, face: int) -> int:
        if not self.compare:
            return face
        return int(face >= self.target if self.compare == ">=" else face <= self.target)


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
    if operator in "+-":
        return left + right if operator == "+" else left - right
    return left * right if operator == "*" else left // right


def pools_in(formula: Formula) -> Iterator[Pool]:
    if isinstance(formula, Pool):
        yield formula
    elif isinstance(formula, Series):
        for _, part in formula.parts:
            yield from pools_in(part)


def reach(formula: Formula) -> int:
    """About the furthest from zero that it can come to."""
    if isinstance(formula, Series):
        sizes = (reach(part) for operator, part in formula.parts if operator != "//")
        return sum(sizes) if formula.is_sum else prod(sizes)
    return formula.count * formula.sides if isinstance(formula, Pool) else abs(formula.value) or 1
