"""An empty sheet and an empty roster, which import once they are filled in."""

from rollbook.core.book import Book
from rollbook.core.report import Line, Report
from rollbook.core.value_kinds import ListOf, Number
from rollbook.features.importing.word_lists import word_set
from rollbook.render.spreadsheet import as_csv


def blank_sheet(book: Book) -> Report:
    return Report("Character sheet", tuple(Line(f"{label}:") for label in _labels(book)))


def blank_roster(book: Book, *, for_gm: bool) -> str:
    headings = list(_labels(book))
    if for_gm:
        headings.append("Hidden")
    return as_csv([headings])


def _labels(book: Book) -> list[str]:
    own = book.vocabulary
    keys = [
        key
        for key, value in book.sheet_keys.items()
        if isinstance(value, Number | ListOf) and key not in word_set(own.everyday)
    ]
    others = f"{own.kinds.partition(',')[0] or 'skill'}s"
    stats = book.sheet.usual_stats or book.sheet.stats
    return ["Name", *stats, *map(str.capitalize, (others, *keys)), "Age", "Biography"]
