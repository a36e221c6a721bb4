"""Which verbs there are."""

from functools import cache

from rollbook.books import BOOKS, open_book
from rollbook.core.command import Command
from rollbook.core.names import fold, unknown
from rollbook.core.refusal import Refusal
from rollbook.language.general import GENERAL


@cache
def verbs(book: str | None) -> dict[str, type[Command]]:
    """The verbs of a campaign under this book, or of none."""
    own = open_book(book).handlers if book else ()
    return {kind.verb(): kind for kind in (*own, *GENERAL)}


def find_verb(typed: str, book: str | None) -> type[Command]:
    verb = fold(typed)
    if kind := verbs(book).get(verb):
        return kind
    for other in BOOKS:
        if verb not in verbs(other):
            continue
        if book is None:
            raise no_campaign()
        raise Refusal(
            "unknown",
            f"{verb} belongs to {open_book(other).title}, and this campaign plays "
            f"{open_book(book).title}. For its verbs, type: help",
        )
    refusal = unknown(typed, verbs(book), "There is no verb")
    raise Refusal("unknown", f"{refusal.message} For the verbs, type: help")


def no_campaign() -> Refusal:
    return Refusal("unknown", f"There is no campaign yet. Type: new NAME rules={'|'.join(BOOKS)}")
