"""Finding a roll that the GM typed by hand before its line was pasted."""

from collections.abc import Collection
from itertools import islice

from rollbook.features.catching_up.model import Row
from rollbook.features.catching_up.storage import Sightings
from rollbook.referee.session import Session
from rollbook.store.entry import Entry

_RECENT = 20  # entries of a character, among which the GM may have typed a line


def typed_before(gm: Session, row: Row, previewed: Collection[int]) -> int:
    """A recent entry that has this row's faces and came from no action line, or 0."""
    if not row.faces:
        return 0
    log = gm.store.log
    for entry in islice(log.earlier(log.length() + 1, row.who), _RECENT):
        stands_here = entry.apart == gm.apart and not log.reversed_by(entry.number)
        if not stands_here or entry.number in previewed:
            continue
        if _has_faces_of(gm, entry, row) and not _is_from_a_line(gm, entry):
            return entry.number
    return 0


def _has_faces_of(gm: Session, entry: Entry, row: Row) -> bool:
    assert row.command is not None
    typed = entry.command or {}
    faces = tuple(typed.get("dice", ()))
    if not faces:
        return False
    today = gm.store.log.renames.today(entry.number)
    # One command may give the faces of several characters, as when it plays both sides.
    own = tuple(die.face for die in entry.dice if die.by_hand and today(die.who) == row.who)
    if own == row.faces and set(own) <= set(faces):
        return True
    is_alike = today(typed.get("name") or "") == row.who and entry.verb == row.command.verb()
    return is_alike and faces[: len(row.faces)] == row.faces


def _is_from_a_line(gm: Session, entry: Entry) -> bool:
    """A row that the GM added to a page is remembered too, but it has no line."""
    while entry.amends:
        entry = gm.store.log.entry(entry.amends)
    sightings = gm.store.rows(Sightings).of_entries(entry.number, entry.number)
    return any(sighting.marks.name for sighting in sightings)
