"""What is on a sheet, and the tables, in sentences."""

from collections.abc import Iterator
from math import inf

from rollbook.books.own.formulas.tables import ELSE, band_of
from rollbook.books.own.rules.file import Condition, Pool, Table
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.sentences.formulas import Wording
from rollbook.books.own.sentences.outcomes import quantity
from rollbook.kit import listed

_LASTING = {
    "turns": "lasts for some turns",
    "fight": "lasts until the fight ends",
    "until used": "lasts until a roll has used it",
    "always": "lasts until something ends it",
}


def stat_sentences(stats: dict[str, int | float]) -> Iterator[str]:
    if stats:
        starts = [f"{name} {number}" for name, number in stats.items()]
        yield f"A new sheet starts with {listed(starts, most=len(starts))}."


def pool_sentences(wording: Wording, name: str, pool: Pool) -> Iterator[str]:
    place = ("pools", name)
    yield from _start_and_limit(wording, name, pool)
    if pool.out is not None:
        beyond = "more" if pool.counts_up else "less"
        yield f"At {wording.part(pool.out, (*place, 'out'))} or {beyond}, you are out."
    if pool.least:
        yield f"It never goes below {pool.least}."
    if pool.refills:
        yield "It goes back to its start when a fight ends."


def _start_and_limit(wording: Wording, name: str, pool: Pool) -> Iterator[str]:
    place = ("pools", name)
    full = "" if pool.full is None else wording.amount(pool.full, (*place, "full"))
    if pool.start is None and not pool.counts_up:
        limit = "You can gain more." if pool.overfills else "That is the most that you can have."
        yield f"You start with {quantity(full, name)}. {limit}"
        return
    start = "0" if pool.start is None else wording.amount(pool.start, (*place, "start"))
    yield f"You start with {quantity(start, name)}."
    if full and pool.overfills:
        yield f"It is full at {full}, and can go past that."
    elif full:
        yield f"The most that you can have is {full}."


def condition_sentence(name: str, condition: Condition) -> str:
    clauses = [_LASTING[condition.lasts]]
    if condition.modifier:
        clauses.append(f"gives {condition.modifier:+} to your rolls")
    if condition.loses_turn:
        clauses.append("makes you lose your turn")
    return f"“{name}” {listed(clauses)}."


def table_sentences(wording: Wording, table: Table, place: Place) -> Iterator[str]:
    """Each of a row's amounts is said once, with all of the second keys that give it."""
    for key, row in table.items():
        if not isinstance(row, dict):
            yield f"{_key(key, 'Anything else')} gives {wording.amount(row, (*place, key))}."
            continue
        seconds: dict[str, list[str]] = {}
        for second, cell in row.items():
            amount = wording.amount(cell, (*place, key, second))
            seconds.setdefault(amount, []).append(_key(second, "anything else"))
        cells = [
            f"{amount} with {listed(keys, 'or', most=len(keys))}"
            for amount, keys in seconds.items()
        ]
        if cells:
            yield f"{_key(key, 'Anything else')} gives {', and '.join(cells)}."
    if not _has_a_row_for_everything(table):
        yield "Anything else gives 0."


def _has_a_row_for_everything(table: Table) -> bool:
    if any(key.lower() == ELSE for key in table):
        return True
    bands = [band_of(key) for key, row in table.items() if not isinstance(row, dict)]
    reached = -inf
    for low, high in sorted(filter(None, bands)):
        if low <= reached + 1:
            reached = max(reached, high)
    return reached == inf


def _key(key: str, for_else: str) -> str:
    return for_else if key.lower() == ELSE else key
