"""Giving one of the host's campaigns to a group."""

from rollbook.core.refusal import Refusal
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import VISITING_HOST
from rollbook.store.campaigns import Campaign, called, name_key, require_place_in
from rollbook.store.database import Database

_SIZED_COLUMNS = {"entries": "body", "posts": "body", "drafts": "body", "pictures": "content"}


def give_to_group(lobby: Lobby, campaign: Campaign, group: str) -> None:
    """The host keeps the owner's seat with all that is in it, and the group gets a new one."""
    database = lobby.database
    with database.transaction(write=True):
        if other := called(database, campaign.name, group):
            raise Refusal("illegal", f"{group} already has a campaign {other}. Rename one of them.")
        require_place_in(database, group)
        key = name_key(campaign.name, group)
        seat = _unused_seat(database, campaign)
        size = _size(database, campaign)
        sql = """UPDATE campaigns SET key = ?, of_group = ?, group_seat = ?, size = ?,
            revision = revision + 1 WHERE id = ?"""
        database.write(sql, key, group, seat, size, campaign.id)


def _unused_seat(database: Database, campaign: Campaign) -> int:
    """A restored campaign may have posts from the seat of a group that it was given to before."""
    sql = "SELECT coalesce(min(seat), 0) FROM posts WHERE campaign = ?"
    lowest: int = database.value(sql, campaign.id)
    return min(lowest, VISITING_HOST.number) - 1


def _size(database: Database, campaign: Campaign) -> int:
    """The characters and bytes that count toward the limit on a group's campaign."""
    size = 0
    for table, column in _SIZED_COLUMNS.items():
        sql = f"SELECT coalesce(sum(length({column})), 0) FROM {table} WHERE campaign = ?"
        size += database.value(sql, campaign.id)
    return size
