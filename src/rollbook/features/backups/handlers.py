"""Making a backup, for whoever holds the file."""

from rollbook.core.report import Answer, Line, Report
from rollbook.features.backups.verbs import Backup
from rollbook.features.campaigns.owner import FileOwner
from rollbook.language.catalogue import no_campaign
from rollbook.store import files


def backup(owner: FileOwner, command: Backup, public: bool) -> Answer:
    if not owner.campaigns():
        raise no_campaign()
    with files.writing(command.file, overwrite=command.overwrite, spare=owner.path) as draft:
        owner.database.copy_to(draft)
    note = Line("It holds every campaign, and every link still works in it. Open it with --db.")
    return Answer(Report(f"A backup is in {command.file}", (note,)), {"file": command.file})
