"""Reports as text to post. Each format has its own file, with its own escaping."""

from collections.abc import Callable

from rollbook.core.report import Report
from rollbook.render import bbcode, markdown, mush, text

FORMATS: dict[str, Callable[[Report], str]] = {
    "text": text.render,
    "bbcode": bbcode.render,
    "markdown": markdown.render,
    "mush": mush.render,
}
