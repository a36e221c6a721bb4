"""What a label says about its value, in the words of any game and of the book that is in use."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial

from rollbook.core import vocabulary as common
from rollbook.core.book import Book
from rollbook.core.names import fold
from rollbook.core.values import ListOf, Number
from rollbook.core.vocabulary import word_set

LONGEST_ROW = 1_000  # any longer line is prose


class Sense:
    """A label may be several of these things at once, or none."""

    def __init__(self, label: str, book: Book, keys: Mapping[str, object]) -> None:
        own, kinds = book.vocabulary, word_set(book.vocabulary.kinds)
        bare = fold(label).replace("_", " ").replace("&", "and").strip(" :.*")
        bare = re.sub(r" ?\([^()]*\)$|(?<=^hidden)\?", "", bare)  # an aside, such as "(cm)"
        stem = re.sub(r" ?#?(?<!\d)\d\d?$", "", bare)  # "Flaw 2" belongs to the list of flaws
        lists = [key for key in (stem, f"{stem}s") if isinstance(keys.get(key), ListOf)]
        self.bare = bare = lists[0] if lists else bare
        last, subject = bare.rpartition(" ")[2], common.PARTICULARS_OF.sub("", bare)
        others, telling = common.OTHERS | word_set(own.parts), bare not in word_set(own.everyday)
        self.is_name = bool(common.NAME_LABEL.fullmatch(bare))
        self.heads_names = self.is_name or bare in common.GIVEN_NAMES
        self.is_list = bool(lists)
        self.is_story = bare in common.STORIES or last in common.STORIES
        self.is_other = bare in others
        self.is_about_others = bool({subject, *subject.split()[-1:]} & (others | common.AROUND))
        self.lists_traits = last in common.TRAIT_LISTS | {f"{kind}s" for kind in kinds}
        self.is_section = self.lists_traits or last in common.PREFACES
        self.is_section |= bare in common.SECTIONS | word_set(own.sections) | kinds
        self.is_stat = telling and bare in common.STATS.union(map(fold, book.sheet.stats))
        self.is_number = self.is_stat or (telling and isinstance(keys.get(bare), Number))
        self.is_number |= bool(bare and re.fullmatch(f"{common.HIT_POINTS}|{own.numbers}", bare))
        self.is_style = bare in word_set(own.styles)
        self.is_trait = self.is_number or self.is_style or bare in word_set(own.traits)
        self.is_family = bare in word_set(own.families)
        self.is_measure = last in common.MEASURES | word_set(own.measures)
        self.is_particular = bare in common.PARTICULARS | word_set(own.notes)
        self.is_note = self.is_particular or bare in common.UNRATED
        self.is_note |= bool(common.PARTICULAR_LABEL.fullmatch(bare))
        # A table may name a trait in one column, which is its slot, and rate it in the next.
        self.is_slot = stem.removesuffix(" name") in common.SLOTS | kinds
        self.is_rating = bool(common.RATING_LABEL.fullmatch(bare))
        self.is_known = self.is_name or self.is_story or self.is_section or self.is_trait
        self.is_known |= self.is_note or (telling and bare in keys and bare != "hidden")


_SENSES = ContextVar[Callable[[str], Sense]]("senses")


def sense(label: str) -> Sense:
    return _SENSES.get()(label if len(label) <= LONGEST_ROW else "")


@contextmanager
def words_of(book: Book) -> Iterator[None]:
    """Labels have a sense only within this. It saves passing the book to every function."""
    token = _SENSES.set(lru_cache(4096)(partial(Sense, book=book, keys=book.sheet_keys)))
    try:
        yield
    finally:
        _SENSES.reset(token)
