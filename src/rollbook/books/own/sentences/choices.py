"""The words of a choice or an option, with their numbers only where a formula counts them."""

from collections.abc import Mapping

from rollbook.books.own.formulas.tables import Lookup, Table, band_of
from rollbook.books.own.formulas.tree import Chosen, Comparison, IsWord, Node
from rollbook.books.own.rules.file import Formula
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.sentences.formulas import Wording
from rollbook.kit import listed


def counted_choices(wording: Wording, within: Place = ()) -> set[str]:
    """The choices whose numbers matter to any formula in this part of the file."""
    places = [place for place in wording.parsed if place[: len(within)] == within]
    waiting = [wording.parsed[place].formula for place in places]
    names = set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, Chosen):
            names.add(node.name)
        waiting += _counted_parts(node)
    return names


def _counted_parts(node: Node) -> list[Node]:
    match node:
        case IsWord() | Comparison(Chosen(), (("==" | "!=", Chosen()),)):
            return []
        case Lookup(table, keys) if not _has_bands(table):
            return [key for key in keys if not isinstance(key, Chosen)]
    return list(node.parts())


def _has_bands(table: Table) -> bool:
    return any(band_of(key) for each in (table, *table.inner) for key in each.rows)


def one_of(wording: Wording, words: Mapping[str, Formula], place: Place, counts: bool) -> str:
    said = list(words)
    if counts:
        said = [f"{word} ({wording.amount(words[word], (*place, word))})" for word in words]
    return listed(said, "or", most=len(said))
