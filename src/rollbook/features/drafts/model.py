"""A draft, and a page's copy of one."""

from msgspec import Struct, field

from rollbook.core.records import Data

NARRATOR, OUT_OF_CHARACTER = "", " ooc"  # voices, like a character; no name starts with a space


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
