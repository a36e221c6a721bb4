"""The claims that differed from a sheet, for a reply to mention."""

from rollbook.features.catching_up.model import Difference
from rollbook.features.catching_up.storage import Sightings
from rollbook.referee.session import Session


def differences(session: Session, first: int, last: int) -> dict[int, list[Difference]]:
    """By entry, those that this seat may know. Each tells a number from a sheet."""
    log = session.store.log
    found = {}
    for sighting in session.store.rows(Sightings).of_entries(first, last):
        if not sighting.differs:
            continue
        entry = log.entry(sighting.entry)
        who = log.renames.today(sighting.at)(sighting.who)
        was_hidden = sighting.who in entry.hidden and not session.seat.acts_for(who)
        is_kept_back = was_hidden or session.secrecy.hides(who)
        if not is_kept_back and (session.seat.is_gm or not session.secrecy.as_known(entry).secret):
            found[entry.number] = list(sighting.differs)
    return found
