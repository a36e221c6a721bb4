"""Asking before an action that was written in one scene becomes a move in another."""

from collections.abc import Collection

from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed
from rollbook.referee import permissions
from rollbook.referee.correction_verbs import Correction
from rollbook.referee.playing import CommandSequence, Played
from rollbook.referee.session import Session
from rollbook.referee.submission import MOST_COMMANDS, Submission
from rollbook.store.model import Scene


class InAnotherScene(Refusal):
    """It would be accepted, once its sender has agreed to play it in these scenes."""

    scenes: tuple[Scene, ...] = ()


def require_agreed(session: Session, submission: Submission, agreed: Collection[int]) -> None:
    """Refuse if an action would be played outside the submission's scene and the `agreed` ones.

    The actions are tried on made-up dice, so that the question tells nothing of a real roll.
    """
    if not _could_leave_its_scene(session, submission):
        return
    for command in submission.commands:
        permissions.require_verb(session.seat, command)
    sequence = CommandSequence(session, session.runtime.features, submission, speaker="")
    allowed = {submission.scene, *agreed}
    labels = []
    scenes = {}
    for played in sequence.tried_once():
        number = _scene_of(session, played)
        if number is not None and number not in allowed:
            labels.append(f"“{played.command.label()}”")
            scenes[number] = session.scene(number)
    if not scenes:
        return
    titles = listed(scene.title for scene in scenes.values())
    refusal = InAnotherScene(
        "illegal",
        f"{listed(dict.fromkeys(labels))} would be a move in {titles}, and not in this scene. "
        "Nothing has been played.",
    )
    refusal.scenes = tuple(scenes.values())
    raise refusal


def _could_leave_its_scene(session: Session, submission: Submission) -> bool:
    """What will be refused in any case is left for the referee to explain."""
    commands = submission.commands
    can_be_sent = 0 < len(commands) <= MOST_COMMANDS and all(each.logged for each in commands)
    return can_be_sent and len(session.scenes()) > 1


def _scene_of(session: Session, played: Played) -> int | None:
    """The scene of the post that a move follows on from. None for corrections and bookkeeping."""
    if played.command.bookkeeping or isinstance(played.command, Correction):
        return None
    if not 0 < played.belongs_with <= session.last_entry():
        return None
    post = session.post_holding(played.belongs_with)
    return post.scene if post else None
