"""Every address that a scene's page asks for by itself, or on a press, answers."""

from urllib.parse import urljoin

import pytest

from rollbook.books.own.odds import fights
from rollbook.referee.seat import OWNER
from tests.support.busy_tables import BusyTable
from tests.support.crawling import Visitor
from tests.support.helpers import BOOKS, OWN

_ASKING = {"[data-load]": "data-load", "[data-fetch]": "href", "[src]": "src", "link": "href"}


def addresses_on(page):
    for selector, attribute in _ASKING.items():
        for tag in page.soup.select(selector):
            address = urljoin(page.url, tag[attribute])
            if address.startswith(urljoin(page.url, "/")):
                yield address


@pytest.mark.parametrize("book", [*BOOKS, OWN])
def test_all_that_a_scene_asks_for_answers(book, served, monkeypatch):
    for budget in ("TO_SOLVE", "TO_SIMULATE"):  # Rough odds will do.
        monkeypatch.setattr(fights, budget, getattr(fights, budget) // 20)
    table = BusyTable(served, book)
    if book == OWN:  # Advice is given only in a fight with no hidden sheet.
        for line in ("scene Yard", "add Pip", "add Moss", "fight Pip vs Moss"):
            table.play(line)
    scenes = served.site.write_now(lambda lobby: lobby.sit(table.campaign, OWNER).scenes())
    asked = set()
    for name in ("GM", "Ana"):
        visitor = Visitor(name, table, served.guest().client)
        pages = [visitor.open(f"{table.url}/s/{scene.number}") for scene in scenes]
        for address in {address for page in pages for address in addresses_on(page)}:
            assert visitor.client.get(address).status_code == 200, f"{name}: {address}"
            asked.add(address)
    if book != "crusade":
        assert any("/advice" in address for address in asked)
        assert any("/outlook" in address for address in asked)
