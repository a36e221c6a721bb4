"""Going to a scene by its title."""

from rollbook.core.names import tidy
from rollbook.core.value_kinds import NAME
from rollbook.features.scenes.handlers import open_scene
from rollbook.referee.session import Session
from rollbook.store.model import Scene


def scene_titled(session: Session, title: str) -> Scene:
    """The scene of that title, which is made if it is new."""
    with session.database.transaction(write=True):
        return open_scene(session, NAME.read(tidy(title)))
