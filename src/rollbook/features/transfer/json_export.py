"""A whole campaign as JSON, written and read an item at a time so that size costs no memory."""

import codecs
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from itertools import product
from types import SimpleNamespace
from typing import IO, Annotated, Any, TypeVar

import ijson
import msgspec

from rollbook.core.context import CommandContext, Progress
from rollbook.core.dice import Dice, no_dice
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.values import NAME
from rollbook.features.audit.verify import Tally
from rollbook.features.drafts.limits import MOST_DRAFTS
from rollbook.features.drafts.model import Draft
from rollbook.features.drafts.storage import Drafts
from rollbook.features.reading.storage import Bookmarks
from rollbook.features.seats.members import Member, Members
from rollbook.features.seats.storage import Seats
from rollbook.features.transfer import copying_in
from rollbook.referee.feature import Features
from rollbook.referee.runtime import Runtime
from rollbook.referee.seat import OWNER, Seat
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.campaigns import Campaign
from rollbook.store.codec import dump
from rollbook.store.database import Database
from rollbook.store.entry import Entry
from rollbook.store.model import Post, Scene

T = TypeVar("T")

KIND = "Rollbook campaign"
FORMAT = 3
LARGEST = 1_000_000_000  # bytes
DEEPEST = 64  # lists and objects within each other

_BUILDING = 0.9  # of the time that a restore takes
_AS_WRITTEN = msgspec.json.Encoder(decimal_format="number")
_SORTED = msgspec.json.Encoder(order="sorted")
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class Stored(msgspec.Struct, frozen=True):
    key: str
    data: Data


class Unsent(msgspec.Struct, frozen=True):
    """A draft, without what only the pages that had it open could use."""

    scene: int
    voice: str
    prose: str
    lines: str
    actions: dict[str, Data]
    queued: Annotated[int, msgspec.Meta(ge=0)]


class Checksum:
    """It covers the content alone, so that re-indenting an export does not spoil it."""

    def __init__(self, book: str, format: int) -> None:
        self._hash = sha256(book.encode())
        self._format = format

    def add(self, item: object) -> None:
        text = _SORTED.encode(item)
        if self._format > 1 and b".0" in text:  # JavaScript writes 2.0 as 2
            text = _SORTED.encode(json.loads(text, parse_float=_plainest))
        self._hash.update(text)

    def __str__(self) -> str:
        return self._hash.hexdigest()


