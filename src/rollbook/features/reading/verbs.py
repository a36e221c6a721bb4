"""The verb that lists the scenes."""

from rollbook.language.verbs import Query


class ListScenes(Query, frozen=True, tag="scenes"):
    """List the scenes, with your unread posts and your moves."""

    examples = ("scenes",)
