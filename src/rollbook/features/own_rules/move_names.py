"""Which verbs could be some campaign's own moves."""

from rollbook.books.own.reserved import RESERVED_VERBS


def may_be_a_move(verb: str) -> bool:
    return bool(verb) and verb not in RESERVED_VERBS
