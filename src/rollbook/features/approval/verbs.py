"""The verbs that list and answer requests."""

from rollbook.core.command import Command
from rollbook.core.slots import option, word
from rollbook.core.value_kinds import TEXT, EntryNumber, ListOf, Number

REQUEST = EntryNumber("N", least=1, most=10**12)
ONLY = option(
    ListOf(Number(least=1)),
    "just these numbered changes; the rest go on waiting",
    default=(),
)


class Requests(Command, frozen=True):
    """List the changes that wait for approval. A player sees their own."""

    examples = ("requests",)
    logged = False


class Approve(Command, frozen=True):
    """Make the change that a player has asked for."""

    examples = ("approve 12", "approve 12 only=1,3")
    judges_another = True
    bookkeeping = True
    gm_only = True
    request: int = word(REQUEST, "the number of the request")
    only: tuple[int, ...] = ONLY
    shown: str = option(
        TEXT, "a mark from requests; it is refused if that is out of date", default=""
    )


class Decline(Command, frozen=True):
    """Turn down the change that a player has asked for."""

    examples = ('decline 12 for="Earn it first"', "decline 12 only=2")
    bookkeeping = True
    gm_only = True
    request: int = word(REQUEST, "the number of the request")
    reason: str = option(TEXT, "why, for the player", default="", key="for")
    only: tuple[int, ...] = ONLY
