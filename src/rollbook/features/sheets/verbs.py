"""The verbs that list the cast."""

from rollbook.core.slots import option
from rollbook.core.value_kinds import ListOf, Name
from rollbook.language.verbs import Query


class Characters(Query, frozen=True):
    """List the characters, and how each stands."""

    examples = ("characters",)


class Roster(Query, frozen=True):
    """List the members and their characters, as a post for the forum."""

    examples = ("roster", "roster columns=State")
    columns: tuple[str, ...] = option(
        ListOf(Name("LABEL", spaced=True)), "notes, or columns of the overview", default=()
    )
