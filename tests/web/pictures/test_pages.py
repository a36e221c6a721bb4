"""Sending pictures to a table, and being served them."""

import html
import re

import pytest

from tests.support.pictures import claiming, photograph, plain


@pytest.fixture
def ana(served):
    served.terminal("new Ash rules=force", "add Kira attack=1 defense=1")
    return served.guest("Ana role=player plays=Kira")


def upload(guest, path, content, description="The [old] map"):
    fields = guest.load(path) | {"description": description}
    return guest.client.post(guest.table + path, data=fields, files={"file": ("a.png", content)})


def sources(reply, kind):
    return re.findall(rf'<img class="{kind}" src="([^"]+)"', reply.text)


def prose_in(guest):
    return guest.load()["draft.prose_was"]


def test_a_picture_joins_the_draft_and_is_served_once_posted(served, ana):
    ben = served.guest("Ben role=spectator")
    assert ana.write("She unrolls it.", press="pictures").url.path.endswith("/s/1/pictures")
    (address,) = sources(upload(ana, "/s/1/pictures", photograph()), "picture")
    address = address.partition("?")[0]
    assert re.fullmatch(r"She unrolls it.\n\n\[picture=\w+\]The \(old\) map.*", prose_in(ana))
    assert ben.client.get(address).status_code == 404
    ana.write(prose_in(ana))
    assert 'alt="The (old) map"' in ben.get("/s/1").text
    assert "(Picture: The (old) map)" in ben.get("/s/1/copy").text.replace("\u2060", "")
    assert "data:image/jpeg" in ben.get("/story/download?scene=1").text
    headers = ben.client.get(address).headers
    assert headers["content-type"] == "image/jpeg"
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["cache-control"] == "private, max-age=604800, immutable"
    stranger = served.guest().client.get(address)
    assert (stranger.status_code, stranger.headers["cache-control"]) == (403, "no-store")


def test_a_picture_can_be_removed_from_the_draft(ana):
    ana.write("Words.", press="pictures")
    (address,) = sources(upload(ana, "/s/1/pictures", plain()), "picture")
    ana.post("/s/1/pictures", remove=re.search(r"picture=(\w+)", prose_in(ana))[1])
    assert prose_in(ana) == "Words."
    assert ana.client.get(address).status_code == 404


@pytest.mark.parametrize(
    ("content", "cause"), [(b"<svg/>", "no picture"), (claiming(9000, 9000), "too large")], ids="ab"
)
def test_a_refusal_loses_nothing_that_was_typed(ana, content, cause):
    ana.write("Words.", press="pictures")
    reply = upload(ana, "/s/1/pictures", content)
    assert cause in re.search(r'role="alert".*', html.unescape(reply.text))[0]
    assert 'value="The [old] map"' in reply.text
    assert prose_in(ana) == "Words."


def test_a_portrait_is_on_the_sheet_the_cast_the_board_and_beside_posts(served, ana):
    (address,) = sources(upload(ana, "/portrait?name=Kira", plain()), "portrait")
    assert sources(ana.get("/cast"), "portrait") == [address]
    ana.write("Hello.")
    served.terminal("add Vorn attack=1 defense=1", "fight Kira vs Vorn")
    page = ana.get("/s/1").text
    assert address in re.search(r'<section class="board".*?</section>', page, re.DOTALL)[0]
    assert address in re.search(r"<article(?:(?!<article).)*?Hello", page, re.DOTALL)[0]
    assert ana.get("/portrait?name=Vorn").status_code == 403
