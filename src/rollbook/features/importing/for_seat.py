"""Reading, previewing and saving a file of sheets for one seat."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.dice import no_dice
from rollbook.core.names import fold, look_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Report
from rollbook.features.importing import blanks
from rollbook.features.importing.readings import PASTED, Reading
from rollbook.features.importing.secrets import require_no_secret
from rollbook.features.importing.verbs import ImportSheets
from rollbook.referee import permissions
from rollbook.referee.judging import JudgingContext
from rollbook.referee.recording import judged_entry
from rollbook.referee.session import Session
from rollbook.referee.submission import Submission
from rollbook.store.model import Post

T = TypeVar("T")
# For each name in a file, the character who has it already, as the campaign spells it.
Namesakes = Mapping[str, str | None]


class CastChanged(Refusal):
    """Since the preview, someone with one of the file's names has come or gone."""


class SheetFile(Struct, Generic[T], frozen=True):
    """Sheets that are yet to be read. What is made of a large file stays in its job's process.

    So `correct` goes where it is read. It gives the reading to use, and what to show of it.
    """

    content: bytes
    name: str
    correct: Callable[[Reading], tuple[Reading, T]]


def blank_sheet(session: Session) -> Report:
    return blanks.blank_sheet(session.book)


def blank_roster(session: Session) -> str:
    """As CSV."""
    return blanks.blank_roster(session.book, for_gm=session.seat.is_gm)


def read_sheets(session: Session, content: bytes, name: str) -> ImportSheets:
    from rollbook.features.importing import reader, review  # they are slow to import

    with session.database.transaction(write=False):
        ctx = JudgingContext(session)
        reading = reader.read_sheets(content, name, reader.known_to(ctx, session.secrecy))
        return ImportSheets(name, review.reviewed(ctx, reading, name))


def read_as_a_stranger(session: Session, text: str, name: str) -> ImportSheets:
    """One character's sheet, read with nothing known from the campaign's other sheets."""
    from rollbook.features.importing import reader, review  # they are slow to import
    from rollbook.features.importing.known_labels import Known

    require_no_secret(text)
    known = Known(session.book)
    try:
        reading = reader.read_sheets(text.encode(errors="replace"), PASTED, known)
    except Refusal:  # it may be all prose, which counts as a sheet once it has a name
        named = f"Name: {name}\n{text}"
        reading = reader.read_sheets(named.encode(errors="replace"), PASTED, known)
    if len(reading.candidates) == 1:
        reading = replace(reading, candidates=(reading.candidates[0].named(name),))
    return ImportSheets(PASTED, review.reviewed(JudgingContext(session), reading, PASTED))


def preview(session: Session, sheets: ImportSheets, *, public: bool = False) -> Answer:
    """What an import would write. Nothing that it would set off is played."""
    permissions.require_verb(session.seat, sheets)
    with session.database.transaction(write=False):
        ctx = JudgingContext(session)
        ctx.preview = True
        entry = judged_entry(ctx, sheets, no_dice, session.runtime.features)
        # Until it is saved, a name that it takes may still be a hidden character's.
        taken = set(map(fold, entry.renaming.displaced if entry.renaming else ()))
        entry = replace(entry, cast=tuple(name for name in entry.cast if fold(name) not in taken))
        audience = session.public if public else session
        answer = audience.secrecy.answer(entry)
    title = f"{answer.report.title} (a preview: nothing is saved)"
    return Answer(replace(answer.report, title=title, entry=None), answer.result)


def check_file(session: Session, file: SheetFile[T]) -> tuple[T, Report | Refusal]:
    """What to show of its reading, and its preview or why it cannot be saved."""
    sheets, shown = _corrected(session, file)
    try:
        return shown, preview(session, sheets).report
    except Refusal as refusal:
        return shown, refusal


def namesakes_of(session: Session, names: Iterable[str]) -> Namesakes:
    cast = {look_of(name): name for name in session.characters(retired=True)}
    return {name: cast.get(look_of(name)) for name in names}


def save_file(
    session: Session, file: SheetFile[T], request: str, shown: Namesakes | None = None
) -> Post:
    """`shown` is who the preview found here. It is checked under the same lock as the save."""
    sheets, _ = _corrected(session, file)
    permissions.require_verb(session.seat, sheets)
    with session.database.transaction(write=True):
        session.require_seated()
        if shown and namesakes_of(session, shown) != shown:
            raise CastChanged("stale", "The cast has changed since the preview. Nothing was saved.")
        scene = session.usual_open_scene()
        return session.send(Submission([sheets], scene=scene, request=request))


def _corrected(session: Session, file: SheetFile[T]) -> tuple[ImportSheets, T]:
    reading, shown = file.correct(read_sheets(session, file.content, file.name).reading)
    return ImportSheets(file.name, reading), shown
