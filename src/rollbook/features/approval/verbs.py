"""The verbs that list and answer requests."""

from rollbook.core.command import Command
from rollbook.core.slots import option, word
from rollbook.core.value_kinds import TEXT, EntryNumber

REQUEST = EntryNumber("N", least=1, most=10**12)


class Requests(Command, frozen=True):
    """List the changes that wait for approval. A player sees their own."""

    examples = ("requests",)
    logged = False


class Approve(Command, frozen=True):
    """Make the change that a player has asked for."""

    examples = ("approve 12",)
    judges_another = True
    bookkeeping = True
    gm_only = True
    request: int = word(REQUEST, "the number of the request")


class Decline(Command, frozen=True):
    """Turn down the change that a player has asked for."""

    examples = ('decline 12 for="Earn it first"',)
    bookkeeping = True
    gm_only = True
    request: int = word(REQUEST, "the number of the request")
    reason: str = option(TEXT, "why, for the player", default="", key="for")
