"""Restoring an export of any size through the web."""

import socket

from tests.support.helpers import Game


def test_an_export_as_large_as_one_with_many_pictures_is_restored(served, tmp_path):
    with Game("force") as game:
        game.run("add Kira", f"export {tmp_path / 'a.json'}")
    host = served.guest()
    host.table = ""
    host.client.get(served.host_link)
    padded = (tmp_path / "a.json").read_bytes() + b" " * 30_000_000
    reply = host.client.post("/restore", data=host.load("/"), files={"file": ("a.json", padded)})
    assert reply.url.path.endswith("/seats")
    assert served.terminal("sheet Kira")["name"] == "Kira"
    assert not list(served.site.scratch.glob("*.part"))


def test_anyone_else_is_refused_before_they_send_the_file(served):
    address = served.url.removeprefix("http://")
    host, port = address.split(":")
    head = f"POST /restore HTTP/1.1\r\nHost: {address}\r\nContent-Length: 900000000\r\n"
    head += "Content-Type: multipart/form-data; boundary=x\r\n\r\n"
    with socket.create_connection((host, int(port)), timeout=30) as connection:
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 403")
