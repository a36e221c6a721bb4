"""The layout of a pasted page: its prose, its action lines, and where its posts seem to start.

Forums differ too much for any of this to be certain. So a byline or a quotation's heading never
decides what a line means. It can only put a line in doubt, or tell two posts apart.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from rollbook.core.names import fold
from rollbook.core.refusal import Refusal
from rollbook.features.catching_up import headers
from rollbook.features.catching_up.digests import wording
from rollbook.features.catching_up.markup import Plain, plain_lines
from rollbook.features.catching_up.model import MOST_ROWS
from rollbook.features.catching_up.statements import NAMES_DICE, TAUGHT, Statement, Statements

Kind = Literal["action", "prose", "dice", "byline", "header", "heading", "end", "other"]
Quoting = Literal["no", "perhaps", "yes"]

_BODY: tuple[Kind, ...] = ("action", "prose", "dice")
_LONGEST_HEADER = 160
_FEWEST_WORDS = 9  # of prose that has no full stop
_HEADING = re.compile(
    r"\b(?:wrote|said|schrieb) ?:(?: ?↑)?(?:[^:.]{0,40}\d:\d\d.{0,12})?$"
    r"|^quote(?::| from| \(| by)|^originally posted by",
    re.IGNORECASE,
)
_INLINE_HEADING = re.compile(r"(.{1,60}? (?:wrote|said):) ?(\S.*)", re.IGNORECASE)
_QUOTE_END = re.compile(r"click to (?:expand|shrink)", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:re|subject|post subject)\b", re.IGNORECASE)
_EXCLAMATION = re.compile(r"[^\W\d]{2,}[.!?]")
_AFTER_A_NAME = "after a name"  # a header's pattern, if what may be a name stands above it
_LONGEST_TITLE = 2  # lines of prose between a member's name and their post's date
_MOST_HEADER_LINES = 8
_MOST_QUOTED = 3  # posts that may have the same line by quoting it
_BUTTON = re.compile(r"(?:(?:quote|reply|report|like|share|add bookmark) ?)+", re.IGNORECASE)
_ORNAMENTS = re.compile(r"(?<=[.!?…”])[^\w.!?…”]{1,12}$")
_SENTENCE_END = tuple('.!?"”’»)~。')


class Post(Struct):
    """A stretch of the page that seems to be one post."""

    number: int
    author: str = ""  # a member, if their name stands at its head
    stamp: str = ""  # the line of its header that has the time of day
    stranger: str = ""  # whoever wrote it, if its header plainly names no member
    day: str = ""
    age: str = ""  # such as "2 hours ago", which compares only with others on the same page
    serial: str = ""  # its number in the thread
    is_dated: bool = False
    is_edited: bool = False  # the forum says so
    patterns: set[str] = set()  # of the lines at its head
    body: list[Kind] = []

    @property
    def byline(self) -> str:
        return self.author or self.stranger


class Line(Struct):
    text: str
    digest: str  # of its wording
    kind: Kind
    post: Post
    quoted: Quoting = "no"
    headings: str = ""  # those of the quotations that it may be in
    statement: Statement | None = None
    in_quote: bool = False  # by marks that show where the quotation ends
    is_the_forums: bool = False  # it stands in most posts, as a button does


def read_page(text: str, statements: Statements, players: Mapping[str, str]) -> list[Line]:
    """Every line of a paste, in order. `players` has the name of each character's member."""
    by_fold = {fold(member): member for member in players.values()}
    plain = [part for line in plain_lines(text) for part in _apart(line, statements, by_fold)]
    found = [None if line.is_inert else statements.read(line.text) for line in plain]
    _require_few_enough(found)
    kinds: list[Kind] = [
        "action" if statement else _kind(line.text, by_fold)
        for line, statement in zip(plain, found, strict=True)
    ]
    _tell_headings_from_bylines(plain, kinds, by_fold)
    layout = _Layout(by_fold)
    lines = [layout.place(*each) for each in zip(plain, kinds, found, strict=True)]
    _note_strangers(lines)
    _note_the_forums_lines(lines)
    for line in lines:
        _read_by_author(line, statements, players)
    _require_few_enough([line.statement for line in lines])
    return lines


