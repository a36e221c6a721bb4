"""What the referee is told of this feature."""

from msgspec.structs import replace

from rollbook.core.renaming import swapped
from rollbook.features.scenes import handlers
from rollbook.features.scenes.verbs import SetScene
from rollbook.referee.feature import Feature
from rollbook.referee.judging import JudgingContext
from rollbook.store.entry import Entry


def _follow_renames(ctx: JudgingContext, entry: Entry) -> None:
    if entry.renaming is None:
        return
    for scene in ctx.store.scenes.every():
        named = swapped(scene.named, entry.renaming.living)
        if named != scene.named:
            ctx.store.scenes.save(replace(scene, named=named))


FEATURE = Feature(handlers={SetScene: handlers.set_scene}, after_entry=_follow_renames)
