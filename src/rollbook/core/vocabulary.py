"""The words that a book's character sheets are labelled with."""

from collections.abc import Callable, Mapping

from msgspec import Struct

ReadBack = Callable[[Mapping[str, str]], Mapping[str, Mapping[str, str]]]


class Vocabulary(Struct, frozen=True, kw_only=True):
    """Each text is a list with commas, in lower case. Stats and the keys of `add` need no entry."""

    traits: str = ""  # its usual skills and the like
    styles: str = ""  # traits that are also named in an aside, as in "School II (Crane)"
    families: str = ""  # words that come before a colon in a trait's name, as in "Craft: Wood"
    kinds: str = ""  # what the book calls a trait, in the singular
    sections: str = ""  # headings above a character's own traits
    notes: str = ""  # labels that are no trait even with a number
    supplies: str = ""  # labels that are offered as a supply, and not as a trait
    everyday: str = ""  # stats and keys that often mean something else on a sheet
    parts: str = ""  # labels of things that have numbers of their own, such as a mount
    measures: str = ""  # labels of a weapon's or a power's numbers, which are only ever offered
    numbers: str = ""  # not a list but a regex, for other spellings of the keys that take a number
    label: Callable[[str], str] = str  # a label as written, in the book's own words
    read_back: ReadBack = lambda rows: {}
    """Given the rows that `sheet` shows, the keys of `add` that each stands for, by its label.

    Lists of traits, and rows that are simply a key or a number, need no entry. Any other row
    without one tells how play stands, and an import leaves it out.
    """
