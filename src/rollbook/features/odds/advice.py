"""Advice for a move, and the outlook of an encounter. The answers are slow, and so are kept."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from rollbook.core.boards import Board
from rollbook.core.moves import Move
from rollbook.core.records import HouseRules, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Bar, Report
from rollbook.features.odds.outlook import chance_after
from rollbook.language.verbs import Odds
from rollbook.referee.context import require_open
from rollbook.referee.session import Session

T = TypeVar("T")


def advice_for(session: Session, move: Move) -> Report | None:
    """It is worked out once for each state of those whom it involves."""
    if move.advice is None:
        return None
    ctx, query = session.context(), Odds(move.advice) if move.advice.logged else move.advice
    boards = session.book.boards(ctx, ctx.sheets([move.who]))
    names = [move.who, *(name for board in boards for name in board.names)]
    secrets = [*map(ctx.keeps_secret, session.book.awaited(ctx, ctx.sheets([move.who])))]
    state = (str(query), max(map(session.store.log.last_noticed, names)), any(secrets))
    return _remembered(session, names, state, Session.answer, query).report


def outlook_of(session: Session, board: Board, rounds: int) -> list[Bar]:
    """The first side's chance to win, as each of the latest rounds began."""
    name, bars = board.names[0], []
    for label, entry in board.rounds[-rounds:]:
        with suppress(Refusal):  # such as for a hidden sheet
            if bar := _remembered(session, board.names, (board.began, entry), _chance, name, entry):
                bars.append(replace(bar, label=f"{label}: {bar.label}"))
    return bars


def _remembered(
    session: Session, names: list[str], state: object, read: Callable[..., T], *arguments: object
) -> T:
    """Seats that may see the same of these characters share one answer."""
    rules = session.store.log.get(key_of(HouseRules, ""))
    key = repr((session.campaign.slug, state, rules, [*map(session.secrecy.hides, names)]))
    return session.slowly(read, *arguments, key=key)


def _chance(session: Session, name: str, entry: int) -> Bar | None:
    bar = chance_after(ctx := session.context(), name, entry)
    require_open(ctx)
    return bar
