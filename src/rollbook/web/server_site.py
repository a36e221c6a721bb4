"""The site of a server: one campaign file, its address and its backups."""

from pathlib import Path

from rollbook.core.dice import Source
from rollbook.features.registry import FEATURES
from rollbook.hosting.server import ServerHosting
from rollbook.referee.lobby import Lobby
from rollbook.referee.runtime import Clock, system_clock, system_die
from rollbook.store.backups import Backups
from rollbook.store.temporary_files import clear_abandoned
from rollbook.store.tokens import digest, new_token
from rollbook.web.common import host_keys


class ServerSite(ServerHosting):
    base = ""
    is_served = True
    has_safe_home = True

    def __init__(
        self, path: Path, url: str, dice: Source = system_die, clock: Clock = system_clock
    ) -> None:
        super().__init__(path, dice, clock)
        self.scratch = path.resolve().parent
        clear_abandoned(self.scratch)
        self.url = url
        self.backups = Backups(path, FEATURES.schema, clock)
        self.secure = url.startswith("https:")
        self.secret = self.write_now(self._start)

    def _start(self, lobby: Lobby) -> str:
        """The CSRF secret outlives the process, so that a restart spoils no open form."""
        secret = lobby.recall("secret") or new_token()
        lobby.remember("secret", secret)
        lobby.remember("url", self.url)
        return secret

    def cookie(self, purpose: str) -> str:
        """Cookies ignore ports, so each file served from one machine has names of its own."""
        return f"{purpose}-{digest(self.secret)[:8]}"

    def new_host_link(self) -> str:
        return self.write_now(host_keys.new_link)
