"""HTML for pages. Jinja escapes every value; a post's Markdown is the only source of markup."""

from functools import cache, lru_cache
from pathlib import Path

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rollbook.render.layout import printable
from rollbook.render.prose_syntax import MARKDOWN, parse

STYLES = Path(__file__).with_name("static")

_MOST_GROWTH = 8  # characters of HTML for each character of a post
_ALLOWANCE = 2_000  # characters of HTML for any post, however short


# A post that is nothing but marks takes ten times as long as prose, and is shown again and again.
@lru_cache(maxsize=128)
def prose(text: str) -> Markup:
    """A post's Markdown as HTML. One that would swell out of proportion is shown as typed."""
    tokens = parse(text)
    for token in tokens:
        if token.tag in ("h1", "h2", "h3"):  # those belong to the page
            token.tag = "h4"
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # or a browser would renumber "3. 2. 1."
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    if len(html) <= _MOST_GROWTH * len(text) + _ALLOWANCE:
        return Markup(html)
    return Markup("<p>{}</p>\n").format(Markup("<br>\n").join(text.split("\n")))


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
    templates.filters |= {"prose": prose, "printable": printable}
    templates.filters["shape"] = lambda block: type(block).__name__.lower()
    return templates
