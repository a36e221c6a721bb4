"""Which scene a line goes to, when it does not say."""

from rollbook.referee.seat import Seat
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.model import Scene


def choose_scene(store: CampaignStore, seat: Seat, scene: Scene) -> None:
    """Send the seat's later lines to this scene."""
    campaigns.remember(store.database, _key(store, seat), str(scene.number))


def chosen_scene(store: CampaignStore, seat: Seat) -> int | None:
    """The number of the scene that the seat last chose, while that scene is open."""
    chosen = campaigns.recall(store.database, _key(store, seat))
    if not chosen or store.scenes.numbered(int(chosen)).closed:
        return None
    return int(chosen)


def usual_scene(store: CampaignStore, seat: Seat) -> Scene:
    """The seat's own choice; or else the scene of the latest post, or the newest that is open."""
    number = chosen_scene(store, seat)
    if not number:
        _, number = store.posts.latest()
    scene = store.scenes.numbered(number)
    if not scene.closed:
        return scene
    every = store.scenes.every()
    still_open = [each for each in every if not each.closed]
    return still_open[-1] if still_open else every[-1]


def _key(store: CampaignStore, seat: Seat) -> str:
    return f"scene {store.campaign.id} {seat.number}"
