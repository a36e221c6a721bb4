"""What a server asks about deleted campaigns."""

from collections.abc import Iterable

from rollbook.core.refusal import Refusal
from rollbook.features.farewells import storage
from rollbook.features.farewells.storage import Farewell
from rollbook.referee.lobby import Lobby


def require_not_deleted(lobby: Lobby, tokens: Iterable[str]) -> None:
    """Refuse, saying why, if one of these links led to a campaign that was deleted."""
    if any(storage.was_deleted(lobby.database, token) for token in tokens):
        raise Refusal("forbidden", "A GM deleted this campaign, so its links no longer work.")


def has_farewells(lobby: Lobby) -> bool:
    """Whether there is a push to send, or a link to forget."""
    return storage.has_chores(lobby.database, lobby.runtime.clock())


def take_farewells(lobby: Lobby) -> list[Farewell]:
    return storage.take(lobby.database, lobby.runtime.clock())
