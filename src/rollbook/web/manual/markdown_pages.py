"""The manual's Markdown as HTML. Its links are written for files, and here they lead to pages."""

import posixpath
import re

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")

# The files of the repository that are served, and where.
_ADDRESSES = {
    r"README\.md": "/manual/readme",
    r"docs/([\w-]+)\.md": r"/manual/\1",
    r"docs/(images/[\w-]+\.png)": r"/manual/\1",
    r"src/rollbook/books/(\w+)/rules\.md": r"/rules/\1",
    r"src/rollbook/web/manual/players-guide\.md": "/guide",
    r"src/rollbook/web/manual/(static/[\w-]+\.png)": r"/\1",
}


def as_html(text: str, folder: str | None, base: str) -> Markup:
    """`folder` is where the text lies in the repository. With none, its links stay as they are."""
    blocks = _MARKDOWN.parse(text)
    for place, block in enumerate(blocks):
        if block.type == "heading_open":
            block.attrSet("id", _anchor(blocks[place + 1].content))
        if block.children and folder is not None:
            _point_at_pages(block.children, folder, base)
    return Markup(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {}))


def _anchor(heading: str) -> str:
    """A heading's id, made as GitHub makes it, so that one link works in both places."""
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


def _point_at_pages(words: list[Token], folder: str, base: str) -> None:
    """A link to a file that is not served, such as source code, keeps only its words."""
    is_in_a_lost_link = False
    for token in words:
        if token.type == "image":
            token.attrSet("src", _address(str(token.attrs["src"]), folder, base) or "")
        elif token.type == "link_open":
            address = _address(str(token.attrs["href"]), folder, base)
            is_in_a_lost_link = address is None
            token.attrSet("href", address or "")
        if token.type in ("link_open", "link_close"):
            token.hidden = is_in_a_lost_link


def _address(link: str, folder: str, base: str) -> str | None:
    if link.startswith(("#", "https://", "http://")):
        return link
    path, mark, heading = link.partition("#")
    file = posixpath.normpath(posixpath.join(folder, path))
    for pattern, address in _ADDRESSES.items():
        if found := re.fullmatch(pattern, file):
            return base + found.expand(address) + mark + heading
    return None