def _require_few_enough(found: Sequence[Statement | None]) -> None:
    if sum(1 for statement in found if statement) > MOST_ROWS:
        raise Refusal("limit", f"A paste has at most {MOST_ROWS} action lines. Paste less at once.")


def _note_strangers(lines: Sequence[Line]) -> None:
    """A post is a stranger's if it is headed as the members' are, but names none of them."""
    posts = {line.post.number: line.post for line in lines}.values()
    usual = {pattern for post in posts if post.author for pattern in post.patterns}
    for post in posts:
        if not post.byline and len(post.patterns & usual) > 1:
            post.stranger = "someone else"


def _note_the_forums_lines(lines: Sequence[Line]) -> None:
    """A quotation repeats a line once or twice, but the forum repeats its own in every post."""
    posts: dict[str, set[int]] = defaultdict(set)
    for line in lines:
        if line.kind == "other":
            posts[line.digest].add(line.post.number)
    every = {line.post.number for line in lines if line.post.number}
    for line in lines:
        times = len(posts.get(line.digest, ()))
        is_in_most = times > _MOST_QUOTED and 2 * times > len(every)
        is_a_button = line.kind == "other" and _BUTTON.fullmatch(line.text) is not None
        line.is_the_forums = is_in_most or is_a_button


def _read_by_author(line: Line, statements: Statements, players: Mapping[str, str]) -> None:
    """Read what makes sense only in a member's own post: a taught line, or one with no name."""
    own = [name for name, member in players.items() if member == line.post.author]
    if taught := TAUGHT.fullmatch(line.text):
        statement = statements.read(taught["line"])
        if statement is None:
            return
        is_own = statement.who in own and line.quoted != "yes"
        # Only faces show that it is no copy of the reply.
        if statement.has_faces or (is_own and line.quoted == "no"):
            line.statement = statement if is_own and statement.has_faces else statement.guessed()
            line.kind = "action"
    elif line.statement and not line.statement.who and len(own) == 1:
        line.statement = Statement(own[0], own[0], line.statement.words, is_a_guess=True)


def _apart(line: Plain, statements: Statements, members: dict[str, str]) -> list[Plain]:
    """Some forums run a quotation's heading and its first line together."""
    joined = _INLINE_HEADING.match(line.text)
    if joined is None or line.is_inert:
        return [line]
    heading, rest = joined.groups()
    is_a_members = fold(heading).removesuffix(" wrote:") in members
    has_no_space = heading + rest == line.text
    is_quoted_prose = (is_a_members or has_no_space) and not _HEADING.search(line.text)
    if is_quoted_prose or statements.read(rest):
        return [Plain(heading, line.in_quote), Plain(rest, line.in_quote)]
    return [line]


def _kind(text: str, members: dict[str, str]) -> Kind:
    is_short = len(text) <= _LONGEST_HEADER
    ends_a_sentence = _ORNAMENTS.sub("", text).endswith(_SENTENCE_END)
    if TAUGHT.fullmatch(text):
        return "other"
    if is_short:
        if _HEADING.search(text) or (text.endswith(":") and fold(text[:-1]) in members):
            return "heading"
        if _QUOTE_END.match(text):
            return "end"
        if (_SUBJECT.match(text) and ":" in text) or _is_an_edit_note(text):
            return "other"
        if NAMES_DICE.search(text):
            return "dice"
        if headers.member_in(text, members):
            return "byline"
        is_bracketed = text.startswith("«") and headers.CLOCK.search(text)
        if headers.is_header(text) and (is_bracketed or not ends_a_sentence):
            return "header"
    words = text.count(" ") + 1
    is_long = words >= _FEWEST_WORDS and not re.search(r"[\d|»]", text)
    is_a_sentence = (ends_a_sentence and words > 1) or _EXCLAMATION.fullmatch(text)
    is_prose = not is_short or is_long or is_a_sentence
    return "prose" if is_prose else "other"


def _is_an_edit_note(text: str) -> bool:
    return len(text) <= _LONGEST_HEADER and headers.EDIT_NOTE.match(text) is not None


