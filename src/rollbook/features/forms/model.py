"""A form, as plain values that a page can draw."""

from collections.abc import Mapping

from msgspec import Struct, field

from rollbook.core.command import Command
from rollbook.core.records import Character, Data
from rollbook.core.slots import Slot
from rollbook.core.value_kinds import Pick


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
    is_needed: bool = False  # left out, it would not mean "none", so it may not be emptied
    is_given: bool = False  # by whatever opened the form
    present: object = None  # what it would have started as otherwise


class FormPlan(Struct, frozen=True):
    kind: type[Command]
    fields: list[FieldPlan]
    fixed: Data  # values that the page decides, such as the character
    sheet: Character | None  # a bare one, with only its name and traits
    edits: bool  # only what differs from its start is sent
    restates: bool = False  # all is sent, but a field that was left alone takes its present value
    traits: dict[str, int | None] | None = None
    note: str = ""
    resets: Mapping[str, Mapping[str, str]] = {}
    has_unshown_choice: bool = False  # one has been made already, and the fields are not it
    narrowed: bool = False  # it offers only those who are in the scene
    sides: list[str] = field(default_factory=list)  # whose roll an amendment could change
