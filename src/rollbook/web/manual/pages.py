"""The pages of the manual that players need. They are in the package, so every install has them."""

from inspect import getfile
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from rollbook.books import installed
from rollbook.core.refusal import Refusal
from rollbook.web.common.page_requests import Page, PageRequest, page

_GUIDE = Path(__file__).with_name("players-guide.md")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@page("/guide")
def guide(visit: PageRequest) -> Page:
    return _show(visit, "A player's guide", _GUIDE)


@page("/rules/{book:str}")
def rules(visit: PageRequest) -> Page:
    book = installed().get(visit.value("book"))
    if not (book and book.rules_page):
        raise Refusal("unknown", "No rulebook of that name has a page of rules here.")
    return _show(visit, book.title, Path(getfile(book.sheet)).with_name(book.rules_page))


def _show(visit: PageRequest, title: str, file: Path) -> Page:
    text = Markup(_MARKDOWN.render(file.read_text("utf-8")))
    return visit.show("manual/manual.html", title=title, text=text)


ROUTES = [guide, rules]
