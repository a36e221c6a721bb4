"""The verb that lists tasks. Those that set and call them are each book's own."""

from rollbook.core.slots import option
from rollbook.language.verbs import SCENE, Query


class ListTasks(Query, frozen=True, tag="tasks"):
    """List the tasks of each scene, and how they stand."""

    examples = ("tasks", 'tasks scene="The Docks"')
    scene: str | None = option(SCENE, "only that scene's")
