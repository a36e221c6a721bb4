"""Exporting and restoring, for whoever holds the file."""

from pathlib import PurePath

from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Line, Report
from rollbook.features.campaigns.handlers import start_using
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.transfer.exporting import export_campaign
from rollbook.features.transfer.verbs import Export, Restore
from rollbook.store import files


def restore(owner: FileOwner, command: Restore, public: bool) -> Answer:
    from rollbook.features.transfer import json_restore  # ijson is slow to import

    with files.reading(command.file) as file:
        runtime = owner.runtime
        made = json_restore.restore(owner.database, runtime, file, command.file, command.campaign)
    note = "An export holds no links, so invite its players again."
    return start_using(owner, made, "Restored", note)


def export(owner: FileOwner, command: Export, public: bool) -> Answer:
    session = owner.session()
    ending = PurePath(command.file).suffix.casefold()
    if ending not in (".json", ".html", ".htm"):
        raise Refusal(
            "malformed", "End the name in .json for the whole campaign, or .html to publish."
        )
    whole = ending == ".json"
    with files.writing(command.file, overwrite=command.overwrite, spare=owner.path) as draft:
        entries = export_campaign(session, draft, whole=whole)
    if whole:
        note = Line("It holds secret rolls and hidden sheets, so keep it from the players.")
    else:
        note = Line("It holds only what a spectator may see.")
    report = Report(f"{session.campaign.name} is in {command.file}", (note,))
    return Answer(report, {"file": command.file, "entries": entries})
