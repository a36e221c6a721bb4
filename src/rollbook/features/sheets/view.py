"""Reading sheets, casts and boards for a page."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from rollbook.core.boards import Board
from rollbook.core.cards import Card, Tag
from rollbook.core.command import Command
from rollbook.core.names import fold
from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.features.scenes.cast import cast_of
from rollbook.features.sheets.handlers import visible_sheets
from rollbook.features.sheets.model import CastMember, Choices, Overview
from rollbook.features.sheets.overview import overview
from rollbook.referee.context import require_open
from rollbook.referee.session import Session


class SheetView:
    """The characters, as one seat may see them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._store = session.store
        self._secrecy = session.secrecy

    def open_characters(self, most: int) -> list[str]:
        """Those in play who are not hidden, among the first few. It is quick in a large cast."""
        log = self._store.log
        names = list(islice(log.names(), most))
        sheets = (log.get(key_of(Character, fold(name))) or {} for name in names)
        return [s["name"] for s in sheets if not s.get("hidden") and not s.get("retired")]

    def retired(self) -> list[str]:
        return [sheet.name for sheet in visible_sheets(self._session.context(), retired=True)]

    def character(self, typed: str) -> CastMember:
        return self._member(self._session.sheet(typed))

    def choices(self, name: str, scene: int) -> Choices:
        """What a character could do there, as they now stand."""
        sheet, book = self._session.sheet(name), self._session.book
        present = [each for each in self._cast_of(scene) if not self._secrecy.hides(each.name)]
        suggested = [kind for kind in self._session.verbs.values() if kind.menu.suggested(sheet)]
        return Choices(book.can_act(sheet), suggested, book.openings(sheet, present))

    def written(self, name: str) -> dict[str, str]:
        """What a sheet of that name now has under each folded label, if this seat plays them."""
        sheet = self._session.context().namesake(self._session.book.sheet, name)
        if sheet is None or not self._session.seat.acts_for(sheet.name):
            return {}
        values = self._session.book.as_written(sheet) | sheet.traits
        return {
            fold(label): ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
            for label, value in values.items()
            if value is not None
        }

    def warning(self, name: str, commands: Sequence[Command]) -> str:
        """If posting these as this character could be the end of them."""
        ctx = self._session.context()
        if not self._session.seat.acts_for(name):
            return ""
        try:
            spelt_out = list(map(self._secrecy.characters.spelt_out, commands))
            warning = self._session.book.warning(
                ctx, ctx.character(self._session.book.sheet, name), spelt_out
            )
            require_open(ctx)
        except Refusal:  # then so will the post be
            return ""
        return warning

    def cast(self, scene: int | None = None) -> list[CastMember]:
        """A scene's in the order in which they came, or everyone with the seat's own first."""
        if scene is not None:
            return list(map(self._member, self._cast_of(scene)))
        sheets = visible_sheets(self._session.context())
        return list(
            map(self._member, sorted(sheets, key=lambda s: s.name not in self._session.seat.plays))
        )

    def boards(self, scene: int) -> list[Board]:
        ctx = self._session.context()
        found = self._session.book.boards(ctx, ctx.sheets(self._store.scenes.cast(scene)))
        return [self._open_part(board) for board in found if ctx.scene_of(board.began) == scene]

    def _member(self, sheet: Character) -> CastMember:
        if sheet.hidden and self._secrecy.hides(sheet.name):
            return CastMember(sheet.name, {}, True, Card(), is_open=False)
        own = self._session.book.card
        card = own(sheet) if own else Card(tags=[Tag(self._session.book.condition(sheet))])
        return CastMember(
            sheet.name,
            sheet.traits,
            sheet.hidden,
            card,
            self._session.book.condition(sheet),
            supplies=sheet.supplies,
            conditions=sheet.conditions,
        )

    def _open_part(self, board: Board) -> Board:
        """Who faces whom may have been settled in a secret round."""
        if self._secrecy.is_in_on(self._store.log.entry(board.rounds[-1][1])):
            return board
        return replace(board, sides=[[replace(p, note="") for p in side] for side in board.sides])

    def _cast_of(self, scene: int) -> list[Character]:
        return cast_of(self._session.context(), self._store.scenes.numbered(scene))

    def overview(self) -> Overview:
        return overview(self._session.context())
