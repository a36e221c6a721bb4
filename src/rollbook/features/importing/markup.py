"""Taking BBCode, HTML, Markdown, terminal colour and ornament off a pasted sheet."""

import html
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from rollbook.core.refusal import Refusal
from rollbook.features.importing.forum_containers import Box, Boxes
from rollbook.language.decoding import split_lines

MOST_LINES = 200_000
LONGEST_ROW = 1_000  # any longer line is prose


class SheetLine(NamedTuple):
    place: str
    text: str
    apart: bool = False  # whether a blank line or a rule is above it
    bold: bool = False
    used: bool = False  # whether it is read as part of another line
    listed: bool = False  # whether it has a bullet
    indent: int = 0
    boxes: tuple[Box, ...] = ()
    nested: bool = False  # whether it is in a box or under a thing, and may be about that
    unsure: bool = False  # whether it may have been put together wrongly from several lines


_TAGS = (
    "b|i|u|s|color|colour|size|font|center|centre|left|right|align|justify|indent|quote|code|"
    "spoiler|list|ul|ol|url|table|span|sub|sup|strong|em|blockquote|tbody|thead|img|strike|del"
)
_BREAKS = r"br|hr|tr|li|\*|div|p|h[1-6]"
_TAG = r"[\[<]/?%s(?:[= ][^\]>\r\n]{0,200})?/?[\]>]"
_ANY_TAG = re.compile(_TAG % r"(\w+)")
_ORNAMENTS = "«»·•‣‹›←-∑∓-⓿▀-⯿⸀-⹿、-〿\u200d\U0001f000-\U0001faff"
_DRAWN = str.maketrans("ᴀʙᴄᴅᴇꜰғɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡʏᴢ│┃║═\xa0", "abcdeffghijklmnopqrstuvwyz|||= ")
_CODES = {"%r": "\n", "%b": " ", "%t": "\t"}
_BOLD = re.compile(r"\*\*|'''|[\[<](?:b|u|strong|size|h\d)\b", re.IGNORECASE)
_BULLET = re.compile(r"\s*(?:[-*+•]\s|\d{1,2}[.)]\s)|.*?(?:\[\*\]|<li\b)")
_MARKS = r"^( *\w[^:\d\n]{0,40}?:?) *+(?=\W\W)([★•▰■◆█⭐🔵⬤]++)[▱□◇░⚪◯]*+\s*+$"
_STEPS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # A line of softcode, as Rollbook writes one for a MUSH
    (r"^@emit (.*)", lambda m: re.sub(r"\\(.)|%[rbt]", lambda c: c[1] or _CODES[c[0]], m[1])),
    # Full-width and decorative letters
    (r"[！-～\U0001d400-\U0001d7ff…]+", lambda fancy: unicodedata.normalize("NFKC", fancy[0])),
    (r"[─-╿]", "-"),  # box drawing
    # What is struck out goes if a number replaces it. Otherwise it is kept from being read.
    (r"[\[<]/?(?:s|strike|del)[\]>]", "~~"),
    (r"~~[-+]?\d+~~ *(?=[-+]?\d)", ""),
    (r"^\W*~~([^~\d:]++)~~\W*$", r"\1"),  # around a heading, it is an ornament
    (r"(?<!~)~~(?![\s~])([^~]{1,200})(?<!\s)~~(?!~)", r"(struck out: \1)"),
    # A bold label starts a field, however little room is before it.
    (r"(?<=[\w.)]) (?=(?:\[b\]|<b>|<strong>|\*\*)[^\W\d][^:\[<*]{0,40}+:)", "\t"),
    # Tags that break a line, those that part cells, a bold label with no colon, then all others
    (_TAG % f"(?:{_BREAKS})", "\n"),
    (r"(?:[\[<]/t[dh][\]>] *)?" + _TAG % "t[dh]", " | "),
    (r"(?<=\w)(?:\[/[bu]\]|</(?:b|strong)>|\*\*)(?= )", " "),
    (_TAG % f"(?:{_TAGS})", ""),
    # A wiki's links, bold and italics, and the end of a template
    (r"\[\[(?:[^\]|\n]{0,99}\|)?([^\]\n]{1,99})\]\]|'{2,5}(?=\w)|(?<=[^\d'])'{2,5}|\}\}$", r"\1"),
    # Entities; code fences, quotes and spoilers
    (r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]).replace("\xa0", " ")),
    (r"^[ \t]*(?:```\w*$|-# |(?:>[ \t]?)+)|\|\|", ""),
    # Leaders: "Luck____6"
    (r"(?<=[\w)])(?<!_)( ?)(?:[_·]{3,}+|(?: ?\.){3,}+)(?= ?[-+]?\d)", r"\1... "),
    # Ratings in dots or stars
    (r"(?<=[\w:.])[ \t]++(?:(●++)○*+|(★++)☆++)(?! ?\d)", lambda m: f" {len(m[1] or m[2])}"),
    (_MARKS, lambda m: f"{m[1]} {len(m[2])} marks"),  # or they are an ornament
    (r"(?<=\d) ?[→⇒➔] ?(?=[-+]?\d)", " -> "),  # between numbers, an arrow is no ornament
    # Emoji and ornaments; a [label] in brackets
    (rf"<a?:\w+:\d+>|(?<!\S):[a-z_]\w+:(?!\S)|(?:[{_ORNAMENTS}]|\*?~(?!\d)\*?)+", "\t"),
    (r"^[ \t]*\[([^\]\d\n]{1,40})\]", r"\1\t"),
    # Bullets; Markdown marks and escapes; s p a c e d letters
    (r"^[ \t]*(?:[-*+–—]|\d{1,2}[.)])[ \t]+(?!\d)", ""),
    (r"\*{2,}|__|`|(?<![\w*\\])[*_](?=\w)|(?<=[\w:)])[*_](?![\w*])|\\(?=_|[^\w\s])", ""),
    (r"(?<!\S)(?:[a-z] ){2,}[a-z](?![\w'’-])", lambda spaced: spaced[0].replace(" ", "")),
]
_PATTERNS = [(re.compile(step, re.IGNORECASE | re.MULTILINE), to) for step, to in _STEPS]
_UNSEEN = re.compile(
    r"\x1b\[[0-9;]*m|(?<!\d)%[cx][hnrgybmcwxu]|[\0\u2060\u200b\ufeff\ufe0f]|\[img[^\]\n]{0,80}\][^\[\n]{0,999}\[/img\w*\]"
    r"|<style[^<]*+</style>|!\[[^\]\n]{0,200}\]\([^)\n]{0,999}\)",
    re.IGNORECASE,
)


