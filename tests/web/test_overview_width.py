"""The overview of a full cast, in Chromium at a laptop's width."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

OF_EACH_BOOK = {
    "force": ["set {} light=120 dark=45 trained=12 training=3", 'train {} "Force Push" posts=4'],
    "crusade": ['set {} blessings="Unshakeable,Keen eyes" curses=Overconfidence'],
}


@pytest.mark.parametrize("book", OF_EACH_BOOK)
def test_every_column_is_in_sight_with_local_times(served, chromium, book):
    names = [f'"Wilhelmina Featherstonehaugh {number}"' for number in range(25)]
    lines = [
        "add {}",
        'supply {} "Thermal detonators" 3 max=5',
        "supply {} Credits 12000",
        "condition {} Concussed -2",
        *OF_EACH_BOOK[book],
    ]
    served.terminal(f"new A rules={book}", *(line.format(name) for name in names for line in lines))
    ana = served.guest(f"Anastasia role=player plays={names[0]}")
    served.now = datetime(2030, 1, 2, 23, 30, tzinfo=UTC)
    ana.write("She waits.")
    screen = {"width": 1280, "height": 720}
    with chromium.new_context(viewport=screen, timezone_id="Asia/Tokyo", locale="en-US") as laptop:
        page = laptop.new_page()
        page.goto(f"{served.url}/join/{ana.token}")
        page.goto(f"{served.url}{ana.table}/overview")
        expect(page.locator(".overview time").first).to_contain_text("Jan 3, 2030")
        for part in ("html", ".overview"):
            assert page.locator(part).evaluate("box => box.scrollWidth - box.clientWidth") == 0
