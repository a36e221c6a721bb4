"""Deleting the pictures that no post, portrait or draft holds."""

from collections.abc import Callable, Collection

from rollbook.features.drafts.storage import Drafts
from rollbook.features.pictures.storage import Pictures, Unshown
from rollbook.features.pictures.tags import pictures_in
from rollbook.store.campaign_store import CampaignStore


def in_drafts(store: CampaignStore, seat: int) -> set[str]:
    return {id for draft in store.rows(Drafts).unsent(seat) for id in pictures_in(draft.prose)}


def clear_unused(store: CampaignStore, is_due: Callable[[Unshown], bool]) -> None:
    pictures = store.rows(Pictures)
    due = list(filter(is_due, pictures.unshown()))
    drafted = {seat: in_drafts(store, seat) for seat in {each.seat for each in due}}
    for each in due:
        if each.id not in drafted[each.seat]:
            pictures.delete(each.id)


def clear_if_unused(store: CampaignStore, ids: Collection[str]) -> None:
    if ids:
        clear_unused(store, lambda each: each.id in ids)


def drop_portrait(store: CampaignStore, who: str) -> None:
    pictures = store.rows(Pictures)
    ids = [each.picture for each in pictures.portraits() if each.who == who]
    pictures.delete_portrait(who)
    clear_if_unused(store, ids)
