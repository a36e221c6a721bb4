"""Several commands sent together are one post."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rollbook.books.force.commands import Check, Heal, Meditate, PassPost, Power, Train
from rollbook.books.force.sheet import Sheet
from rollbook.kit import Command, Data, Pacing, Refusal

Timed = Check | Power | PassPost | Heal | Meditate | Train


class Posts(Pacing):
    def as_one_post(self, commands: Sequence[Command], writer: Sheet | None) -> list[Command]:
        """Only each character's last action ends their post. With their prose, it always does."""
        _require_squads_apart(commands)
        paced: list[Command] = []
        later: dict[str, Command] = {}
        for command in reversed(commands):
            if isinstance(command, Timed) and len(command.actors) == 1:
                if other := later.get(command.name):
                    command = _as_extra(command, other)
                elif not command.extra or (writer and writer.name == command.name):
                    command = replace(command, extra=False)
                    later[command.name] = command
            paced.append(command)
        return paced[::-1]

    def following(self, command: Command, earlier: Sequence[tuple[Command, Data]]) -> Command:
        """The command, marked as exerted if an earlier check in the post cost stamina."""
        paid = any(
            isinstance(done, Check) and done.name == command.actor and result["stamina"]
            for done, result in earlier
        )
        if paid and isinstance(command, Check | Power | PassPost):
            return replace(command, exerted=True)
        return command

    def for_prose(self, writer: Sheet, commands: Sequence[Command]) -> Command | None:
        """The post that prose passes, unless an action or a fight is keeping the time."""
        ended = any(
            isinstance(c, Timed) and writer.name in c.actors and not c.extra for c in commands
        )
        return None if ended or writer.fight is not None else PassPost(writer.name, in_prose=True)


def _require_squads_apart(commands: Sequence[Command]) -> None:
    """Refuse a post in which someone in a list of characters also spends it on something else."""
    timed = [command for command in commands if isinstance(command, Timed)]
    times_named = Counter(name for command in timed for name in command.actors)
    squads = (command.actors for command in timed if len(command.actors) > 1)
    for squad in squads:
        for name in squad:
            if times_named[name] > 1:
                cause = f"{name} already spends this post on something else."
                raise Refusal("illegal", f"{cause} Leave them out of the list.")


def _as_extra(command: Command, last: Command) -> Command:
    """The command as part of the post that `last` ends, if the two can share one."""
    if isinstance(command, Check | Power) and isinstance(last, Check | Power | PassPost):
        return replace(command, extra=True)
    whole = last if isinstance(command, Check | Power) else command
    raise Refusal(
        "illegal", f"{whole.verb()} takes {whole.actor}'s whole post. Send the rest in another."
    )
