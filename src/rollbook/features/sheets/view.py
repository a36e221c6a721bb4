"""Reading sheets, casts and boards for a page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rollbook.core.boards import Board
from rollbook.core.character_cards import Card, Tag
from rollbook.core.command import Command
from rollbook.core.names import fold
from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Report
from rollbook.features.sheets.handlers import visible_sheets
from rollbook.features.sheets.model import CastMember, Choices, Overview
from rollbook.features.sheets.overview import overview
from rollbook.referee.secrecy.revealing import is_unknown
from rollbook.referee.session import Session
from rollbook.store.model import Scene


class SheetView:
    """The characters, as one seat may see them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._book = session.book
        self._store = session.store
        self._secrecy = session.secrecy

    def open_characters(self, most: int) -> list[str]:
        """Those in play who are not hidden, among the first few. It is quick in a large cast."""
        log = self._store.log
        found = []
        for name in list(islice(log.names(), most)):
            sheet = log.get(key_of(Character, fold(name))) or {}
            if not sheet.get("hidden") and not sheet.get("retired"):
                found.append(sheet["name"])
        return found

    def unmet(self, names: Iterable[str]) -> list[str]:
        """Those who are still unknown to the others, so that a post would show the name."""
        return [name for name in names if is_unknown(self._store, name)]

    def retired(self) -> list[str]:
        return [sheet.name for sheet in visible_sheets(self._session.context(), retired=True)]

    def character(self, typed: str) -> CastMember:
        return self._member(self._session.sheet(typed))

    def without_private_notes(self, show: Command) -> Report:
        """The report of a `sheet` command, as the seat may copy it."""
        ctx = self._session.context()
        ctx.reads_notes = lambda notes: False
        ctx.catalogue.handlers[type(show)](ctx, show)
        self._secrecy.require_open(ctx)
        return self._secrecy.worked_out(ctx.report)

    def copied_in(self, name: str) -> list[Scene]:
        """The scenes apart in which the seat knows this character to have a copy."""
        scenes = []
        for number in filter(self._secrecy.reads_scene, self._store.scenes_apart()):
            origin = self._store.records_apart(number).origin(key_of(Character, fold(name)))
            was_seen = fold(name) in self._secrecy.seen_acting_in(number)
            if origin and (was_seen or self._session.seat.is_gm):
                scenes.append(self._session.scene(number))
        return scenes

    def choices(self, name: str, scene: int) -> Choices:
        """What a character could do in a scene, as they now stand."""
        sheet = self._session.sheet(name)
        present = self._secrecy.open_sheets(self._cast_of(scene))
        ctx = self._session.context()
        verbs = self._session.verbs
        allowed = [kind for kind in verbs.values() if self._book.allows(ctx, sheet, kind)]
        suggested = [kind for kind in allowed if kind.menu.suggested(sheet)]
        hints = self._book.openings(sheet, present)
        openings = [hint for hint in hints if verbs[hint.verb] in allowed]
        return Choices(self._book.can_act(sheet), allowed, suggested, openings)

    def able_to(self, kind: type[Command], names: Iterable[str]) -> Iterator[str]:
        """Those of these characters for whom this seat could use a verb now."""
        ctx = self._session.context()
        for name in filter(self._session.seat.acts_for, names):
            sheet = ctx.find(self._book.sheet, fold(name))
            if sheet and self._book.allows(ctx, sheet, kind):
                yield name

    def written(self, name: str) -> dict[str, str]:
        """What a sheet of that name now has under each folded label, if this seat plays them."""
        sheet = self._session.context().namesake(self._book.sheet, name)
        if sheet is None or not self._session.seat.acts_for(sheet.name):
            return {}
        values = self._book.as_written(sheet) | sheet.traits
        return {
            fold(label): ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
            for label, value in values.items()
            if value is not None
        }

    def warning(self, name: str, commands: Sequence[Command]) -> str:
        """The book's warning, if posting these commands could be the end of this character."""
        if not self._session.seat.acts_for(name):
            return ""
        ctx = self._session.context()
        try:
            spelt_out = list(map(self._secrecy.characters.spelt_out, commands))
            sheet = ctx.character(self._book.sheet, name)
            warning = self._book.warning(ctx, sheet, spelt_out)
            self._secrecy.require_open(ctx)
        except Refusal:  # the post itself will be refused, and will say why
            return ""
        return warning

    def cast(self, scene: int | None = None) -> list[CastMember]:
        """A scene's cast in the order in which they came, or everyone with the seat's own first."""
        if scene is None:
            sheets = visible_sheets(self._session.context())
            sheets.sort(key=lambda sheet: sheet.name not in self._session.seat.plays)
        else:
            sheets = self._cast_of(scene)
        return [self._member(sheet) for sheet in sheets]

    def boards(self, scene: int) -> list[Board]:
        """The board of each encounter that began in a scene."""
        ctx = self._session.context()
        there = self._store.scenes.cast(self._secrecy.scene(scene).number)
        found = self._book.boards(ctx, ctx.sheets(there))
        return [self._secrecy.board(board) for board in found if ctx.scene_of(board.began) == scene]

    def _member(self, sheet: Character) -> CastMember:
        if self._secrecy.hides_sheet(sheet):
            return CastMember(sheet.name, traits={}, hidden=True, card=Card(), is_open=False)
        condition = self._book.condition(sheet)
        card = self._book.card(sheet) if self._book.card else Card(tags=[Tag(condition)])
        return CastMember(
            name=sheet.name,
            traits=sheet.traits,
            hidden=sheet.hidden,
            card=card,
            condition=condition,
            supplies=sheet.supplies,
            conditions=sheet.conditions,
        )

    def _cast_of(self, scene: int) -> list[Character]:
        return self._secrecy.cast_of(self._secrecy.scene(scene))

    def overview(self) -> Overview:
        return overview(self._session.context())
