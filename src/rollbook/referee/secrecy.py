"""The one place that decides what a seat may see.

Where a hidden sheet is involved, only what is known to be harmless gets through.
"""

import re
from collections.abc import Callable, Iterator

from msgspec import convert
from msgspec.structs import replace

from rollbook.core.dice import Die
from rollbook.core.hints import with_hints
from rollbook.core.moves import Move
from rollbook.core.names import fold
from rollbook.core.records import Character, Data, key_of
from rollbook.core.report import (
    BY_HAND,
    Answer,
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
from rollbook.referee.character_lookup import CharacterLookup
from rollbook.referee.seat import Seat
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry
from rollbook.store.model import Post, Scene


class SecrecyFilter:
    """To be used inside one transaction of the database."""

    def __init__(self, store: CampaignStore, seat: Seat) -> None:
        self.seat = seat
        self.characters = CharacterLookup(store.log, self.knows, self._seems_up)
        self._log, self._book = store.log, store.book

    def hides(self, name: str) -> bool:
        """Whether this character's sheet is kept from the seat."""
        return not self.seat.acts_for(name) and self._log.is_hidden(name)

    def knows(self, name: str) -> bool:
        """A hidden character's very name is unknown until they act in the open."""
        return not self.hides(name) or self._log.has_been_met(name)

    def _seems_up(self, name: str) -> bool:
        stored = self._log.get(key_of(Character, fold(name)))
        return self.hides(name) or convert(stored, self._book.sheet).is_up

    def own_in_play(self) -> list[str]:
        return [name for name in self.seat.plays if not self.characters.is_retired(name)]

    def other_seat(self, seat: Seat) -> Seat:
        return replace(seat, plays=tuple(filter(self.knows, seat.plays)))

    def known_part(self, scene: Scene) -> Scene:
        return replace(scene, named=tuple(filter(self.knows, scene.named)))

    def own_part(self, post: Post) -> Post:
        if post.seat == self.seat.number:
            return post
        return replace(post, request=None, digest="", refused="")

    def is_in_on(self, entry: Entry) -> bool:
        return self.seat.is_gm or not entry.secret or self._is_party_to(entry)

    def _is_party_to(self, entry: Entry) -> bool:
        """Whoever sent a secret roll also sees what corrects or answers it."""
        if entry.secret_from_sender:
            return False
        numbers = {*entry.follows, entry.amends or entry.undoes or 0} - {0}
        origins = [self._log.entry(number) for number in numbers]
        return entry.seat == self.seat.number or (
            bool(origins) and all(origin.secret and self._is_party_to(origin) for origin in origins)
        )

    def sees_all_of(self, entry: Entry) -> bool:
        return not entry.sealed and self.is_in_on(entry) and not self._hidden_in(entry)

    def sees_part_of(self, entry: Entry, name: str) -> bool:
        """Whom a secret roll was for shows only in what it did to a sheet that is not hidden."""
        today = self._log.renames.today(entry.number)
        name = next((then for then in entry.cast if today(then) == name), name)
        if name in self._hidden_in(entry):
            return name in entry.acted_openly()
        return self.is_in_on(entry) or name in entry.visibly_changed

    def dice_of(self, entry: Entry) -> list[Die]:
        if not entry.dice or entry.sealed or not self.is_in_on(entry):
            return []
        hidden = self._hidden_in(entry)
        return [die for die in entry.dice if die.who not in hidden]

    def answer(self, entry: Entry, reversed_by: Entry | None = None) -> Answer:
        report, result = (entry.report, entry.result) if self.seat.is_gm else self._filtered(entry)
        if self.seat.is_gm and (renaming := entry.renaming):
            told = (f"The hidden {old} is now {renaming.names[old]}." for old in renaming.displaced)
            report = replace(report, blocks=(*report.blocks, *(Line(t, "bad") for t in told)))
        marks = [
            entry.secret and "secret",
            entry.amends and f"amends #{entry.amends}",
            reversed_by and reversed_by.reversal,
        ]
        shown = tuple(mark for mark in marks if mark)
        report = replace(report, entry=entry.number, marks=shown, void=reversed_by is not None)
        return Answer(report, result, entry.number)

    def move(self, move: Move) -> Move | None:
        if not self.may_know(move.ask):
            return None
        if self.hides(move.who):
            return replace(
                move,
                what=_awaited(move.who),
                detail="",
                answer=None,
                buttons=(),
                shared=(),
                advice=None,
            )
        return move

    def worked_out(self, report: Report) -> Report:
        """The answer to a query about sheets that the seat may see."""
        blocks = (b for b in report.blocks if not isinstance(b, Ask) or self.may_know(b))
        return replace(report, blocks=tuple(blocks))

    def may_know(self, ask: Ask) -> bool:
        if self.seat.is_gm or (self.seat.acts_for(ask.who) and not (ask.for_gm or ask.optional)):
            return True
        if self.hides(ask.who) and (ask.optional or ask.tells_of_sheet or not self.knows(ask.who)):
            return False
        return not self._tells_a_secret(ask)

    def _tells_a_secret(self, ask: Ask) -> bool:
        return not (ask.routine or self.is_in_on(self._log.entry(ask.since)))

    def _hidden_in(self, entry: Entry) -> set[str]:
        """Those in an entry whose sheets are kept from the seat, either then or now."""
        today = self._log.renames.today(entry.number)
        involved = {*entry.hidden, *(name for name in entry.cast if self.hides(today(name)))}
        return {name for name in involved if not self.seat.acts_for(today(name))}

    def _filtered(self, entry: Entry) -> tuple[Report, Data]:
        entry = entry if entry.seat == self.seat.number else _for_others(entry)
        report, hidden = entry.report, self._hidden_in(entry)
        if not self.is_in_on(entry):
            shown = set(entry.visibly_changed) - hidden
            states = (b for b in report.blocks if isinstance(b, State) and b.who in shown)
            title = "Between a player and the GM" if entry.is_about_a_request else "A secret roll"
            title = f"Undo #{entry.undoes}" if entry.undoes else title
            return Report(title, tuple(states)), {"waiting_on": [], "secret": True}
        if entry.is_all_hidden(hidden) and not entry.secret:
            return Report("Behind the screen"), {"waiting_on": []}
        today = self._log.renames.today(entry.number)
        blocks = [part for block in report.blocks for part in self._seen(block, hidden, today)]
        awaited = {"waiting_on": waiting_on(blocks)}
        if not hidden:
            return replace(report, blocks=tuple(blocks)), entry.result | awaited
        unmet = [name for name in hidden if not self._log.has_been_met(today(name))]
        blocks = [block for block in blocks if not _mentions(block, unmet)]
        brief = tuple(
            line
            for line in report.brief
            if any(self._seen(line, hidden, today)) and not _mentions(line, unmet)
        )
        title = report.plain_title or report.title
        title = "Behind the screen" if _names_any(title, unmet) else title
        result = {"undone": entry.undoes} if entry.undoes else self._book.public(entry.result)
        return Report(title, tuple(blocks), report.reason, brief=brief), result | awaited

    def _seen(self, block: Block, hidden: set[str], today: Callable[[str], str]) -> Iterator[Block]:
        match block:
            case Ask():
                yield from self._seen_ask(block, today(block.who), block.who in hidden)
            case _ if not hidden:
                yield block
            case Roll(tells_of_sheet=True):
                return
            case Roll(who=who) if who in hidden:
                yield Roll(who, block.action, block.total, (), note=BY_HAND * block.by_hand)
            case Line() | Fact() | Heading() if block.about is not None:
                if block.about not in hidden:
                    yield block
            case Roll() | State() if block.who not in hidden:
                yield block

    def _seen_ask(self, ask: Ask, name_today: str, was_hidden: bool) -> Iterator[Ask]:
        """An entry lists all that is awaited of its cast, even what a secret roll asked."""
        if not self.may_know(replace(ask, who=name_today)):
            return
        if was_hidden or self.hides(name_today):
            if not (ask.optional or ask.tells_of_sheet):
                yield replace(ask, what=_awaited(ask.who), hint="")
        elif self._tells_a_secret(ask):
            yield replace(ask, what=_awaited(ask.who))
        else:
            yield ask


def _for_others(entry: Entry) -> Entry:
    """What an import skipped is the file's own text, which may tell of a hidden character."""
    blocks = tuple(b for b in entry.report.blocks if not (isinstance(b, Line) and b.for_sender))
    result = {key: value for key, value in entry.result.items() if key != "skipped"}
    return replace(entry, report=replace(entry.report, blocks=blocks), result=result)


def _awaited(name: str) -> str:
    return f"{name} is awaited"


def _mentions(block: Block, names: list[str]) -> bool:
    return isinstance(block, Line) and _names_any(with_hints(block.text, block.hints), names)


def _names_any(text: str, names: list[str]) -> bool:
    found = (name for name in names if name in text)
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in found)
