"""What front ends may hold of a campaign: plain values, with no way to the file."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from hashlib import sha256
from typing import Literal

from msgspec import Struct, field

from rollbook.core.cards import Card, Cell
from rollbook.core.command import Command
from rollbook.core.hints import Hint
from rollbook.core.moves import Move
from rollbook.core.records import Character, Condition, Data, Record, Supply
from rollbook.core.report import Report
from rollbook.core.slots import Slot
from rollbook.core.tasks import Task
from rollbook.core.values import Pick
from rollbook.core.wording import listed

DEFAULT_PORT = 8420
QUIET = 0.1  # seconds without a write, after which the file alone is made whole
LONGEST_PROSE = 20_000
NARRATOR, OUT_OF_CHARACTER = "", " ooc"  # voices, like a character; no name starts with a space
MOST_UNREAD = 100
LARGEST_GROUP_CAMPAIGN = 100_000_000  # characters of its entries, posts and drafts
MOST_GROUP_CAMPAIGNS = 20
MOST_COMMANDS = 20  # in one post


class Campaign(Struct, frozen=True):
    id: int
    name: str
    book: str
    slug: str
    group: str = ""  # that started it, if the host did not

    @property
    def label(self) -> str:
        """For the host, since two groups may use one name."""
        return f"{self.name} ({self.group})" if self.group else self.name


class Seat(Struct, frozen=True, omit_defaults=True):
    number: int
    person: str
    role: str
    plays: tuple[str, ...] = ()
    revoked: bool = False  # the row stays, so that its number is never given to another

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def acts_for(self, name: str) -> bool:
        return self.is_gm or name in self.plays

    def may_use(self, kind: type[Command]) -> bool:
        return self.is_gm or not (kind.gm_only or (kind.logged and self.role != "player"))

    def __str__(self) -> str:
        role = "GM" if self.is_gm else self.role
        return f"plays {listed(self.plays)}" if self.plays else role


OWNER = Seat(0, "GM", "gm")
"""The seat of whoever holds the file."""
PUBLIC = Seat(-1, "Anyone", "spectator")
DEADLINE = Seat(-2, "The deadline", "gm")
VISITING_HOST = Seat(-3, "The host", "gm")  # at a group's campaign, where its founder is the owner


class Account(Struct, frozen=True):
    id: str  # starts with its platform, as in "discord 1234"
    person: str  # the name for a new seat


class Copied(Struct, frozen=True):
    """The stretch of a scene's posts that a seat last copied for a forum."""

    seat: int
    first: int
    last: int


class Scene(Struct, frozen=True, omit_defaults=True):
    number: int
    title: str
    named: tuple[str, ...] = ()  # in its cast, whether or not they have acted there
    thread: str = ""  # its address on a forum
    closed: bool = False
    reopened: datetime | None = None  # its deadlines count from then
    starter: int = 0  # a seat
    edits: int = 0  # to its prose, counted so that open pages notice them
    copied: tuple[Copied, ...] = ()

    def copied_by(self, seat: int) -> Copied:
        return next((each for each in self.copied if each.seat == seat), Copied(seat, 1, 0))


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


class Submission(Struct, frozen=True):
    commands: Sequence[Command] = ()
    prose: str = ""
    speaker: str = ""  # the character whose prose it is
    ooc: bool = False
    scene: int | None = None  # by default the seat's own choice, or else that of the latest post
    request: str | None = None  # a repeat of this id gets the first post again
    seen: int | None = None  # the latest entry that the sender knew of
    may_reveal: bool = True  # whether it may publish a hidden character's name without asking

    @property
    def digest(self) -> str:
        sent = "\n".join([*map(str, self.commands), self.speaker, self.prose])
        return sha256(sent.encode(errors="replace")).hexdigest()[:16]


class Deadline(Struct, frozen=True):
    warning: datetime  # when those who are awaited are told that it is near
    due: datetime


Urgency = Literal["in time", "near", "overdue"]


class Wait(Struct, frozen=True):
    move: Move
    since: datetime
    deadline: Deadline | None
    urgency: Urgency
    scene: int
    players: list[Seat]  # who can answer it; if nobody, it is the GM's

    @property
    def due(self) -> datetime | None:
        return self.deadline.due if self.deadline else None

    @property
    def is_overdue(self) -> bool:
        return self.urgency == "overdue"

    def is_asked_of(self, seat: Seat) -> bool:
        if not self.players:
            return seat.is_gm
        return any(seat.number == player.number for player in self.players)

    def falls_to(self, seat: Seat) -> bool:
        """A move that is overdue is the GM's too. Its player may still make it."""
        return self.is_asked_of(seat) or (self.is_overdue and seat.is_gm)


class Request(Record):
    """A player's command that waits for approval. The entry of that number holds the command."""

    kind = "request"
    own_words = ("person", "own", "newcomers", "detail")

    number: int
    seat: int
    person: str
    own: tuple[str, ...]  # the player's characters whom it would change, as they were then named
    newcomers: tuple[str, ...]  # a hidden character may have one of these names, and be renamed
    detail: str

    @property
    def characters(self) -> tuple[str, ...]:
        return self.own + self.newcomers

    @property
    def what(self) -> str:
        return f"{self.person}'s request {self.number} for {listed(self.characters, most=3)}"

    @property
    def id(self) -> str:
        return str(self.number)


