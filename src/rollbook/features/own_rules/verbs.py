"""The verbs that show, save and change a campaign's own rules."""

from msgspec import field

from rollbook.core.command import Command
from rollbook.core.slots import option, switch
from rollbook.core.value_kinds import ListOf, Text
from rollbook.features.own_rules.model import digest_of
from rollbook.language.verbs import OVERWRITE, File, OwnerCommand, Query


class Rulebook(Query, frozen=True):
    """Show the campaign's own rules, as their file has them."""

    examples = ("rulebook",)


class SaveRules(OwnerCommand, frozen=True, tag="save-rules"):
    """Write the campaign's own rules to a file, to edit or to share."""

    examples = ("save-rules ours.toml", "save-rules ours.toml overwrite=yes")
    file: File
    overwrite: bool = OVERWRITE


class LoadRules(OwnerCommand, frozen=True, tag="load-rules"):
    """Change the campaign's own rules to those in a file. It asks first if sheets would change."""

    examples = ("load-rules ours.toml preview=yes", "load-rules ours.toml rename=HP:Vigour")
    bookkeeping = True
    cannot_amend = "A change of rules cannot be amended. Undo it, or change the rules again."
    file: File
    rename: tuple[str, ...] = option(
        ListOf(Text("OLD:NEW", spaced=True), "OLD:NEW,..."),
        "what has a new name in the file, and keeps its values; a choice's word is CHOICE.WORD",
        default=(),
    )
    preview: bool = switch("show what would change, and change nothing")
    accept: str = option(Text("CODE"), "the code that came with the preview", default="")


class ChangeRules(Command, frozen=True, tag="load-rules"):
    """Put new rules in the place of the campaign's present ones."""

    typed = False
    gm_only = True
    ignores_apart = True
    judges_another = True  # its handler sums up, so that the entry names no hidden character
    too_large_to_store = True  # the entry holds the text once already, as its change
    text: str
    version: str  # of the rules that were edited
    renames: dict[str, str] = field(default_factory=dict)  # new names, by the old
    accept: str = ""  # the digest of a preview that has effects

    def __str__(self) -> str:
        return f"{self.verb()} {digest_of(self.text)}"
