"""Who is in a scene."""

from rollbook.core.records import Character
from rollbook.referee.context import SeatContext
from rollbook.store.model import Scene


def cast_of(ctx: SeatContext, scene: Scene) -> list[Character]:
    """Those whom the seat knows to be there. Some of their sheets may be hidden from it."""
    seen = (id for id, openly in ctx.store.scenes.cast(scene.number).items() if openly or ctx.by_gm)
    sheets = (sheet for sheet in ctx.sheets([*scene.named, *seen]) if not sheet.retired)
    return [sheet for sheet in sheets if not sheet.hidden or ctx.secrecy.knows(sheet.name)]
