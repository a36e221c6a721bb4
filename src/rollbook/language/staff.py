"""The verbs with which a guild's staff keep its cast."""

from rollbook.core.command import Command, Menu, Who
from rollbook.core.slots import option, switch, word
from rollbook.core.values import CHARACTERS, TEXT, EntryNumber, Name

REQUEST = EntryNumber("N", least=1, most=10**12)


class Rename(Command, frozen=True):
    """Give a character another name. Their seat, scenes and log follow them."""

    examples = ('rename Kira "Kira Voss"',)
    menu = Menu("Rename", "Rename")
    bookkeeping = needs_approval = takes_retired = True
    name: Who
    to: str = word(Name("NEW", spaced=True), label="The new name")
    reveal: bool = switch(
        "show a hidden character's new name to those who know the old", typed_only=True
    )

    @property
    def claims(self) -> list[str]:
        return [self.to]


class Retire(Command, frozen=True):
    """Take characters out of play and off every list. Their sheets and logs can still be read."""

    examples = ("retire Kira,Tam", "retire Trooper*", "retire Kira back=yes")
    menu = Menu("Retire characters", "Retire them")
    bookkeeping = gm_only = takes_retired = True
    cast: tuple[str, ...] = word(CHARACTERS, label="Who")
    back: bool = switch("bring them back into play", typed_only=True)


class Requests(Command, frozen=True):
    """List the changes that wait for approval. A player sees their own."""

    examples = ("requests",)
    logged = False


class Approve(Command, frozen=True):
    """Make the change that a player has asked for."""

    examples = ("approve 12",)
    bookkeeping = gm_only = True
    request: int = word(REQUEST, "the number of the request")


class Decline(Command, frozen=True):
    """Turn down the change that a player has asked for."""

    examples = ('decline 12 for="Earn it first"',)
    bookkeeping = gm_only = True
    request: int = word(REQUEST, "the number of the request")
    reason: str = option(TEXT, "why, for the player", default="", key="for")


STAFF: tuple[type[Command], ...] = (Rename, Retire, Requests, Approve, Decline)
