"""The layout of a pasted page: its prose, its action lines, and where its posts seem to start.

Forums differ too much for any of this to be certain. So a byline or a quotation's heading never
decides what a line means. It can only put a line in doubt, or tell two posts apart.
"""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.features.catching_up.digests import wording
from rollbook.features.catching_up.markup import Plain, plain_lines
from rollbook.features.catching_up.model import MOST_ROWS
from rollbook.features.catching_up.statements import Statement, Statements

Kind = Literal["action", "prose", "dice", "byline", "time", "heading", "end", "other"]
Quoting = Literal["no", "perhaps", "yes"]

CLOCK = re.compile(r"(?<![\d:])\d{1,2}:\d\d(?!\d)")
NAMES_DICE = re.compile(r"(?<![a-z])d\d|\d-sided", re.IGNORECASE)

_BODY: tuple[Kind, ...] = ("action", "prose", "dice")
_LONGEST_HEADER = 160
_FEWEST_WORDS = 9  # of prose that has no full stop
_AGO = re.compile(r"\b(?:ago|yesterday|today|just now)\b", re.IGNORECASE)
_NOT_OF_THE_POST = re.compile(r"\b(?:join|regist|since|edit|modif|seen|active|current)", re.I)
_HEADING = re.compile(
    r"\b(?:wrote|said|schrieb) ?:(?: ?↑)?(?:[^:.]{0,40}\d:\d\d.{0,12})?$"
    r"|^quote(?::| from| \(| by)|^originally posted by",
    re.IGNORECASE,
)
_INLINE_HEADING = re.compile(r"(.{1,60}? (?:wrote|said):) ?(\S.*)", re.IGNORECASE)
_QUOTE_END = re.compile(r"click to (?:expand|shrink)", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:re|subject|post subject|last edit\w*)\b", re.IGNORECASE)
_BEFORE_NAME = re.compile(r"(?:#\d+ )?(?:(?:post(?:ed)? ?)?(?:by|from|author):? )?")
_AFTER_NAME = re.compile(r"$| ?[»·•|(—–] ?| - |,? (?:on |posted )?.{0,12}\d")
_SENTENCE_END = tuple('.!?"”’»)~。')


class Post(Struct):
    """A stretch of the page that seems to be one post."""

    number: int
    author: str = ""  # a member, if their name stands at its head
    stamp: str = ""  # the line of its header that has the time of day
    has_body: bool = False


class Line(Struct):
    text: str
    digest: str  # of its wording
    kind: Kind
    post: Post
    quoted: Quoting = "no"
    headings: str = ""  # those of the quotations that it may be in
    statement: Statement | None = None
    in_quote: bool = False  # by marks that show where the quotation ends


def read_page(text: str, statements: Statements, members: Collection[str]) -> list[Line]:
    """Every line of a paste, in order. `members` are the names of those who play."""
    by_fold = {fold(member): member for member in members}
    plain = [part for line in plain_lines(text) for part in _apart(line, statements)]
    found = [statements.read(line.text) for line in plain]
    if sum(1 for statement in found if statement) > MOST_ROWS:
        raise Refusal("limit", f"A paste has at most {MOST_ROWS} action lines. Paste less at once.")
    kinds: list[Kind] = [
        "action" if statement else _kind(line.text, by_fold)
        for line, statement in zip(plain, found, strict=True)
    ]
    _tell_headings_from_bylines(plain, kinds, by_fold)
    layout = _Layout(by_fold)
    return [layout.place(*each) for each in zip(plain, kinds, found, strict=True)]


def _apart(line: Plain, statements: Statements) -> list[Plain]:
    """Some forums run a quotation's heading and its first line together."""
    joined = _INLINE_HEADING.match(line.text)
    if joined and statements.read(joined[2]):
        return [Plain(joined[1], line.in_quote), Plain(joined[2], line.in_quote)]
    return [line]