def plain_lines(text: str) -> list[SheetLine]:
    """Each line that has words or numbers on it. An ornament leaves a tab."""
    text = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text).translate(_DRAWN)
    # Every forum has tags of its own. Whatever is closed somewhere is one.
    closed = {*re.findall(rf"[\[<]/(?!(?:{_TAGS}|{_BREAKS}|t[dh])\b)(\w+)[\]>]", text.lower())}
    boxes = Boxes(closed)
    written = split_lines(text)
    lines = []
    last = -1
    if len(written) > MOST_LINES:
        raise Refusal("limit", f"Written sheets have at most {MOST_LINES:,} lines. Split them.")
    for number, line in enumerate(written, 1):
        position = boxes.position_of(line, number)
        line = _ANY_TAG.sub(lambda tag: "" if tag[1].lower() in closed else tag[0], line)
        bold = bool(_BOLD.search(line))
        listed = bool(_BULLET.match(line))
        for pattern, replacement in _PATTERNS if line else ():
            line = pattern.sub(replacement, line)
        for part in line.split("\n"):
            if any(map(str.isalnum, part)):
                apart = number > last + 1
                place = f"Line {number}"
                lines.append(
                    SheetLine(
                        place,
                        part.rstrip(),
                        apart,
                        bold,
                        listed=listed,
                        indent=position.indent,
                        boxes=position.boxes,
                    )
                )
                last = number
    return lines


def plain(cell: str) -> str:
    """A cell without its markup. One with no sure sign of any is left word for word."""
    marked = re.search(r"[\[<](?:/\w|br)|\[\[|\x1b|\*\*|&#?\w+;|%[cx]", cell)
    return "\n".join(line.text.strip() for line in plain_lines(cell)) or cell if marked else cell
