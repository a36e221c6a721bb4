"""Importing a file that is named on the terminal."""

from pathlib import PurePath

from rollbook.core.names import fold
from rollbook.core.readings import LARGEST_FILE
from rollbook.core.report import Answer
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.importing import for_seat
from rollbook.features.importing.verbs import Import, ImportSheets
from rollbook.store import files


def import_(owner: FileOwner, command: Import, public: bool) -> Answer:
    session = owner.session()
    with files.reading(command.file) as file:
        sheets = for_seat.read_sheets(
            session, file.read(LARGEST_FILE + 1), PurePath(command.file).name
        )
    reading = sheets.reading
    if command.name:
        reading = reading.named(command.name)
    if [fold(label) for label in command.take] == ["all"]:
        reading = reading.taking(everything=True)
    elif command.take:
        reading = reading.taking(labels=command.take)
    sheets = ImportSheets(sheets.source, reading)
    if command.preview:
        return for_seat.preview(session, sheets, public=public)
    return session.submit(sheets, public=public)
