"""The Markdown of a post, cut down so that nothing which a role-player types is lost."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, link
from markdown_it.token import Token

from rollbook.render.prose_colours import PLAIN
from rollbook.render.prose_rewriting import with_markdown_links, with_markdown_lists
from rollbook.render.prose_tags import BOXES, LAYOUT, Tag, pieces_of

_ADDRESS = re.compile(r"https?://|mailto:|/c/", re.IGNORECASE)
# Marks that are writing, though Markdown would take them for its own.
_NOT_MARKUP = re.compile(
    r"""(?P<styled>(?<![^\s])\*++[A-Za-z0-9][A-Za-z0-9*]*+)  # markup after all: **K**ira
    | (?<!\\)~{3,}                                    # a divider: ~~~Later~~~
    | ^[ \t>]*+(?:\#++|[-+*]|\d++[.)])(?=[ \t\#]*+$)  # a heading or an item with no words
    | ^[ \t]*+>(?=[-._ow][<>]|[:;=]\S)                # a face: >_< or >:(
    | ^[ \t>]*+(?:\+(?=[ \t])|-(?=[ \t]++\d))          # a sign: + 5 credits, or - 3 rations
    | (?<=[A-Za-z0-9])\*++(?=[A-Za-z0-9])             # stars in a word: f***ing, or 2*3
    | (?<=!)\[(?=[^\[\]\n]*+\]\()                     # an image, whose address is all there is
    | (?<!\\)\\(?:_(?=[(/])|(?=[(/^|]|$))             # an arm in a drawing: \(^o^)/, or a shrug
    | (?<=\))_(?=/)                                   # the shrug's other arm
    """,
    re.MULTILINE | re.VERBOSE,
)
_MARK = re.compile(r"[-~#+*.)\[\\_]|>$")

# A link's words may hold brackets within brackets, but no deeper than that.
_NO_BRACKET = r"[^\[\]\\]++|\\."
_INNER_PAIR = rf"\[(?:{_NO_BRACKET})*+\]"
_OUTER_PAIR = rf"\[(?:{_NO_BRACKET}|{_INNER_PAIR})*+\]"
_LINK_START = re.compile(
    rf"\[(?:{_NO_BRACKET}|{_OUTER_PAIR})*+\]\(\s*+(?:\)|<?\s*+(?:{_ADDRESS.pattern}))",
    re.IGNORECASE | re.DOTALL,
)

# A tag's number holds its place while Markdown is read. No entity can spell this non-character.
_RESERVED = "\ufdd0"
_PLACEHOLDER = re.compile(rf"\{{{_RESERVED}(\d+)\}}")
_GAP_MARK = "\ufdd1"
_GAP = f"\n{_GAP_MARK}\n"  # No tag can hold it, since none holds a line's end.
_ELEMENTS = {"b": "strong", "i": "em", "u": "u", "s": "s", "color": "span"}


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """In "[She nods](slowly)", the second half is no address."""
        return bool(_ADDRESS.match(url))


def _link_if_likely(state: StateInline, silent: bool) -> bool:
    """Markdown's rule for links, which is slow to give up on a bracket that opens none."""
    if not _LINK_START.match(state.src, state.pos, state.posMax):
        return False
    return link(state, silent)


# No raw HTML, and no images, which would have readers' browsers call on other sites.
MARKDOWN = _Parser("commonmark", {"html": False, "breaks": True})
MARKDOWN.enable("strikethrough").disable("image")
# Role-players write no code. They indent paragraphs, and decorate with tildes and backticks.
MARKDOWN.disable(["code", "fence", "backticks"])
# They also write "[OOC]: brb", and draw a rule straight under a line.
MARKDOWN.disable(["reference", "lheading"])
MARKDOWN.inline.ruler.at("link", _link_if_likely)


def parse(*stretches: str) -> list[Token]:
    """Markdown's tokens, and also `picture`, `quote_open`, `spoiler_open` and their closers.

    A `gap` stands between each two stretches of the prose, and tags pair across it.
    """
    prose = _GAP.join(each.replace(_GAP_MARK, "\ufffd") for each in stretches)
    prose = with_markdown_lists(prose)
    tokens = []
    styles = _Styles()
    text = ""
    for piece in pieces_of(prose.replace(_RESERVED, "\ufffd")):
        if isinstance(piece, str):
            text += piece
        elif piece.name in BOXES:
            tokens += styles.applied(_parse_around_gaps(text))
            tokens.append(_edge_of_box(piece))
            text = ""
        elif piece.name not in LAYOUT:
            text += styles.placeholder(piece)
    return tokens + styles.applied(_parse_around_gaps(text))


def _parse_around_gaps(text: str) -> list[Token]:
    first, *later = text.split(_GAP)
    tokens = _parse_markdown(first)
    for stretch in later:
        tokens += [Token("gap", "", 0, block=True), *_parse_markdown(stretch)]
    return tokens


def _edge_of_box(tag: Tag) -> Token:
    if tag.nesting == 1:
        return Token(f"{tag.name}_open", "", 1, info=tag.value, block=True)
    return Token(f"{tag.name}_close", "", -1, block=True)


class _Styles:
    """Styles each stretch of words by itself, so tags may overlap each other and Markdown's."""

    def __init__(self) -> None:
        self._tags: list[Tag] = []
        self._open: dict[str, list[str]] = {name: [] for name in _ELEMENTS}

    def placeholder(self, tag: Tag) -> str:
        self._tags.append(tag)
        return f"{{{_RESERVED}{len(self._tags) - 1}}}"

    def applied(self, tokens: list[Token]) -> list[Token]:
        for token in tokens:
            if token.children and self._tags:
                token.children = [new for old in token.children for new in self._split(old)]
        return tokens

    def _split(self, token: Token) -> Iterator[Token]:
        if token.type != "text":
            yield token
            return
        for place, part in enumerate(_PLACEHOLDER.split(token.content)):
            is_words = place % 2 == 0
            if not is_words:
                yield from self._follow(self._tags[int(part)])
            elif part:
                yield from self._styled(part)

    def _follow(self, tag: Tag) -> Iterator[Token]:
        if tag.picture:
            yield Token("picture", "", 0, content=tag.value, info=tag.picture)
        elif tag.nesting == 1:
            self._open[tag.name].append(tag.value)
        else:
            del self._open[tag.name][-1:]

    def _styled(self, words: str) -> list[Token]:
        tokens = [_text(words)]
        for name, values in self._open.items():
            if not values or values[-1] == PLAIN:
                continue
            element = _ELEMENTS[name]
            opening = Token(f"{element}_open", element, 1, info=values[-1])
            if name == "color":
                opening.attrSet("class", f"ink-{values[-1]}")
            tokens = [opening, *tokens, Token(f"{element}_close", element, -1)]
        return tokens


def _parse_markdown(prose: str) -> list[Token]:
    tokens = MARKDOWN.parse(with_markdown_links(_NOT_MARKUP.sub(_escaped, prose)))
    # The parser drops whatever is nested past its limit.
    if any(token.level >= MARKDOWN.options["maxNesting"] - 1 for token in _containers(tokens)):
        return _as_typed(prose)
    for token in tokens:
        if token.children:
            token.children = list(_with_links_in_full(token.children))
    return tokens


def _escaped(marks: re.Match[str]) -> str:
    if marks["styled"]:
        return marks[0]
    return _MARK.sub(r"\\\g<0>", marks[0])


def _containers(tokens: list[Token]) -> Iterator[Token]:
    return (token for token in tokens if token.type in ("blockquote_open", "list_item_open"))


def _as_typed(prose: str) -> list[Token]:
    children = []
    for line in prose.split("\n"):
        children += [_text(line), Token("softbreak", "br", 0)]
    return [
        Token("paragraph_open", "p", 1, block=True),
        Token("inline", "", 0, level=1, children=children[:-1]),
        Token("paragraph_close", "p", -1, block=True),
    ]


def _with_links_in_full(tokens: list[Token]) -> Iterator[Token]:
    """A link with no words shows its address, and a link's title follows it."""
    opening = Token("link_open", "a", 1)
    has_words = False
    for token in tokens:
        if token.type == "link_open":
            opening = token
            has_words = False
        elif token.content.strip():
            has_words = True
        if token.type != "link_close":
            yield token
            continue
        if not has_words:
            yield _text(str(opening.attrs["href"]))
        yield token
        if title := opening.attrs.pop("title", ""):
            yield _text(f" ({title})")


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)