def _tell_headings_from_bylines(
    plain: Sequence[Plain], kinds: list[Kind], members: dict[str, str]
) -> None:
    """A name alone opens a quotation, under another's header or if most headers are fuller."""
    _note_names_repeated_under_a_date(plain, kinds, members)
    alone = []
    fuller = 0
    author = ""  # of a header that nothing has followed yet
    for place, kind in enumerate(kinds[:-1]):
        if kind in _BODY:
            author = ""
        if kind != "byline":
            continue
        named = headers.member_in(plain[place].text, members)
        is_just_a_name = fold(plain[place].text) in members
        following = members.get(fold(plain[place + 1].text), named)
        is_nested = following != named and author not in ("", named)
        if not is_just_a_name or kinds[place + 1] in ("header", "other"):
            fuller += 1
        elif is_nested or (kinds[place + 1] in _BODY and author not in ("", named)):
            kinds[place] = "heading"
        elif kinds[place + 1] in _BODY and not author:
            alone.append(place)
        author = named
    if fuller > len(alone):
        for place in alone:
            kinds[place] = "heading"


def _note_names_repeated_under_a_date(
    plain: Sequence[Plain], kinds: list[Kind], members: dict[str, str]
) -> None:
    """An author's name, once more after their header, opens a quotation unless most posts do so."""
    repeated = []
    dates = 0
    header: list[str] = []  # the lines since the last of a post's body
    for place, kind in enumerate(kinds[:-1]):
        text = plain[place].text
        if kind in _BODY:
            header = []
        if kind not in ("header", "byline"):
            continue
        if headers.tells_when(text):
            dates += 1
        if fold(text) in members and kinds[place + 1] in _BODY:
            is_named = any(headers.member_in(each, members) for each in header)
            if is_named and any(map(headers.tells_when, header)):
                repeated.append(place)
        header = [*header[-_MOST_HEADER_LINES:], text]
    if 2 * len(repeated) <= dates:
        for place in repeated:
            kinds[place] = "heading"


class _Layout:
    """Follows a page from its top, to say in which post and quotation each line stands."""

    def __init__(self, members: dict[str, str]) -> None:
        self._members = members
        self._post = Post(0)
        self._headings: list[str] = []
        self._is_after_heading = False
        self._was_in_quote = False
        self._last = ""  # the line before
        self._others: set[str] = set()  # patterns of the lines since the last of a post's body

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
        elif kind in ("byline", "header") and not plain.in_quote:
            is_of_no_post = self._is_after_heading or headers.JOINED.fullmatch(self._last)
            if kind == "byline" or not is_of_no_post:
                self._take_header(plain.text)
        elif kind == "other":
            self._others.add(headers.pattern_of(plain.text))
            self._post.is_edited |= _is_an_edit_note(plain.text)
        self._last = plain.text
        quoted: Quoting = "no"
        if plain.in_quote or self._is_after_heading:
            quoted = "yes"
        elif self._headings:
            quoted = "perhaps"
        if kind in _BODY:
            self._post.body.append(kind)
            self._others = set()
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
        author = headers.member_in(text, self._members)
        if self._post.body or not self._post.number:
            self._post = Post(self._post.number + 1, author=self._author_above_a_title())
        self._end_quotations()
        post = self._post
        post.author = author or post.author
        post.serial = headers.serial_in(text) or post.serial
        if self._others or post.author:
            post.patterns |= {_AFTER_A_NAME, *self._others}
        post.patterns.add(headers.pattern_of(text))
        self._others = set()
        if not headers.tells_when(text):
            return
        post.is_dated = True
        post.day = headers.day_in(text)
        post.age = headers.age_in(text)
        if headers.CLOCK.search(text):
            post.stamp = text
        if not author and headers.signer(text):
            post.author = ""
            post.stranger = headers.signer(text)

    def _author_above_a_title(self) -> str:
        """A member's motto can stand between their name and the date, and looks like a post."""
        post = self._post
        is_a_title = len(post.body) <= _LONGEST_TITLE and "action" not in post.body
        return post.author if is_a_title and not post.is_dated else ""

    def _end_quotations(self) -> None:
        self._headings = []
        self._is_after_heading = False
