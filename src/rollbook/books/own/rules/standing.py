"""What the rules are told about the characters in a play."""

from msgspec import Struct, field

from rollbook.books.own.rules.file import Number


class Standing(Struct, frozen=True, omit_defaults=True):
    """How one character stands. Names are spelt as in the rules, and any may be left out."""

    name: str
    stats: dict[str, Number] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)
    pools: dict[str, Number] = field(default_factory=dict)  # One left out is at its start.
    fulls: dict[str, Number] = field(default_factory=dict)  # this sheet's own full values
    conditions: dict[str, int] = field(default_factory=dict)  # the turns that are left
    used: dict[str, int] = field(default_factory=dict)  # by verb, in this fight
    cooldowns: dict[str, int] = field(default_factory=dict)  # by verb, the turns that are left
    # Conditions, and verbs after a slash, whose count began since the character's turn did.
    fresh: tuple[str, ...] = ()


class Party(Struct, frozen=True):
    """The actor of a move, or one of its targets."""

    standing: Standing
    options: dict[str, int | str] = field(default_factory=dict)
    modifiers: tuple[tuple[str, int], ...] = ()  # from conditions that the rules do not define


class Play(Struct, frozen=True):
    """A move, as it was declared."""

    verb: str
    actor: Party
    targets: tuple[Party, ...] = ()
