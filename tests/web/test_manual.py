"""The manual, as a server shows it to anyone."""

import pytest
from bs4 import BeautifulSoup

from tests.support.helpers import ROOT


def test_every_page_is_reached_from_the_front_and_every_link_leads_somewhere(served):
    stranger = served.guest().client
    assert 'href="/manual"' in stranger.get("/").text
    pages = {}
    wanted = ["/manual"]
    while wanted:
        path, _, heading = wanted.pop().partition("#")
        if path not in pages:
            reply = stranger.get(path).raise_for_status()
            if path.endswith(".png"):
                assert reply.content.startswith(b"\x89PNG")
                continue
            pages[path] = BeautifulSoup(reply.text, "html.parser").article
            for tag in pages[path].select("a, img"):
                address = tag.get("href") or tag["src"]
                if address.startswith("#"):
                    address = path + address
                if not address.startswith("https://"):
                    wanted.append(address)
        assert not heading or pages[path].find(id=heading), f"{path} has no {heading}"
    assert {f"/manual/{file.stem}" for file in ROOT.glob("docs/*.md")} <= set(pages)
    assert "Changelog" in pages["/manual"].text
    assert pages["/manual"].find("a", string="Changelog") is None


@pytest.mark.parametrize("path", ["nothing", "..%2FCHANGELOG", "*", "images/nothing.png"])
def test_there_is_no_other_page(served, path):
    assert served.guest().client.get(f"/manual/{path}").status_code == 404
