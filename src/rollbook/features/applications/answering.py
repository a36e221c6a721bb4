"""What the GM can do: open and end the link, and answer those who wait."""

from msgspec.structs import replace

from rollbook.core.names import exactly, tidy
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.features.applications.applying import checked_name, checked_sheet
from rollbook.features.applications.model import LONGEST_REASON, Application, RefusedPart
from rollbook.features.applications.storage import Applications
from rollbook.features.approval.changes import as_facts, asked_changes
from rollbook.features.approval.verbs import Approve
from rollbook.features.importing.for_seat import read_as_a_stranger
from rollbook.features.importing.readings import Field
from rollbook.features.importing.verbs import ImportSheets
from rollbook.features.seats.storage import Seats
from rollbook.referee.seat import OWNER, Seat
from rollbook.referee.session import Session
from rollbook.referee.submission import Submission
from rollbook.store.tokens import digest


class Admissions:
    def __init__(self, session: Session) -> None:
        if not session.seat.is_gm:
            raise Refusal("forbidden", "Applications are for the GM.")
        self._session = session
        self._rows = session.store.rows(Applications)
        self._seats = session.store.rows(Seats)

    def is_open(self) -> bool:
        _, is_open = self._rows.link()
        return is_open

    def link_mark(self) -> str:
        """A short text that changes whenever the link does, and tells nothing of it."""
        hashed, _ = self._rows.link()
        return digest(hashed)[:12]

    def open_link(self, token: str, replaces: str) -> None:
        """`replaces` is the mark that the GM's page had, so that an old page ends no newer link."""
        with self._session.database.transaction(write=True):
            if self._rows.link() == (digest(token), True):
                return
            if replaces != self.link_mark():
                raise Refusal("stale", "The link has changed since. Nothing was done.")
            self._rows.set_link(digest(token))

    def end_link(self) -> None:
        with self._session.database.transaction(write=True):
            if self.is_open():
                self._rows.set_link(None)

    def waiting(self) -> list[Application]:
        return list(self._rows.waiting().values())

    def find(self, id: str) -> Application | None:
        return next((each for each in self.waiting() if each.id == id), None)

    def preview(self, application: Application, character: str, *, take_all: bool) -> list[Fact]:
        """The rows of the sheet that approval would save."""
        seat = self._next_seat(application.person)
        sheets = self._read(application, seat, character, take_all=take_all)
        return as_facts(asked_changes(self._session.context(), seat, sheets))

    def doubts(self, application: Application, character: str) -> list[Field]:
        """The lines that would be kept as notes, since they can be read in more than one way."""
        seat = self._next_seat(application.person)
        sheets = self._read(application, seat, character, take_all=False)
        (candidate,) = sheets.reading.candidates
        return [field for field in candidate.fields if field.doubt]

    def approve(
        self, id: str, person: str, character: str, *, take_all: bool, sheet: str | None = None
    ) -> None:
        """Give the applicant a seat and their character, or else change nothing.

        `sheet` is the sheet's text, if the GM has edited it.
        """
        session = self._session
        with session.database.transaction(write=True):
            hashed, application = self._unanswered(id)
            if sheet is not None:
                application = replace(application, sheet=sheet)
            seat = self._next_seat(checked_name(person, "person"))
            self._require_new_person(seat.person)
            sheets = self._read(application, seat, character, take_all=take_all)
            self._rows.drop(hashed)
            self._seats.save(seat)
            self._seats.set_link(seat, hashed)
            # The sheet is sent as theirs, so it can set nothing that only a GM may.
            post = self._session_of(seat).send(Submission([sheets]))
            if request := session.store.log.entry(post.first).result.get("request"):
                session.submit(Approve(request))

    def decline(self, id: str, reason: str) -> None:
        reason = tidy(reason)
        if not reason:
            raise Refusal("malformed", "Give a reason, which the applicant will read.")
        if len(reason) > LONGEST_REASON:
            raise Refusal("limit", f"A reason has at most {LONGEST_REASON} characters.")
        with self._session.database.transaction(write=True):
            hashed, application = self._unanswered(id)
            self._rows.save(hashed, replace(application, declined=True, reason=reason))

    def _unanswered(self, id: str) -> tuple[str, Application]:
        for hashed, application in self._rows.waiting().items():
            if application.id == id:
                return hashed, application
        raise Refusal("stale", "That application has been answered.")

    def _next_seat(self, person: str) -> Seat:
        return Seat(len(self._seats.ever()) + 1, person, "player")

    def _session_of(self, seat: Seat) -> Session:
        session = self._session
        return Session(session.database, session.campaign, seat, session.runtime)

    def _require_new_person(self, person: str) -> None:
        seated = (OWNER, *self._seats.unlisted(), *self._seats.taken())
        if taken := exactly(person, [seat.person for seat in seated]):
            cause = f"{taken} has a seat already. Give this player another name."
            raise RefusedPart("illegal", cause).of("person")

    def _read(
        self, application: Application, seat: Seat, character: str, *, take_all: bool
    ) -> ImportSheets:
        name = checked_name(character, "character")
        if taken := exactly(name, self._session.characters(retired=True)):
            cause = f"There is already a {taken}. Give this one another name."
            raise RefusedPart("illegal", cause).of("character")
        text = checked_sheet(application.sheet)
        sheets = read_as_a_stranger(self._session_of(seat), text, name)
        if take_all:
            sheets = replace(sheets, reading=sheets.reading.taking(everything=True))
        if sheets.claims != [name] or len(sheets.reading.candidates) > 1:
            raise Refusal("ambiguous", "The sheet is for more than one character.")
        return sheets
