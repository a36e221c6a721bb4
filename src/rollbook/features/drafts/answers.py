"""The answers to moves that wait in a seat's drafts. A move has only one at a time."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rollbook.core.command import Command
from rollbook.core.moves import Move
from rollbook.core.refusal import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import Draft
from rollbook.features.waits.awaited import waits_in_time
from rollbook.language.scripts import commands_in
from rollbook.referee.session import Session
from rollbook.referee.submission import MOST_COMMANDS


class Queued(NamedTuple):
    """A command that will be played when its draft is posted."""

    draft: Draft
    id: str  # of the action, or empty if it is still on the command line
    command: Command


def queued_commands(session: Session) -> list[Queued]:
    """The commands in those of the seat's drafts that can be posted, with names in full."""
    composer = Composer(session)
    found = []
    for draft in composer.unsent():
        if not session.reads_scene(draft.scene):
            continue
        scene = session.scene(draft.scene)
        if scene.closed or scene.time != session.store.apart:
            continue
        actions = composer.actions(draft)
        found += [Queued(draft, id, _spelt_out(session, each)) for id, each in actions.items()]
        found += [Queued(draft, "", _spelt_out(session, each)) for each in _typed(session, draft)]
    return found


def answers_to(move: Move, queued: list[Queued]) -> list[Queued]:
    return [each for each in queued if move.is_answered_by(each.command)]


def require_no_queued_answer(session: Session, command: Command) -> None:
    """Refuse a move's button on a page that did not know of an answer in a draft."""
    queued = queued_commands(session)
    if not queued:
        return
    for wait in waits_in_time(session):
        answers = answers_to(wait.move, queued)
        if answers and wait.move.is_answered_by(command):
            scene = session.scene(answers[0].draft.scene)
            raise Refusal(
                "stale",
                f"Your draft in {scene.title} already has an answer to this move, so nothing was "
                "played. Post that answer, or remove it.",
            )


def _typed(session: Session, draft: Draft) -> Iterator[Command]:
    for _, line in commands_in(draft.lines)[:MOST_COMMANDS]:
        with suppress(Refusal):  # a line may be half written
            yield session.parse(line)


def _spelt_out(session: Session, command: Command) -> Command:
    try:
        return session.secrecy.characters.spelt_out(command)
    except Refusal:  # posting it will say which name is wrong
        return command
