"""A file of campaigns, before anyone has a seat: the ways to get one, and what belongs to none."""

from io import BytesIO

from rollbook.books import installed, open_book
from rollbook.campaign.deadline_sweep import enforce_deadlines
from rollbook.campaign.model import DEADLINE, OWNER, PUBLIC, Campaign, Seat, Submission
from rollbook.campaign.queries import receipts
from rollbook.campaign.runtime import Job, Runtime
from rollbook.campaign.session import Session
from rollbook.campaign.storage import arrivals, campaigns, listeners, members, seats
from rollbook.campaign.storage.channels import Channels, Excerpts
from rollbook.campaign.storage.database import Database
from rollbook.campaign.storage.groups import Groups
from rollbook.campaign.storage.members import Members
from rollbook.core.context import unwatched
from rollbook.core.refusal import Refusal
from rollbook.core.tokens import digest


class Lobby:
    def __init__(self, database: Database, runtime: Runtime) -> None:
        self._database, self._runtime = database, runtime
        self.channels, self.excerpts = Channels(database), Excerpts(database)
        self.groups = Groups(database)

    def sit(self, campaign: Campaign, seat: Seat = PUBLIC) -> Session:
        return Session(self._database, campaign, seat, self._runtime)

    def holder_of(self, token: str) -> tuple[Campaign, Seat] | None:
        return seats.holder_of(self._database, token)

    def invited(self, invitation: str) -> tuple[Campaign, Seat]:
        """The invitation is a whole link, or only its token."""
        return members.invited(self._database, invitation)

    def members(self, campaign: Campaign) -> Members:
        return Members(self._database, campaign)

    def is_seated(self, campaign: Campaign, number: int, link: str | None) -> bool:
        """`link` is the digest of the token that they sat with, if they needed one."""
        return seats.Seats(self._database, campaign).in_force(number, link) is not None

    def campaigns(self) -> list[Campaign]:
        return campaigns.every(self._database)

    def at_address(self, slug: str) -> Campaign | None:
        return campaigns.at_address(self._database, slug)

    def of_group(self, group: str = "") -> list[Campaign]:
        """By default, the host's own."""
        return campaigns.of_group(self._database, group)

    def hosts_seat(self, campaign: Campaign) -> Seat:
        return seats.Seats(self._database, campaign).of_host()

    def groups_seat(self, campaign: Campaign) -> Seat | None:
        return seats.Seats(self._database, campaign).of_group()

    def hand_over(self, campaign: Campaign, group: str) -> None:
        with self._database.transaction(write=True):
            campaigns.hand_over(self._database, campaign, group)

    def create(self, name: str, book: str, group: str = "") -> Campaign:
        with self._database.transaction(write=True):
            return campaigns.create(self._database, name, book, group)

    def open_sample(self, book: str, group: str = "") -> Campaign:
        """A book's sample campaign, which is made the first time."""
        if (sample := open_book(book).sample) is None:
            raise Refusal("unknown", "That rulebook has no sample.")
        if made := next((each for each in self.of_group(group) if each.name == sample.name), None):
            return made
        session = self.sit(self.create(sample.name, book, group), OWNER)
        for speaker, prose, lines in sample.posts:
            session.send(Submission([*map(session.parse, lines)], prose, speaker))
        return session.campaign

    def restore(self, content: bytes, source: str, name: str | None) -> Campaign:
        from rollbook.campaign.transfer.json_export import restore  # ijson is slow to import

        assert self._runtime.offload
        arguments = (BytesIO(content), source, name, self._runtime.clock(), unwatched)
        made: Campaign = self._runtime.offload(Job(restore, arguments, "host", bulky=True))
        return made

    def remains(self) -> list[Campaign]:
        """Deleted campaigns, and restores that were killed, that are still in the file, unseen."""
        return arrivals.interrupted(self._database)

    def discard_a_piece(self, campaign: Campaign) -> bool:
        return arrivals.discard_a_piece(self._database, campaign)

    def receipt(self, code: str) -> receipts.Receipt:
        return receipts.look_up(self._database, code)

    def revisions(self) -> dict[str, int]:
        """Each campaign's revision, by its slug."""
        return campaigns.revisions(self._database)

    def revision(self, campaign: Campaign) -> int:
        return campaigns.revision(self._database, campaign)

    def site_url(self) -> str:
        return campaigns.site_url(self._database)

    def recall(self, key: str) -> str | None:
        """One of a front end's own settings."""
        return campaigns.recall(self._database, key)

    def remember(self, key: str, value: str) -> None:
        campaigns.remember(self._database, key, value)

    def awaited_in_secret(self, campaign: Campaign, platform: str) -> dict[str, str]:
        """The accounts that owe an answer to a secret question, by a key for each question."""
        known = {(wait.move.who, wait.move.since) for wait in self.sit(campaign).waits()}
        return {
            digest(f"{account} {wait.move.since} {wait.move.who}"): account
            for wait in self.sit(campaign, OWNER).waits()
            if not wait.move.optional and (wait.move.who, wait.move.since) not in known
            for account, seat in self.members(campaign).on(platform).items()
            if wait.falls_to(seat)
        }

    def listeners_behind(self) -> list[tuple[Campaign, int]]:
        """The seats whose notices need a look."""
        behind = listeners.behind(self._database, self._runtime.clock())
        return [(campaign, seat) for campaign, seat in behind if campaign.book in installed()]

    def listening(self, campaign: Campaign, seat: int) -> Session | None:
        """That seat's session, if it still wants notices."""
        if listeners.Listeners(self._database, campaign).get(seat) is None:
            return None
        stored = seats.Seats(self._database, campaign)
        unlisted = {each.number: each for each in stored.unlisted()}
        held = stored.in_force(seat, None) if seat > 0 else unlisted.get(seat)
        return self.sit(campaign, held) if held else None

    def reader_of(self, feed: str) -> Session | None:
        found = listeners.of_feed(self._database, feed)
        return self.listening(*found) if found else None

    def forget_hosts_notices(self) -> None:
        listeners.forget_hosts(self._database)

    def overdue(self) -> list[Campaign]:
        """The campaigns whose deadlines need a look."""
        due = campaigns.due(self._database, int(self._runtime.clock().timestamp()))
        return [campaign for campaign in due if campaign.book in installed()]

    def enforce_deadlines(self, campaign: Campaign) -> None:
        with self._database.transaction(write=True):
            enforce_deadlines(self.sit(campaign, DEADLINE))
