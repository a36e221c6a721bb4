"""Which scene a line goes to, when it does not say."""

from rollbook.referee.seat import Seat
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.model import Scene


def chosen_scene(store: CampaignStore, seat: Seat) -> int | None:
    chosen = campaigns.recall(store.database, _choice(store, seat))
    return int(chosen) if chosen and not store.scenes.numbered(int(chosen)).closed else None


def usual_scene(store: CampaignStore, seat: Seat) -> Scene:
    """The seat's own choice; or else the scene of the latest post, or the newest that is open."""
    scene = store.scenes.numbered(chosen_scene(store, seat) or store.posts.latest()[1])
    return (
        max(store.scenes.every(), key=lambda s: (not s.closed, s.number)) if scene.closed else scene
    )


def _choice(store: CampaignStore, seat: Seat) -> str:
    return f"scene {store.campaign.id} {seat.number}"
