"""Taking in the campaigns of a kept file, which is then overwritten with what the browser has.

So a campaign is passed over only if all of it is plainly here. In any doubt there are two.
"""

from pathlib import Path

from msgspec.structs import replace

from rollbook.core.names import LONGEST_NAME, exactly, unused
from rollbook.core.refusal import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import Draft
from rollbook.features.pictures.view import PictureView
from rollbook.features.seats.view import SeatView
from rollbook.features.transfer.exporting import export_campaign, restore_campaign
from rollbook.hosting.terminal import Rollbook
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER
from rollbook.referee.session import Session
from rollbook.store.campaigns import Campaign
from rollbook.store.model import Post, Scene

_MARK = " (from the file)"


def take_in(lobby: Lobby, path: Path) -> None:
    """Nothing that is here is replaced."""
    here = [lobby.sit(campaign, OWNER) for campaign in lobby.campaigns()]
    # The transaction is there so that a fault in reading is put down to this file.
    with Rollbook(path) as file, file.transaction():
        for kept in [_opened(file, campaign) for campaign in file.campaigns()]:
            if not any(_has_all_of(session, kept) for session in here):
                _add(lobby, kept, path.with_suffix(".json"))


def _opened(file: Rollbook, campaign: Campaign) -> Session:
    """Players' links and drafts cannot be kept in a browser, so their file is not overwritten."""
    file.use(campaign)
    kept = file.session()
    if SeatView(kept).has_links():
        raise Refusal(
            "file",
            f"{campaign.name} has players' links in that file, so the file is left as it is. "
            "Export the campaign from there, and restore it here.",
        )
    return kept


def _add(lobby: Lobby, kept: Session, export: Path) -> None:
    name = kept.campaign.name
    taken = [campaign.name for campaign in lobby.campaigns()]
    if exactly(name, taken):
        name = unused(_marked(name), taken)
    export_campaign(kept, export, whole=True)
    restore_campaign(lobby, export.read_bytes(), name, name)


def _marked(name: str) -> str:
    """With room left for the mark, and for a number after it."""
    return name[: LONGEST_NAME - 2 * len(_MARK)].strip() + _MARK


def _has_all_of(ours: Session, kept: Session) -> bool:
    """Whether it is the same campaign, as it was or played on from there."""
    name = kept.campaign.name
    posts, _ = kept.last_post()
    entries = kept.last_entry()
    return (
        (ours.campaign.name == name or ours.campaign.name.startswith(_marked(name)))
        and ours.campaign.book == kept.campaign.book
        and ours.last_post()[0] >= posts
        and all(_is_same_post(ours.post(n), kept.post(n)) for n in range(1, posts + 1))
        and all(_rolled(ours, n) == _rolled(kept, n) for n in range(1, entries + 1))
        and _has_scenes(ours.scenes(), kept.scenes())
        and set(PictureView(kept).portraits()) <= set(PictureView(ours).portraits())
        and set(SeatView(kept).seats()) <= set(SeatView(ours).seats())
        and all(_has_draft(ours, draft, posts) for draft in Composer(kept).unsent())
    )


def _is_same_post(ours: Post, kept: Post) -> bool:
    """An edit or an erasure here is later than the prose that the file has."""
    later = ours.edited and not (kept.edited and ours.written)
    if not later:
        return ours == kept
    edited = replace(kept, edited=True, whispers_edited=ours.whispers_edited, digest="")
    return ours == replace(edited, prose=ours.prose, parts=ours.parts)


def _rolled(session: Session, entry: int) -> object:
    return session.result(entry).report.blocks


def _has_scenes(ours: list[Scene], kept: list[Scene]) -> bool:
    return all(any(_is_same_scene(each, scene) for each in ours) for scene in kept)


def _is_same_scene(ours: Scene, kept: Scene) -> bool:
    copied = all(ours.copied_by(each.seat).last >= each.last for each in kept.copied)
    caught_up = replace(kept, edits=ours.edits, latest_edits=ours.latest_edits, copied=ours.copied)
    return copied and ours == caught_up


def _has_draft(ours: Session, kept: Draft, posts: int) -> bool:
    """As a draft still. Its prose may also be in one of the posts that have been sent since."""
    draft = Composer(ours).draft(kept.scene, kept.voice)
    since = (ours.post(n).written for n in range(posts + 1, ours.last_post()[0] + 1))
    queued = kept.lines in draft.lines and kept.actions.keys() <= draft.actions.keys()
    written = any(kept.prose.strip() in prose for prose in (draft.prose, *since))
    return written and queued
