"""The player's guide. It lies in this package, so every install has it."""

from pathlib import Path

from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.manual.pages import show_markdown

_GUIDE = Path(__file__).with_name("players-guide.md")


@page("/guide")
def guide(visit: PageRequest) -> Page:
    return show_markdown(visit, "A player's guide", _GUIDE)


ROUTES = [guide]
