"""The manual, the player's guide and each book's rules, which every install has."""

from inspect import getfile
from pathlib import Path

from litestar import Response

from rollbook.books import installed
from rollbook.core.refusal import Refusal
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.manual.markdown_pages import as_html

_HERE = Path(__file__).parent
_CONTENTS = "## Manual"  # the heading in the README from which its pages are listed


def _root() -> Path:
    """The folder with the README and `docs`: the repository, or the package once it is built."""
    for folder in _HERE.parents:
        if (folder / "docs" / "first-game.md").exists():
            return folder
    raise Refusal("unknown", "The manual was left out of this copy of Rollbook.")


def _file_named(name: str, pattern: str) -> Path:
    """A name is looked up among the manual's files, so it can lead to no other."""
    for file in _root().glob(pattern):
        if file.name == name:
            return file
    raise Refusal("unknown", "The manual has no such page.")


def _show(visit: PageRequest, text: str, folder: str | None, title: str = "") -> Page:
    heading = text.partition("\n")[0].removeprefix("# ")
    html = as_html(text, folder, visit.site.base)
    return visit.show("manual/manual.html", title=title or heading, text=html)


@page("/manual")
def contents(visit: PageRequest) -> Page:
    _, _, pages = (_root() / "README.md").read_text("utf-8").partition(_CONTENTS)
    return _show(visit, f"# The manual{pages}", "")


@page("/manual/{name:str}")
def manual_page(visit: PageRequest) -> Page:
    if visit.value("name") == "readme":
        return _show(visit, (_root() / "README.md").read_text("utf-8"), "")
    file = _file_named(f"{visit.value('name')}.md", "docs/*.md")
    return _show(visit, file.read_text("utf-8"), "docs")


@page("/manual/images/{name:str}")
def picture(visit: PageRequest) -> Page:
    file = _file_named(visit.value("name"), "docs/images/*.png")
    return Response(file.read_bytes(), media_type="image/png")


@page("/guide")
def guide(visit: PageRequest) -> Page:
    text = (_HERE / "players-guide.md").read_text("utf-8")
    return _show(visit, text, "src/rollbook/web/manual")


@page("/rules/{book:str}")
def rules(visit: PageRequest) -> Page:
    book = installed().get(visit.value("book"))
    if not (book and book.rules_page):
        raise Refusal("unknown", "No rulebook of that name has a page of rules here.")
    file = Path(getfile(book.sheet)).with_name(book.rules_page)
    return _show(visit, file.read_text("utf-8"), None, book.title)


ROUTES = [contents, manual_page, picture, guide, rules]
