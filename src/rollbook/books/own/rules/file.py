"""The parts of a rules file, as docs/rules-file.md describes them."""

from typing import Literal

from msgspec import Struct, field

Number = int | float  # A float is a half point, or a factor such as 1.5.
Formula = int | float | str
Amounts = dict[str, Formula]  # by the name of a pool, a stat or a condition
Table = dict[str, Formula | dict[str, Formula]]  # With two keys, each row is a table too.
Moment = Literal[
    "fight start", "turn start", "turn end", "fight end", "win", "loss", "knockout", "change"
]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Any part of the file. What is left at its default is not written."""


class Pool(Part, frozen=True):
    """A number that goes up and down in play."""

    full: Formula | None = None  # Only a pool that counts up may have none.
    out: Formula | None = None
    start: Formula | None = None
    least: Number = 0
    counts_up: bool = False
    overfills: bool = False
    refills: bool = False  # It goes back to its start when a fight ends.


class Condition(Part, frozen=True):
    """A state that effects put a character in. Its number is how many turns are left."""

    modifier: Number = 0
    loses_turn: bool = False
    lasts: Literal["turns", "until used", "fight", "always"] = "turns"


class Option(Part, frozen=True):
    """Something declared with a roll: one of its `choices`, or else a whole number."""

    choices: dict[str, Formula] = field(default_factory=dict)
    least: int = 0
    most: int = 1
    default: int | None = None  # `least`, if it is not given


class Outcome(Part, frozen=True):
    """One way in which a move can end."""

    name: str
    when: Formula | None = None
    says: str = ""
    values: dict[str, Formula] = field(default_factory=dict)
    loses: Amounts = field(default_factory=dict)
    gains: Amounts = field(default_factory=dict)
    sets: Amounts = field(default_factory=dict)
    target_loses: Amounts = field(default_factory=dict)
    target_gains: Amounts = field(default_factory=dict)
    target_sets: Amounts = field(default_factory=dict)
    then: str = ""  # a follow-up that the actor plays
    target_then: str = ""  # a follow-up that the target plays at the actor


class Event(Outcome, frozen=True):
    """Effects that are played at some moment, with no move."""

    on: Moment = "change"


class FollowUp(Part, frozen=True):
    """A roll with its outcomes."""

    about: str = ""
    roll: Formula | None = None
    against: Formula | None = None
    values: dict[str, Formula] = field(default_factory=dict)
    outcomes: tuple[Outcome, ...] = ()


class Move(FollowUp, frozen=True):
    """A roll that a character chooses to make."""

    requires: Formula | None = None
    costs: Amounts = field(default_factory=dict)
    target_costs: Amounts = field(default_factory=dict)
    uses: Formula | None = None  # in one fight
    cooldown: int = 0
    options: dict[str, Option] = field(default_factory=dict)
    target_options: dict[str, Option] = field(default_factory=dict)
    targets: int = 1  # the most that it may have, if it mentions a target
    ask: bool = False
    unmodified: bool = False


class Fight(Part, frozen=True):
    """Who goes when, and how a fight ends if nobody is out."""

    turns: bool = True
    order: Formula | None = None
    ties: Formula | None = None
    each_round: bool = False
    rounds: Formula | None = None
    winner: Formula | None = None


class RulesFile(Part, frozen=True):
    """A whole file, not yet checked."""

    title: str
    about: str = ""
    halves: bool = False
    daily_moves: int | None = None  # the most that a character makes in one real day
    day_starts: int = 0  # the hour, in UTC
    stats: dict[str, Number] = field(default_factory=dict)
    choices: dict[str, dict[str, Number]] = field(default_factory=dict)
    pools: dict[str, Pool] = field(default_factory=dict)
    conditions: dict[str, Condition] = field(default_factory=dict)
    values: dict[str, Formula] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    moves: dict[str, Move] = field(default_factory=dict)
    follow_ups: dict[str, FollowUp] = field(default_factory=dict)
    events: tuple[Event, ...] = ()
    fight: Fight = Fight()
