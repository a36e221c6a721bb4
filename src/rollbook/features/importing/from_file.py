"""Importing a file that is named on the terminal."""

from pathlib import PurePath

from rollbook.core.names import look_of, quote
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.importing import for_seat
from rollbook.features.importing.readings import LARGEST_FILE, Reading
from rollbook.features.importing.taking_offers import picked, taken
from rollbook.features.importing.verbs import Import, ImportSheets
from rollbook.referee.session import Session
from rollbook.store import files


def import_(owner: FileOwner, command: Import, public: bool) -> Answer:
    session = owner.session()
    with files.reading(command.file) as file:
        sheets = for_seat.read_sheets(
            session, file.read(LARGEST_FILE + 1), PurePath(command.file).name
        )
    reading = sheets.reading
    typed_as = quote(command.file)
    if command.name:
        if not (command.overwrite or command.preview):
            _require_no_overwriting(session, reading, command.name)
        if command.name not in (candidate.name for candidate in reading.candidates):
            reading = reading.named(command.name)
        typed_as += f" name={quote(command.name)}"
    if command.take:
        reading = taken(reading, command.take, session.book.sheet.stats)
    if command.pick is not None:
        reading = picked(reading, command.pick)
    sheets = ImportSheets(sheets.source, reading, typed_as)
    if command.preview:
        return for_seat.preview(session, sheets, public=public)
    return session.submit(sheets, public=public)


def _require_no_overwriting(session: Session, reading: Reading, name: str) -> None:
    """A slip in `name=` would put one character's numbers on another's sheet."""
    own_name = reading.candidates[0].name if len(reading.candidates) == 1 else ""
    is_another = bool(own_name) and look_of(own_name) != look_of(name)
    if is_another and look_of(name) in map(look_of, session.characters(retired=True)):
        raise Refusal(
            "ambiguous",
            f"The file is {own_name}'s sheet, and {name} is already in the campaign. "
            f"Add preview=yes to see what would change, or overwrite=yes to change {name}'s sheet.",
        )
