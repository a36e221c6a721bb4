"""Web Push: a message, encrypted for one browser and sent to its push service."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urldecode, b64urlencode

from rollbook.core.refusal import Refusal
from rollbook.features.notices.model import Device
from rollbook.features.notices.outbox import Delivery, Outcome
from rollbook.referee.lobby import Lobby
from rollbook.store.tokens import digest

# A browser names the address, so any other would let a player aim this server at a host.
SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9.-]+\.(push\.apple|notify\.windows)\.com)"
)
PATIENCE = 10  # seconds
_LIFE = 3 * 86_400  # seconds for which a service keeps it for a phone that is off
# In seconds. Services refuse a token that ends over a day ahead by their own clocks, and Apple
# asks for at most one new token an hour.
_TOKEN_LIFE = 12 * 3_600
_TOKEN_USE = 2 * 3_600
_KEY = "push key"


class Message(NamedTuple):
    title: str
    body: str
    url: str
    tag: str  # it replaces an earlier message that has the same tag


class _Token(NamedTuple):
    header: str
    made: float


def make_key(lobby: Lobby) -> None:
    """A file keeps its first key, since every subscription is tied to it."""
    if lobby.recall(_KEY) is None:
        key = Vapid()
        key.generate_keys()
        lobby.remember(_KEY, key.private_pem().decode())


def key_of(lobby: Lobby) -> Vapid:
    pem = lobby.recall(_KEY)
    assert pem, "a server makes it as it starts"
    return Vapid.from_pem(pem.encode())


def public_part(key: Vapid) -> str:
    return str(
        b64urlencode(key.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
    )


def checked(device: Device) -> Device:
    _service(device)
    try:
        _encrypted(device, b"a trial")
    except (ValueError, http_ece.ECEException) as error:
        raise Refusal("malformed", "This browser's keys for notices cannot be used.") from error
    return device


class Sender:
    """A server's connections to the push services, and its token for each."""

    def __init__(self, key: Vapid, site: str, clock: Callable[[], float] = time.time) -> None:
        self._key = key
        self._key.conf = {"no-strict": True}
        # Services want a contact, as an https address with no port.
        self._contact = f"https://{httpx.URL(site).host}"
        self._clock = clock
        self._tokens: dict[str, _Token] = {}
        self._client = httpx.AsyncClient(follow_redirects=False, trust_env=False, timeout=PATIENCE)

    async def close(self) -> None:
        await self._client.aclose()

    async def send(self, device: Device, message: Message) -> Delivery:
        headers = {
            "Authorization": self.authorization(_service(device)),
            "Content-Encoding": "aes128gcm",
            "TTL": str(_LIFE),
            "Urgency": "high",  # or a sleeping Android phone holds it back
            # The service can read this one. Apple wants it to be base64, of at most 32 characters.
            "Topic": digest(message.tag)[:32],
        }
        text = json.dumps(message._asdict(), ensure_ascii=False)
        body = _encrypted(device, text.encode(errors="replace"))
        try:
            async with asyncio.timeout(2 * PATIENCE):
                reply = await self._client.post(device.endpoint, content=body, headers=headers)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout):
            return Delivery(Outcome.REFUSED, "could not be reached")
        except (httpx.HTTPError, TimeoutError):
            return Delivery(Outcome.UNANSWERED, "did not answer")
        if reply.is_success:
            return Delivery(Outcome.SENT)
        if reply.status_code in (404, 410):
            return Delivery(Outcome.ENDED, "has ended the subscription")
        wait = wait_asked(reply.headers.get("Retry-After", ""), self._clock())
        return Delivery(Outcome.REFUSED, _cause(reply), wait)

    def authorization(self, service: str) -> str:
        now = self._clock()
        token = self._tokens.get(service)
        # Its age is below zero if the clock was put back, and then it may end too far ahead.
        if token is None or not 0 <= now - token.made < _TOKEN_USE:
            claims = {"aud": service, "sub": self._contact, "exp": int(now) + _TOKEN_LIFE}
            token = _Token(self._key.sign(claims)["Authorization"], now)
            self._tokens[service] = token
        return token.header


def wait_asked(retry_after: str, now: float) -> timedelta:
    """The header gives a number of seconds, or a date. Anything else asks for no wait."""
    seconds = 0.0
    if re.fullmatch("[0-9]+", retry_after):
        seconds = float(retry_after)
    else:
        with suppress(ValueError, OverflowError):
            date = parsedate_to_datetime(retry_after)
            seconds = date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now
    return timedelta(seconds=min(max(seconds, 0), _LIFE))


def _cause(reply: httpx.Response) -> str:
    """Of the reply's text only Apple's one-word reason is kept. The rest may quote the endpoint."""
    cause = f"answered with error {reply.status_code}"
    if reason := re.search(r'"reason": ?"([A-Za-z]{1,40})"', reply.text):
        return f"{cause} ({reason[1]})"
    return cause


def _service(device: Device) -> str:
    if found := re.fullmatch(rf"({SERVICES.pattern})/[!-~]{{1,2000}}", device.endpoint):
        return found[1]
    raise Refusal("forbidden", "Rollbook does not know this browser's push service. Use the feed.")


def _encrypted(device: Device, content: bytes) -> bytes:
    body: bytes = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=b64urldecode(device.p256dh.encode()),
        auth_secret=b64urldecode(device.auth.encode()),
    )
    return body
