"""What an applicant can do.

Nothing here reads the sheet, or looks at the campaign's names or rules. So no answer that an
applicant is given can tell of them.
"""

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.features.applications import storage
from rollbook.features.applications.model import (
    LONGEST_SHEET,
    MOST_WAITING,
    Application,
    RefusedPart,
)
from rollbook.features.applications.storage import Applications
from rollbook.features.seats.finding import seat_held_by
from rollbook.language.verbs import PERSON
from rollbook.language.words import require_readable
from rollbook.referee.lobby import Lobby
from rollbook.store.campaigns import Campaign
from rollbook.store.tokens import digest


def campaign_recruiting(lobby: Lobby, link: str) -> Campaign | None:
    return storage.recruiting(lobby.database, link)


def application_of(lobby: Lobby, token: str) -> tuple[Campaign, Application] | None:
    return storage.applicant(lobby.database, token)


def checked_name(typed: str, part: str) -> str:
    try:
        require_readable(typed)
        return PERSON.read(tidy(typed))
    except Refusal as refusal:
        raise RefusedPart(refusal.kind, refusal.cause).of(part) from None


def apply(
    lobby: Lobby, campaign: Campaign, token: str, *, person: str, character: str, sheet: str
) -> None:
    """Store an application, whose own link has this token. A second sending changes nothing."""
    sheet = sheet.strip()
    if len(sheet) > LONGEST_SHEET:
        cause = f"A sheet has at most {LONGEST_SHEET:,} characters; this has {len(sheet):,}."
        raise RefusedPart("limit", cause).of("sheet")
    if not sheet:
        raise RefusedPart("malformed", "The sheet is empty.").of("sheet")
    hashed = digest(token)
    application = Application(
        id=digest(hashed)[:16],
        at=lobby.runtime.clock(),
        person=checked_name(person, "person"),
        character=checked_name(character, "character"),
        sheet=sheet,
    )
    with lobby.database.transaction(write=True):
        if application_of(lobby, token) or seat_held_by(lobby, token):
            return
        applications = Applications(lobby.database, campaign)
        if len(applications.waiting()) >= MOST_WAITING:
            raise Refusal("limit", "Too many applications are waiting. Try again another day.")
        applications.save(hashed, application)
