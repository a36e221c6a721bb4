"""A request, as it is stored."""

from rollbook.core.records import Record
from rollbook.core.wording import listed
from rollbook.store.entry import REQUEST_KIND


class Request(Record):
    """A player's command that waits for approval. The entry of that number holds the command."""

    kind = REQUEST_KIND
    own_words = ("person", "own", "newcomers", "detail")

    number: int
    seat: int
    person: str
    own: tuple[str, ...]  # the player's characters whom it would change, as they were then named
    newcomers: tuple[str, ...]  # a hidden character may have one of these names, and be renamed
    detail: str  # what it would have changed when it was made
    answered: tuple[int, ...] = ()  # those of its parts that have been approved or declined
    for_a_copy: bool = False  # it would change a sheet's copy in a scene apart

    @property
    def characters(self) -> tuple[str, ...]:
        return self.own + self.newcomers

    @property
    def what(self) -> str:
        whom = listed(self.characters, most=3)
        if self.for_a_copy:
            whom = f"the copy of {whom}"
        return f"{self.person}'s request {self.number} for {whom}"

    @property
    def id(self) -> str:
        return str(self.number)
