"""The campaign file of one browser, which is also its host."""

from pathlib import Path

from rollbook.core.context import Progress, unwatched
from rollbook.hosting.browser import BrowserHosting
from rollbook.referee.lobby import Lobby
from rollbook.store.tokens import new_token


class BrowserSite(BrowserHosting):
    url = ""  # nobody else can reach it, so there are no links to give out
    is_served = False
    secure = False

    def __init__(self, path: Path, base: str, progress: Progress = unwatched) -> None:
        super().__init__(path, progress)
        self.base = base
        self.scratch = path.parent
        self.has_safe_home = False
        self.wants_numpy = False
        self.secret = self.write_now(_secret)

    def cookie(self, purpose: str) -> str:
        return purpose


def _secret(lobby: Lobby) -> str:
    secret = lobby.recall("secret")
    if secret is None:
        secret = new_token()
        lobby.remember("secret", secret)
    return secret
