"""The verb that renames a character."""

from rollbook.core.command import Command, Menu, Who
from rollbook.core.slots import switch, word
from rollbook.core.value_kinds import Name


class Rename(Command, frozen=True):
    """Give a character another name. Their seat, scenes and log follow them."""

    examples = ('rename Kira "Kira Voss"',)
    menu = Menu("Rename", "Rename")
    cannot_amend = "#{entry} cannot be amended, but it can be undone."
    bookkeeping = True
    ignores_apart = True
    needs_approval = True
    takes_retired = True
    name: Who
    to: str = word(Name("NEW", spaced=True), label="The new name")
    reveal: bool = switch(
        "show a hidden character's new name to those who know the old", typed_only=True
    )

    @property
    def claims(self) -> list[str]:
        return [self.to]
