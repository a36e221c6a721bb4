"""What an applicant can do.

Nothing here looks at the campaign's names or rules. So no answer that an
applicant is given can tell of them.
"""

from msgspec.structs import replace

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
from rollbook.features.importing.secrets import require_no_secret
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


def to_try_again(lobby: Lobby, token: str) -> tuple[Campaign, Application] | None:
    """A declined application, for as long as the link that it came by still works."""
    found = application_of(lobby, token)
    if found is None:
        return None
    campaign, application = found
    link, is_open = Applications(lobby.database, campaign).link()
    return found if application.declined and is_open and link == application.link else None


def checked_name(typed: str, part: str) -> str:
    try:
        require_readable(typed)
        return PERSON.read(tidy(typed))
    except Refusal as refusal:
        raise RefusedPart(refusal.kind, refusal.cause).of(part) from None


def checked_sheet(typed: str) -> str:
    sheet = typed.strip()
    if len(sheet) > LONGEST_SHEET:
        cause = f"A sheet has at most {LONGEST_SHEET:,} characters; this has {len(sheet):,}."
        raise RefusedPart("limit", cause).of("sheet")
    if not sheet:
        raise RefusedPart("malformed", "The sheet is empty.").of("sheet")
    try:
        require_no_secret(typed)
    except Refusal as refusal:
        raise RefusedPart(refusal.kind, refusal.cause).of("sheet") from None
    return sheet


def apply(
    lobby: Lobby, campaign: Campaign, token: str, *, person: str, character: str, sheet: str
) -> None:
    """Store an application, whose own link has this token. A second sending changes nothing."""
    sheet = checked_sheet(sheet)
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
        link, _ = applications.link()
        applications.save(hashed, replace(application, link=link))
