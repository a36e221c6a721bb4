"""Who may see and edit a campaign's own rules."""

from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.checked import Rules
from rollbook.core.refusal import Refusal
from rollbook.features.own_rules.changing import present_rules
from rollbook.web.common.page_requests import PageRequest

# A form carries what it held when it was opened, and an address's escapes make text longer.
LARGEST_FORM = 3_000_000  # bytes


def rules_to_read(visit: PageRequest) -> Rules:
    present_rules(visit.session)  # It refuses a campaign that plays another book.
    sheet = visit.session.book.sheet
    assert issubclass(sheet, Sheet)
    return sheet.rules


def require_editor(visit: PageRequest) -> None:
    if not visit.seat.is_gm:
        raise Refusal("forbidden", "Only a GM can change the rules.")
    rules_to_read(visit)
