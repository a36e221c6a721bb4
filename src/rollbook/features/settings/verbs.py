"""The verb that sets how a table runs."""

from rollbook.core.command import Command, Menu
from rollbook.core.slots import option
from rollbook.core.value_kinds import DURATION, SWITCH


class Configure(Command, frozen=True, tag="table"):
    """Set how a shared table runs."""

    examples = ("table deadline=48h", "table player-dice=yes deadline=none", "table forum-dice=yes")
    menu = Menu("How the table runs", "Save", ("deadline", "player-dice", "forum-dice", "approval"))
    bookkeeping = True
    gm_only = True
    deadline: int | None = option(DURATION, "how long a move waits: 48h, 3d, 90m or none")
    player_dice: bool | None = option(
        SWITCH, "players may enter dice by hand", label="Players' own dice"
    )
    forum_dice: bool | None = option(
        SWITCH, "members roll on the forum, and forms ask for their faces", label="The forum's dice"
    )
    approval: bool | None = option(
        SWITCH, "players' new sheets, edits and gains wait for the GM", label="Staff approval"
    )
