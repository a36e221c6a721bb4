"""The verb that retires characters."""

from rollbook.core.command import Command, Menu
from rollbook.core.slots import switch, word
from rollbook.core.value_kinds import CHARACTERS


class Retire(Command, frozen=True):
    """Take characters out of play and off every list. Their sheets and logs can still be read."""

    examples = ("retire Kira,Tam", "retire Trooper*", "retire Kira back=yes")
    menu = Menu("Retire characters", "Retire them")
    bookkeeping = True
    ignores_apart = True
    gm_only = True
    takes_retired = True
    cast: tuple[str, ...] = word(CHARACTERS, label="Who")
    back: bool = switch("bring them back into play", typed_only=True)
