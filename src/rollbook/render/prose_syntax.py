"""The Markdown of a post, cut down so that nothing which a role-player types is lost."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, link
from markdown_it.token import Token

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


def parse(prose: str) -> list[Token]:
    tokens = MARKDOWN.parse(_NOT_MARKUP.sub(_escaped, prose))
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
