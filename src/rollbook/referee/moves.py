"""The moves that the rules await."""

from rollbook.core.moves import Move
from rollbook.core.names import fold
from rollbook.core.records import Calls
from rollbook.referee.context import SeatContext


def book_moves(ctx: SeatContext, scene: int | None = None) -> list[Move]:
    """What the rules await now, as this seat may see it. A scene only narrows the search."""
    if scene is not None:
        return _moves_in(ctx.in_time(ctx.store.scenes.numbered(scene).time), scene)
    # Whoever cannot read a scene apart has no copy to answer with.
    times = [each for each in ctx.in_every_time() if _is_readable(each)]
    return [move for each in times for move in _moves_in(each, None)]


def _is_readable(ctx: SeatContext) -> bool:
    return not ctx.store.apart or ctx.secrecy.reads_scene(ctx.store.apart)


def _moves_in(ctx: SeatContext, scene: int | None) -> list[Move]:
    # An undo can bring back a call to someone who is not in its cast, and so not in the index.
    ids = [*ctx.store.perhaps_awaited(), *(calls.id for calls in ctx.every(Calls))]
    if scene is not None:
        # The seat's own may be awaited in a scene that it cannot read, and be asked here instead.
        there = {*ctx.store.scenes.cast(scene), *map(fold, ctx.seat.plays)}
        ids = [id for id in ids if id in there]
    sheets = [sheet for sheet in ctx.sheets(ids) if not sheet.retired]
    # Each move is filtered below. So the book gets a context of its own, and the hidden sheets that
    # it reads do not count against the question that is being answered.
    moves = ctx.book.awaited(ctx.afresh(), sheets)
    visible = (ctx.secrecy.move(move) for move in moves if not move.held_up)
    return [move for move in visible if move]
