"""A book's page of rules. It lies in the book's package, so every install has it."""

from inspect import getfile
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from rollbook.books import installed
from rollbook.core.refusal import Refusal
from rollbook.web.common.page_requests import Page, PageRequest, page

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@page("/rules/{book:str}")
def rules(visit: PageRequest) -> Page:
    book = installed().get(visit.value("book"))
    if not (book and book.rules_page):
        raise Refusal("unknown", "No rulebook of that name has a page of rules here.")
    return show_markdown(visit, book.title, Path(getfile(book.sheet)).with_name(book.rules_page))


def show_markdown(visit: PageRequest, title: str, file: Path) -> Page:
    text = Markup(_MARKDOWN.render(file.read_text("utf-8")))
    return visit.show("manual/manual.html", title=title, text=text)


ROUTES = [rules]
