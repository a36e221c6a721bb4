"""A stand-in for a browser's push service on 127.0.0.1, with the browsers that it serves."""

import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import deque
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from tests.support.threads import in_a_thread

HANG = 0  # in place of a status


def _text(content):
    return urlsafe_b64encode(content).rstrip(b"=").decode()


def claims_in(token):
    return json.loads(urlsafe_b64decode(token.split(".")[1] + "=="))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, name = self.server, self.path[1:]
        key, auth = service.browsers[name]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        token, _, sender = self.headers["Authorization"].removeprefix("vapid t=").partition(",k=")
        signed, _, signature = token.rpartition(".")
        assert Vapid.from_raw_public(sender.encode()).verify_token(signed.encode(), signature)
        claims = claims_in(token)
        assert claims["aud"] == service.url
        # Mozilla allows a day and no more, and this service's clock is a minute slow.
        assert 0 < claims["exp"] - (time.time() - 60) <= 86_400
        assert re.fullmatch(r"([A-Za-z0-9_-]{4}){1,8}", self.headers["Topic"])
        assert (self.headers["Content-Encoding"], len(body) <= 4096) == ("aes128gcm", True)
        assert int(self.headers["TTL"]) > 0
        message = json.loads(http_ece.decrypt(body, private_key=key, auth_secret=auth))
        status = service.answers.popleft() if service.answers else 201
        service.received.append(message | {"to": name, "sender": sender, "headers": self.headers})
        if status == HANG:
            service.closing.wait()
            return
        self.send_response(status)
        self.send_header("Location", f"{service.url}/{name}")
        if service.retry_after:
            self.send_header("Retry-After", service.retry_after)
        self.send_header("Content-Length", str(len(service.reply)))
        self.end_headers()
        self.wfile.write(service.reply)

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.browsers, self.received, self.answers = {}, [], deque()
        self.retry_after = None
        self.reply = b""
        self.closing = threading.Event()

    def subscription(self, name):
        key, auth = self.browsers[name] = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {"endpoint": f"{self.url}/{name}", "p256dh": _text(public), "auth": _text(auth)}


@contextmanager
def push_service():
    with PushService() as service, in_a_thread(service):
        try:
            yield service
        finally:
            service.closing.set()
