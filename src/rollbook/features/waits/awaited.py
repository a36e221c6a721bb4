"""Who is awaited, for what, and by when."""

from collections.abc import Iterable, Iterator
from functools import cache

from rollbook.core.moves import Button, Move
from rollbook.features.approval.handlers import awaited_answers
from rollbook.features.renaming.handlers import displacements
from rollbook.features.scenes.verbs import SetScene
from rollbook.features.seats.storage import Seats
from rollbook.features.waits.deadlines import Deadlines, urgency_of
from rollbook.features.waits.model import Wait
from rollbook.referee.context import SeatContext
from rollbook.referee.moves import book_moves
from rollbook.referee.seat import Seat
from rollbook.referee.session import Session
from rollbook.referee.usual_scene import usual_scene
from rollbook.store.model import Scene


def waits(ctx: SeatContext, scene: int | None = None) -> list[Wait]:
    """All that this seat may know to be awaited, in one scene or in every one."""
    secrecy = ctx.secrecy
    scene_numbered = cache(secrecy.scene)
    post_holding = cache(ctx.store.posts.holding)

    def scene_of(move: Move) -> Scene:
        """Whoever must answer what a private scene asks is asked in one that they can read."""
        number = ctx.scene_of(move.encounter or move.since)
        if not secrecy.reads_scene(number):
            return usual_scene(ctx.viewpoint.in_time(0))
        return scene_numbered(number)

    moves = book_moves(ctx, scene)
    # A question that is no part of an encounter holds its character up everywhere, so it stays.
    paused = [move for move in moves if move.encounter and scene_of(move).closed]
    moves = [move for move in moves if move not in paused]
    moves += _reopenings(ctx, ((scene_of(move), move) for move in paused))
    moves += awaited_answers(ctx)
    moves += displacements(ctx)
    if scene is not None:
        moves = [move for move in moves if scene_of(move).number == scene]

    seats = ctx.store.rows(Seats).taken() if moves else []
    deadlines = Deadlines(ctx)
    found = []
    for move in moves:
        players = _players(ctx, move, seats)
        deadline = deadlines.of(move, scene_of(move), players)
        wait = Wait(
            move=move,
            since=deadlines.asked_at(move.since),
            deadline=deadline,
            urgency=urgency_of(deadline, ctx.now),
            scene=scene_of(move).number,
            post=post_holding(move.since).number if secrecy.reads_scene_of(move.since) else 0,
            players=players,
        )
        found.append(wait)
    return found


def _reopenings(ctx: SeatContext, paused: Iterable[tuple[Scene, Move]]) -> Iterator[Move]:
    """An encounter rests in a closed scene. If that holds someone up, the GM is told."""
    first_moves: dict[Scene, Move] = {}
    for scene, move in paused:
        if move.blocks:
            first_moves.setdefault(scene, move)
    for scene, move in first_moves.items():
        reopen = SetScene(scene.title, closed=False)
        yield Move(
            who=move.who,
            what=f"The GM may reopen {scene.title}, which was closed in the middle of play",
            answer=reopen if ctx.by_gm else None,
            since=move.since,
            encounter=move.encounter,
            optional=True,
            for_gm=True,
            routine=move.routine,
            buttons=(Button("Reopen the scene", reopen),) if ctx.by_gm else (),
        )


def _players(ctx: SeatContext, move: Move, seats: list[Seat]) -> list[Seat]:
    """The seats that can answer a move. There are none if it is the GM's."""
    if move.for_gm:
        return []
    return [ctx.secrecy.other_seat(seat) for seat in seats if move.who in seat.plays]


def waits_of(session: Session, scene: int | None = None) -> list[Wait]:
    return waits(session.context(), scene)


def waits_in_time(session: Session) -> list[Wait]:
    """Those that a line could answer, since they are for the sheets that this session reads."""
    scene = cache(session.store.scenes.numbered)
    return [wait for wait in waits_of(session) if scene(wait.scene).time == session.store.apart]
