"""Taking BBCode, Markdown and terminal colour off a pasted sheet."""

import re

from rollbook.core.text import split_lines

_TAGS = (
    "b|i|u|s|color|colour|size|font|center|centre|left|right|align|justify|indent|quote|code|"
    "spoiler|list|ul|ol|url|table|div|span|sub|sup|h[1-6]|strong|em|p|blockquote|tbody|thead"
)
_STEPS = [
    (r"\x1b\[[0-9;]*m|[\0\u2060\u200b\ufeff]|\[img[^\]\n]{0,80}\][^\[\n]{0,999}\[/img\]", ""),
    (r"[\[<]/?(?:br|hr|tr|li|\*)\s*/?[\]>]", "\n"),
    (r"(?:[\[<]/?t[dh][\]>] *)+", " | "),
    (rf"[\[<]/?(?:{_TAGS})(?:[= ][^\]>\n]{{0,200}})?[\]>]", ""),
    (r"^[ \t]*(?:```.*|(?:>[ \t]?)+)", ""),
    (r"^[ \t]*(?:[-*+•·▪►]|\d{1,2}[.)])[ \t]+(?!\d)", ""),
    (r"\*\*|__|~~|`|(?<![\w*])[*_](?=\w)|(?<=[\w:)])[*_](?![\w*])", ""),
    (r"\\(?=[^\w\s])", ""),
]


def plain_lines(text: str) -> list[tuple[int, str]]:
    """Each line that has words or numbers on it, with its number in the file."""
    lines = []
    for number, line in enumerate(split_lines(text), 1):
        for pattern, replacement in _STEPS:
            line = re.sub(pattern, replacement, line, flags=re.IGNORECASE | re.MULTILINE)
        parts = line.replace("\xa0", " ").split("\n")
        lines += [(number, part.strip()) for part in parts if any(map(str.isalnum, part))]
    return lines
