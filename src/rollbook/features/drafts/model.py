"""A draft, and a page's copy of one."""

from msgspec import Struct, field

from rollbook.core.records import Data

# A draft's voice is a character's name, or one of these. No name starts with a space.
NARRATOR = ""
OUT_OF_CHARACTER = " ooc"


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


class Moved(Struct, frozen=True, omit_defaults=True):
    """Where the draft with this id went when its character was renamed."""

    id: int
    to_voice: str
    to_id: int
    named_at: int | None = None  # if set, only pages that were made at this entry follow it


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
    queued: int = 0  # how many actions have ever been added
    heard: dict[str, Writing] = field(default_factory=dict)  # the latest from each recent page
    edits_heard: dict[str, int] = field(default_factory=dict)  # by page; it outlasts `heard`
    corrects: int = 0  # the post that it is, with changes made before the writer knew it was sent
    corrected: Corrected | None = None  # the latest such draft to be sent
    moves: tuple[Moved, ...] = ()
    clashed: bool = False  # a merge has kept two versions of a passage in it

    @property
    def is_empty(self) -> bool:
        return not (self.prose.strip() or self.lines.strip() or self.actions)
