"""HTML for pages. Jinja escapes every value; a post's Markdown is the only source of markup."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from pathlib import Path

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markdown_it.token import Token
from markupsafe import Markup

from rollbook.render.layout import printable
from rollbook.render.prose_syntax import MARKDOWN, parse
from rollbook.render.prose_tags import PICTURE_ID, in_words

STYLES = Path(__file__).with_name("static")

_MOST_GROWTH = 8  # characters of HTML for each character of a post
_ALLOWANCE = 2_000  # characters of HTML for any post, however short
# Users' text is escaped, so it cannot match either of these.
_GAP = "<!-- gap -->"
_PICTURE = re.compile(
    rf'<span class="picture" data-picture="({PICTURE_ID})" title="([^"]*)">[^<]*</span>'
)


def _own_markup(_: object, tokens: Sequence[Token], place: int, *unused: object) -> str:
    """The HTML of a token that Markdown does not have. Markdown would escape a `Markup` again."""
    token = tokens[place]
    match token.type:
        case "picture":
            shape = Markup('<span class="picture" data-picture="{}" title="{}">{}</span>')
            return str(shape.format(token.info, token.content, in_words(token.content)))
        case "gap":
            return _GAP
        case "spoiler_open":
            shape = Markup('<details class="spoiler"><summary>Spoiler{}</summary>\n')
            return str(shape.format(f": {token.info}" if token.info else ""))
        case "spoiler_close":
            return "</details>\n"
        case "quote_open" if token.info:
            return str(Markup("<blockquote><cite>{} wrote:</cite>\n").format(token.info))
        case "quote_open":
            return "<blockquote>\n"
    return "</blockquote>\n"


for _type in ("picture", "gap", "spoiler_open", "spoiler_close", "quote_open", "quote_close"):
    MARKDOWN.add_render_rule(_type, _own_markup)


def prose(text: str) -> Markup:
    """A post's Markdown as HTML. One that would swell out of proportion is shown as typed."""
    (html,) = _in_stretches(text)
    return html


def prose_around(pieces: Iterable[str | Markup]) -> Markup:
    """Prose with finished HTML within it, such as a whisper, which a spoiler can enclose."""
    stretches = [""]
    inserts = []
    for piece in pieces:
        if isinstance(piece, Markup):
            inserts.append(piece)
            stretches.append("")
        else:
            stretches[-1] += piece
    pairs = zip_longest(_in_stretches(*stretches), inserts, fillvalue=Markup())
    return Markup().join(stretch + insert for stretch, insert in pairs)


# A post that is nothing but marks takes ten times as long as prose, and is shown again and again.
@lru_cache(maxsize=128)
def _in_stretches(*texts: str) -> list[Markup]:
    tokens = parse(*texts)
    for token in tokens:
        if token.tag in ("h1", "h2", "h3"):  # those belong to the page
            token.tag = "h4"
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # or a browser would renumber "3. 2. 1."
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    if len(html) <= _MOST_GROWTH * sum(map(len, texts)) + _ALLOWANCE:
        return [Markup(stretch) for stretch in html.split(_GAP)]
    return [_as_typed(text) for text in texts]


def _as_typed(text: str) -> Markup:
    return Markup("<p>{}</p>\n").format(Markup("<br>\n").join(text.split("\n")))


def pictured(html: Markup, address_of: Callable[[str], str]) -> Markup:
    """Put the pictures into rendered prose. One whose id has no address stays as its words."""

    def shown(found: re.Match[str]) -> str:
        address = address_of(found[1])
        if not address:
            return found[0]
        shape = Markup('<img class="picture" src="{}" alt="{}" loading="lazy" />')
        return shape.format(address, Markup(found[2]))

    return Markup(_PICTURE.sub(shown, html))


@cache
def environment(*packages: str) -> Environment:
    """The templates anywhere in these packages, and the shared ones for results and sheets."""
    loaders: list[BaseLoader] = [PackageLoader(name, ".") for name in packages]
    loaders.append(PackageLoader("rollbook.render"))
    templates = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"prose": prose, "pictured": pictured, "printable": printable}
    templates.filters["prose_around"] = prose_around
    templates.filters["shape"] = lambda block: type(block).__name__.lower()
    return templates
