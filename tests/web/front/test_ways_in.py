"""Links that are pasted, and cookies that last."""

import re

import pytest

from rollbook.core.refusal import Refusal
from rollbook.web.front.pasted_links import path_in
from tests.web.groups.test_groups import at_front, press

HOST = "table.example.org"


@pytest.mark.parametrize(
    ("pasted", "path"),
    [
        (f"https://{HOST}/join/rA_b-", "/join/rA_b-"),
        (f" Your link: <https://{HOST}/start/rAb>. Have fun", "/start/rAb"),
        (f"It is {HOST.title()}/host/rAb.", "/host/rAb"),
        (f"https://{HOST}/c/ab12/s/2?to=7#post-7", "/c/ab12/s/2?to=7#post-7"),
        (f"https://{HOST}/\\example.com", "/"),
    ],
)
def test_a_link_is_found_in_what_is_pasted(pasted, path):
    assert path_in(pasted, [HOST]) == path


@pytest.mark.parametrize(
    "pasted",
    [
        "hello",
        "https://example.com/join/rAb",
        f"https://other.{HOST}/join/rAb",
        f"https://{HOST}//example.com",
        f"https://{HOST}/feed/rAb",
        f"https://{HOST}/{'a' * 3000}",
    ],
)
def test_anything_else_is_refused(pasted):
    with pytest.raises(Refusal):
        path_in(pasted, [HOST])


def renewed(reply):
    cookies = reply.headers.get_list("set-cookie")
    return sorted(cookie.partition("-")[0] for cookie in cookies if "Max-Age=34560000" in cookie)


def test_each_kind_of_link_can_be_pasted_and_its_cookie_is_renewed(served):
    invitation = served.terminal("new Ossus rules=force", "invite Ana role=player")["link"]
    app = at_front(served, "/")
    assert 'action="/open"' in app.client.get("/").text
    assert "not a link to this site" in press(app, "/open", link="hello").text
    scene = press(app, "/open", link=invitation).raise_for_status().url
    assert scene.path.endswith("/s/1")
    assert "Other groups" in press(app, "/open", link=served.host_link).text
    start = re.search(r"http[^\s\"<>]+/start/[\w-]+", press(app, "/groups", name="Red").text)[0]
    assert '<option value="Red"' in press(app, "/open", link=start).text

    before = dict(app.client.cookies)
    for address in ("/", scene):
        assert renewed(app.client.get(address)) == ["group", "host", "seat"]
    assert dict(app.client.cookies) == before
    assert renewed(app.client.get(scene, headers={"Sec-Fetch-Mode": "cors"})) == []
