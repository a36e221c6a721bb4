"""Several commands sent together are one post."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollbook.books.force.commands import Check, Heal, Meditate, Post, Power
from rollbook.core.book import Pacing
from rollbook.core.command import Command
from rollbook.core.records import Data
from rollbook.core.refusal import Refusal


class Posts(Pacing):
    def as_one_post(self, commands: Sequence[Command]) -> list[Command]:
        """Only each character's last action ends their post."""
        paced: list[Command] = []
        later: dict[str, Command] = {}
        for command in reversed(commands):
            if isinstance(command, Check | Power | Post | Heal | Meditate):
                if other := later.get(command.name):
                    command = _as_extra(command, other)
                elif not command.extra:
                    later[command.name] = command
            paced.append(command)
        return paced[::-1]

    def following(self, command: Command, earlier: Sequence[tuple[Command, Data]]) -> Command:
        paid = any(
            isinstance(done, Check) and done.name == command.actor and result["stamina"]
            for done, result in earlier
        )
        if paid and isinstance(command, Check | Power | Post):
            return replace(command, exerted=True)
        return command

    def for_prose(self, speaker: str, commands: Sequence[Command]) -> Command | None:
        acted = any(
            command.gm_only or (command.actor == speaker and hasattr(command, "dice"))
            for command in commands
        )
        return None if acted else Post(speaker)


def _as_extra(command: Command, last: Command) -> Command:
    if isinstance(command, Check | Power) and isinstance(last, Check | Power | Post):
        return replace(command, extra=True)
    whole = last if isinstance(command, Check | Power) else command
    raise Refusal(
        "illegal", f"{whole.verb()} takes {whole.actor}'s whole post. Send the rest in another."
    )
