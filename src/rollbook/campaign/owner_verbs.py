"""The verbs that name a file or another campaign, and so are only for whoever holds the file."""

from pathlib import PurePath

from rollbook.books import open_book, title_of
from rollbook.campaign.model import Campaign
from rollbook.campaign.owner import Rollbook
from rollbook.campaign.storage import campaigns
from rollbook.core import files
from rollbook.core.names import fold
from rollbook.core.readings import LARGEST_FILE
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Fact, Line, Report
from rollbook.language.catalogue import no_campaign, verbs
from rollbook.language.general import (
    Backup,
    Campaigns,
    Export,
    Import,
    ImportSheets,
    New,
    Restore,
    Use,
)


def new(rollbook: Rollbook, command: New, public: bool) -> Answer:
    book = fold(command.rules)
    example = verbs(book)["add"].examples[0]
    with rollbook.database.transaction(write=True):
        campaign = campaigns.create(rollbook.database, command.campaign, book)
    return _use(rollbook, campaign, "A new campaign", f"Add someone: {example}")


def use(rollbook: Rollbook, command: Use, public: bool) -> Answer:
    return _use(rollbook, rollbook.find(command.campaign), "Now playing")


def restore(rollbook: Rollbook, command: Restore, public: bool) -> Answer:
    from rollbook.campaign.transfer import json_export  # ijson is slow to import

    with files.reading(command.file) as file:
        runtime = rollbook.runtime
        made = json_export.restore(
            rollbook.database,
            file,
            command.file,
            command.campaign,
            runtime.clock(),
            runtime.progress,
        )
    note = "An export holds no links, so invite its players again."
    return _use(rollbook, made, "Restored", note)


def _use(rollbook: Rollbook, campaign: Campaign, title: str, *notes: str) -> Answer:
    title = f"{title}: {campaign.name} ({open_book(campaign.book).title})"
    rollbook.use(campaign)
    report = Report(title, tuple(Line(note, "aside") for note in notes))
    return Answer(report, {"campaign": campaign.name, "rules": campaign.book})


def list_campaigns(rollbook: Rollbook, command: Campaigns, public: bool) -> Answer:
    every, current = rollbook.campaigns(), rollbook.campaign
    if current is None:
        raise no_campaign()
    facts = (Fact(c.label, title_of(c.book) + ", in use" * (c == current)) for c in every)
    rows = [{"name": each.label, "rules": each.book} for each in every]
    return Answer(Report("Campaigns", tuple(facts)), {"campaigns": rows, "in_use": current.label})


def import_(rollbook: Rollbook, command: Import, public: bool) -> Answer:
    session = rollbook.session()
    with files.reading(command.file) as file:
        sheets = session.read_sheets(file.read(LARGEST_FILE + 1), PurePath(command.file).name)
    reading = sheets.reading
    if command.name:
        reading = reading.named(command.name)
    if [fold(label) for label in command.take] == ["all"]:
        reading = reading.taking(everything=True)
    elif command.take:
        reading = reading.taking(labels=command.take)
    sheets = ImportSheets(sheets.source, reading)
    return (session.preview if command.preview else session.submit)(sheets, public=public)


def export(rollbook: Rollbook, command: Export, public: bool) -> Answer:
    session, ending = rollbook.session(), PurePath(command.file).suffix.casefold()
    if ending not in (".json", ".html", ".htm"):
        raise Refusal(
            "malformed", "End the name in .json for the whole campaign, or .html to publish."
        )
    whole = ending == ".json"
    with files.writing(command.file, overwrite=command.overwrite, spare=rollbook.path) as draft:
        entries = session.export(draft, whole=whole)
    secrets = "secret rolls and hidden sheets, so keep it from the players"
    note = Line(f"It holds {secrets if whole else 'only what a spectator may see'}.")
    report = Report(f"{session.campaign.name} is in {command.file}", (note,))
    return Answer(report, {"file": command.file, "entries": entries})


def backup(rollbook: Rollbook, command: Backup, public: bool) -> Answer:
    if not rollbook.campaigns():
        raise no_campaign()
    with files.writing(command.file, overwrite=command.overwrite, spare=rollbook.path) as draft:
        rollbook.database.copy_to(draft)
    note = Line("It holds every campaign, and every link still works in it. Open it with --db.")
    return Answer(Report(f"A backup is in {command.file}", (note,)), {"file": command.file})
