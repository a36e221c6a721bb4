"""The JSON export of a whole campaign, written an item at a time so that size costs no memory."""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import IO, Annotated

import msgspec

from rollbook.core.records import Data
from rollbook.features.catching_up.storage import Shapes, Sightings
from rollbook.features.drafts.storage import Drafts
from rollbook.features.pictures.storage import Pictures
from rollbook.features.pictures.transfer import exported_pictures
from rollbook.features.seats.members import Members
from rollbook.features.seats.storage import Seats
from rollbook.referee.seat import Seat
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.codec import dump

KIND = "Rollbook campaign"
FORMAT = 3

AS_WRITTEN = msgspec.json.Encoder(decimal_format="number")
_SORTED = msgspec.json.Encoder(order="sorted")


class Stored(msgspec.Struct, frozen=True):
    """A record as it stands, against which a restored log is checked."""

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
            text = _SORTED.encode(json.loads(text, parse_float=_int_if_whole))
        self._hash.update(text)

    def __str__(self) -> str:
        return self._hash.hexdigest()


def _int_if_whole(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def write(store: CampaignStore, file: IO[bytes], exporter: Seat) -> None:
    """Write the campaign. Drafts are private, so only the exporter's own go with it."""
    campaign = store.campaign
    length = store.log.length()
    sections: dict[str, Iterable[object]] = {
        "seats": store.rows(Seats).ever(),
        "members": store.rows(Members).uninvited(),
        "scenes": store.scenes.every(),
        "entries": store.log.between(1, length),
        "pictures": exported_pictures(store, exporter),
        "portraits": store.rows(Pictures).portraits(),
        "posts": store.posts.since(0),
        "records": (Stored(key, data) for key, data in store.log.records()),
        "sightings": store.rows(Sightings).every(),
        "dice_lines": filter(None, [store.rows(Shapes).get()]),
        "drafts": (
            Unsent(draft.scene, draft.voice, draft.prose, draft.lines, draft.actions, draft.queued)
            for draft in store.rows(Drafts).unsent(exporter.number)
        ),
    }
    head = {"kind": KIND, "format": FORMAT, "name": campaign.name, "rules": campaign.book}
    file.write(dump(head).removesuffix("}").encode())
    checksum = Checksum(campaign.book, FORMAT)
    posts, _ = store.posts.latest()
    total = length + posts + 1
    done = 0
    for section, items in sections.items():
        file.write(f',\n"{section}":['.encode())
        for place, item in enumerate(items):
            plain = msgspec.to_builtins(item)
            checksum.add(plain)
            separator = b",\n" if place else b"\n"
            file.write(separator + AS_WRITTEN.encode(plain))
            done += 1
            store.progress(min(1, done / total))
        file.write(b"]")
    file.write(f',\n"checksum":"{checksum}"}}\n'.encode())
