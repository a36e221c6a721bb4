"""The interactive prompt."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from rollbook.core.refusal import Refusal
from rollbook.hosting import signals
from rollbook.hosting.terminal import Rollbook
from rollbook.language.catalogue import how_to_begin
from rollbook.language.scripts import commands_in
from rollbook.render import FORMATS
from rollbook.render.layout import printable
from rollbook.terminal.console import Console

_SETTLE_EVERY = 0.1  # seconds
_KEYS = f"Tab completes, help lists the verbs, format {'|'.join(FORMATS)} restyles, quit leaves."


class LineCompleter(Completer):
    def __init__(self, rollbook: Rollbook) -> None:
        self._rollbook = rollbook

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        with suppress(Refusal):  # a fault of the file is told when the line is played
            found = self._rollbook.complete(document.text_before_cursor)
            for offer in found.offers:
                yield Completion(offer, -found.replaces, display=printable(offer))


class History(FileHistory):
    """The lines typed so far, kept beside the campaign file. Play goes on if that fails."""

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(string)


def converse(console: Console) -> None:
    """Read and play lines until the user leaves."""
    rollbook = console.rollbook
    session = PromptSession[str](
        history=History(f"{rollbook.path}.history"),
        completer=LineCompleter(rollbook),
        complete_while_typing=False,
    )

    def tend_file() -> None:
        if rollbook.campaign:
            session.app.create_background_task(_keep_settling(rollbook))

    click.echo(f"Rollbook. {_KEYS}\n")
    if rollbook.campaign:
        console.play("status")
    else:
        click.echo(how_to_begin().worded())
    while True:
        name = rollbook.campaign.name if rollbook.campaign else "rollbook"
        try:
            typed = session.prompt(f"\n{printable(name)}> ", pre_run=tend_file)
        except KeyboardInterrupt:
            signals.on_stop(signals.unwind)  # it is not leaving after all
            continue
        except EOFError:
            break
        if typed.strip().casefold() in ("quit", "exit"):
            break
        # Several lines may have been pasted at once; a refusal stops the rest.
        for _, line in commands_in(typed):
            if not _obey(console, line):
                break
    console.refusals = 0  # they were seen and dealt with, so leaving is no failure


async def _keep_settling(rollbook: Rollbook) -> None:
    """The next line may be hours away, and the file may be copied or moved meanwhile."""
    while True:
        rollbook.settle()
        await asyncio.sleep(_SETTLE_EVERY)


def _obey(console: Console, line: str) -> bool:
    """Play a line or change the format, and say whether the line was accepted."""
    match line.casefold().split():
        case ["format", format] if format in FORMATS:
            console.format = format
            click.echo(f"Results are now {format}. For the latest again, type: show")
            return True
        case ["format", *_]:
            console.refuse(Refusal("malformed", f"The line is: format {'|'.join(FORMATS)}"))
            return False
    return console.play(line.removeprefix("rollbook "))
