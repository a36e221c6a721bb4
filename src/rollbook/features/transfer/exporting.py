"""Exporting a campaign for a seat."""

from io import BytesIO
from pathlib import Path

from rollbook.core.refusal import Refusal
from rollbook.referee.lobby import Lobby
from rollbook.referee.runtime import Job
from rollbook.referee.session import Session
from rollbook.store.campaigns import Campaign


def export_campaign(session: Session, path: Path, *, whole: bool) -> int:
    """Write all of it as JSON, or a spectator's part as HTML. Returns the number of entries."""
    if whole and not session.seat.is_gm:
        raise Refusal("forbidden", "An export holds every secret, so it is for the GM.")
    return session.slowly(_export, path, whole)


def _export(session: Session, path: Path, whole: bool) -> int:
    from rollbook.features.transfer import html_export, json_export

    with path.open("wb") as file:
        if whole:
            json_export.write(session.store, file, session.seat)
        else:
            html_export.write(session.store, session.public, file)
    return session.last_entry()


def restore_campaign(lobby: Lobby, content: bytes, source: str, name: str | None) -> Campaign:
    from rollbook.features.transfer.json_export import restore  # ijson is slow to import

    assert lobby.runtime.offload
    arguments = (BytesIO(content), source, name)
    made: Campaign = lobby.runtime.offload(Job(restore, arguments, "host", bulky=True))
    return made