def _plainest(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def write(store: CampaignStore, file: IO[bytes], exporter: Seat) -> None:
    """Drafts are private, so only the exporter's own go with it."""
    campaign = store.campaign
    length = store.log.length()
    sections: dict[str, Iterable[object]] = {
        "seats": store.rows(Seats).ever(),
        "members": store.rows(Members).uninvited(),
        "scenes": store.scenes.every(),
        "entries": store.log.between(1, length),
        "posts": store.posts.since(0),
        "records": (Stored(key, data) for key, data in store.log.records()),
        "drafts": (
            Unsent(draft.scene, draft.voice, draft.prose, draft.lines, draft.actions, draft.queued)
            for draft in store.rows(Drafts).unsent(exporter.number)
        ),
    }
    head = {"kind": KIND, "format": FORMAT, "name": campaign.name, "rules": campaign.book}
    file.write(dump(head).removesuffix("}").encode())
    checksum = Checksum(campaign.book, FORMAT)
    whole = length + store.posts.latest()[0] + 1
    done = 0
    for section, items in sections.items():
        file.write(f',\n"{section}":['.encode())
        for place, item in enumerate(items):
            plain = msgspec.to_builtins(item)
            checksum.add(plain)
            file.write((b",\n" if place else b"\n") + _AS_WRITTEN.encode(plain))
            done += 1
            store.progress(min(1, done / whole))
        file.write(b"]")
    file.write(f',\n"checksum":"{checksum}"}}\n'.encode())


def restore(
    database: Database, runtime: Runtime, file: IO[bytes], source: str, name: str | None
) -> Campaign:
    """It is built and checked apart, so that the write lock is held only while it is copied in."""
    if file.seek(0, 2) > LARGEST:
        raise Refusal("limit", f"{source} is over 1 GB, the most for an export.")
    progress = runtime.progress
    restorer = _Restorer(runtime.features, file, source, lambda share: progress(share * _BUILDING))
    with closing(Database(None, database.schema, spills=True)) as apart:
        with apart.transaction(write=True), _damage_to(source):
            head = restorer.head()
            name = name or NAME.read(head["name"])
            with database.transaction(write=False):
                copying_in.require_free(database, name)
            made = restorer.into(apart, name, head)
        return copying_in.copy_in(
            apart,
            made,
            database,
            runtime.clock(),
            lambda share: progress(_BUILDING + share * (1 - _BUILDING)),
        )


@contextmanager
def _damage_to(source: str) -> Iterator[None]:
    try:
        yield
    except (ijson.JSONError, UnicodeError) as error:
        cause = " ".join(str(error).split("\n")[0].split())
        raise Refusal("damaged", f"{source} is cut short, or is not JSON: {cause}") from error
    except (ArithmeticError, ValueError) as error:
        raise Refusal("damaged", f"{source} holds a number that is out of range.") from error
    except sqlite3.IntegrityError as error:
        raise Refusal("damaged", f"{source} holds the same item twice.") from error


class _Restorer:
    _PASSES = 8  # over the file: one for each section, and the checksum

    def __init__(
        self, features: Features, file: IO[bytes], source: str, progress: Progress
    ) -> None:
        self._features = features
        self._file = file
        self._source = source
        self._progress = progress
        self._size = file.tell() or 1
        self._passes = -1

    def into(self, database: Database, name: str, head: Data) -> Campaign:
        store = CampaignStore(database, campaigns.create(database, name, head["rules"]))
        self._book = store.book
        self._checksum = Checksum(head["rules"], head["format"])
        tally = Tally()
        last_posted = 0
        for seat in self._section("seats", Seat):
            store.rows(Seats).save(seat)
        for member in self._section("members", Member):
            store.rows(Members).save(member)
        for scene in self._section("scenes", Scene):
            store.scenes.save(scene)
        for entry in self._section("entries", Entry):
            tally.add(entry)
            store.log.append(entry)
        for post in self._section("posts", Post):
            store.posts.add(post, store.log.between(post.first, post.last))
            last_posted = post.last
        tally.compare(((r.key, r.data) for r in self._section("records", Stored)), last_posted)
        for unsent in self._section("drafts", Unsent):
            store.rows(Drafts).save(OWNER.number, self._draft(store, unsent))
        if list(self._values("checksum")) != [str(self._checksum)]:
            raise self._damaged("its checksum does not match, so it was changed after it was made")
        CommandContext(store.book, store.log, Dice(no_dice), 0).every(store.book.sheet)
        for seat, scene in product([OWNER, *store.rows(Seats).taken()], store.scenes.every()):
            store.rows(Bookmarks).save(seat.number, scene.number, store.posts.latest()[0], None)
        return store.campaign

    def _draft(self, store: CampaignStore, unsent: Unsent) -> Draft:
        """It goes to whoever restores the campaign, who has the owner's seat."""
        kinds = self._features.catalogue(store.campaign.book).verbs
        try:
            store.scenes.numbered(unsent.scene)
            for action in unsent.actions.values():
                msgspec.convert(action, kinds[action["verb"]])
        except (Refusal, LookupError, TypeError, msgspec.ValidationError):
            raise self._damaged("a draft has an unknown scene or action") from None
        if sum(store.rows(Drafts).voices(OWNER.number).values()) >= MOST_DRAFTS:
            raise self._damaged(f"it has more than {MOST_DRAFTS} drafts")
        return Draft(**msgspec.structs.asdict(unsent))

    def head(self) -> Data:
        # First, since the memory that ijson needs to find a path grows as the square of the depth.
        depth = 0
        for event, _ in ijson.basic_parse(self._rewound()):
            if event in _NESTING:
                depth += _NESTING[event]
                if depth > DEEPEST:
                    raise self._damaged("it is nested too deeply")
        head = {key: next(self._values(key), None) for key in ("kind", "format", "name", "rules")}
        self._passes = 0
        if head["kind"] != KIND:
            raise Refusal("file", f"{self._source} is not a Rollbook export.")
        if isinstance(head["format"], int) and head["format"] > FORMAT:
            raise Refusal(
                "file", f"{self._source} is from a newer release. Upgrade Rollbook first."
            )
        if (
            head["format"] not in range(1, FORMAT + 1)
            or not isinstance(head["rules"], str)
            or not isinstance(head["name"], str)
        ):
            raise self._damaged("its format, name or rules are missing or wrong")
        return head

    def _section(self, section: str, kind: type[T]) -> Iterator[T]:
        for place, item in enumerate(self._values(f"{section}.item"), 1):
            plain = json.loads(_AS_WRITTEN.encode(item), object_hook=self._book.from_json)
            self._checksum.add(plain)
            try:
                yield msgspec.convert(plain, kind)
            except msgspec.ValidationError as error:
                raise self._damaged(f"in number {place} of its {section}, {error}") from None
            self._progress(min(1, (self._passes + self._file.tell() / self._size) / self._PASSES))

    def _values(self, path: str) -> Iterator[Any]:
        self._passes += 1
        values: Iterator[Any] = ijson.items(self._rewound(), path)
        return values

    def _rewound(self) -> SimpleNamespace:
        self._file.seek(0)
        # Notepad adds a byte-order mark. Only `read` is passed on, as only it recodes.
        return SimpleNamespace(read=codecs.EncodedFile(self._file, "utf-8", "utf-8-sig").read)

    def _damaged(self, cause: str) -> Refusal:
        return Refusal("damaged", f"{self._source} is damaged: {cause}. Nothing was restored.")
