"""Whatever is sent gets a clear 4xx, and no page swells out of proportion."""

import mimetypes

import pytest

from rollbook.render.html import prose

DEEP = b"[" * 100_000 + b"]" * 100_000
HEAD = b'{"kind":"Rollbook campaign","format":2,"name":"X","rules":"force",'


@pytest.fixture
def gm(served):
    served.terminal("new Ossus rules=force", "add Kira")
    guest = served.guest("Cy role=gm")
    guest.client.get(served.host_link)
    return guest


def test_json_that_cannot_be_read(gm):
    headers = {"Authorization": f"Bearer {gm.token}", "Content-Type": "application/json"}
    lines = (DEEP, rb'"roll \ud800"', b'"roll \xe9"', b"9" * 100_000, b"1e999999", b'"\\u0000"')
    for body in (DEEP, b"", b'{"a":' * 90_000, *(b'{"line":%b}' % line for line in lines)):
        reply = gm.client.post("/api/commands", content=body, headers=headers)
        assert reply.status_code in (400, 422), body[:30]
        assert reply.json()["error"]["message"]


def multipart(*parts):
    head = b"--b\r\nContent-Disposition: form-data; name="
    return b"".join(b"%b%b\r\n\r\n%b\r\n" % (head, *part) for part in parts) + b"--b--\r\n"


def test_forms_that_cannot_be_read(gm):
    page = [(key.encode(), value.encode()) for key, value in gm.load().items()]
    typed = b"prose\r\nContent-Type: text/plain; charset="
    for parts in (
        [*page, (b"prose", b"\xe9")],
        [*page, (b"\xe9", b"x")],
        [*page, (typed + b"nope", b"x")],
        [*page, (typed + b"hex", b"x")],
        [*page, (typed + b"a\0b", b"x")],
        [*page, (typed + b"utf-7", b"+2AA-")],
        [*page, (b"prose\r\nContent-Length: x", b"x")],
        [*page, *[(b"a", b"x")] * 2_000],
        [(b'_csrf_token; filename="a"', b"x")],
        [(b"_csrf_token", "é".encode() * 64)],
    ):
        headers = {"Content-Type": "multipart/form-data; boundary=b"}
        reply = gm.client.post(gm.table + "/s/1", content=multipart(*parts), headers=headers)
        assert reply.status_code in (400, 403), parts[-1]
    for kind in (b"application/x-www-form-urlencoded", b"multipart/form-data; boundary=\xe9"):
        for body in (b"prose=\xe9", b"prose=%ED%A0%80", b"a&" * 200_000, b"_csrf_token=%C3%A9"):
            reply = gm.client.post(gm.table + "/s/1", content=body, headers={"Content-Type": kind})
            assert reply.status_code in (400, 403), body[:30]


def test_addresses_that_name_nothing(served, gm):
    for odd in ("%00", "a" * 300, "%ED%A0%80", "%E9", "9" * 5_000, "9" * 20, "..%2Fapp.py"):
        assert served.guest().client.get(f"/host/{odd}").is_client_error
        for start in ("/static", "/static/a", "/r", "/join", "/c", gm.table + "/log"):
            assert 400 <= gm.client.get(f"{start}/{odd}").status_code < 500, (start, odd[:30])
        for query in (
            *("?scene=", "/log?before=", "/log?scene=", "/luck?name=", "/search?words=", "/p/"),
            *(f"/s/1?{key}=" for key in ("as", "do", "from", "to", "size", "unread", "_seat")),
        ):
            assert gm.get(query + odd).status_code < 500, (query, odd[:30])


def test_uploads_that_cannot_be_read(gm):
    for content in (
        DEEP,
        b"{}",
        HEAD + b'"seats":%b}' % DEEP,
        HEAD + b'"scenes":[{"number":%b,"title":"a"}]}' % (b"9" * 30),
        HEAD + b'"scenes":[{"number":1e99999999999999999999,"title":"a"}]}',
        HEAD + rb'"scenes":[{"number":1,"title":"\udc00"}]}',
    ):
        reply = gm.client.post("/restore", data=gm.load(), files={"file": ("a.json", content)})
        assert reply.status_code == 422, content[:90]
    sheets = {"file": ("a.xlsx", b"PK\x03\x04")}
    assert gm.client.post(gm.table + "/import", data=gm.load(), files=sheets).status_code == 422


def test_static_types_do_not_depend_on_the_system(gm, monkeypatch):
    mimetypes.init()
    kinds = {"page.js": "text/javascript", "results.css": "text/css", "icon.svg": "image/svg+xml"}
    for name, kind in kinds.items():
        monkeypatch.setitem(mimetypes.types_map, name[name.index(".") :], "text/plain")
        assert gm.client.get(f"/static/{name}").headers["content-type"].split(";")[0] == kind


@pytest.mark.parametrize(
    "text",
    [
        "[a] " * 3_300 + "\n\n[a]: http://a.example/" + "x" * 5_000,
        "[a] " * 3_300 + '\n\n[a]: /a "<b>' + "x" * 5_000 + '"',
        "![a][] " * 2_000 + "\n\n[a]: /" + "x" * 5_000,
        "[a]" + " [a]" * 4_000 + "\n\n[a]: /",
        (">" * 19 + "a\n\n") * 900,
        '"' * 20_000,
    ],
    ids=range(6),
)
def test_a_post_is_drawn_in_proportion_to_its_text(text):
    assert len(text) <= len(page := prose(text)) <= 8 * len(text) + 2_000
    assert "<b>" not in page


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("[OOC]: brb", "<p>[OOC]: brb</p>"),
        ("    She *waits*.", "<p>She <em>waits</em>.</p>"),
        ("She waits.\n---\nLater.", "<p>She waits.</p><hr /><p>Later.</p>"),
    ],
)
def test_prose_is_drawn_as_role_players_write_it(text, page):
    assert prose(text).replace("\n", "") == page
