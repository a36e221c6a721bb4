"""Messages as data, so that one can wait in the file until Discord takes it."""

from collections.abc import Iterable, Sequence
from typing import Any

import discord
from msgspec import Struct
from msgspec.structs import replace

from rollbook.chat.news import with_prefix
from rollbook.core.report import Line, Report
from rollbook.render import markdown
from rollbook.render.layout import packed, printable

LONGEST = 2_000
MOST_PARTS = 12  # of one result
ROW = 5  # buttons in a row, and rows in a message


class Key(Struct, frozen=True, omit_defaults=True):
    """A button under a message."""

    id: str
    label: str
    primary: bool = False


class Message(Struct, frozen=True, omit_defaults=True):
    text: str
    rows: Sequence[Sequence[Key]] = ()
    pings: Sequence[str] = ()

    def arguments(self) -> dict[str, Any]:
        """Give the keyword arguments for any of discord.py's ways to send or edit."""
        users = [discord.Object(int(user)) for user in self.pings]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=users or False
        )
        arguments: dict[str, Any] = {"content": self.text, "allowed_mentions": mentions}
        if self.rows:
            arguments["view"] = _view(self.rows)
        return arguments


def _view(rows: Sequence[Sequence[Key]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, keys in enumerate(rows):
        for key in keys:
            style = discord.ButtonStyle.primary if key.primary else discord.ButtonStyle.secondary
            view.add_item(
                discord.ui.Button(label=key.label, custom_id=key.id, style=style, row=row)
            )
    view.stop()  # a click is answered from its id alone, so nothing is kept in memory
    return view


def length_of(text: str) -> int:
    """Count in UTF-16 units, which is the strictest count."""
    return len(text.encode("utf-16-le")) // 2


def shortened(text: str, longest: int) -> str:
    """Cut a text that is too long, and end it with an ellipsis."""
    if length_of(text) <= longest:
        return text
    kept = text.encode("utf-16-le")[: 2 * (longest - 1)]
    return kept.decode("utf-16-le", "ignore") + "…"


def as_text(text: str) -> str:
    """Escape a user's text, so that Discord shows it as it was typed."""
    return markdown.escape(printable(text))


def byline(text: str) -> str:
    """Make a line of small print."""
    return f"-# {as_text(text)}"


def lines_of(report: Report) -> list[str]:
    """Give a report as lines of Markdown, cut short if it needs too many messages."""
    lines = markdown.lines(with_prefix(report, "/rb"), LONGEST)
    parts = packed(lines, "\n", LONGEST)
    if len(parts) <= MOST_PARTS:
        return lines
    rest = Report("Too long for Discord", (Line("The web table and the terminal show the rest."),))
    return parts[:MOST_PARTS] + markdown.lines(rest, LONGEST)


def split(
    lines: Iterable[str], rows: Sequence[Sequence[Key]] = (), pings: Sequence[str] = ()
) -> list[Message]:
    """Put whole lines in as few messages as fit, with the buttons under the last."""
    messages = []
    for text in packed(lines, "\n", LONGEST):
        mentioned = [user for user in pings if f"<@{user}>" in text]
        messages.append(Message(text, pings=mentioned))
    if messages:
        messages[-1] = replace(messages[-1], rows=rows)
    return messages


def messages_of(report: Report) -> list[Message]:
    return split(lines_of(report))
