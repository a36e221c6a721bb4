"""What the terminal can do besides playing one line."""

import sys

import click

from rollbook.books import BOOKS
from rollbook.campaign.desk import Rollbook
from rollbook.campaign.scenes import example_lines, scene_lines
from rollbook.core.refusal import Refusal
from rollbook.terminal.console import Console


@click.command()
@click.argument("file")
@click.option("--keep-going", is_flag=True, help="Play on after a refused line.")
@click.pass_obj
def play(console: Console, file: str, keep_going: bool) -> None:
    """Play a scene file, or - for standard input."""
    lines = _read(file)
    if not lines:
        click.echo("The scene has no commands in it.", err=True)
    console.play_scene(lines, keep_going=keep_going)


def _read(file: str) -> list[tuple[int, str]]:
    try:
        with click.open_file(file, "rb") as stream:
            return scene_lines(stream, "The input" if file == "-" else file)
    except OSError as error:
        raise Refusal("file", f"{file} cannot be read: {error.strerror}.") from error


@click.command()
@click.argument("book", type=click.Choice(BOOKS, case_sensitive=False), required=False)
@click.pass_obj
def demo(console: Console, book: str | None) -> None:
    """Play an example scene with real dice. Nothing is saved."""
    for each in [book] if book else BOOKS:
        with Rollbook() as console.rollbook:
            console.play_scene(example_lines(each), keep_going=False, echo=True)


@click.command()
@click.pass_obj
def prompt(console: Console) -> None:
    """Type lines one after another."""
    if sys.stdin.isatty():
        from rollbook.terminal.prompt import converse  # prompt_toolkit is slow to import

        converse(console)
    else:
        console.play_scene(_read("-"), keep_going=False)


PROGRAMS: dict[str, click.Command] = {"play": play, "demo": demo, "prompt": prompt}
