"""Checking follow-ups, and the chains that they make."""

from msgspec.structs import replace

from rollbook.books.own.formulas.vocabulary import Vocabulary
from rollbook.books.own.rules.checked import CheckedRoll
from rollbook.books.own.rules.checks.names import check_distinct
from rollbook.books.own.rules.checks.order import in_order
from rollbook.books.own.rules.checks.reader import Reader
from rollbook.books.own.rules.checks.rolls import check_roll
from rollbook.books.own.rules.limits import LONGEST_CHAIN


def check_follow_ups(reader: Reader, sheet: Vocabulary) -> dict[str, CheckedRoll]:
    written = reader.file.follow_ups
    check_distinct(((("follow_ups", name), name) for name in written), reader.mistakes)
    vocabulary = replace(sheet, targets=sheet.own)
    rolls = {
        name: check_roll(reader, part, ("follow_ups", name), vocabulary)
        for name, part in written.items()
    }
    leads_to = {
        name: [led for each in roll.outcomes for led in (each.then, each.target_then) if led]
        for name, roll in rolls.items()
    }
    lengths: dict[str, int] = {}
    for name in in_order(leads_to, lambda name: ("follow_ups", name), reader.mistakes):
        lengths[name] = 1 + max((lengths.get(led, 0) for led in leads_to[name]), default=0)
        if lengths[name] == LONGEST_CHAIN + 1:
            cause = f"At most {LONGEST_CHAIN} follow-ups may lead to one another."
            reader.mistakes.add(("follow_ups", name), cause, "limit")
    return rolls
