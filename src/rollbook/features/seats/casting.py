"""Saying who plays each character, for a whole guild at once."""

from collections.abc import Mapping

from msgspec.structs import replace

from rollbook.core.names import exactly, fold, tidy
from rollbook.core.records import Notes
from rollbook.core.refusal import Refusal
from rollbook.features.seats.storage import Seats
from rollbook.features.seats.verbs import Invite, Reseat, Revoke
from rollbook.language.verbs import PERSON
from rollbook.referee import permissions
from rollbook.referee.seat import Seat
from rollbook.referee.session import Session

_PLAYER_LABELS = ("player", "played by", "username", "member")
_NOBODY = ("", "-", "–", "—", "?", "n/a", "none", "npc", "gm", "dm", "staff")


class RefusedCasting(Refusal):
    """The player who was named for one character is refused."""

    character: str = ""


def players_by_character(session: Session) -> dict[str, list[str]]:
    """Each character in play whom the seat knows of, with the names of their players."""
    seats = [session.secrecy.other_seat(seat) for seat in session.store.rows(Seats).taken()]
    return {
        name: [seat.person for seat in seats if name in seat.plays] for name in session.characters()
    }


def players_in_notes(session: Session) -> dict[str, str]:
    """For characters who have no player, the one whom a note names, as an import leaves it."""
    permissions.require_verb(session.seat, Reseat(""))
    notes = {record.id: record.notes for record in session.context().every(Notes)}
    found = {}
    for name, players in players_by_character(session).items():
        person = _player_in(notes.get(fold(name), {}))
        if person and not players:
            found[name] = person
    return found


def _player_in(notes: Mapping[str, str]) -> str:
    by_label = {fold(label): tidy(text) for label, text in notes.items()}
    for label in _PLAYER_LABELS:
        person = by_label.get(label, "")
        if fold(person) not in _NOBODY:
            return person
    return ""


def cast(session: Session, players: Mapping[str, str]) -> None:
    """Give each of these characters to one person, or with no name to the GM, all or nothing.

    A new name gets a seat with no link. Such a seat ends when this takes its last character.
    """
    permissions.require_verb(session.seat, Reseat(""))
    seats = session.store.rows(Seats)
    with session.database.transaction(write=True):
        had_characters = {seat.number for seat in seats.taken() if seat.plays}
        for character, person in players.items():
            try:
                _give(session, character, person)
            except Refusal as cause:
                refusal = RefusedCasting(cause.kind, f"For {character}: {cause.cause}")
                refusal.character = character
                raise refusal from None
        for seat in seats.taken():
            if seat.on_forum and seat.number in had_characters and not seat.plays:
                session.submit(Revoke(seat.person))


def _give(session: Session, character: str, typed: str) -> None:
    name = session.secrecy.characters.exactly(character)
    if name is None:
        raise Refusal("stale", "There is no such character any more.")
    seats = session.store.rows(Seats)
    seats.forget(name)
    if not typed:
        return
    person = PERSON.read(typed)
    seat = _seat_named(seats, person)
    if seat is None:
        session.submit(Invite(person, "player", plays=(name,), link=False))
    elif seat.role == "player":
        seats.save(replace(seat, plays=(*seat.plays, name)))
    else:
        raise Refusal("illegal", f"{seat.person} is a {seat}, and only a player has characters.")


def _seat_named(seats: Seats, person: str) -> Seat | None:
    by_person = {seat.person: seat for seat in seats.taken()}
    known = exactly(person, by_person)
    return by_person[known] if known else None
