"""What is on a sheet, and the tables, in sentences."""

from collections.abc import Iterator

from rollbook.books.own.formulas.tables import ELSE
from rollbook.books.own.rules.file import Condition, Pool, Table
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.sentences.formulas import Wording
from rollbook.kit import listed

_LASTING = {
    "turns": "lasts for some turns",
    "fight": "lasts until the fight ends",
    "always": "lasts until something ends it",
}


def stat_sentences(stats: dict[str, int | float]) -> Iterator[str]:
    if stats:
        starts = [f"{name} {number}" for name, number in stats.items()]
        yield f"A new sheet starts with {listed(starts, most=len(starts))}."


def pool_sentences(wording: Wording, name: str, pool: Pool) -> Iterator[str]:
    place = ("pools", name)
    if pool.counts_up:
        yield f"{name} counts up." if pool.start is not None else f"{name} counts up from 0."
    if pool.full is not None:
        yield f"{name} is full at {wording.amount(pool.full, (*place, 'full'))}."
    if pool.start is not None:
        yield f"It starts at {wording.amount(pool.start, (*place, 'start'))}."
    if pool.out is not None:
        beyond = "more" if pool.counts_up else "less"
        yield f"At {wording.part(pool.out, (*place, 'out'))} or {beyond}, you are out."
    if pool.least:
        yield f"It never goes below {pool.least}."
    if pool.overfills:
        yield "It can go past full."
    if pool.refills:
        yield "It goes back to its start when a fight ends."


def condition_sentence(name: str, condition: Condition) -> str:
    clauses = [_LASTING[condition.lasts]]
    if condition.modifier:
        clauses.append(f"gives {condition.modifier:+} to your rolls")
    if condition.loses_turn:
        clauses.append("makes you lose your turn")
    return f"{name} {listed(clauses)}."


def table_sentences(wording: Wording, table: Table, place: Place) -> Iterator[str]:
    for key, row in table.items():
        if isinstance(row, dict):
            cells = [
                f"with {_key(second)} it is {wording.amount(cell, (*place, key, second))}"
                for second, cell in row.items()
            ]
            yield f"For {_key(key)}: {'; '.join(cells) or 'it is 0'}."
        else:
            yield f"For {_key(key)} it is {wording.amount(row, (*place, key))}."


def _key(key: str) -> str:
    return "anything else" if key.lower() == ELSE else key
