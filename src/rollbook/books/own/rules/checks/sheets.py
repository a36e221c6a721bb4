"""Checking what a file puts on every sheet."""

from rollbook.books.own.formulas.text import key_of
from rollbook.books.own.formulas.tree import Constant, Full, Node, OnSheet, walk
from rollbook.books.own.formulas.vocabulary import Meaning, Vocabulary
from rollbook.books.own.rules.checked import CheckedPool
from rollbook.books.own.rules.checks.names import ROLL_WORDS, check_words, declare
from rollbook.books.own.rules.checks.order import in_order
from rollbook.books.own.rules.checks.reader import TOO_DEEP, Reader, depth_of
from rollbook.books.own.rules.checks.tables import check_tables
from rollbook.books.own.rules.file import Pool
from rollbook.books.own.rules.limits import DEEPEST_FORMULA
from rollbook.books.own.rules.mistakes import Place
from rollbook.books.own.rules.modifiers import MODIFIER


def check_names(reader: Reader) -> Vocabulary:
    """Return the names that a formula of the sheet may use."""
    file = reader.file
    mistakes = reader.mistakes
    known: dict[str, Meaning] = {}
    for name, default in file.stats.items():
        declare(known, Meaning(name, "stat"), ("stats", name), mistakes)
        reader.check_points(default, ("stats", name))
    for name, words in file.choices.items():
        declare(known, Meaning(name, "choice", tuple(words)), ("choices", name), mistakes)
        check_words(words, ("choices", name), mistakes)
        if not words:
            mistakes.add(("choices", name), "A choice needs at least one word.")
    for name in file.pools:
        declare(known, Meaning(name, "pool"), ("pools", name), mistakes)
    for name, condition in file.conditions.items():
        declare(known, Meaning(name, "condition"), ("conditions", name), mistakes)
        reader.check_points(condition.modifier, ("conditions", name, "modifier"))
        if condition.lasts == "until used" and not condition.modifier:
            cause = "A condition is used when its modifier counts in a move, so give it one."
            mistakes.add(("conditions", name, "lasts"), cause)
    for name in file.values:
        declare(known, Meaning(name, "value"), ("values", name), mistakes)
    for name, table in check_tables(reader).items():
        declare(known, Meaning(name, "table", table=table), ("tables", name), mistakes)
    elsewhere = {
        key_of(word): f'Nothing has been rolled here, so there is no "{word}".'
        for word in ROLL_WORDS
    }
    elsewhere[MODIFIER] = f'Conditions count only in a move, so there is no "{MODIFIER}" here.'
    return Vocabulary(known, None, elsewhere)


def check_pool(reader: Reader, name: str, pool: Pool, vocabulary: Vocabulary) -> CheckedPool:
    place = ("pools", name)
    mistakes = reader.mistakes
    reader.check_points(pool.least, (*place, "least"))
    if pool.full is None and not pool.counts_up:
        mistakes.add((*place, "full"), "A pool needs a full value, unless it counts up.")
    full = reader.without_dice(pool.full, (*place, "full"), vocabulary)
    out = reader.without_dice(pool.out, (*place, "out"), vocabulary)
    start = reader.without_dice(pool.start, (*place, "start"), vocabulary)
    if isinstance(full, Constant) and full.number < pool.least:
        mistakes.add((*place, "full"), f"This is below the pool's lowest value, {pool.least}.")
    if isinstance(out, Constant) and out.number < pool.least:
        cause = f"The pool never goes below {pool.least}. To let it, give it a lower least value."
        mistakes.add((*place, "out"), cause)
    return CheckedPool(full, out, start)


def check_values(reader: Reader, vocabulary: Vocabulary) -> dict[str, Node]:
    values = {}
    for name, written in reader.file.values.items():
        advice = "A roll belongs in the values of a move."
        formula = reader.without_dice(written, ("values", name), vocabulary, advice)
        values[name] = formula or Constant(0)
    return values


def check_circles(reader: Reader, pools: dict[str, CheckedPool], values: dict[str, Node]) -> None:
    """Check that every number on a sheet can be worked out, in few enough steps."""
    formulas: dict[str, tuple[Place, Node | None]] = {}
    for name, formula in values.items():
        formulas[name] = ("values", name), formula
    for name, pool in pools.items():
        formulas[f"full({name})"] = ("pools", name, "full"), pool.full
        formulas[name] = ("pools", name, "start"), pool.start
    needs = {name: _rests_on(formula) for name, (_, formula) in formulas.items()}
    for name in pools:
        needs[name].append(f"full({name})")
    depths: dict[str, int] = {}
    for name in in_order(needs, lambda name: formulas[name][0], reader.mistakes):
        place, own = formulas[name]
        below = max((depths.get(needed, 0) for needed in needs[name]), default=0)
        depths[name] = below + depth_of(own or Constant(0))
        if below <= DEEPEST_FORMULA < depths[name]:
            reader.mistakes.add(place, TOO_DEEP, "limit")


def _rests_on(formula: Node | None) -> list[str]:
    named = [node for node in walk(formula) if isinstance(node, OnSheet)]
    return [f"full({node.name})" if isinstance(node, Full) else node.name for node in named]
