"""Giving one of the host's campaigns to a group."""

from rollbook.core.refusal import Refusal
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import VISITING_HOST
from rollbook.store.campaigns import Campaign, _key, _require_place_in, called
from rollbook.store.database import Database


def hand_over(database: Database, campaign: Campaign, group: str) -> None:
    """The host keeps the owner's seat with all that is in it, and the group gets a new one."""
    size = " + ".join(
        f"(SELECT coalesce(sum(length(body)), 0) FROM {table} WHERE campaign = ?1)"
        for table in ("entries", "posts", "drafts")
    )
    if other := called(database, campaign.name, group):
        raise Refusal("illegal", f"{group} already has a campaign {other}. Rename one of them.")
    _require_place_in(database, group)
    # A restored campaign may have posts from the seat of a group that it was given to before.
    sql = "SELECT coalesce(min(seat), 0) FROM posts WHERE campaign = ?"
    seat = min(database.value(sql, campaign.id), VISITING_HOST.number) - 1
    sql = f"""UPDATE campaigns SET key = ?2, of_group = ?3, group_seat = ?4, size = {size},
        revision = revision + 1 WHERE id = ?1"""
    database.write(sql, campaign.id, _key(campaign.name, group), group, seat)


def give_to_group(lobby: Lobby, campaign: Campaign, group: str) -> None:
    with lobby.database.transaction(write=True):
        hand_over(lobby.database, campaign, group)
