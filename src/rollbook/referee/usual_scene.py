"""Which scene a line goes to, when it does not say."""

from rollbook.referee.seat import Seat
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.model import Scene


def choose_scene(store: CampaignStore, seat: Seat, scene: Scene) -> None:
    """Send the seat's later lines to this scene."""
    campaigns.remember(store.database, _key(store, seat), str(scene.number))


def chosen_scene(viewpoint: Viewpoint) -> int | None:
    """The number of the scene that the seat last chose, while the seat can still post there."""
    store = viewpoint.store
    chosen = campaigns.recall(store.database, _key(store, viewpoint.seat))
    if not chosen or store.scenes.numbered(int(chosen)).closed:
        return None
    return int(chosen) if viewpoint.secrecy.reads_scene(int(chosen)) else None


def usual_scene(viewpoint: Viewpoint) -> Scene:
    """The seat's own choice; or else the scene of the latest post, or the newest that is open."""
    secrecy = viewpoint.secrecy
    number = chosen_scene(viewpoint)
    if not number:
        number = viewpoint.store.posts.latest_scene(outside=secrecy.scenes_kept_back())
    if secrecy.reads_scene(number):
        scene = secrecy.scene(number)
        if not scene.closed:
            return scene
    every = secrecy.scenes()
    still_open = [each for each in every if not each.closed]
    return still_open[-1] if still_open else every[-1]


def _key(store: CampaignStore, seat: Seat) -> str:
    return f"scene {store.campaign.id} {seat.number}"
