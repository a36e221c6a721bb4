"""What the GM has decided about a pasted page. It travels in the form, and is never stored."""

from hashlib import sha256

from msgspec import DecodeError, Struct, json

from rollbook.core.refusal import Refusal
from rollbook.features.catching_up.model import Corrections, Outcome, Row
from rollbook.referee.session import Session


class Decisions(Struct, omit_defaults=True):
    """Rows are given by their keys, and commands by their lines."""

    dropped: set[int] = set()
    confirmed: set[int] = set()
    rolled_here: set[int] = set()
    replaced: dict[int, str] = {}
    added: list[str] = []
    plain_posts: dict[str, int] = {}

    @classmethod
    def read(cls, text: str) -> "Decisions":
        try:
            return json.decode(text or "{}", type=cls)
        except (DecodeError, RecursionError) as error:
            damaged = "The corrections were damaged on the way. Paste the page again."
            raise Refusal("malformed", damaged) from error

    def __str__(self) -> str:
        return json.encode(self).decode()

    def corrections(self, session: Session) -> Corrections:
        return Corrections(
            dropped=frozenset(self.dropped),
            confirmed=frozenset(self.confirmed),
            rolled_here=frozenset(self.rolled_here),
            replaced={key: session.parse(line) for key, line in self.replaced.items()},
            added=[session.parse(line) for line in self.added],
            plain_posts=self.plain_posts,
        )

    def about(self, key: int) -> str:
        """What was decided about a row of the page, in a word or two."""
        if key in self.dropped:
            return "dropped"
        if key in self.replaced:
            return "corrected"
        if key in self.rolled_here:
            return "rolled here"
        return "confirmed" if key in self.confirmed else ""

    def take_back(self, key: int) -> None:
        self.dropped.discard(key)
        self.confirmed.discard(key)
        self.rolled_here.discard(key)
        self.replaced.pop(key, None)

    def drop(self, key: int) -> None:
        if key > 0:
            self.take_back(key)
            self.dropped.add(key)
        elif self._was_added(key):
            del self.added[_place_of(key)]
            # The later ones move up, and must not take over what was agreed for another.
            self.rolled_here = {each for each in self.rolled_here if each > key}

    def put(self, key: int, line: str) -> None:
        """Give a row another meaning. A key that is no row's adds one."""
        if key > 0:
            self.take_back(key)
            self.replaced[key] = line
        elif self._was_added(key):
            self.added[_place_of(key)] = line
        else:
            self.added.append(line)

    def settle(self, played: Outcome) -> None:
        """Keep only what concerns the rows that are still to be played."""
        entered = [row.key for row in played.rows if row.state == "entered"]
        for key in sorted(entered):  # the last that was added comes first, so no other moves
            if key > 0:
                self.take_back(key)
            else:
                self.drop(key)

    def _was_added(self, key: int) -> bool:
        return 0 <= _place_of(key) < len(self.added)


def _place_of(key: int) -> int:
    """The keys of added rows count down from -1."""
    return -key - 1


def digest_of_ready(outcome: Outcome) -> str:
    """It changes if pressing Play would play anything else than this preview shows."""
    ready = [_as_shown(row) for row in outcome.rows if row.state == "ready"]
    return sha256(json.encode(ready)).hexdigest()[:16]


def _as_shown(row: Row) -> tuple[int, str, list[str]]:
    return row.key, str(row.command), [str(difference) for difference in row.differs]
