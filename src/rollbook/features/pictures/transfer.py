"""Pictures in an export."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.features.pictures import jpeg
from rollbook.features.pictures.clearing import in_drafts
from rollbook.features.pictures.limits import PORTRAIT_SIDE, checked_description
from rollbook.features.pictures.preparing import checked_again
from rollbook.features.pictures.storage import Picture, Pictures, Portrait
from rollbook.referee.seat import OWNER, Seat
from rollbook.store.campaign_store import CampaignStore


def exported_pictures(store: CampaignStore, exporter: Seat) -> Iterator[Picture]:
    """Those in the exporter's drafts become the owner's, as the drafts do."""
    pictures = store.rows(Pictures)
    yield from map(pictures.get, pictures.shown())
    drafted = in_drafts(store, exporter.number)
    for each in pictures.unshown():
        if each.seat == exporter.number and each.id in drafted:
            yield replace(pictures.get(each.id), seat=OWNER.number)


def restore_picture(store: CampaignStore, picture: Picture) -> None:
    """Call it before the posts are restored, which then take up their pictures."""
    store.rows(Pictures).add(replace(picture, content=checked_again(picture.content)), added=0)


def restore_portrait(store: CampaignStore, portrait: Portrait) -> None:
    pictures = store.rows(Pictures)
    has_sitter = store.log.get(key_of(Character, portrait.who)) is not None
    if not has_sitter or pictures.sender_of(portrait.picture) is None:
        raise Refusal("damaged", "A portrait lacks its character or its picture.")
    jpeg.bare(pictures.get(portrait.picture).content, PORTRAIT_SIDE)
    pictures.save_portrait(replace(portrait, description=checked_description(portrait.description)))
