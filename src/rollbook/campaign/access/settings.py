"""A campaign's settings: its deadline, who may enter dice, and whether changes need approval."""

from msgspec.structs import asdict

from rollbook.core.context import CommandContext
from rollbook.core.records import Change, Record, is_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.core.values import DURATION
from rollbook.language.general import Configure


class Settings(Record):
    kind = "settings"

    deadline: int = 0  # minutes; 0 for none
    player_dice: bool = False
    approval: bool = False

    @property
    def id(self) -> str:
        return ""


def settings_at(ctx: CommandContext) -> Settings:
    return ctx.find(Settings, "") or Settings()


def changes_the_deadline(change: Change) -> bool:
    if not is_of(change.key, Settings):
        return False
    return (change.before or {}).get("deadline") != (change.after or {}).get("deadline")


def change(ctx: CommandContext, command: Configure) -> None:
    if command == Configure():
        raise Refusal(
            "malformed", "Say what changes.", Configure(deadline=2880).hint("For instance")
        )
    settings = settings_at(ctx)
    ctx.put(settings)
    ctx.title = "How the table runs, from now on"
    if command.deadline is not None:
        settings.deadline = command.deadline
        ctx.tell(Fact("Deadline", DURATION.write(settings.deadline)))
    if command.player_dice is not None:
        settings.player_dice = command.player_dice
        ctx.tell(Fact("Entering dice", "anyone" if settings.player_dice else "the GM alone"))
    if command.approval is not None:
        settings.approval = command.approval
        ctx.tell(
            Fact("Players' sheets", "need approval" if settings.approval else "change at once")
        )
    ctx.result = asdict(settings)
