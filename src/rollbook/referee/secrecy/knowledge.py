"""What a seat may know, as questions about characters, entries and moves."""

from msgspec import convert
from msgspec.structs import replace

from rollbook.core.names import fold
from rollbook.core.records import Character, is_of, key_of
from rollbook.core.report import Ask
from rollbook.core.tasks import Task
from rollbook.referee.character_lookup import CharacterLookup
from rollbook.referee.seat import Seat
from rollbook.referee.secrecy.audiences import Reader
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry, Noticed, visibly_changed
from rollbook.store.model import Audience


class Knowledge(Reader):
    """The questions on which the filter rests. Use it inside one transaction of the database."""

    def __init__(self, store: CampaignStore, seat: Seat) -> None:
        super().__init__(store, seat)
        self.characters = CharacterLookup(store.log, self.knows, self._seems_up)
        self._log = store.log

    def hides_sheet(self, sheet: Character) -> bool:
        """The same as `hides`, but it spares a query for a sheet that is not hidden."""
        return sheet.hidden and self.hides(sheet.name)

    def _seems_up(self, name: str) -> bool:
        """A hidden character always seems to be up, since only their sheet says otherwise."""
        if self.hides(name):
            return True
        stored = self._store.records.get(key_of(Character, fold(name)))
        return convert(stored, self._store.book.sheet).is_up

    def notices_as(self, name: str) -> Noticed:
        """Whether the seat notices what happens to a character as the GM, its player or anyone."""
        if self.seat.is_gm:
            return Noticed.GM
        if fold(name) in map(fold, self.seat.plays):
            return Noticed.PLAYER
        return Noticed.ANYONE

    def last_noticed(self, name: str) -> int:
        """The number of the last entry that the seat could notice on a character, or else 0."""
        least = self.notices_as(name)
        number = self._log.last_noticed(name, least)
        while number and not self.reads_scene_of(number):
            entry = self.as_known(self._log.entry(number))
            if entry.noticed().get(self._name_in(entry, name), Noticed.GM) >= least:
                break
            number = self._log.last_noticed(name, least, before=number)
        return number

    def as_known(self, entry: Entry) -> Entry:
        """To a seat that may not read its scene, an entry is a secret roll."""
        # A copy in such a scene is out of sight too.
        is_known_so = entry.secret and not entry.apart
        if is_known_so or self.reads_scene_of(entry.number):
            return entry
        changed = visibly_changed(self._store.book_after(entry.number), entry.changes)
        return replace(entry, secret=True, visibly_changed=changed)

    def sees_change_to(self, entry: Entry, today: Entry, name: str) -> bool:
        """Whether the seat could have learnt of an entry by looking at a sheet before and after.

        `today` is the same entry in today's names.
        """
        changes = [each for each in today.changes if each.key == key_of(Character, fold(name))]
        sheets = [side for each in changes for side in (each.before, each.after) if side]
        was_hidden = name in today.hidden or any(sheet.get("hidden") for sheet in sheets)
        if was_hidden and not self.seat.acts_for(name):
            return False
        return self.sees_part_of(entry, name)

    def sees_request_from(self, seat_number: int) -> bool:
        """A request for approval is between its sender and the GM."""
        return self.seat.is_gm or seat_number == self.seat.number

    def is_sender_of(self, entry: Entry) -> bool:
        return entry.seat == self.seat.number

    def is_in_on(self, entry: Entry) -> bool:
        """Whether the entry is either no secret, or a secret that this seat shares."""
        if not self.reads_scene_of(entry.number):
            return False
        return self.seat.is_gm or not entry.secret or self._is_party_to(entry)

    def _is_party_to(self, entry: Entry) -> bool:
        """Whoever sent a secret roll also sees what corrects or answers it."""
        if entry.secret_from_sender:
            return False
        if entry.private_to:
            name = self._log.renames.today(entry.number)(entry.private_to)
            return self.is_among(Audience(players_of=(name,)))
        if self.is_among(Audience(seats=(entry.seat,))):
            return True
        numbers = set(entry.follows)
        if corrected := entry.amends or entry.undoes:
            numbers.add(corrected)
        if not numbers:
            return False
        origins = map(self._log.entry, numbers)
        return all(origin.secret and self._is_party_to(origin) for origin in origins)

    def sees_all_of(self, entry: Entry) -> bool:
        """Whether the seat may see even the entry's line and its dice."""
        return not entry.sealed and self.is_in_on(entry) and not self.hidden_in(entry)

    def sees_line_of(self, entry: Entry) -> bool:
        """Whether the seat may read the line as it was sent, which can say more than its report.

        The GM's may hold a hidden task's old title, or pick some of a request's changes.
        """
        if not self.sees_all_of(entry):
            return False
        if self.seat.is_gm or self.is_sender_of(entry):
            return True
        return not (entry.is_about_a_request or _changes_a_hidden_task(entry))

    def sees_part_of(self, entry: Entry, name: str) -> bool:
        """Whether the seat may know that this character had a part in the entry.

        Whom a secret roll was for shows only in what it did to a sheet that is not hidden.
        """
        entry = self.as_known(entry)
        name_then = self._name_in(entry, name)
        if name_then in self.hidden_in(entry):
            return name_then in entry.acted_openly()
        return self.is_in_on(entry) or name_then in entry.visibly_changed

    def _name_in(self, entry: Entry, name: str) -> str:
        """The name that a character had when the entry was made."""
        today = self._log.renames.today(entry.number)
        for name_then in entry.cast:
            if today(name_then) == name:
                return name_then
        return name

    def sees_as_sealed(self, entry: Entry) -> bool:
        """Whether the seat may know that the entry's line was sealed."""
        return entry.sealed and self.is_in_on(entry)

    def hidden_in(self, entry: Entry) -> set[str]:
        """Those in an entry whose sheets are kept from the seat, either then or now."""
        today = self._log.renames.today(entry.number)
        hidden_now = [name for name in entry.cast if self.hides(today(name))]
        involved = {*entry.hidden, *hidden_now}
        return {name for name in involved if not self.seat.acts_for(today(name))}

    def may_know(self, ask: Ask) -> bool:
        """Whether the seat may know that this move is awaited."""
        if self.seat.is_gm:
            return True
        must_answer = self.seat.acts_for(ask.who) and not ask.for_gm and not ask.optional
        if must_answer:
            return True
        if self.hides(ask.who) and (ask.optional or ask.tells_of_sheet or not self.knows(ask.who)):
            return False
        return not self.tells_a_secret(ask)

    def tells_a_secret(self, ask: Ask) -> bool:
        """Whether the question comes of a secret roll that the seat does not share."""
        if not self.reads_scene_of(ask.since):
            return True
        return not ask.routine and not self.is_in_on(self._log.entry(ask.since))


def _changes_a_hidden_task(entry: Entry) -> bool:
    tasks = (change.before for change in entry.played_changes if is_of(change.key, Task))
    return any(task and task.get("hidden") for task in tasks)
