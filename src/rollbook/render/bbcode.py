"""For forums: only the tags that phpBB, MyBB, SMF and XenForo all have."""

import re

from rollbook.core.report import Report
from rollbook.render.layout import Span, Style, rows

_TAGS: dict[Style, str] = {
    "plain": "{}",
    "strong": "[b]{}[/b]",
    "aside": "[i]{}[/i]",
    "command": "[i]{}[/i]",
    # Mid tones, since boards are as often dark as light.
    "good": "[color=#2e8b57]{}[/color]",
    "bad": "[color=#d9480f]{}[/color]",
}

# No no-parse tag works on every board, but an invisible word joiner breaks up whatever a board
# would act on: tags, @mentions, MyBB's "/me" and "(c)", links, and the boards' stock smilies.
_ACTED_ON = re.compile(
    r"[\[@]|^/|\((?=(?:c|r|tm)\))"
    r"|[:;](?=[^\s\d])|(?<!\d)8(?=-?\))|\?(?=\?\?)|\^(?=-\^)|O(?=0)",
    re.IGNORECASE,
)


def escape(text: str) -> str:
    return _ACTED_ON.sub("\\g<0>\u2060", text)


def render(report: Report) -> str:
    lines = (" ".join(map(_tagged, row)) for row in rows(report.without_hints()))
    return "[quote]" + "\n".join(lines) + "[/quote]"


def _tagged(span: Span) -> str:
    if span.style == "link":
        return f"[url]{span.text}[/url]"
    text = _TAGS[span.style].format(escape(span.text))
    return f"[url={span.address}]{text}[/url]" if span.address else text
