"""Who is in a scene."""

from rollbook.core.records import Character
from rollbook.referee.context import SeatContext
from rollbook.store.model import Scene


def cast_of(ctx: SeatContext, scene: Scene) -> list[Character]:
    return ctx.secrecy.cast_of(scene)
