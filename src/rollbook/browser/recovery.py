"""Taking in the campaigns of a kept file, which is then overwritten with what the browser has.

So a campaign is passed over only if all of it is plainly here. In any doubt there are two.
"""

from pathlib import Path

from msgspec.structs import replace

from rollbook.campaign.composer import Composer
from rollbook.campaign.lobby import Lobby
from rollbook.campaign.model import OWNER, Draft, Post, Scene
from rollbook.campaign.owner import Rollbook
from rollbook.campaign.session import Session
from rollbook.core.names import exactly, unused

_MARK = " (from the file)"


def take_in(lobby: Lobby, path: Path) -> None:
    """Nothing that is here is replaced."""
    here = [lobby.sit(campaign, OWNER) for campaign in lobby.campaigns()]
    with Rollbook(path) as file:
        for campaign in file.campaigns():
            file.use(campaign)
            if not any(_has_all_of(session, file.session()) for session in here):
                _add(lobby, file.session(), path.with_suffix(".json"))


def _add(lobby: Lobby, kept: Session, export: Path) -> None:
    name, taken = kept.campaign.name, [campaign.name for campaign in lobby.campaigns()]
    if exactly(name, taken):
        name = unused(name + _MARK, taken)
    kept.export(export, whole=True)
    composer = Composer(lobby.sit(lobby.restore(export.read_bytes(), name, name), OWNER))
    for draft in Composer(kept).unsent():  # an export has none
        composer.adopt(draft)


def _has_all_of(ours: Session, kept: Session) -> bool:
    """Whether it is the same campaign, as it was or played on from there."""
    name, posts, entries = kept.campaign.name, kept.last_post()[0], kept.last_entry()
    return (
        (ours.campaign.name == name or ours.campaign.name.startswith(name + _MARK))
        and ours.campaign.book == kept.campaign.book
        and ours.last_post()[0] >= posts
        and all(_is_same_post(ours.post(n), kept.post(n)) for n in range(1, posts + 1))
        and all(_rolled(ours, n) == _rolled(kept, n) for n in range(1, entries + 1))
        and {*map(_setting, ours.scenes())} >= {*map(_setting, kept.scenes())}
        and {seat.person for seat in ours.seats()} >= {seat.person for seat in kept.seats()}
        and all(_has_draft(ours, draft, posts) for draft in Composer(kept).unsent())
    )


def _is_same_post(ours: Post, kept: Post) -> bool:
    """An edit or an erasure here is later than the prose that the file has."""
    later = ours.edited and not (kept.edited and ours.prose)
    return ours == (replace(kept, prose=ours.prose, edited=True, digest="") if later else kept)


def _rolled(session: Session, entry: int) -> object:
    return session.result(entry).report.blocks


def _setting(scene: Scene) -> object:
    return scene.title, scene.named, scene.thread


def _has_draft(ours: Session, kept: Draft, posts: int) -> bool:
    """As a draft still, or in one of the posts that have been sent since."""
    draft = Composer(ours).draft(kept.scene, kept.voice)
    since = (ours.post(n).prose for n in range(posts + 1, ours.last_post()[0] + 1))
    queued = kept.lines in draft.lines and kept.actions.keys() <= draft.actions.keys()
    written = any(kept.prose.strip() in prose for prose in (draft.prose, *since))
    return written and (queued or draft.id > kept.id)
