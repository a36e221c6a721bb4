"""The answer that a move already has on its way: open in the panel, or queued in a draft."""

from functools import cached_property

from rollbook.core.moves import Move
from rollbook.features.drafts.answers import Queued, answers_to, queued_commands
from rollbook.features.drafts.model import Draft
from rollbook.features.waits.awaited import waits_in_time
from rollbook.features.waits.model import Wait
from rollbook.referee.session import Session
from rollbook.web.forms.form import Form


class PendingAnswers:
    """The pending answers on one page. `who` is the character for whom its panel is open."""

    def __init__(self, session: Session, draft: Draft, panel: Form | None, who: str) -> None:
        self._session = session
        self._draft = draft
        self._panel = panel
        self._who = who

    def is_open(self, move: Move) -> bool:
        """Whether the panel holds an answer to this move."""
        if self._panel is None:
            return False
        values = {key: str(value) for key, value in self._panel.plan.fixed.items()}
        values |= {field.key: field.text for field in self._panel.fields}
        return move.takes(self._panel.kind, [self._who], values)

    def queued(self, move: Move) -> list[Queued]:
        return answers_to(move, self._queued)

    def has_any(self, waits: list[Wait]) -> bool:
        return any(self.is_open(wait.move) or self.queued(wait.move) for wait in waits)

    def is_in_this_draft(self, queued: Queued) -> bool:
        return (queued.draft.scene, queued.draft.voice) == (self._draft.scene, self._draft.voice)

    @property
    def replaced(self) -> list[Queued]:
        """The actions in this draft that the panel's action would replace.

        A move that blocks nothing, such as a task, may be answered twice, so its answers stay.
        """
        found = []
        for wait in self._answered_in_panel:
            if wait.move.blocks:
                found += self.queued(wait.move)
        return [each for each in found if each.id and self.is_in_this_draft(each)]

    @property
    def elsewhere(self) -> list[Wait]:
        """What the panel's action answers in other scenes."""
        return [wait for wait in self._answered_in_panel if wait.scene != self._draft.scene]

    @cached_property
    def _queued(self) -> list[Queued]:
        return queued_commands(self._session)

    @cached_property
    def _answered_in_panel(self) -> list[Wait]:
        return [wait for wait in waits_in_time(self._session) if self.is_open(wait.move)]
