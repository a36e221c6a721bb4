"""The verbs that read the log."""

from rollbook.core.command import Menu
from rollbook.core.slots import option, switch, word
from rollbook.core.value_kinds import CHARACTER, ENTRIES, ENTRY, TEXT, Number
from rollbook.language.verbs import PERSON, SCENE, Query

LONGEST_PAGE = 1_000


class Log(Query, frozen=True):
    """List the entries, or one character's, oldest first."""

    examples = ("log", "log Kira last=10", "log words=door")
    menu = Menu(slash=True)
    name: str | None = word(CHARACTER, "whose; by default everyone's", default=None)
    last: int = option(
        Number(least=1, most=LONGEST_PAGE),
        f"how many; at most {LONGEST_PAGE:,}",
        default=LONGEST_PAGE,
    )
    before: int | None = option(ENTRY, "list those before this entry")
    scene: str | None = option(SCENE, "only that scene's")
    by: str | None = option(PERSON, "only what this person sent")
    rolls: bool = switch("only those with dice")
    words: str | None = option(TEXT, "only those in which you can read all of these words")

    def is_slow(self) -> bool:
        return bool(self.words or self.by or self.rolls or (self.name and self.scene))


class Show(Query, frozen=True):
    """Show an entry's result again, by default the latest, or those of up to 50 in a row."""

    examples = ("show", "show 12", "show 12..20", "show 12..")
    menu = Menu(slash=True)
    entry: tuple[int, int | None] | None = word(
        ENTRIES,
        "its number in the log, or a range such as 12..20; by default the latest",
        default=None,
    )
    brief: bool = switch("a long result in a few lines")