def _kind(text: str, members: dict[str, str]) -> Kind:
    is_short = len(text) <= _LONGEST_HEADER
    ends_a_sentence = text.endswith(_SENTENCE_END)
    if is_short:
        if _HEADING.search(text) or (text.endswith(":") and fold(text[:-1]) in members):
            return "heading"
        if _QUOTE_END.match(text):
            return "end"
        if _SUBJECT.match(text) and ":" in text:
            return "other"
        if NAMES_DICE.search(text):
            return "dice"
        if _author(text, members):
            return "byline"
        if _tells_the_time(text) and not ends_a_sentence:
            return "time"
    words = text.count(" ") + 1
    is_long = words >= _FEWEST_WORDS and not re.search(r"[\d|»]", text)
    is_prose = not is_short or is_long or (ends_a_sentence and words > 1)
    return "prose" if is_prose else "other"


def _tells_the_time(text: str) -> bool:
    has_time = CLOCK.search(text) or _AGO.search(text)
    return bool(has_time) and not _NOT_OF_THE_POST.search(text)


def _author(text: str, members: dict[str, str]) -> str:
    """The member whose name a line gives as a post's header would, if any."""
    folded = fold(text)
    if folded in members:
        return members[folded]
    if folded.endswith((".", "!", "?")):
        return ""
    lead = _BEFORE_NAME.match(folded)
    assert lead is not None
    folded = folded[lead.end() :]
    starting = [name for name in members if folded.startswith(name)]
    fitting = [name for name in starting if _AFTER_NAME.match(folded, len(name))]
    return members[max(fitting, key=len)] if fitting else ""


def _tell_headings_from_bylines(
    plain: Sequence[Plain], kinds: list[Kind], members: dict[str, str]
) -> None:
    """A name alone opens a quotation, under another's header or if most headers are fuller."""
    alone = []
    fuller = 0
    author = ""  # of a header that nothing has followed yet
    for place, kind in enumerate(kinds[:-1]):
        if kind in _BODY:
            author = ""
        if kind != "byline":
            continue
        named = _author(plain[place].text, members)
        is_just_a_name = fold(plain[place].text) in members
        if not is_just_a_name or kinds[place + 1] in ("time", "other"):
            fuller += 1
        elif kinds[place + 1] in _BODY and author not in ("", named):
            kinds[place] = "heading"
        elif kinds[place + 1] in _BODY and not author:
            alone.append(place)
        author = named
    if fuller > len(alone):
        for place in alone:
            kinds[place] = "heading"


class _Layout:
    """Follows a page from its top, to say in which post and quotation each line stands."""

    def __init__(self, members: dict[str, str]) -> None:
        self._members = members
        self._post = Post(0)
        self._headings: list[str] = []
        self._is_after_heading = False
        self._was_in_quote = False

    def place(self, plain: Plain, kind: Kind, statement: Statement | None) -> Line:
        has_left_quote = self._was_in_quote and not plain.in_quote
        self._was_in_quote = plain.in_quote
        if has_left_quote:
            self._end_quotations()
        if kind == "end":  # Any quotation around this one goes on.
            self._headings = self._headings[:-1]
            self._is_after_heading = False
        if kind == "heading":
            # Forums nest only a few deep, so the latest headings are enough.
            self._headings = [*self._headings[-3:], fold(plain.text)]
            self._is_after_heading = True
        elif kind in ("byline", "time") and not plain.in_quote:
            is_the_quotations_date = kind == "time" and self._is_after_heading
            if not is_the_quotations_date:
                self._take_header(plain.text)
        quoted: Quoting = "no"
        if plain.in_quote or self._is_after_heading:
            quoted = "yes"
        elif self._headings:
            quoted = "perhaps"
        if kind in _BODY:
            self._post.has_body = True
            self._is_after_heading = False
        return Line(
            text=plain.text,
            digest=wording(plain.text),
            kind=kind,
            post=self._post,
            quoted=quoted,
            headings=" ".join(self._headings),
            statement=statement,
            in_quote=plain.in_quote,
        )

    def _take_header(self, text: str) -> None:
        author = _author(text, self._members)
        if self._post.has_body or not self._post.number:
            self._post = Post(self._post.number + 1)
        self._end_quotations()
        self._post.author = author or self._post.author
        if CLOCK.search(text):
            self._post.stamp = text

    def _end_quotations(self) -> None:
        self._headings = []
        self._is_after_heading = False
