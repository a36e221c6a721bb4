"""The page of a search's results."""

from rollbook.core.names import tidy
from rollbook.features.search.finding import LONGEST_SEARCH, search_posts
from rollbook.web.common.page_requests import Page, PageRequest, page

FOUND_A_PAGE = 20


@page("/c/{slug:str}/search")
def search(visit: PageRequest) -> Page:
    words = tidy(visit.value("words"))[:LONGEST_SEARCH]
    found = search_posts(visit.session, words, visit.number("before"), FOUND_A_PAGE + 1)
    shown = found[:FOUND_A_PAGE]
    has_more = len(found) > len(shown)
    return visit.show(
        "search/search.html",
        words=words,
        found=shown,
        more=shown[-1].post.number if has_more else None,
        titles={scene.number: scene.title for scene in visit.session.scenes()},
    )


ROUTES = [search]
