"""The verbs that give text to paste on a forum."""

from rollbook.core.slots import option, switch
from rollbook.language.verbs import SCENE, Arrangement, Query


class ForumReply(Arrangement, frozen=True, tag="forum-reply"):
    """Give all that is new in a scene since your last reply, as one short post for a forum."""

    examples = ("forum-reply", "forum-reply again=yes")
    scene: str | None = option(SCENE, "which scene; by default the one that you are in")
    again: bool = switch("give your last reply again")


class ForumGuide(Query, frozen=True, tag="forum-guide"):
    """Give a post that explains action lines to a forum's members."""

    examples = ("forum-guide",)
