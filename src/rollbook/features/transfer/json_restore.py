"""Restoring a JSON export, which is read an item at a time so that size costs no memory."""

import codecs
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import product
from types import SimpleNamespace
from typing import IO, Any, TypeVar

import ijson
import msgspec

from rollbook.core.context import CommandContext, Progress
from rollbook.core.dice import Dice, no_dice
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal
from rollbook.core.value_kinds import NAME
from rollbook.features.audit.verify import Tally
from rollbook.features.catching_up.model import Shape
from rollbook.features.catching_up.storage import Shapes, Sighting, Sightings
from rollbook.features.drafts.limits import MOST_DRAFTS
from rollbook.features.drafts.model import Draft
from rollbook.features.drafts.storage import Drafts
from rollbook.features.pictures.storage import Picture, Portrait
from rollbook.features.pictures.transfer import restore_picture, restore_portrait
from rollbook.features.reading.storage import Bookmarks
from rollbook.features.seats.members import Member, Members
from rollbook.features.seats.storage import Seats
from rollbook.features.transfer import copying_in
from rollbook.features.transfer.json_export import (
    AS_WRITTEN,
    FORMAT,
    KIND,
    Checksum,
    Stored,
    Unsent,
)
from rollbook.features.transfer.limits import LARGEST_EXPORT
from rollbook.language.verbs import Outdated
from rollbook.referee.feature import Features
from rollbook.referee.runtime import Runtime
from rollbook.referee.seat import OWNER, Seat
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database
from rollbook.store.entry import Entry
from rollbook.store.model import Post, Scene

T = TypeVar("T")

DEEPEST = 64  # lists and objects within each other

_BUILDING = 0.9  # of the time that a restore takes


def restore(
    database: Database, runtime: Runtime, file: IO[bytes], source: str, name: str | None
) -> Campaign:
    """Build and check the campaign apart, so that the write lock is held only to copy it in."""
    if file.seek(0, os.SEEK_END) > LARGEST_EXPORT:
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
    """Turn the errors that a damaged export causes into refusals."""
    try:
        yield
    except (ijson.JSONError, UnicodeError) as error:
        first_line, _, _ = str(error).partition("\n")
        cause = " ".join(first_line.split())
        raise Refusal("damaged", f"{source} is cut short, or is not JSON: {cause}") from error
    except (ArithmeticError, ValueError) as error:
        raise Refusal("damaged", f"{source} holds a number that is out of range.") from error
    except sqlite3.IntegrityError as error:
        raise Refusal("damaged", f"{source} holds the same item twice.") from error


def _require_readable_sheets(store: CampaignStore) -> None:
    CommandContext(store.book, store.log, Dice(no_dice), 0).every(store.book.sheet)


def _mark_all_read(store: CampaignStore) -> None:
    latest, _ = store.posts.latest()
    seats = [OWNER, *store.rows(Seats).taken()]
    for seat, scene in product(seats, store.scenes.every()):
        store.rows(Bookmarks).save(seat.number, scene.number, latest, None)


