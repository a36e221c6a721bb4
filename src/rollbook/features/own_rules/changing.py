"""A campaign's present rules, and the plan for changing them."""

from collections.abc import Callable, Mapping

from msgspec import Struct, convert

from rollbook.books import book_made_from, open_book
from rollbook.books.own.changing.converting import carried, reshapes_sheets
from rollbook.books.own.changing.differences import differences
from rollbook.books.own.changing.renames import Successors
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.file import RulesFile
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.writing import to_toml
from rollbook.core.book import Book
from rollbook.core.records import Data, RulesText
from rollbook.core.refusal import Refusal
from rollbook.features.own_rules.model import BOOK_ID, PresentRules, Preview, digest_of
from rollbook.referee.context import SeatContext
from rollbook.referee.session import Session


class Plan(Struct, frozen=True):
    """A change that has been checked."""

    preview: Preview
    old_sheet: type[Sheet]
    successors: Successors
    sheets: list[Sheet]  # every one as it will be, or none if the change has no bearing on sheets
    carry: Callable[[Data], Sheet]  # what it makes of any other stored sheet


def present_rules(session: Session) -> PresentRules:
    """Any seat may read them."""
    return rules_at(session.context())


def preview(session: Session, text: str, renames: Mapping[str, str] | None = None) -> Preview:
    """What these rules would change. Rules with a mistake in them are refused."""
    if not session.seat.is_gm:
        raise Refusal("forbidden", "Only the GM changes the rules.")
    return planned(session.context(), text, renames or {}).preview


def rules_at(ctx: SeatContext) -> PresentRules:
    if ctx.store.campaign.book != BOOK_ID:
        cause = f"This campaign plays {ctx.book.title}, and has no rules of its own."
        raise Refusal("illegal", cause)
    stored = ctx.afresh().find(RulesText, "") or RulesText()
    text = stored.text or to_toml(RulesFile(open_book(BOOK_ID).title))
    return PresentRules(text, digest_of(stored.text))


def planned(ctx: SeatContext, text: str, renames: Mapping[str, str]) -> Plan:
    present = rules_at(ctx)
    old = _sheet_class(ctx.book)
    load_rules(text, _taken_verbs(ctx, old))
    new = _sheet_class(book_made_from(BOOK_ID, text))
    successors = Successors(old.rules.file, new.rules.file, renames)
    sheets = []
    effects = []
    for sheet in ctx.every(old):
        carried_sheet, its_effects = carried(sheet, new, successors)
        sheets.append(carried_sheet)
        effects += its_effects
    changes = differences(old.rules.file, new.rules.file, successors)
    digest = digest_of(repr((present.version, text, changes, effects)))
    if not reshapes_sheets(old, new, successors):
        sheets = []

    def carry(stored: Data) -> Sheet:
        return carried(convert(stored, old), new, successors)[0]

    return Plan(Preview(changes, effects, digest), old, successors, sheets, carry)


def taken_verbs(session: Session) -> set[str]:
    """The names that a new move cannot have, for `mistakes_in`."""
    return _taken_verbs(session.context(), _sheet_class(session.book))


def _taken_verbs(ctx: SeatContext, sheet: type[Sheet]) -> set[str]:
    """A move that had its name before Rollbook had such a verb may keep it."""
    return ctx.catalogue.verbs.keys() - sheet.rules.file.moves.keys()


def _sheet_class(book: Book) -> type[Sheet]:
    assert issubclass(book.sheet, Sheet)
    return book.sheet
