"""The verb that lists the cast."""

from rollbook.language.verbs import Query


class Characters(Query, frozen=True):
    """List the characters, and how each stands."""

    examples = ("characters",)
