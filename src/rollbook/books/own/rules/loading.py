"""From a file, or from plain data, to rules that can be played."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from rollbook.books.own.reserved import RESERVED_VERBS
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.checks.fights import check_day, check_events, check_fight
from rollbook.books.own.rules.checks.follow_ups import check_follow_ups
from rollbook.books.own.rules.checks.moves import check_move
from rollbook.books.own.rules.checks.names import check_count, check_label, check_verb
from rollbook.books.own.rules.checks.reader import Reader
from rollbook.books.own.rules.checks.shape import shaped
from rollbook.books.own.rules.checks.sheets import (
    check_circles,
    check_names,
    check_pool,
    check_values,
)
from rollbook.books.own.rules.checks.toml_text import TOO_LONG, read_toml
from rollbook.books.own.rules.file import RulesFile
from rollbook.books.own.rules.limits import LONGEST_FILE, MOST_OF_A_KIND
from rollbook.books.own.rules.mistakes import BadRules, Mistake
from rollbook.books.own.rules.writing import to_toml

Written = str | bytes | Mapping[str, Any] | RulesFile

_LONGEST_TITLE = 80
_KINDS = (
    "stats",
    "choices",
    "pools",
    "conditions",
    "values",
    "tables",
    "moves",
    "follow_ups",
    "events",
)


def load_rules(source: Written, reserved: Collection[str] = ()) -> Rules:
    """Check the rules, or raise BadRules. `reserved` has further names that no move may have."""
    if isinstance(source, str | bytes):
        file = shaped(read_toml(source))
    elif isinstance(source, RulesFile):
        file = shaped(msgspec.to_builtins(source))
    else:
        file = shaped(source)
    rules = _checked(file, reserved)
    # Whatever is accepted must be accepted again once it has been downloaded.
    if len(to_toml(file)) > LONGEST_FILE:
        raise BadRules.of([TOO_LONG])
    return rules


def mistakes_in(source: Written, reserved: Collection[str] = ()) -> list[Mistake]:
    try:
        load_rules(source, reserved)
    except BadRules as refusal:
        return list(refusal.mistakes)
    return []


def _checked(file: RulesFile, reserved: Collection[str]) -> Rules:
    reader = Reader(file)
    mistakes = reader.mistakes
    for kind in _KINDS:
        check_count(getattr(file, kind), MOST_OF_A_KIND, (kind,), mistakes)
    check_label(file.title, ("title",), mistakes, _LONGEST_TITLE)
    sheet = check_names(reader)
    pools = {name: check_pool(reader, name, pool, sheet) for name, pool in file.pools.items()}
    values = check_values(reader, sheet)
    check_circles(reader, pools, values)
    follow_ups = check_follow_ups(reader, sheet)
    moves = {}
    for verb in file.moves:
        check_verb(verb, RESERVED_VERBS.union(reserved), ("moves", verb), mistakes)
        moves[verb] = check_move(reader, verb, sheet, follow_ups)
    events = check_events(reader, sheet, follow_ups)
    fight = check_fight(reader, sheet)
    check_day(reader)
    mistakes.refuse_any()
    return Rules(file, pools, values, moves, follow_ups, events, fight, reader.parsed)
