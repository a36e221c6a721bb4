"""Checking a file's tables."""

from collections.abc import Mapping

from rollbook.books.own.formulas.tables import ELSE, Table, band_of
from rollbook.books.own.formulas.text import key_of, suggestion
from rollbook.books.own.formulas.tree import Node
from rollbook.books.own.formulas.vocabulary import Vocabulary
from rollbook.books.own.rules.checks.names import check_words
from rollbook.books.own.rules.checks.reader import Reader
from rollbook.books.own.rules.file import Formula, RulesFile
from rollbook.books.own.rules.mistakes import Place

Rows = Mapping[str, Formula | Mapping[str, Formula]]


def check_tables(reader: Reader) -> dict[str, Table]:
    file = reader.file
    names = [*file.stats, *file.choices, *file.pools, *file.values, *file.tables]
    only_numbers = "A table holds only numbers and dice. Use this name where it is looked up."
    vocabulary = Vocabulary(elsewhere=dict.fromkeys(map(key_of, names), only_numbers))
    words = _every_word(file)

    def table(rows: Rows, place: Place) -> Table:
        _check_keys(reader, rows, words, place)
        read: dict[str, Node | Table] = {}
        for key, row in rows.items():
            if isinstance(row, Mapping):
                read[key] = table(row, (*place, key))
            else:
                read[key] = reader.formula(row, (*place, key), vocabulary)
        return Table(read)

    return {name: table(rows, ("tables", name)) for name, rows in file.tables.items()}


def _every_word(file: RulesFile) -> dict[str, str]:
    choices: list[Mapping[str, Formula]] = list(file.choices.values())
    for move in file.moves.values():
        choices += [
            each.choices for each in (*move.options.values(), *move.target_options.values())
        ]
    return {key_of(word): word for words in choices for word in words}


def _check_keys(reader: Reader, rows: Rows, words: dict[str, str], place: Place) -> None:
    mistakes = reader.mistakes
    check_words(rows, place, mistakes)
    has_two_keys = any(isinstance(row, Mapping) for row in rows.values())
    for key, row in rows.items():
        if key_of(key) == ELSE:
            continue
        band = band_of(key)
        if has_two_keys and not isinstance(row, Mapping):
            cause = "The other rows have a second key, so this needs one too, as in { else = 1 }."
            mistakes.add((*place, key), cause)
        elif band is not None and band[0] > band[1]:
            mistakes.add((*place, key), "A band goes from its lower number to its higher.")
        elif band is None and key_of(key) not in words:
            cause = 'A key is a number, a band such as "1-5" or "16+", or a word of a choice.'
            mistakes.add((*place, key), cause + suggestion(key, words.values()))
