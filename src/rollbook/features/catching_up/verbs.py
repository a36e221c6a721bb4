"""The verbs that read a forum's page, and learn its dice lines."""

from rollbook.core.slots import option, switch, word
from rollbook.core.value_kinds import CHARACTERS, FACES, Choice, ListOf, Number, Text
from rollbook.language.verbs import Arrangement, File, OwnerCommand

_ROWS = ListOf(Number(least=1), "ROWS")


class CatchUp(OwnerCommand, frozen=True, tag="catch-up"):
    """Play the action lines of a forum's page that have not been played yet."""

    examples = ("catch-up page.txt preview=yes", "catch-up page.txt drop=3 posts=Tam,Tam")
    file: File
    preview: bool = switch("show what would be read, and play nothing")
    drop: tuple[int, ...] = option(_ROWS, "rows that are no action", default=())
    confirm: tuple[int, ...] = option(_ROWS, "unsure rows that are right as they are", default=())
    roll: tuple[int, ...] = option(_ROWS, "rows whose dice Rollbook is to roll", default=())
    posts: tuple[str, ...] = option(
        CHARACTERS, "a name for each of the page's posts that has no action line", default=()
    )


class DiceLine(Arrangement, frozen=True, tag="dice-line"):
    """Show, by one example, how your forum prints its dice. With none, see what was learnt."""

    examples = ('dice-line "Rolled 2d6+3 : 4, 1 + 3, total 8" faces=4,1', "dice-line forget=yes")
    example: str | None = word(Text("LINE", spaced=True), "as the forum printed it", default=None)
    faces: tuple[int, ...] = option(FACES, "what the dice showed in the example", default=())
    side: str = option(
        Choice("above", "below"), "where it stands, from its action line", default="below"
    )
    forget: bool = switch("read no dice lines")
