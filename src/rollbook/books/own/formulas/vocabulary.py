"""The names that a formula may use, which depend on where in the rules it stands."""

from typing import Literal

from msgspec import Struct, field

from rollbook.books.own.formulas.tables import Table

Kind = Literal[
    "stat", "choice", "pool", "condition", "value", "option", "table", "roll", "modifier"
]


class Meaning(Struct, frozen=True):
    name: str
    kind: Kind
    words: tuple[str, ...] = ()  # of a choice, or of an option that has them
    table: Table | None = None


class Vocabulary(Struct, frozen=True):
    """Meanings by the keys of their names."""

    own: dict[str, Meaning] = field(default_factory=dict)
    targets: dict[str, Meaning] | None = None  # None where there is no target
    elsewhere: dict[str, str] = field(default_factory=dict)  # why a name cannot be used here
