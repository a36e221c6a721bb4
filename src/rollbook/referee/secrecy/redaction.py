"""Taking out of one entry what a seat other than the GM may not see."""

import re

from msgspec import convert
from msgspec.structs import replace

from rollbook.core.hints import with_hints
from rollbook.core.records import Character, Data, is_of
from rollbook.core.report import (
    BY_HAND,
    Ask,
    Block,
    Fact,
    Heading,
    Line,
    Report,
    Roll,
    State,
    waiting_on,
)
from rollbook.referee.secrecy.knowledge import Knowledge
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry

_BEHIND_THE_SCREEN = "Behind the screen"


class Redaction:
    def __init__(self, store: CampaignStore, knowledge: Knowledge, entry: Entry) -> None:
        self._store = store
        self._knowledge = knowledge
        self._entry = entry if knowledge.is_sender_of(entry) else _without_senders_part(entry)
        self._hidden = knowledge.hidden_in(entry)
        self._today = store.log.renames.today(entry.number)

    def report_and_result(self) -> tuple[Report, Data]:
        entry = self._entry
        if not self._knowledge.is_in_on(entry):
            return self._outside_of_a_secret(), {"waiting_on": [], "secret": True}
        if entry.is_all_hidden(self._hidden) and not entry.secret:
            return Report(_BEHIND_THE_SCREEN), {"waiting_on": []}
        seen = map(self._seen, entry.report.blocks)
        blocks = tuple(block for block in seen if block is not None)
        awaited = {"waiting_on": waiting_on(blocks)}
        if not self._hidden:
            return replace(entry.report, blocks=blocks), entry.result | awaited
        return self._without_unmet_names(blocks), self._public_result() | awaited

    def _outside_of_a_secret(self) -> Report:
        """A secret entry shows only that it happened, and what it did to open sheets."""
        entry = self._entry
        shown = set(entry.visibly_changed) - self._hidden
        states = [b for b in entry.report.blocks if isinstance(b, State) and b.who in shown]
        if entry.edits_sheets:  # it reports rows in place of states
            states += self._states_left(shown - {state.who for state in states})
        if entry.undoes:
            title = f"Undo #{entry.undoes}"
        elif entry.is_about_a_request:
            title = "Between a player and the GM"
        else:
            title = "A secret roll or change"  # To say which would tell whether dice were rolled.
        return Report(title, tuple(states))

    def _states_left(self, names: set[str]) -> list[State]:
        """How the entry left these characters."""
        book = self._store.book_after(self._entry.number)
        stored = (each.after for each in self._entry.changes if is_of(each.key, Character))
        sheets = (convert(each, book.sheet) for each in stored if each and each["name"] in names)
        return [State(sheet.name, book.condition(sheet)) for sheet in sheets]

    def _without_unmet_names(self, blocks: tuple[Block, ...]) -> Report:
        """A report of these blocks that names no hidden character whom nobody has met."""
        report = self._entry.report
        unmet = [name for name in self._hidden if not self._knowledge.has_met(self._today(name))]
        kept = tuple(block for block in blocks if not _mentions(block, unmet))
        brief = tuple(
            line for line in report.brief if self._seen(line) and not _mentions(line, unmet)
        )
        title = report.plain_title or report.title
        if _names_any(title, unmet):
            title = _BEHIND_THE_SCREEN
        return Report(title, kept, report.reason, brief=brief)

    def _public_result(self) -> Data:
        if self._entry.undoes:
            return {"undone": self._entry.undoes}
        return self._store.book.public(self._entry.result)

    def _seen(self, block: Block) -> Block | None:
        """The block as the seat may see it. One that does not say whom it is about is left out."""
        hidden = self._hidden
        match block:
            case Ask():
                return self._seen_ask(block)
            case _ if not hidden:
                return block
            case Roll(tells_of_sheet=True):
                return None
            case Roll() if block.who in hidden:
                note = BY_HAND if block.by_hand else ""
                return Roll(block.who, block.action, block.total, (), note=note)
            case Line() | Fact() | Heading() if block.about is not None:
                return None if block.about in hidden else block
            case Roll() | State() if block.who not in hidden:
                return block
        return None

    def _seen_ask(self, ask: Ask) -> Ask | None:
        """An entry lists all that is awaited of its cast, even what a secret roll asked."""
        name_today = self._today(ask.who)
        if not self._knowledge.may_know(replace(ask, who=name_today)):
            return None
        if ask.who in self._hidden or self._knowledge.hides(name_today):
            if ask.optional or ask.tells_of_sheet:
                return None
            return replace(ask, what=merely_awaited(ask.who), hint="")
        if self._knowledge.tells_a_secret(ask):
            return replace(ask, what=merely_awaited(ask.who))
        return ask


def merely_awaited(name: str) -> str:
    """What is said in place of a question that the seat may not read."""
    return f"{name} is awaited"


def _without_senders_part(entry: Entry) -> Entry:
    """What an import skipped is the file's own text, which may tell of a hidden character."""
    blocks = tuple(b for b in entry.report.blocks if not (isinstance(b, Line) and b.for_sender))
    result = {key: value for key, value in entry.result.items() if key != "skipped"}
    return replace(entry, report=replace(entry.report, blocks=blocks), result=result)


def _mentions(block: Block, names: list[str]) -> bool:
    return isinstance(block, Line) and _names_any(with_hints(block.text, block.hints), names)


def _names_any(text: str, names: list[str]) -> bool:
    """Whether one of the names is in the text as a whole word."""
    candidates = (name for name in names if name in text)
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in candidates)
