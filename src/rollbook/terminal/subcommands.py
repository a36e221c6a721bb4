"""What the terminal can do besides playing one line."""

import os
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from rollbook.books import installed
from rollbook.core.report import Answer, Line, Report
from rollbook.features.registry import FEATURES
from rollbook.hosting.terminal import Rollbook
from rollbook.language.scripts import demo_lines, scene_lines
from rollbook.store import files
from rollbook.store.campaigns import DEFAULT_PORT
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
    with files.faults(file, "read"), click.open_file(file, "rb") as stream:
        return scene_lines(stream, "The input" if file == "-" else file)


@click.command()
@click.argument("book", required=False)
@click.pass_obj
def demo(console: Console, book: str | None) -> None:
    """Play an example scene with real dice. Nothing is saved."""
    if book:
        books = [book.casefold()]
    else:
        books = [id for id, each in installed().items() if each.demo or each.sample]
    for each in books:
        with Rollbook() as unsaved:
            console.rollbook = unsaved
            console.play_scene(demo_lines(each), keep_going=False, echo=True)


@click.command()
@click.pass_obj
def prompt(console: Console) -> None:
    """Type lines one after another."""
    if sys.stdin.isatty():
        from rollbook.terminal.prompt import converse  # prompt_toolkit is slow to import

        converse(console)
    else:
        console.play_scene(_read("-"), keep_going=False)


def _has_a_desktop() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ


def _setting(name: str, **how: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Make an option that can also be set by an environment variable."""
    variable = f"ROLLBOOK_{name.upper()}"
    return click.option(f"--{name}", envvar=variable, show_envvar=True, show_default=True, **how)


@click.command()
@_setting("port", type=click.IntRange(0, 65535), default=DEFAULT_PORT)
@_setting("host", default="127.0.0.1", help="The address to listen on.")
@_setting("url", help="The address that players use, such as https://table.example.org.")
@_setting("quiet", is_flag=True, help="Print no host's link, where output goes to a log.")
@click.pass_obj
def serve(console: Console, port: int, host: str, url: str | None, quiet: bool) -> None:
    """Serve the shared table, and open the host's link."""
    from rollbook.web.server import run  # the web libraries are slow to import

    def greet(make_link: Callable[[], str]) -> None:
        click.echo(f"Rollbook is serving {console.rollbook.path}. Stop it with Ctrl+C.")
        if quiet:
            return
        link = make_link()
        click.echo(f"Open the host's link, and keep it to yourself: {link}")
        if url is None and sys.stdout.isatty() and _has_a_desktop():
            click.launch(link)

    assert console.rollbook.path is not None
    run(console.rollbook.path, host, port, url, greet)


@click.command()
@click.pass_obj
def host_link(console: Console) -> None:
    """Print a new link for the host, and end the old one in every browser."""
    from rollbook.hosting.server import ServerHosting  # asyncio is slow to import
    from rollbook.web.common.host_keys import new_link

    assert console.rollbook.path is not None
    with closing(ServerHosting(console.rollbook.path)) as hosting:
        click.echo(hosting.write_now(lambda lobby: new_link(lobby, sign_out=True)))


@click.command()
@click.argument("backup", type=click.Path(path_type=Path))
@click.pass_obj
def go_back(console: Console, backup: Path) -> None:
    """Take every campaign back to a backup. Links that were ended since stay ended."""
    from rollbook.features.backups import rollback  # asyncio is slow to import

    path = console.rollbook.path
    assert path is not None
    outcome = rollback.go_back(path, backup.expanduser(), FEATURES.schema)
    returned = [campaign.label for campaign in outcome.returned]
    notes = []
    if outcome.kept:
        notes.append(f"The file that it replaced is kept as {outcome.kept}.")
    if outcome.knew_links:
        notes.append("Links that were ended since the backup stay ended.")
    else:
        notes.append(
            "The campaign file was missing or damaged, so nothing says which links had been ended. "
            "They have all been ended. Get a new one for the host with `rollbook host-link`."
        )
    notes += [f"{label} is back, with no links. Invite its players again." for label in returned]
    report = Report(f"{path} has gone back to {backup}", tuple(map(Line, notes)))
    kept = str(outcome.kept) if outcome.kept else None
    console.show(Answer(report, {"kept": kept, "returned": returned}))


@click.command()
@click.pass_obj
def discord(console: Console) -> None:
    """Run the Discord bot. Its token is in ROLLBOOK_DISCORD_TOKEN."""
    from rollbook.terminal.bots import run_discord  # asyncio is slow to import

    run_discord(console.rollbook)


@click.command()
@click.argument("host")
@click.argument("port", type=click.IntRange(1, 65535))
@click.option("--name", default="Rollbook", show_default=True, help="The bot's character.")
@click.option("--tls", is_flag=True, help="Encrypt the connection, and check the certificate.")
@click.pass_obj
def mush(console: Console, host: str, port: int, name: str, tls: bool) -> None:
    """Run the campaign in use on a MUSH. The password is in ROLLBOOK_MUSH_PASSWORD."""
    from rollbook.terminal.bots import run_mush  # asyncio is slow to import

    run_mush(console.rollbook, host, port, name, tls)


PROGRAMS = (play, demo, prompt, serve, host_link, go_back, discord, mush)
