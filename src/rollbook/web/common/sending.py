"""Sending one command by itself, from a button or a form. No draft goes with it."""

import re
from hashlib import sha256

from msgspec.structs import replace

from rollbook.core.command import Command, SheetCommand
from rollbook.features.renaming.verbs import Rename
from rollbook.features.seats.forum_dice import forum_rollers
from rollbook.referee.correction_verbs import Correction
from rollbook.referee.submission import Submission
from rollbook.web.common.page_requests import Page, PageRequest

# A path within the table, and perhaps a query. It has no dots, so it cannot lead out of the table.
_WAY_BACK = re.compile(r"(?P<path>/|(/[\w-]+)+)(\?(?P<query>[\w=&%+.~*-]*))?", re.ASCII)


def way_back(visit: PageRequest) -> str | None:
    """The address that the request's `back` names, if it is one within the table."""
    back = _WAY_BACK.fullmatch(visit.query("back"))
    if back is None:
        return None
    address = visit.url(back["path"].rstrip("/"))
    return f"{address}?{back['query']}" if back["query"] else address


def own_dice(visit: PageRequest) -> frozenset[str]:
    """The characters for whom this press may not have Rollbook roll."""
    return frozenset() if visit.lets_rollbook_roll else forum_rollers(visit.session)


def send_alone(visit: PageRequest, command: Command, scene: int | None = None) -> Page:
    """Send a command, and go to the page that shows its result, or to the address's `back`.

    The request's id is made of the command and the last entry that its page had seen, so a form
    that is sent twice is played once.
    """
    if not command.logged:
        visit.session.submit_unless_slow(command)  # no answer is shown, so no job is run
        return visit.go(visit.scene_url(scene) if scene else visit.url())
    if isinstance(command, Rename) and visit.is_confirmed:
        command = replace(command, reveal=True)
    seen = visit.count("_seen")
    request = sha256(f"{seen} {scene} {command}".encode(errors="replace")).hexdigest()[:32]
    # An edit holds only what differs, and a correction is checked against the log itself.
    cannot_be_stale = isinstance(command, SheetCommand | Correction)
    submission = Submission(
        [command],
        scene=scene or visit.session.usual_open_scene(),
        request=request,
        seen=None if cannot_be_stale else seen,
        may_reveal=visit.is_confirmed,
        own_dice=own_dice(visit),
    )
    post = visit.session.send(submission)
    if visit.query("back") == "sheet":
        return visit.go(
            visit.url("/sheet", name=command.actor, done=post.last, _scene=visit.session.apart)
        )
    if address := way_back(visit):
        separator = "&" if "?" in address else "?"
        return visit.go(f"{address}{separator}done={post.last}")
    return visit.go_to(post)
