"""Carrying a new name through all of the rules."""

import re
from collections.abc import Iterator
from typing import Any

from rollbook.books.own.formulas.parser import Parsed
from rollbook.books.own.formulas.text import END_OF_WORD, key_of
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.mistakes import BadRules
from rollbook.books.own.rules.renaming import renamed
from rollbook.books.own.rules.writing import to_data
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.fields import Data, one_line
from rollbook.web.own_rules.typed import WAS


def renamed_rows(boxes: Boxes, key: str, present: Data) -> dict[str, Boxes]:
    """The rows of a list that were given another name, by their old names."""
    rows = {row.text(WAS): row for row in boxes.rows(key) if row.text(WAS) in present}
    return {old: row for old, row in rows.items() if name_of(row) != old}


def name_of(row: Boxes) -> str:
    return one_line(row.text("name"))


def with_new_names(rules: Rules, rows: dict[str, Boxes]) -> Rules:
    """Rename things that formulas mention. A name that will not do is refused beside its box."""
    wanted = {key_of(name_of(row)) for row in rows.values()}
    # A name that another row is to have is moved out of the way first.
    interim = {old: f"Being renamed {n}" for n, old in enumerate(rows) if key_of(old) in wanted}
    steps = [(old, name, rows[old]) for old, name in interim.items()]
    steps += [(interim.get(old, old), name_of(row), row) for old, row in rows.items()]
    for old, new, row in steps:
        try:
            rules = load_rules(renamed(rules, old, new))
        except BadRules as refusal:
            row.refuse("name", refusal.mistakes[0].cause)
    return rules


def with_new_key(file: Data, part: str, old: str, new: str) -> Data:
    """Rename a move or a follow-up, which no formula mentions."""
    entries = {new if name == old else name: each for name, each in file[part].items()}
    file = file | {part: entries}
    if part == "follow_ups":
        for outcome in _outcomes(file):
            for key in ("then", "target_then"):
                if key_of(outcome.get(key, "")) == key_of(old):
                    outcome[key] = new
    return file


def _outcomes(file: Data) -> Iterator[Data]:
    for roll in [*file.get("moves", {}).values(), *file["follow_ups"].values()]:
        yield from roll["outcomes"]
    yield from file.get("events", [])


def with_new_words(rules: Rules, choice: str, words: dict[str, str]) -> Data:
    """Rename a choice's words in the tests and the tables that have them."""
    file = to_data(rules.file)
    new_words = {key_of(old): new for old, new in words.items()}
    for (*way, key), parsed in rules.parsed.items():
        text = _reworded(parsed, choice, new_words)
        if text != parsed.text:
            holder: Any = file
            for step in way:
                holder = holder[step]
            holder[key] = text
    shared = _words_elsewhere(rules, choice)
    for name, table in file.get("tables", {}).items():
        file["tables"][name] = _rekeyed(table, new_words, shared)
    return file


def _reworded(parsed: Parsed, choice: str, new_words: dict[str, str]) -> str:
    text = parsed.text
    for _, end, meaning in reversed(parsed.mentions):
        if meaning.name != choice:
            continue
        words = "|".join(map(re.escape, sorted(meaning.words, key=len, reverse=True)))
        test = re.compile(rf"( ?(?:==|!=|<>|=) ?)('?)({words})\2{END_OF_WORD}", re.IGNORECASE)
        found = test.match(text, end)
        if found and key_of(found[3]) in new_words:
            text = f"{text[:end]}{found[1]}'{new_words[key_of(found[3])]}'{text[found.end() :]}"
    return text


def _words_elsewhere(rules: Rules, choice: str) -> set[str]:
    words: list[str] = []
    for name, its_words in rules.file.choices.items():
        if name != choice:
            words += its_words
    for move in rules.file.moves.values():
        for option in (*move.options.values(), *move.target_options.values()):
            words += option.choices
    return set(map(key_of, words))


def _rekeyed(table: Data, new_words: dict[str, str], shared: set[str]) -> Data:
    """A row whose word another choice has too is kept under both words."""
    rows = {}
    for key, row in table.items():
        if isinstance(row, dict):
            row = _rekeyed(row, new_words, shared)
        if key_of(key) in shared:
            rows[key] = row
        rows[new_words.get(key_of(key), key)] = row
    return rows