class Opening(Struct, frozen=True):
    """What a form is opened for."""

    subject: str = ""  # a character, a seat or a scene
    scene: int | None = None  # whose cast it offers; with none, it offers everyone
    given: Mapping[str, str] = {}  # what fields start as, by key
    entry: int | None = None  # to amend, with the side as the subject


class FieldPlan(Struct, frozen=True):
    slot: Slot
    start: object
    picks: list[Pick]
    up_front: bool


class FormPlan(Struct, frozen=True):
    kind: type[Command]
    fields: list[FieldPlan]
    fixed: Data  # values that the page decides, such as the character
    sheet: Character | None  # a bare one, with only its name and traits
    edits: bool  # only what differs from its start is sent
    traits: dict[str, int | None] | None = None
    note: str = ""
    resets: Mapping[str, Mapping[str, str]] = {}
    narrowed: bool = False  # it offers only those who are in the scene
    sides: list[str] = field(default_factory=list)  # whose roll an amendment could change


class Result(Struct, frozen=True):
    """An entry as it now stands."""

    number: int
    at: datetime
    by: str
    report: Report  # with what it then awaited
    receipt: str
    sealed: bool
    own_line: str  # empty unless it is sealed and this seat sent it
    standing: bool  # whether it can still be undone
    rolled: bool
    bookkeeping: bool


class CastMember(Struct, frozen=True):
    name: str
    traits: dict[str, int]
    hidden: bool
    card: Card
    condition: str = ""
    is_open: bool = True  # whether this seat may see their sheet
    supplies: Mapping[str, Supply] = {}
    conditions: Mapping[str, Condition] = {}


class LastPost(Struct, frozen=True):
    number: int
    scene: int
    at: datetime


class OverviewRow(Struct, frozen=True):
    name: str
    cells: Mapping[str, Cell]  # by heading
    last_post: LastPost | None


class Overview(Struct, frozen=True):
    columns: list[str]
    rows: list[OverviewRow]


class Writing(Struct, frozen=True):
    """A draft as a page now has it."""

    scene: int
    voice: str
    id: int
    prose: str
    lines: str
    prose_was: str = ""  # as the page last had it from the server
    lines_was: str = ""
    writer: str = ""  # the page, unless it runs no script
    edits: int = 0  # how many that page has made
    edits_was: int = 0  # and how many it had made when it last heard from the server


class Moved(Struct, frozen=True):
    """Where the draft with this id went when its character was renamed."""

    id: int
    to_voice: str
    to_id: int


class Corrected(Struct, frozen=True):
    """The draft with this id became an edit of this post."""

    id: int
    post: int


class Draft(Struct, omit_defaults=True):
    """One seat's next post in a scene, in one voice. Its id goes up when it is posted."""

    scene: int
    voice: str
    id: int = 0
    prose: str = ""
    lines: str = ""
    actions: dict[str, Data] = field(default_factory=dict)  # commands, each under its own id
    queued: int = 0  # actions ever
    heard: dict[str, Writing] = field(default_factory=dict)  # the latest from each recent page
    corrects: int = 0  # the post that it is, with changes made before the writer knew it was sent
    corrected: Corrected | None = None  # the latest such draft to be sent
    moves: tuple[Moved, ...] = ()
    clashed: bool = False  # a merge has kept two versions of a passage in it

    @property
    def is_empty(self) -> bool:
        return not (self.prose.strip() or self.lines.strip() or self.actions)


class Thread(Struct, frozen=True):
    """Some of a scene's posts, with where the pages on either side start."""

    posts: list[Post]
    earlier: int | None
    later: int | None
    unread: int | None  # the first post that this seat has not read


class SceneSummary(Struct, frozen=True):
    scene: Scene
    unread: int  # counted up to MOST_UNREAD
    waits: list[Wait]
    latest: Post | None


class Attempt(Struct, frozen=True):
    roll: Command
    chance: str  # of success


class PlannedTask(Struct, frozen=True):
    task: Task
    attempts: list[Attempt]  # those that the seat could make with one tap
    called: dict[str, Command]  # who is awaited, each with what withdraws their call
    call: Command | None  # to all the rest of the party


class MissionPlan(Struct, frozen=True):
    kind: type[Command]  # the book's verb that makes and changes a task
    tasks: list[PlannedTask]


class Choices(Struct, frozen=True):
    can_act: bool
    suggested: list[type[Command]]
    openings: list[Hint]


class Notice(Struct, frozen=True):
    number: int
    at: datetime
    key: str  # what it is about, so that it is made once
    title: str
    text: str
    scene: int
    post: int  # whoever has read this one has seen it; 0 if no post tells of it


class Device(Struct, omit_defaults=True):
    """A browser's push subscription."""

    endpoint: str
    p256dh: str
    auth: str
    told: int = 0  # the last notice that needs no sending
    failures: int = field(default=0, name="refusals")  # in a row
    cause: str = ""  # of the latest failure
    resting_until: datetime | None = None  # after a failure
    held_until: datetime | None = None  # because its push service asked for that
    has_ended: bool = False  # it is kept so that its browser can renew it
    wants_test: bool = False


class Listener(Struct, omit_defaults=True):
    """A seat that wants notices."""

    seat: int
    wants_posts: bool = False
    last_post: int = 0
    standing: list[str] = field(default_factory=list)  # the keys of its open moves
    notices: list[Notice] = field(default_factory=list)
    devices: list[Device] = field(default_factory=list)
