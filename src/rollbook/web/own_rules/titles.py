"""What a campaign's rules are called."""

from rollbook.books import open_book
from rollbook.books.own.starting import PLAIN
from rollbook.features.own_rules.model import BOOK_ID
from rollbook.web.common.page_requests import PageRequest
from rollbook.web.own_rules.beginning import starter_files


def title_of(visit: PageRequest) -> str:
    """Rules that still have the title that they began with go by their campaign's name."""
    given = [file.title for name, file in starter_files().items() if name != PLAIN]
    given.append(open_book(BOOK_ID).title)
    title = visit.session.book.title
    return visit.session.campaign.name if title in given else title
