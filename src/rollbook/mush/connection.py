"""A connection to the MUSH, logged in as the bot's character."""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from msgspec import Struct

from rollbook.core.refusal import Refusal
from rollbook.mush.relay import Relay, Request

PATIENCE = 30  # seconds to log in, or to answer a keep-alive
KEEP_ALIVE = 30  # seconds between keep-alives

_REJECTED = re.compile("does not exist, or has a different password|not the correct password"
                       "|no player with that name")  # fmt: skip


class Login(Struct, frozen=True):
    host: str
    port: int
    name: str
    password: str
    tls: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[!#-~]+( [!#-~]+)*", self.name):
            raise Refusal("malformed", "The bot's name must be ASCII, without quotes.")
        if not re.fullmatch(r"[!-~]+", self.password):
            raise Refusal("malformed", "The bot's password must be ASCII, without spaces.")

    def __repr__(self) -> str:
        return f"{self.name} at {self.host}, port {self.port}"


class Connection:
    """A failure is an OSError, after which another connection may work."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self._relay = Relay()

    async def log_in(self, login: Login) -> None:
        await self.send(f'connect "{login.name}" {login.password}', *self._relay.opening)
        while True:
            heard = await self._hear()
            if self._relay.is_ready(heard):
                return
            if _REJECTED.search(heard):
                raise Refusal("forbidden", f"The MUSH refused the name or password of {login}.")

    async def send(self, *commands: str) -> None:
        self._writer.write("".join(f"{command}\r\n" for command in commands).encode("ascii"))
        await self._writer.drain()

    async def keep_alive(self) -> None:
        """Set the key again and again.

        The MUSH boots an idle player, a dead link gives no sign, and another login changes the key.
        """
        while True:
            await asyncio.sleep(KEEP_ALIVE)
            await self.send(*self._relay.opening)

    async def requests(self) -> AsyncIterator[Request]:
        while True:
            heard = await asyncio.wait_for(self._hear(), KEEP_ALIVE + PATIENCE)
            if request := self._relay.request(heard):
                yield request

    async def _hear(self) -> str:
        try:
            line = await self._reader.readline()
        except ValueError:  # longer than any request, and already dropped
            return ""
        if not line:
            raise ConnectionResetError("the MUSH closed the connection")
        return line.decode("latin-1").rstrip()  # a MUSH's own set, until another is negotiated


@asynccontextmanager
async def connected(login: Login) -> AsyncIterator[Connection]:
    try:
        async with asyncio.timeout(PATIENCE):
            reader, writer = await asyncio.open_connection(login.host, login.port, ssl=login.tls)
    except ssl.SSLCertVerificationError as error:
        raise Refusal(
            "forbidden",
            f"The certificate of {login.host} is not trusted: {error.verify_message}. "
            "To trust one that the MUSH signed itself, set SSL_CERT_FILE to its path.",
        ) from error
    try:
        connection = Connection(reader, writer)
        await asyncio.wait_for(connection.log_in(login), PATIENCE)
        yield connection
    finally:
        writer.transport.abort()
        with suppress(OSError):
            await writer.wait_closed()
