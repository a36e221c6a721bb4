"""`verify`: the log has no gaps, and adds up to the present state."""

from collections.abc import Iterable

from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.report import EVERYONE, Answer, Line, Report
from rollbook.core.wording import listed
from rollbook.features.audit.verbs import Verify
from rollbook.referee.context import SeatContext
from rollbook.store.entry import Entry


def _fault(cause: str) -> Refusal:
    return Refusal("damaged", f"The log does not add up: {cause}.")


class Tally:
    """The records, as the entries so far have left them."""

    def __init__(self, *, hides_sheets: bool = False) -> None:
        self.length = 0
        self._records: dict[str, tuple[Data | None, int]] = {}  # with the entry that wrote each
        self._hides_sheets = hides_sheets  # a record's key may name a hidden character

    def add(self, entry: Entry) -> None:
        """Apply the next entry, or refuse it if it does not follow from those before."""
        self.length += 1
        if entry.number != self.length:
            raise _fault(f"entry #{self.length} is missing")
        taken_back = entry.undoes or entry.amends or 0
        if not 0 <= taken_back < entry.number:
            raise _fault(f"entry #{entry.number} takes back one that did not come before it")
        for change in entry.all_changes:
            standing, _ = self._records.get(change.key, (None, 0))
            if standing != change.before:
                what = self._named(change.key)
                raise _fault(f"entry #{entry.number} does not start from {what} as it then stood")
            self._records[change.key] = change.after, entry.number

    def compare(self, records: Iterable[tuple[str, Data]], last_posted: int) -> None:
        """Refuse the stored records unless they are just what the entries have left."""
        # Posts cite entries, which shows up a roll that was taken off the very end.
        if last_posted > self.length:
            raise _fault(f"entry #{self.length + 1} is missing")
        present = dict(records)
        wrong = []
        for key, (data, by) in self._records.items():
            stored = present.pop(key, None)
            if stored != data:
                wrong.append((by, key))
        if wrong:
            by, key = min(wrong)
            raise _fault(f"{self._named(key)} is not as entry #{by} left it")
        if present:
            raise _fault(f"no entry made {listed(map(self._named, present))}")

    def _named(self, key: str) -> str:
        kind, _, id = key.partition(":")
        return "a record" if self._hides_sheets else f"the {kind} {id}".strip()


def verify(ctx: SeatContext, command: Verify) -> Answer:
    store = ctx.store
    tally = Tally(hides_sheets=not ctx.by_gm)
    length = store.log.length()
    try:
        for entry in store.log.between(1, length):
            tally.add(entry)
            store.progress(entry.number / length)
    except Refusal as refusal:
        if refusal.kind == "damaged":
            raise
        raise _fault(f"entry #{tally.length + 1} cannot be read") from refusal
    latest = store.posts.latest()[0]
    last_posted = store.posts.post(latest).last if latest else 0
    tally.compare(store.log.records(), last_posted)
    sound = f"It has no gaps, and its {length:,} entries add up to the present sheets."
    return Answer(Report("The log is sound", (Line(sound, "good", EVERYONE),)), {"entries": length})
