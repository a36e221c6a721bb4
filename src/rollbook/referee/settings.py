"""A campaign's settings: its deadline, whose dice it uses, and whether changes need approval."""

from rollbook.core.context import CommandContext
from rollbook.core.records import Change, Record, is_of


class Settings(Record):
    kind = "settings"

    deadline: int = 0  # minutes; 0 for none
    player_dice: bool = False
    approval: bool = False
    forum_dice: bool = False

    @property
    def id(self) -> str:
        return ""


def settings_at(ctx: CommandContext) -> Settings:
    return ctx.find(Settings, "") or Settings()


def changes_the_deadline(change: Change) -> bool:
    if not is_of(change.key, Settings):
        return False
    before = change.before or {}
    after = change.after or {}
    return before.get("deadline") != after.get("deadline")
