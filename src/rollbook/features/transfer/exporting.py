"""Exporting a campaign for a seat, and restoring one that was uploaded."""

from io import BytesIO
from pathlib import Path

from rollbook.core.refusal import Refusal
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.referee.runtime import Runtime
from rollbook.referee.session import Session
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database


def export_campaign(session: Session, path: Path, *, whole: bool) -> int:
    """Write all of it as JSON, or a spectator's part as HTML. Returns the number of entries."""
    return export_job(session, path, whole=whole).run(session.database, session.runtime)


def export_job(session: Session, path: Path, *, whole: bool) -> Job[int]:
    if whole and not session.seat.is_gm:
        raise Refusal("forbidden", "An export holds every secret, so it is for the GM.")
    return session.job(_export, path, whole)


def _export(session: Session, path: Path, whole: bool) -> int:
    from rollbook.features.transfer import html_export, json_export  # they are slow to import

    with path.open("wb") as file:
        if whole:
            json_export.write(session.store, file, session.seat)
        else:
            html_export.write(session.store, session.public, file)
    return session.last_entry()


def restore_campaign(lobby: Lobby, content: bytes, source: str, name: str | None) -> Campaign:
    from rollbook.features.transfer.json_restore import restore  # ijson is slow to import

    return restore(lobby.database, lobby.runtime, BytesIO(content), source, name)


def restore_job(path: Path, source: str, name: str | None) -> Job[Campaign]:
    return Job(_restore, (path, source, name), "host", bulky=True, writes=True)


def _restore(
    database: Database, runtime: Runtime, path: Path, source: str, name: str | None
) -> Campaign:
    from rollbook.features.transfer.json_restore import restore  # ijson is slow to import

    with path.open("rb") as file:
        return restore(database, runtime, file, source, name)
