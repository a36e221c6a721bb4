"""What the referee needs from a rulebook."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from rollbook.core.action_lines import ActionLines
from rollbook.core.boards import Board
from rollbook.core.character_cards import Card, Cell, Colour
from rollbook.core.command import Command, Rolling, sheet_keys
from rollbook.core.context import CommandContext
from rollbook.core.hints import Hint
from rollbook.core.moves import Move
from rollbook.core.records import Character, Data, HouseRules
from rollbook.core.report import Fact
from rollbook.core.sheet_copies import SheetCopies
from rollbook.core.sheets import UPKEEP_LABELS, field_label, plain_facts, upkeep_data, upkeep_rows
from rollbook.core.tasks import Task
from rollbook.core.value_kinds import Value
from rollbook.core.vocabulary import Vocabulary

Handler = Callable[[CommandContext, Any], None]


class Pacing:
    """How commands that are sent together pass time. By default they pass none."""

    def as_one_post(self, commands: Sequence[Command], writer: Any) -> list[Command]:
        """Return the commands as they are played together in one post.

        `writer` is the sheet of the character whose prose goes with them, if any.
        """
        return list(commands)

    def following(self, command: Command, earlier: Sequence[tuple[Command, Data]]) -> Command:
        """Return a command as it is played, given the results of those before it in the post."""
        return command

    def for_prose(self, writer: Any, commands: Sequence[Command]) -> Command | None:
        """Return the command that writing as a character adds after these, if there is one."""
        return None


class Sample(Struct, frozen=True):
    """A short campaign to open at the table. It stops where someone has a move to make."""

    name: str
    pitch: str
    posts: Sequence[tuple[str, str, Sequence[str]]]  # speaker, prose, lines


class Prefill(Struct, frozen=True):
    """How a character's situation changes a form."""

    starts: Mapping[str, object] = {}  # by key
    only: Mapping[str, Sequence[str]] = {}  # the choices left for a key; none drops its field
    resets: Mapping[str, Mapping[str, str]] = {}  # changing this key sets those back to these
    note: str = ""
    no_blank: Sequence[str] = ()  # keys that cannot now be left out, so no choice says they can
    barred: Mapping[str, Collection[str]] = {}  # by key, the characters whom it would refuse
    has_unshown_choice: bool = False  # one has been made already, and `starts` is not it


class Side(Struct, frozen=True):
    """One character's part in an entry, as the form that amends it needs it."""

    kind: type[Command]
    starts: Mapping[str, object] = {}  # by key
    actions: Mapping[str, str] = {}  # for the key of a sum, how its roll is reported
    opener: type[Command] | None = None  # where the options that `kind` inherits come from
    settled: Sequence[str] = ()  # keys that this entry would refuse, so the form leaves them out


def _number_columns(sheet: Character) -> dict[str, Cell]:
    return {field_label(name): getattr(sheet, name) for name in sheet.numbers}


