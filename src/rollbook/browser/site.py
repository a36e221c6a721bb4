"""The campaign file of one browser, which is also its host."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from rollbook.core.context import Progress, unwatched
from rollbook.core.refusal import Refusal
from rollbook.hosting.browser import InlineService
from rollbook.referee.lobby import Lobby
from rollbook.store.tokens import new_token

T = TypeVar("T")


class BrowserSite(InlineService):
    url = ""  # nobody else can reach it, so there are no links to give out
    is_served = secure = False

    def __init__(self, path: Path, base: str, progress: Progress = unwatched) -> None:
        super().__init__(path, progress)
        self.base = base
        self.scratch = path.parent
        self.has_safe_home = False
        self.wants_numpy = False
        self.secret = self.run_now(_secret)

    def cookie(self, purpose: str) -> str:
        return purpose

    async def run(self, work: Callable[[Lobby], T], gone: object = None) -> T:
        try:
            return self.run_now(work)
        except ModuleNotFoundError as error:
            if error.name != "numpy":
                raise
        self.wants_numpy = True  # the service worker fetches it if it can, and asks again
        raise Refusal("file", "Those odds need one more download. Go online, and ask again.")


def _secret(lobby: Lobby) -> str:
    if (secret := lobby.recall("secret")) is None:
        lobby.remember("secret", secret := new_token())
    return secret
