"""Records: the present state of a campaign, as the books keep it."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Protocol

from msgspec import Struct, field

from rollbook.core.names import fold
from rollbook.core.slots import Slotted

LONGEST_NOTES = 50_000  # characters on one sheet
MOST_VALUES = 500  # on one sheet

Data = dict[str, Any]
"""A JSON object."""


class Record(Struct, omit_defaults=True):
    """Something stored under a key. Defaults are not stored, so changing one needs a migration.

    If its id is a number, that is the entry that began it, in whose scene it stays. Any text in
    it that is a character's name follows a rename, except in the fields listed as `own_words`.
    """

    kind: ClassVar[str]
    own_words: ClassVar[tuple[str, ...]] = ()

    @property
    def id(self) -> str:
        raise NotImplementedError


class Supply(Struct, frozen=True, omit_defaults=True):
    """Something that a character counts, such as rations."""

    amount: int
    most: int | None = None

    def __str__(self) -> str:
        return str(self.amount) if self.most is None else f"{self.amount}/{self.most}"


class Condition(Struct, frozen=True, omit_defaults=True):
    """A modifier that stays on a character's rolls."""

    modifier: int
    on: tuple[str, ...] = ()  # traits and kinds of roll; with none, it is on every roll

    def __str__(self) -> str:
        if self.on:
            return f"{self.modifier:+} (on {', '.join(self.on)})"
        return f"{self.modifier:+}"


class Character(Record):
    """What the referee needs of a sheet in any book."""

    kind = "character"
    own_words: ClassVar[tuple[str, ...]] = ("traits", "supplies", "conditions")
    stats: ClassVar[tuple[str, ...]] = ()  # three letters of one of these mean nothing else
    numbers: ClassVar[tuple[str, ...]] = ()  # fields that are set and adjusted as traits are
    usual_stats: ClassVar[tuple[str, ...]] = ()  # those that a blank sheet has rows for
    rolls: ClassVar[tuple[str, ...]] = ()  # kinds of roll that a condition can be on

    name: str
    traits: dict[str, int] = field(default_factory=dict)
    hidden: bool = False
    retired: bool = False
    supplies: dict[str, Supply] = field(default_factory=dict)
    conditions: dict[str, Condition] = field(default_factory=dict)

    @property
    def is_up(self) -> bool:
        """Whether the character is still standing, and so is one of those that `NAME*` means."""
        return True

    @property
    def id(self) -> str:
        return fold(self.name)

    def vocabulary(self) -> list[str]:
        """Return the words that completion offers from this sheet."""
        return list(self.traits)


class ImportedFile(Struct, frozen=True):
    """What a file said of one character, when it was last imported."""

    source: str  # the file's name
    fingerprint: str  # of that character's text in it
    said: dict[str, str]  # each value, by what it is the value of


class Notes(Record):
    """Notes, written or imported. They are apart from the sheet, which every wound rewrites."""

    kind = "papers"  # as format 1 calls them
    own_words = ("notes", "files", "corrections", "blocks", "imported")
    privacy: ClassVar[str] = "no"  # as `note` takes it

    name: str
    notes: dict[str, str] = field(default_factory=dict)
    files: list[ImportedFile] = field(default_factory=list)  # the latest last
    corrections: dict[str, Data] = field(default_factory=dict)  # by a digest of the line
    blocks: list[str] = field(default_factory=list)  # digests of those that someone took whole
    imported: dict[str, int] = field(default_factory=dict)  # the few values that format 2 kept

    @property
    def id(self) -> str:
        return fold(self.name)


class PrivateNotes(Record):
    """Notes that not everyone may read. Being apart from `Notes`, they reach no copy or import."""

    own_words = ("notes",)
    privacy: ClassVar[str]  # as `note` takes it
    mark: ClassVar[str]  # what follows the label of each

    name: str
    notes: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return fold(self.name)


class PlayerNotes(PrivateNotes):
    """Those for a character's player and the GMs."""

    kind = "player-notes"
    privacy = "yes"
    mark = "private"


class GmNotes(PrivateNotes):
    """Those for the GMs alone."""

    kind = "gm-notes"
    privacy = "gm"
    mark = "GM only"


PRIVATE_NOTES: tuple[type[PrivateNotes], ...] = (PlayerNotes, GmNotes)


class Called(Struct, frozen=True, order=True, array_like=True):
    """When a character was called to a task. These sort in the order of the calls."""

    entry: int
    place: int  # among those whom that entry named


class Calls(Record):
    """The rolls that the GM has asked of a character.

    They are kept apart from the sheet, so that a call stands in the way of no undo.
    """

    kind = "calls"

    name: str
    tasks: dict[str, Called] = field(default_factory=dict)  # by id; some may have lapsed

    @property
    def id(self) -> str:
        return fold(self.name)


class HouseRules(Record, metaclass=Slotted):
    """A book's house rules: each field is an `option` whose default is the standard reading."""

    kind = "rules"

    @property
    def id(self) -> str:
        return ""

    def spell_out(self, rules: set[str], spelt: Callable[[str], str]) -> None:
        """Put full names in place of any traits that were shortened in these rules."""


class RulesText(Record):
    """The text from which a campaign's book is made, if that book has `from_text`."""

    kind = "rulebook"
    own_words = ("text",)

    text: str = ""

    @property
    def id(self) -> str:
        return ""


class Change(Struct, frozen=True):
    """One record, before and after an entry. None means that there was no such record."""

    key: str
    before: Data | None
    after: Data | None


class RecordSource(Protocol):
    """Stored records, by key."""

    def get(self, key: str) -> Data | None: ...

    def starting(self, prefix: str) -> Iterator[Data]:
        """Yield the records whose key starts with this, or with something that looks the same."""


def key_of(kind: type[Record], id: str) -> str:
    return f"{kind.kind}:{id}"


RULES_TEXT = key_of(RulesText, "")


def is_of(key: str, *kinds: type[Record]) -> bool:
    """Whether a key is that of a record of one of these kinds."""
    return any(key.startswith(key_of(kind, "")) for kind in kinds)
