"""What the referee is told of this feature."""

from msgspec.structs import replace

from rollbook.core.records import Character, is_of
from rollbook.core.renaming import swapped
from rollbook.features.scenes import handlers
from rollbook.features.scenes.verbs import SetScene
from rollbook.referee.feature import Feature
from rollbook.referee.judging import JudgingContext
from rollbook.store.entry import Entry


def _follow_characters(ctx: JudgingContext, entry: Entry) -> None:
    """A cast keeps a character who is renamed, and loses one who is undone.

    Otherwise whoever next took the name could read a private scene.
    """
    sheets = (change for change in entry.changes if is_of(change.key, Character))
    undone = [change.before["name"] for change in sheets if change.before and not change.after]
    if not (undone or entry.renaming):
        return
    for scene in ctx.store.scenes.every():
        named = tuple(name for name in scene.named if name not in undone)
        if entry.renaming:
            named = swapped(named, entry.renaming.living)
        if named != scene.named:
            ctx.store.scenes.save(replace(scene, named=named))


FEATURE = Feature(handlers={SetScene: handlers.set_scene}, after_entry=_follow_characters)
