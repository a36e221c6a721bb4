"""Which scene a line goes to, when it does not say."""

from typing import TypeVar

from rollbook.referee.seat import Seat
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.model import Scene

V = TypeVar("V", bound=Viewpoint)


def choose_scene(store: CampaignStore, seat: Seat, scene: Scene) -> None:
    """Send the seat's later lines to this scene."""
    campaigns.remember(store.database, _key(store, seat), str(scene.number))


def leave_scene(store: CampaignStore, seat: Seat, scene: Scene) -> None:
    """Send none of the seat's later lines to this scene, even if it opens again."""
    key = _key(store, seat)
    if campaigns.recall(store.database, key) == str(scene.number):
        campaigns.remember(store.database, key, "")


def time_of(viewpoint: Viewpoint, scene: int | None) -> int:
    """The scene apart whose records a line uses, or else 0. Scene 0 is outside them all."""
    store = viewpoint.store
    if scene is None:
        if viewpoint.is_placed:
            return store.apart
        scene = int(campaigns.recall(store.database, _key(store, viewpoint.seat)) or 0)
    if scene and store.scenes.is_open_apart(scene) and viewpoint.secrecy.reads_scene(scene):
        return scene
    return 0


def as_sent_to(viewpoint: V, scene: int | None) -> V:
    """The viewpoint with the records that a line uses in this scene."""
    apart = time_of(viewpoint, scene)
    return viewpoint if apart == viewpoint.apart else viewpoint.in_time(apart)


def chosen_scene(viewpoint: Viewpoint) -> int | None:
    """The number of the scene that the seat last chose, while the seat can still post there."""
    store = viewpoint.store
    chosen = campaigns.recall(store.database, _key(store, viewpoint.seat))
    if not chosen or store.scenes.numbered(int(chosen)).closed:
        return None
    return int(chosen) if viewpoint.secrecy.reads_scene(int(chosen)) else None


def usual_scene(viewpoint: Viewpoint) -> Scene:
    """The seat's own choice; or else the scene of the latest post, or the newest that is open.

    A line goes to a scene apart only on purpose.
    """
    secrecy = viewpoint.secrecy
    if viewpoint.store.apart:
        return secrecy.scene(viewpoint.store.apart)
    number = chosen_scene(viewpoint)
    may_be_apart = number is not None and not viewpoint.is_placed
    if not number:
        number = viewpoint.store.posts.latest_scene(outside=secrecy.scenes_kept_back())
    if secrecy.reads_scene(number):
        scene = secrecy.scene(number)
        if not scene.closed and (may_be_apart or not scene.apart):
            return scene
    known = secrecy.scenes()
    every = [each for each in known if not each.apart] or known
    still_open = [each for each in every if not each.closed]
    return still_open[-1] if still_open else every[-1]


def _key(store: CampaignStore, seat: Seat) -> str:
    return f"scene {store.campaign.id} {seat.number}"
