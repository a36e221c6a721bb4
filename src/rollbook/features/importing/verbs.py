"""The verb that imports a file, and the command that it becomes."""

from rollbook.core.command import Enrolling
from rollbook.core.names import quote
from rollbook.core.slots import option, switch
from rollbook.core.value_kinds import AMOUNT, ListOf, Name
from rollbook.features.importing.readings import Reading
from rollbook.language.verbs import File, OwnerCommand


class Import(OwnerCommand, frozen=True):
    """Make or update characters from a forum or MUSH sheet, or a CSV, TSV or xlsx roster."""

    examples = ("import kira.txt preview=yes", 'import "My Roster.xlsx" take=all')
    bookkeeping = True
    ignores_apart = True
    cannot_amend = "An import cannot be amended. Mend the file, and import it again."
    file: File
    name: str | None = option(Name("NAME", spaced=True), "the name, for a sheet that lacks one")
    take: tuple[str, ...] = option(
        ListOf(Name("LABEL", spaced=True), "all|LIST"), "which of the offers to take", default=()
    )
    pick: int | None = option(AMOUNT, "which number to take where lines have several, from 1")
    overwrite: bool = switch("let name= put one character's file on another's sheet")
    preview: bool = switch("show what would be read, and save nothing")


class ImportSheets(Enrolling, frozen=True, tag="import"):
    """The sheets of a file that has been read, and perhaps corrected. Just this is saved."""

    typed = False
    too_large_to_store = True
    source: str
    reading: Reading
    typed_as: str = ""  # the file and the name on the terminal's line, for a hint to repeat

    @property
    def claims(self) -> list[str]:
        return [candidate.name for candidate in self.reading.candidates if candidate.name]

    def __str__(self) -> str:
        return f"import {quote(self.source)}"
