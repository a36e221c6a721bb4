"""Playing lines, and printing what comes of them."""

import os
import sys
from collections.abc import Iterable

import click

from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer
from rollbook.hosting.terminal import Rollbook
from rollbook.render import FORMATS, data, text
from rollbook.render.layout import printable
from rollbook.terminal.progress import ProgressBar


class Console:
    def __init__(self, rollbook: Rollbook, format: str) -> None:
        self.rollbook = rollbook
        self.format = format  # one of FORMATS, or "json"
        self.refusals = 0
        self._bar = ProgressBar()
        rollbook.runtime.progress = self._bar
        self._colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

    def play(self, line: str, place: str = "") -> bool:
        """Play a line, and say whether it was accepted. A refusal names its `place`."""
        will_be_pasted = self.format not in ("text", "json")
        try:
            with self._bar:
                answer = self.rollbook.play(line, public=will_be_pasted)
        except Refusal as refusal:
            self.refuse(refusal.at(place) if place else refusal)
            return False
        self.show(answer)
        return True

    def play_scene(
        self, lines: Iterable[tuple[int, str]], *, keep_going: bool, echo: bool = False
    ) -> None:
        for number, line in lines:
            if echo and self.format != "json":
                click.secho(f"> {line}", fg="cyan", color=None if self._colour else False)
            accepted = self.play(line, f"Line {number}")
            if not (accepted or keep_going):
                return
            if accepted and self.format != "json":
                click.echo()

    def show(self, answer: Answer) -> None:
        if self.format == "json":
            click.echo(data.render(answer))
        elif self.format == "text":
            click.echo(text.render(answer.report, self._colour and sys.stdout.isatty()))
        else:
            click.echo(FORMATS[self.format](answer.report))

    def refuse(self, refusal: Refusal) -> None:
        self.refusals += 1
        if self.format == "json":
            click.echo(data.render(refusal))
        else:
            colour = None if self._colour else False
            click.secho(printable(refusal.message), fg="red", err=True, color=colour)