class Book(Struct, frozen=True, kw_only=True, eq=False):
    """All that the referee and the front ends know of a rulebook. docs/kit.md lists its fields."""

    title: str
    sheet: type[Character]
    handlers: Mapping[type[Command], Handler]
    """What each verb does. Every book has `add`, `set` and `sheet`."""

    condition: Callable[[Any], str]
    """How a character stands, in a few words."""

    house_rules: type[HouseRules] = HouseRules
    odds: Callable[[], Mapping[type[Command], Handler]] = dict
    """What answers `odds` for each verb. It is called late, so it may import slow things."""

    follow_up: Callable[[CommandContext], None] = lambda ctx: None
    """Applies whatever a command has set off, such as the end of a round."""

    copies: SheetCopies = SheetCopies()
    """Which of a sheet's values are wounds, for the copies in a scene apart."""

    pacing: Pacing = Pacing()
    awaited: Callable[[CommandContext, list[Any]], list[Move]] = lambda ctx, sheets: []
    """What is awaited from these characters, and from those whom they are up against."""

    action_lines: ActionLines = ActionLines()
    """The plain forms in which players state a move in a forum post."""

    under_way: Callable[[CommandContext], dict[int, str]] = lambda ctx: {}
    """Each encounter in a line, by the entry that began it."""

    task: type[Task] | None = None
    """The book's subclass of `Task`, if it has the verbs `task` and `call`."""

    opponents: Callable[[CommandContext, Any], list[str]] = lambda ctx, sheet: []
    """The names of those whom a character is up against."""

    describe: Callable[[Any], Data] = lambda sheet: to_builtins(asdict(sheet))
    """A sheet as the JSON has it."""

    facts: Callable[[CommandContext, Any], list[Fact]] = lambda ctx, sheet: plain_facts(sheet)
    """A sheet as the rows that people read."""

    list_rows: tuple[str, ...] = ("Traits",)
    """The labels of the rows that are lists, of which a request shows just what changes."""

    as_written: Callable[[Any], Data] = asdict
    """A sheet as the fields of the `add` command that would make it."""

    from_json: Callable[[Data], Data] | None = None
    """Given each object of an export, puts back the ".0" that JavaScript drops from a number."""

    public: Callable[[Data], Data] = lambda result: {}
    """The part of a result that gives nothing away about a hidden sheet."""

    outcome: Callable[[Data], str] = lambda result: ""
    """How a result came out, in a few words for the log. It may be given only the public part."""

    vocabulary: Vocabulary = Vocabulary()
    costs: Callable[[Any], dict[str, int]] | None = None
    """The sheet's own record of what each power costs, if it keeps one. An import writes in it."""

    not_copied: tuple[str, ...] = ()
    """The keys of `add` that a character who is made `like=` another does not take from them."""

    card: Callable[[Any], Card] | None = None
    """By default a card has one tag, the character's condition."""

    columns: Callable[[Any], Mapping[str, Cell]] = _number_columns
    """A character's cells in the overview, by heading."""

    colour: Colour = "green"
    prefills: Mapping[type[Command], Callable[[CommandContext, Any], Prefill]] = {}
    """For each verb that has one, how a character's situation changes its form."""

    sides: Callable[[Command, Data], Mapping[str, Side]] = lambda command, result: {}
    """Each character's part in an entry, by name, if the parts are amended one at a time."""

    boards: Callable[[CommandContext, list[Any]], list[Board]] = lambda ctx, sheets: []
    """The encounters that these characters are in."""

    openings: Callable[[Any, list[Any]], list[Hint]] = lambda sheet, present: []
    """What a character could do for, or about, the others in a scene."""

    can_act: Callable[[Any], bool] = lambda sheet: True
    """Whether anything at all is left for a character to do, even if it is only to rest."""

    can_roll: Callable[[Any], bool] = lambda sheet: True
    """Whether a character is in a state to answer a call."""
    allows: Callable[[CommandContext, Any, type[Command]], bool] = lambda ctx, sheet, verb: True
    """Whether a character could use a verb now. The table offers none that they could not."""

    warning: Callable[[CommandContext, Any, Sequence[Command]], str] = lambda ctx, sheet, post: ""
    """A warning, if these commands, sent as one post, could be the end of this character."""

    overdue: str = ""
    """What the referee plays when a deadline passes, as a sentence."""

    rules_page: str = ""
    """The name of a Markdown file beside the module of its `sheet`, which the table shows."""

    sample: Sample | None = None
    demo: str = ""
    """Lines that `rollbook demo` plays, with any dice. By default, the sample's."""

    from_text: "Callable[[str], Book] | None" = None
    """Makes one campaign's book from the rules that it keeps in its log, or refuses them."""

    starters: Callable[[], Mapping[str, str]] = dict
    """Texts for `from_text` that a campaign can begin with, by the name that `new` takes."""

    def rows(self, ctx: CommandContext, sheet: Character) -> list[Fact]:
        """Return a sheet's rows: the book's facts, with its supplies and conditions.

        Those two go before the row State, because an import takes that as the last.
        """
        facts = self.facts(ctx, sheet)
        labels = [fact.label for fact in facts]
        place = labels.index("State") if "State" in labels else len(facts)
        upkeep = [Fact(label, text) for label, text in upkeep_rows(sheet).items() if text]
        return [*facts[:place], *upkeep, *facts[place:]]

    def is_list_row(self, label: str) -> bool:
        """Whether a sheet's row lists separate values, as supplies and conditions always do."""
        return label in self.list_rows or label in UPKEEP_LABELS

    def data(self, sheet: Character) -> Data:
        """Return a sheet as JSON: the book's description, with its supplies and conditions."""
        return self.describe(sheet) | upkeep_data(sheet)

    @property
    def sheet_keys(self) -> dict[str, Value[Any]]:
        """The keys that `add` takes besides traits, with the kind of value that each holds."""
        add = next(kind for kind in self.handlers if kind.verb() == "add")
        return {slot.key: slot.spec.value for slot in sheet_keys(add)}

    @property
    def usual_roll(self) -> type[Command] | None:
        """The verb that "roll" means to its players: the first that rolls for a character."""
        for kind in self.handlers:
            if issubclass(kind, Rolling) and kind.is_personal():
                return kind
        return None
