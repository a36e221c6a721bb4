"""Reading, previewing and saving a file of sheets for one seat."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.dice import no_dice
from rollbook.core.names import fold
from rollbook.core.readings import Reading
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Report
from rollbook.features.importing import blanks
from rollbook.features.importing.verbs import ImportSheets
from rollbook.referee import permissions
from rollbook.referee.judging import JudgingContext
from rollbook.referee.recording import entry_for
from rollbook.referee.runtime import Job, Runtime
from rollbook.referee.session import Session
from rollbook.referee.submission import Submission
from rollbook.store.database import Database
from rollbook.store.model import Post

T = TypeVar("T")


class SheetFile(Struct, Generic[T], frozen=True):
    """Sheets that are yet to be read. What is made of a large file is too much for a server.

    So `correct` goes where it is read. It gives the reading to use, and what to show of it.
    """

    content: bytes
    name: str
    correct: Callable[[Reading], tuple[Reading, T]]


def read_sheets(session: Session, content: bytes, name: str) -> ImportSheets:
    return session.slowly(_read_sheets, content, name, bulky=True)


def blank_sheet(session: Session) -> Report:
    return blanks.blank_sheet(session.book)


def blank_roster(session: Session) -> str:
    """As CSV."""
    return blanks.blank_roster(session.book, for_gm=session.seat.is_gm)


def preview(session: Session, sheets: ImportSheets, *, public: bool = False) -> Answer:
    """What an import would write. Nothing that it would set off is played."""
    return session.slowly(_preview, sheets, public, bulky=True)


def check_file(session: Session, file: SheetFile[T]) -> tuple[T, Report | Refusal]:
    """What to show of its reading, and its preview or why it cannot be saved."""
    return session.slowly(_check_file, file, bulky=True)


def save_file(session: Session, file: SheetFile[T], request: str) -> Post:
    if offload := session.runtime.offload:
        given = (session.campaign, session.seat, file, request)
        owner = (session.campaign.id, session.seat.number)
        return cast(Post, offload(Job(_save_file, given, owner, bulky=True)))
    with session.database.transaction(write=False):
        sheets, _ = _corrected(session, file)
    permissions.require_verb(session.seat, sheets)
    return session.send(Submission([sheets], request=request))


def _read_sheets(session: Session, content: bytes, name: str) -> ImportSheets:
    from rollbook.features.importing import reader, review

    ctx = JudgingContext(session)
    reading = reader.read_sheets(content, name, reader.known_to(ctx, session.secrecy))
    return ImportSheets(name, review.reviewed(ctx, reading))


def _corrected(session: Session, file: SheetFile[T]) -> tuple[ImportSheets, T]:
    reading, shown = file.correct(_read_sheets(session, file.content, file.name).reading)
    return ImportSheets(file.name, reading), shown


def _check_file(session: Session, file: SheetFile[T]) -> tuple[T, Report | Refusal]:
    sheets, shown = _corrected(session, file)
    try:
        return shown, _preview(session, sheets, public=False).report
    except Refusal as refusal:
        return shown, refusal


def _preview(session: Session, sheets: ImportSheets, public: bool) -> Answer:
    permissions.require_verb(session.seat, sheets)
    ctx = JudgingContext(session)
    ctx.preview = True
    entry = entry_for(ctx, sheets, no_dice, session.runtime.features)
    # Until it is saved, a name that it takes may still be a hidden character's.
    taken = set(map(fold, entry.renaming.displaced if entry.renaming else ()))
    entry = replace(entry, cast=tuple(name for name in entry.cast if fold(name) not in taken))
    answer = (session.public if public else session).secrecy.answer(entry)
    title = f"{answer.report.title} (a preview: nothing is saved)"
    return Answer(replace(answer.report, title=title, entry=None), answer.result)


def _save_file(database: Database, runtime: Runtime, *job: Any) -> Post:
    campaign, seat, *arguments = job
    return save_file(Session(database, campaign, seat, runtime), *arguments)
