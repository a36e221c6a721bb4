"""A campaign file in the hands of its owner: typed lines in, answers out."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from rollbook.campaign.handlers import handler_for
from rollbook.campaign.model import OWNER, Campaign
from rollbook.campaign.runtime import Runtime, system_die
from rollbook.campaign.session import Session
from rollbook.campaign.storage import campaigns
from rollbook.campaign.storage.database import Database
from rollbook.core.context import Progress, unwatched
from rollbook.core.dice import Source
from rollbook.core.names import pick
from rollbook.core.report import Answer
from rollbook.language import help
from rollbook.language.catalogue import no_campaign, verbs
from rollbook.language.general import Help, OwnerCommand
from rollbook.language.parser import parse
from rollbook.language.words import require_readable, verb_of

if TYPE_CHECKING:
    from rollbook.language.completion import Completions


class Rollbook:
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
        self.path = None if path is None else Path(path)
        self.runtime = Runtime(dice, progress=progress)
        self._wanted = campaign
        self._database: Database | None = None
        self._campaign: Campaign | None = None

    def play(self, line: str, *, request: str | None = None, public: bool = False) -> Answer:
        """Judge one line, or raise Refusal. A repeated `request` id is not judged twice.

        A `public` answer leaves out secret rolls and hidden sheets, and so is fit to post.
        """
        require_readable(line)
        # The owner's verbs must work even when the campaign in use cannot be opened.
        if issubclass(verbs(None).get(verb_of(line), Help), OwnerCommand):
            command = parse(line, None)
            answer: Answer = handler_for(type(command))(self, command, public)
            return answer
        if self.campaign:
            session = self.session()
            return session.submit(session.parse(line), request=request, public=public)
        if isinstance(command := parse(line, None), Help):
            return help.about(command.topic, None)
        raise no_campaign()

    def complete(self, line: str) -> "Completions":
        from rollbook.language.completion import complete  # only the prompt needs it

        if self.campaign is None:
            return complete(line, None, None)
        names = [campaign.label for campaign in self.campaigns()]
        with self.database.transaction(write=False):
            return complete(line, self.campaign.book, self.session(), names)

    @property
    def database(self) -> Database:
        if self._database is None:
            self._database = Database(self.path)
        return self._database

    @property
    def campaign(self) -> Campaign | None:
        """The one in use. Once found it is kept, whatever another terminal chooses."""
        if self._campaign is None:
            found = [self.find(self._wanted)] if self._wanted else self.campaigns()
            self._campaign = next(iter(found), None)
        return self._campaign

    def session(self) -> Session:
        if self.campaign is None:
            raise no_campaign()
        return Session(self.database, self.campaign, OWNER, self.runtime)

    def use(self, campaign: Campaign) -> None:
        with self.database.transaction(write=True):
            campaigns.choose(self.database, campaign)
        self._campaign = campaign

    def settle(self) -> None:
        """Call this while idle. It moves the -wal into the file, which may be copied or moved."""
        if self._database:
            self._database.settle(if_quiet=True)

    def campaigns(self) -> list[Campaign]:
        if self._database is None and not (self.path and self.path.exists()):
            return []
        with self.database.transaction(write=False):
            return campaigns.every(self.database)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def find(self, typed: str) -> Campaign:
        by_name = {campaign.label: campaign for campaign in self.campaigns()}
        if not by_name:
            raise no_campaign()
        return by_name[pick(typed, by_name, "There is no campaign")]
