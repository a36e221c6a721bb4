"""Scenes and posts, as plain values."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.wording import listed

LONGEST_PROSE = 20_000


class Audience(Struct, frozen=True, omit_defaults=True):
    """Who may read a private thing, besides the GMs. What everyone may read has none."""

    seats: tuple[int, ...] = ()
    players_of: tuple[str, ...] = ()  # whoever plays these characters today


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
    apart: bool = False  # it is played on copies of the sheets
    reopened: datetime | None = None  # its deadlines count from then
    starter: int = 0  # a seat
    edits: int = 0  # to its prose, counted so that open pages notice them
    latest_edits: tuple[Edit, ...] = ()
    copied: tuple[Copied, ...] = ()
    private: bool = False
    pinned: bool = False
    about: str = ""  # a line of description
    shares_title: bool = False  # with an earlier one, of which its starter did not know

    @property
    def audience(self) -> Audience | None:
        """Only being named in a private scene lets a player read it. Acting there does not."""
        return Audience(players_of=self.named) if self.private else None

    @property
    def time(self) -> int:
        """Whose records its lines use: its own number while it is apart and open, or else 0."""
        return self.number if self.apart and not self.closed else 0

    def copied_by(self, seat: int) -> Copied:
        """What the seat last copied, which is an empty stretch if it has copied nothing."""
        for stretch in self.copied:
            if stretch.seat == seat:
                return stretch
        return Copied(seat, first=1, last=0)


class Part(Struct, frozen=True, omit_defaults=True):
    """A stretch of a post's prose. One with an audience is a whisper."""

    text: str
    audience: Audience | None = None
    to: tuple[str, ...] = ()  # the people in that audience, apart from the author
    tags: tuple[str, str] = ("", "")  # on either side of the text, as they were typed


class Mention(Struct, frozen=True, omit_defaults=True):
    """An `@Name` in a post. Whom it means is settled when it is written."""

    name: str
    seat: int  # the owner's stands for any GM
    at: datetime
    after: int  # the latest post at that time, since only a later one answers it
    entry: int  # the latest at that time, from which renames are followed
    audience: Audience | None = None
    short: str = ""  # the first or last word of the name, if only that was written

    def within(self, part: Part) -> "Mention":
        return replace(self, audience=part.audience)


class Post(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int
    scene: int
    at: datetime
    by: str
    seat: int = 0
    speaker: str = ""
    prose: str = ""  # without its whispers, so that only code which asks for them has them
    parts: tuple[Part, ...] = ()  # all of the prose, if it has a whisper
    mentions: tuple[Mention, ...] = ()  # the filter gives these to nobody
    ooc: bool = False  # out of character
    edited: bool = False
    whispers_edited: bool = False
    first: int  # its entries; there are none if `last` is the lower
    last: int
    request: str | None = None  # the sender's id for it, by which a repeat is known
    digest: str = ""  # of what was sent under that id
    refused: str = ""  # why its later commands were not played

    @property
    def written(self) -> str:
        """The prose as its author would edit it, with its whispers in their tags."""
        if not self.parts:
            return self.prose
        return "".join(part.text.join(part.tags) for part in self.parts)

    def readers_of(self, whisper: Part) -> str:
        """Who can read one of its whispers, in words."""
        author = [] if self.by == "GM" else [self.by]
        return listed([*author, *whisper.to, "the GM"], most=len(whisper.to) + 2)

    @property
    def is_only_whispered(self) -> bool:
        """Whether it has never had any prose for everyone."""
        has_whispered = bool(self.parts) or self.whispers_edited
        return has_whispered and not (self.prose or self.edited)


class LastPost(Struct, frozen=True):
    number: int
    scene: int
    at: datetime