class _Restorer:
    _PASSES = 12  # over the file: one for each section, and the checksum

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
        """Make the campaign in an empty database, checking each section as it is read."""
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
        self._require_playable_rules(store)
        self._pictures(store)
        for post in self._section("posts", Post):
            store.posts.add(post, store.log.between(post.first, post.last))
            last_posted = post.last
        records = ((record.key, record.data) for record in self._section("records", Stored))
        tally.compare(records, last_posted)
        self._pasted_pages(store, last_posted)
        for unsent in self._section("drafts", Unsent):
            store.rows(Drafts).save(OWNER.number, self._draft(store, unsent))
        if list(self._values("checksum")) != [str(self._checksum)]:
            raise self._damaged("its checksum does not match, so it was changed after it was made")
        _require_readable_sheets(store)
        _mark_all_read(store)
        return store.campaign

    def _require_playable_rules(self, store: CampaignStore) -> None:
        """Rules in an export are anyone's input, as a rules file is."""
        try:
            self._book = store.book
        except Refusal as refusal:
            cause = refusal.cause.rstrip(".")
            raise self._damaged(f"its rules cannot be played. {cause}") from None

    def _pictures(self, store: CampaignStore) -> None:
        """Pictures in an export are anyone's input, as an upload is."""
        for picture in self._section("pictures", Picture):
            with self._unfit("picture"):
                restore_picture(store, picture)
        for portrait in self._section("portraits", Portrait):
            with self._unfit("portrait"):
                restore_portrait(store, portrait)

    @contextmanager
    def _unfit(self, what: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            cause = refusal.cause.rstrip(".")
            raise self._damaged(f"a {what} in it cannot be used. {cause}") from None

    def _pasted_pages(self, store: CampaignStore, last_posted: int) -> None:
        """Restore what keeps a forum's page from being played again."""
        for sighting in self._section("sightings", Sighting):
            if not 0 <= sighting.entry <= sighting.at <= last_posted:
                raise self._damaged("a pasted line names an entry that the log does not have")
            store.rows(Sightings).add(sighting)
        for shape in self._section("dice_lines", Shape):
            store.rows(Shapes).save(shape)

    def _draft(self, store: CampaignStore, unsent: Unsent) -> Draft:
        """Check a draft. It goes to whoever restores the campaign, who has the owner's seat."""
        catalogue = self._features.catalogue_of(store.book)
        unknown = self._damaged("a draft has an unknown scene or action")
        try:
            store.scenes.numbered(unsent.scene)
            actions = [catalogue.read_back(action) for action in unsent.actions.values()]
        except (Refusal, LookupError, TypeError):
            raise unknown from None
        # Only rules that a campaign keeps can have changed under a draft.
        if not store.keeps_rules and any(isinstance(action, Outdated) for action in actions):
            raise unknown
        if sum(store.rows(Drafts).voices(OWNER.number).values()) >= MOST_DRAFTS:
            raise self._damaged(f"it has more than {MOST_DRAFTS} drafts")
        return Draft(**msgspec.structs.asdict(unsent))

    def head(self) -> Data:
        """Read and check what the export says of itself: its kind, format, name and rules."""
        self._require_shallow()
        head = {key: next(self._values(key), None) for key in ("kind", "format", "name", "rules")}
        self._passes = 0
        if head["kind"] != KIND:
            raise Refusal("file", f"{self._source} is not a Rollbook export.")
        if isinstance(head["format"], int) and head["format"] > FORMAT:
            raise Refusal(
                "file", f"{self._source} is from a newer release. Upgrade Rollbook first."
            )
        has_known_format = head["format"] in range(1, FORMAT + 1)
        has_names = isinstance(head["name"], str) and isinstance(head["rules"], str)
        if not (has_known_format and has_names):
            raise self._damaged("its format, name or rules are missing or wrong")
        return head

    def _require_shallow(self) -> None:
        """The memory that ijson needs to find a path grows as the square of the depth."""
        depth = 0
        for event, _ in ijson.basic_parse(self._rewound()):
            if event in {"start_map", "start_array"}:
                depth += 1
                if depth > DEEPEST:
                    raise self._damaged("it is nested too deeply")
            elif event in {"end_map", "end_array"}:
                depth -= 1

    def _section(self, section: str, kind: type[T]) -> Iterator[T]:
        for place, item in enumerate(self._values(f"{section}.item"), 1):
            plain = json.loads(AS_WRITTEN.encode(item), object_hook=self._book.from_json)
            self._checksum.add(plain)
            try:
                yield msgspec.convert(plain, kind)
            except msgspec.ValidationError as error:
                raise self._damaged(f"in number {place} of its {section}, {error}") from None
            passes = self._passes + self._file.tell() / self._size
            self._progress(min(1, passes / self._PASSES))

    def _values(self, path: str) -> Iterator[Any]:
        """Make one more pass over the file, for the values at a path."""
        self._passes += 1
        values: Iterator[Any] = ijson.items(self._rewound(), path)
        return values

    def _rewound(self) -> SimpleNamespace:
        self._file.seek(0)
        # Notepad adds a byte-order mark. Only `read` is passed on, as only it recodes.
        return SimpleNamespace(read=codecs.EncodedFile(self._file, "utf-8", "utf-8-sig").read)

    def _damaged(self, cause: str) -> Refusal:
        return Refusal("damaged", f"{self._source} is damaged: {cause}. Nothing was restored.")
