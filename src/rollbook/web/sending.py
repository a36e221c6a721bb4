"""Sending one command by itself, from a button or a form. No draft goes with it."""

from hashlib import sha256

from rollbook.campaign.model import Submission
from rollbook.core.command import Command, SheetCommand
from rollbook.language.general import Correction
from rollbook.web.page_requests import Page, PageRequest


def send_alone(visit: PageRequest, command: Command, scene: int | None = None) -> Page:
    """The request's id is the command and the log as its page knew it, so a resend is a repeat."""
    seen = visit.count("_seen")
    request = sha256(f"{seen} {scene} {command}".encode(errors="replace")).hexdigest()[:32]
    # An edit holds only what differs, and a correction is checked against the log itself.
    edits = isinstance(command, SheetCommand | Correction)
    post = visit.session.send(
        Submission([command], scene=scene, request=request, seen=None if edits else seen)
    )
    if visit.query("back") == "sheet":
        return visit.go(visit.url("/sheet", name=command.actor, done=post.last))
    return visit.go_to(post)
