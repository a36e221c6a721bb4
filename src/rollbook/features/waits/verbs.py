"""The verb that says who is awaited."""

from rollbook.core.command import Menu
from rollbook.core.slots import option
from rollbook.language.verbs import SCENE, Query


class Status(Query, frozen=True):
    """Show what is under way, and who is awaited since when."""

    examples = ("status", 'status scene="The Docks"')
    menu = Menu(slash=True)
    scene: str | None = option(SCENE, "only that scene's")
