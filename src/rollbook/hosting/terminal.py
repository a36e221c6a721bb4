"""A campaign file for a terminal or a program: typed lines in, answers out."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from rollbook.core.context import Progress, unwatched
from rollbook.core.dice import Source
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.registry import FEATURES
from rollbook.language import help
from rollbook.language.catalogue import no_campaign
from rollbook.language.parser import parse
from rollbook.language.verbs import Help, OwnerCommand
from rollbook.language.words import require_readable, verb_of
from rollbook.referee.runtime import Runtime, system_die

if TYPE_CHECKING:
    from rollbook.language.completion import Completions


class Rollbook(FileOwner):
    """A file of campaigns, one of which is in use."""

    def __init__(
        self,
        path: str | PathLike[str] | None = None,
        *,
        campaign: str | None = None,
        dice: Source = system_die,
        progress: Progress = unwatched,
    ) -> None:
        """The file is made by the first `new`. With no path, nothing is saved."""
        runtime = Runtime(FEATURES, dice, progress=progress)
        super().__init__(None if path is None else Path(path), runtime, campaign)

    def play(self, line: str, *, request: str | None = None, public: bool = False) -> Answer:
        """Judge one line, or raise Refusal. A repeated `request` id is not judged twice.

        A `public` answer leaves out secret rolls and hidden sheets, and so is fit to post.
        """
        require_readable(line)
        # The owner's verbs must work even when the campaign in use cannot be opened.
        general = FEATURES.catalogue(None)
        kind = general.verbs.get(verb_of(line), Help)
        if issubclass(kind, OwnerCommand) and not self._has_move(kind.verb()):
            command = parse(line, general)
            answer: Answer = general.handlers[type(command)](self, command, public)
            return answer
        if self.campaign:
            session = self.session()
            return session.submit(session.parse(line), request=request, public=public)
        command = parse(line, general)
        if isinstance(command, Help):
            return help.about(command.topic, general)
        raise no_campaign()

    def _has_move(self, verb: str) -> bool:
        """Whether the campaign's book had this verb before Rollbook did, and so keeps it."""
        try:
            session = self.session()
            with self.database.transaction(write=False):
                return any(kind.verb() == verb for kind in session.book.handlers)
        except Refusal:
            return False

    def complete(self, line: str) -> "Completions":
        from rollbook.language.completion import complete  # only the prompt needs it

        if self.campaign is None:
            return complete(line, FEATURES.catalogue(None), None)
        names = [campaign.label for campaign in self.campaigns()]
        with self.database.transaction(write=False):
            session = self.session()
            return complete(line, session.catalogue, session, names)
