"""All that a rulebook may import from Rollbook. docs/kit.md describes each of these names."""

from typing import TYPE_CHECKING

from rollbook.core.action_lines import ActionLines, clauses
from rollbook.core.boards import Board, Place
from rollbook.core.book import Book, Handler, Pacing, Prefill, Sample, Side
from rollbook.core.character_cards import Card, Cell, Colour, Gauge, Tag
from rollbook.core.command import Command, Enrolling, Habits, Menu, Rolling, SheetCommand, Who
from rollbook.core.conditions import conditions_on
from rollbook.core.context import CommandContext, die_term
from rollbook.core.dice import Die
from rollbook.core.doubtful_signs import require_whole_sum
from rollbook.core.hints import Blank, Hint
from rollbook.core.list_commands import ALSO, for_each
from rollbook.core.moves import Button, Move
from rollbook.core.names import (
    MINUS_SIGNS,
    by_whole_words,
    distinct,
    exactly,
    fitting,
    fold,
    pick,
    quote,
    rejoined,
    resembling,
)
from rollbook.core.records import Character, Data, HouseRules, Record
from rollbook.core.refusal import Refusal, RefusedPart
from rollbook.core.report import BY_HAND, EVERYONE, Fact, Line, Roll, Term, modifier, total_of
from rollbook.core.sheet_copies import SheetCopies
from rollbook.core.sheet_verbs import (
    COUNT,
    LIKE,
    SHEET_VERBS,
    Add,
    Adjust,
    Set,
    ShowSheet,
)
from rollbook.core.sheet_verbs import add as handle_add
from rollbook.core.sheet_verbs import adjust as handle_adjust
from rollbook.core.sheet_verbs import set_ as handle_set
from rollbook.core.sheet_verbs import show as handle_sheet
from rollbook.core.sheets import editing, enrolling, rated, show_sheet
from rollbook.core.slots import Option, Word, option, pairs, required, slots, switch, word
from rollbook.core.sums import Sum, read_sum
from rollbook.core.task_verbs import Call, TaskCommand
from rollbook.core.task_verbs import call as handle_call
from rollbook.core.task_verbs import set_task as handle_task
from rollbook.core.tasks import (
    TASK,
    Task,
    open_task,
    tell_lacking,
)
from rollbook.core.tasks import State as TaskState
from rollbook.core.tasks import attempted as end_attempt
from rollbook.core.tasks import awaited as called_rolls
from rollbook.core.tasks import sum_for as task_sum
from rollbook.core.traits import (
    NEW,
    move_traits,
    require_whole_value,
    stats_named,
    trait_meant,
    traits_meant,
    usable_name,
    write_traits,
)
from rollbook.core.value_kinds import (
    AMOUNT,
    CHANGE,
    CHARACTER,
    CHARACTERS,
    LABELS,
    NAME,
    NUMBER,
    RATING,
    STATED,
    SUM,
    SWITCH,
    TEXT,
    Choice,
    ListOf,
    Name,
    Number,
    Pick,
    Rated,
    SignDoubt,
    Signed,
    needless_sign,
)
from rollbook.core.vocabulary import Vocabulary
from rollbook.core.wording import counted, listed
from rollbook.dice.counting import add_die
from rollbook.dice.formulas import Pool as DicePool
from rollbook.dice.odds import spread_of as dice_spread

if TYPE_CHECKING:
    from rollbook.core.chances import D20, Chances, bar, exact, likelihood, percent
else:

    def __getattr__(name: str) -> object:
        """Load the names for odds on first use, because fractions would slow every command."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from rollbook.core import chances

        return getattr(chances, name)


__all__ = [
    "ALSO",
    "AMOUNT",
    "BY_HAND",
    "CHANGE",
    "CHARACTER",
    "CHARACTERS",
    "COUNT",
    "D20",
    "EVERYONE",
    "LABELS",
    "LIKE",
    "MINUS_SIGNS",
    "NAME",
    "NEW",
    "NUMBER",
    "RATING",
    "SHEET_VERBS",
    "STATED",
    "SUM",
    "SWITCH",
    "TASK",
    "TEXT",
    "ActionLines",
    "Add",
    "Adjust",
    "Blank",
    "Board",
    "Book",
    "Button",
    "Call",
    "Card",
    "Cell",
    "Chances",
    "Character",
    "Choice",
    "Colour",
    "Command",
    "CommandContext",
    "Data",
    "DicePool",
    "Die",
    "Enrolling",
    "Fact",
    "Gauge",
    "Habits",
    "Handler",
    "Hint",
    "HouseRules",
    "Line",
    "ListOf",
    "Menu",
    "Move",
    "Name",
    "Number",
    "Option",
    "Pacing",
    "Pick",
    "Place",
    "Prefill",
    "Rated",
    "Record",
    "Refusal",
    "RefusedPart",
    "Roll",
    "Rolling",
    "Sample",
    "Set",
    "SheetCommand",
    "SheetCopies",
    "ShowSheet",
    "Side",
    "SignDoubt",
    "Signed",
    "Sum",
    "Tag",
    "Task",
    "TaskCommand",
    "TaskState",
    "Term",
    "Vocabulary",
    "Who",
    "Word",
    "add_die",
    "bar",
    "by_whole_words",
    "called_rolls",
    "clauses",
    "conditions_on",
    "counted",
    "dice_spread",
    "die_term",
    "distinct",
    "editing",
    "end_attempt",
    "enrolling",
    "exact",
    "exactly",
    "fitting",
    "fold",
    "for_each",
    "handle_add",
    "handle_adjust",
    "handle_call",
    "handle_set",
    "handle_sheet",
    "handle_task",
    "likelihood",
    "listed",
    "modifier",
    "move_traits",
    "needless_sign",
    "open_task",
    "option",
    "pairs",
    "percent",
    "pick",
    "quote",
    "rated",
    "read_sum",
    "rejoined",
    "require_whole_sum",
    "require_whole_value",
    "required",
    "resembling",
    "show_sheet",
    "slots",
    "stats_named",
    "switch",
    "task_sum",
    "tell_lacking",
    "total_of",
    "trait_meant",
    "traits_meant",
    "usable_name",
    "word",
    "write_traits",
]
