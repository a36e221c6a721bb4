"""The verb that gives a feed."""

from rollbook.core.slots import option
from rollbook.core.value_kinds import SWITCH
from rollbook.language.verbs import Arrangement


class Feed(Arrangement, frozen=True):
    """Get a private Atom feed of your moves and deadlines. It replaces any earlier one."""

    gm_only = False
    examples = ("feed", "feed posts=yes")
    posts: bool | None = option(SWITCH, "whether to tell of new posts in your scenes too")

    def needs_server(self) -> bool:
        return True
