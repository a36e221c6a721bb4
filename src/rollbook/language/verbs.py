"""The kinds of verb that every book shares, and the two that are about lines themselves."""

from typing import Annotated, ClassVar

from rollbook.core.command import Command
from rollbook.core.slots import Word, switch, word
from rollbook.core.value_kinds import Name, Text

CAMPAIGN = Name("CAMPAIGN", spaced=True)
PERSON = Name("PERSON", spaced=True)
SCENE = Name("TITLE", spaced=True)
VERB = Text("VERB")
BOOK = Text("BOOK")

File = Annotated[str, Word(Text("FILE", spaced=True))]
OVERWRITE = switch("replace a file of that name")


class Query(Command, frozen=True):
    """A command that adds nothing to the log."""

    logged = False


class OwnerCommand(Query, frozen=True):
    """A command that names a file or another campaign, and so is only for the file's holder."""

    gm_only = True


class Arrangement(Command, frozen=True):
    """A command that changes seats or scenes. It writes to the file, but not to the log."""

    gm_only: ClassVar[bool] = True
    logged = False

    def needs_server(self) -> bool:
        """Whether it makes a link, which would lead nowhere from a browser alone."""
        return False


class Odds(Query, frozen=True):
    """Show the chances of a line, such as one that rolls. Nothing is rolled or logged."""

    examples = ("odds roll 4d6kh3",)
    slow = True
    line: Command = word(Text("LINE"))

    def __str__(self) -> str:
        return f"{self.verb()} {self.line}"

    def is_slow(self) -> bool:
        return self.line.slow_odds


class Outdated(Command, frozen=True):
    """A command that was kept from before a change of rules, and no longer fits them."""

    typed = False
    was: str  # its verb
    cause: str

    def __str__(self) -> str:
        return f"{self.was}: {self.cause}"


class Help(Query, frozen=True):
    """List the verbs, or explain one."""

    examples = ("help", "help undo")
    topic: str | None = word(VERB, default=None)
