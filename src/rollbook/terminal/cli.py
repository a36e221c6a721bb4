"""The `rollbook` command."""

import gc
import io
import sys
from pathlib import Path

import click

from rollbook.core.refusal import Refusal
from rollbook.hosting import signals
from rollbook.hosting.terminal import Rollbook
from rollbook.language.words import from_arguments
from rollbook.render import FORMATS
from rollbook.terminal import subcommands
from rollbook.terminal.console import Console

_ANY_WORDS = {"ignore_unknown_options": True, "help_option_names": []}


@click.command(context_settings=_ANY_WORDS)
@click.argument("words", nargs=-1, type=click.UNPROCESSED)
@click.pass_context
def one_line(context: click.Context, words: tuple[str, ...]) -> None:
    flags = [word for word in words if _is_flag(word)]
    line = [word for word in words if not _is_flag(word)]
    asks_help = "-h" in flags or "--help" in flags
    if flags and not asks_help:
        raise Refusal("unknown", f"There is no flag {flags[0]}. A verb's options are key=value.")
    if not line:
        click.echo(context.find_root().get_help())
    elif asks_help:
        context.obj.play(from_arguments(["help", line[0]]))
    else:
        context.obj.play(from_arguments(line))


def _is_flag(word: str) -> bool:
    """A number such as -2 is part of the line."""
    return word == "-h" or (word.startswith("--") and word[2:3].isalpha())


def _place_of_verb(words: list[str]) -> int:
    """Find the first word that is no flag."""
    for place, word in enumerate(words):
        if not word.startswith("--"):
            return place
    return 0


class Programs(click.Group):
    """Whatever names no program is a line of the command language."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help" and len(args) > 1 and args[1] in self.commands:
            args = [args[1], "--help"]
        at = _place_of_verb(args)
        if program := self.get_command(ctx, args[at].casefold()):
            program.context_settings["help_option_names"] = ["-h", "--help"]
            return program.name, program, args[:at] + args[at + 1 :]
        return "VERB", one_line, args

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except Refusal as refusal:
            ctx.obj.refuse(refusal)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            message = f"The result cannot be printed: {error.strerror}. It is in the log."
            raise click.ClickException(message) from error
        ctx.exit(1 if ctx.obj.refusals else 0)


@click.group(
    cls=Programs,
    commands=subcommands.PROGRAMS,
    invoke_without_command=True,
    subcommand_metavar="[VERB ... | COMMAND]",
    context_settings=_ANY_WORDS | {"allow_interspersed_args": True},
)
@click.option(
    "--format",
    type=click.Choice([*FORMATS, "json"], case_sensitive=False),
    default="text",
    help="Where the result will be pasted.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each command.")
@click.option("--campaign", metavar="NAME", help="The campaign, if not the one last chosen.")
@click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="ROLLBOOK_DB",
    show_envvar=True,
    help="The campaign file, if not the one in your data folder.",
)
@click.version_option(package_name="rollbook")
@click.pass_context
def main(
    context: click.Context, format: str, as_json: bool, campaign: str | None, db: Path | None
) -> None:
    """A referee for text role-play.

    By itself it gives a prompt. With a verb it plays that line; `rollbook help` lists the verbs.
    """
    gc.freeze()  # looking through every imported module for garbage takes an eighth of a command
    sys.set_int_max_str_digits(0)  # a book may keep numbers that have no cap
    signals.on_stop(signals.unwind)
    _set_output_encoding()
    path = db.expanduser() if db else _default_path()
    rollbook = context.with_resource(Rollbook(path, campaign=campaign))
    context.obj = Console(rollbook, "json" if as_json else format)
    if context.invoked_subcommand is None:
        context.invoke(subcommands.prompt)


def _set_output_encoding() -> None:
    """Write UTF-8 to a pipe or a file, to which Windows would give its legacy code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _default_path() -> Path:
    from platformdirs import user_data_path  # not needed when a file is named

    return user_data_path("rollbook", appauthor=False) / "rollbook.db"
