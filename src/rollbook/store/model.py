"""Scenes and posts, as plain values."""

from datetime import datetime

from msgspec import Struct

LONGEST_PROSE = 20_000


class Copied(Struct, frozen=True):
    """The stretch of a scene's posts that a seat last copied for a forum."""

    seat: int
    first: int
    last: int
    edits_before: int = 0  # the scene's count of edits at the copy before that one
    edits: int = 0  # and at that copy


class Edit(Struct, frozen=True):
    """The latest change to a post's prose."""

    post: int
    count: int  # the scene's count of edits, once it was made


class Scene(Struct, frozen=True, omit_defaults=True):
    number: int
    title: str
    named: tuple[str, ...] = ()  # in its cast, whether or not they have acted there
    thread: str = ""  # its address on a forum
    closed: bool = False
    reopened: datetime | None = None  # its deadlines count from then
    starter: int = 0  # a seat
    edits: int = 0  # to its prose, counted so that open pages notice them
    latest_edits: tuple[Edit, ...] = ()
    copied: tuple[Copied, ...] = ()

    def copied_by(self, seat: int) -> Copied:
        """What the seat last copied, which is an empty stretch if it has copied nothing."""
        for stretch in self.copied:
            if stretch.seat == seat:
                return stretch
        return Copied(seat, first=1, last=0)


class Post(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    scene: int
    at: datetime
    by: str
    seat: int = 0
    speaker: str = ""
    prose: str = ""
    ooc: bool = False  # out of character
    edited: bool = False
    first: int  # its entries; there are none if `last` is the lower
    last: int
    request: str | None = None  # the sender's id for it, by which a repeat is known
    digest: str = ""  # of what was sent under that id
    refused: str = ""  # why its later commands were not played


class LastPost(Struct, frozen=True):
    number: int
    scene: int
    at: datetime
