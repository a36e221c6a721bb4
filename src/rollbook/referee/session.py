"""One seat at one campaign. Front ends submit through it, and features are given it."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Report
from rollbook.language.parser import parse
from rollbook.language.verbs import Arrangement, OwnerCommand
from rollbook.language.words import require_readable
from rollbook.referee import corrections, permissions
from rollbook.referee.context import SeatContext
from rollbook.referee.jobs import Job
from rollbook.referee.receiving import receive
from rollbook.referee.results import Result, result_of
from rollbook.referee.runtime import Runtime
from rollbook.referee.seat import PUBLIC, Seat
from rollbook.referee.settings import Settings, settings_at
from rollbook.referee.submission import Submission
from rollbook.referee.usual_scene import as_sent_to, chosen_scene, time_of, usual_scene
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.campaigns import Campaign
from rollbook.store.database import Database
from rollbook.store.model import Post, Scene

T = TypeVar("T")


def writes(kind: type[Command]) -> bool:
    """Whether a command of this kind changes the file."""
    return kind.logged or issubclass(kind, Arrangement)


class Session(Viewpoint):
    """Each method happens whole or raises Refusal. Nobody sees a die until it is on disk."""

    def __init__(
        self, database: Database, campaign: Campaign, seat: Seat, runtime: Runtime
    ) -> None:
        store = CampaignStore(database, campaign, runtime.progress)
        super().__init__(store, runtime.features.catalogue_of, seat, runtime.clock())
        self.database = database
        self.runtime = runtime
        self.campaign = campaign

    @property
    def verbs(self) -> dict[str, type[Command]]:
        return self.catalogue.verbs

    @property
    def public(self) -> "Session":
        """What a spectator sees, which is what is fit to post."""
        public = Session(self.database, self.campaign, PUBLIC, self.runtime)
        apart = self.store.apart
        return public.in_time(apart if apart and public.reads_scene(apart) else 0)

    def in_scene(self, scene: int | None) -> "Session":
        """The same seat, with the sheets that a line finds in this scene, or in the chosen one."""
        return self.in_time(time_of(self, scene))

    def context(self) -> SeatContext:
        return SeatContext(self)

    def parse(self, line: str) -> Command:
        """A line from a shared table, where nothing may name a file or another campaign."""
        require_readable(line)
        command = parse(line, self.catalogue, self.words_of)
        if isinstance(command, OwnerCommand):
            raise Refusal("forbidden", f"{command.verb()} works only on the host's terminal.")
        return command

    def submit(
        self,
        command: Command,
        *,
        request: str | None = None,
        scene: int | None = None,
        seen: int | None = None,
        public: bool = False,
    ) -> Answer:
        """One command, answered as this seat may see it, or else as is fit to post."""
        permissions.require_verb(self.seat, command)
        self.require_possible(command)
        if command.logged:
            submission = Submission([command], scene=scene, request=request, seen=seen)
            with self.database.transaction(write=True):
                post = receive(self, self.runtime.features, submission, self.runtime.dice)
                audience = self.public if public else self
                return audience.secrecy.answer(self.store.log.entry(post.first))
        if isinstance(command, Arrangement):
            with self.database.transaction(write=True):
                answer = self.answer(command)
            is_about_something_private = answer.result.get("private", False)
            if public and is_about_something_private:
                return Answer(Report("Done, in private", entry=answer.entry), {}, answer.entry)
            return answer
        with self.database.transaction(write=False):
            reader = as_sent_to(self, scene)
            if public and not command.gm_only:
                reader = reader.public
            return reader.answer(command)

    def submit_unless_slow(
        self, command: Command, *, request: str | None = None, scene: int | None = None
    ) -> Answer | Job[Answer]:
        """Like `submit`, but for a slow question it gives the job that would answer it."""
        if writes(type(command)) or not command.is_slow():
            return self.submit(command, request=request, scene=scene)
        permissions.require_verb(self.seat, command)
        self.require_possible(command)
        return self.in_scene(scene).job(Session.answer, command)

    def send(self, submission: Submission) -> Post:
        with self.database.transaction(write=True):
            post = receive(self, self.runtime.features, submission, self.runtime.dice)
            return self._as_sent(post)

    def require_possible(self, command: Command) -> None:
        needs_server = isinstance(command, Arrangement) and command.needs_server()
        if needs_server and not self.runtime.has_links:
            raise Refusal(
                "illegal",
                "Links need a server, and an export moves this campaign to one. Someone who plays "
                "on your forum needs no link: add them under Members, or invite them with link=no.",
            )

    def require_seated(self) -> None:
        """Refuse if the GM has taken a right from this seat, as may happen while a job waits."""
        if self.runtime.features.have_withdrawn(self.store, self.seat):
            raise Refusal("forbidden", "The GM changed your seat meanwhile. Nothing was done.")

    def answer(self, command: Command) -> Answer:
        """Answer a command that is not logged."""
        permissions.require_verb(self.seat, command)
        ctx = self.context()
        command = self.secrecy.characters.spelt_out(ctx.catalogue.current(command))
        try:
            whole: Answer | None = ctx.catalogue.handlers[type(command)](ctx, command)
        except Refusal:
            ctx.secrecy.require_open(ctx)  # a refusal could tell as much as an answer
            raise
        if whole:
            return whole
        ctx.secrecy.require_open(ctx)
        if self.store.apart and ctx.in_hand(Character):
            title = self.scene(self.store.apart).title
            ctx.say(f"This is from the copy in {title}, which is a scene apart.", "aside")
            ctx.result["apart"] = title
        return Answer(self.secrecy.worked_out(ctx.report), ctx.result)

    def job(
        self,
        work: Callable[..., T],
        *arguments: object,
        key: str = "",
        bulky: bool = False,
        writes: bool = False,
    ) -> Job[T]:
        """Describe slow work for this seat. `work` is given a session, and then the arguments."""
        owner = (self.campaign.id, self.seat.number)
        given = (self.campaign, self.seat, self.store.apart, work, arguments)
        return Job(_in_session, given, owner, key, bulky, writes)

    def revision(self) -> int:
        """It rises with any change that a page could show."""
        return campaigns.revision(self.database, self.campaign)

    def settings(self) -> Settings:
        return settings_at(self.context())

    def last_entry(self) -> int:
        return self.store.log.length()

    def result(self, number: int) -> Result:
        return result_of(self, self.store.log.entry(number))

    def results(self, first: int, last: int) -> Iterator[Result]:
        return (result_of(self, entry) for entry in self.store.log.between(first, last))

    def obstacle(self, entry: int, verb: str) -> Refusal | None:
        return corrections.obstacle(self.context(), entry, verb)

    def last_post(self) -> tuple[int, int]:
        """Its number, and the scene of the last post that the seat may know of."""
        number, _ = self.store.posts.latest()
        return number, self.store.posts.latest_scene(self.secrecy.scenes_kept_back())

    def post(self, number: int) -> Post:
        return self.secrecy.post(number)

    def readable_post(self, number: int) -> Post | None:
        """Like `post`, but it gives None for one that is kept from the seat."""
        return self.secrecy.readable(self.store.posts.post(number))

    def post_holding(self, entry: int) -> Post | None:
        """None if the entry is in a scene that the seat may not read."""
        number = self.store.log.entry(entry).number
        return self.secrecy.readable(self.store.posts.holding(number))

    def post_made_by(self, request: str) -> Post | None:
        """The post that this seat has already made with that request id."""
        post = self.store.posts.requested(f"{self.seat.number}:{request}")
        return self._as_sent(post) if post else None

    def _as_sent(self, post: Post) -> Post:
        """An answer may have gone to a scene that its sender cannot read, and must not learn of."""
        if self.secrecy.reads_scene(post.scene):
            return post
        return replace(post, scene=self.usual_scene())

    def scenes(self) -> list[Scene]:
        return self.secrecy.scenes()

    def scene(self, which: int | str) -> Scene:
        return self.secrecy.scene(which)

    def reads_scene(self, number: int) -> bool:
        return self.secrecy.reads_scene(number)

    def readers_of(self, scene: Scene) -> list[str]:
        return self.secrecy.readers_of(scene)

    def chosen_scene(self) -> int | None:
        """The one that this seat last named with `scene`, while it is open."""
        return chosen_scene(self)

    def usual_scene(self) -> int:
        return usual_scene(self).number

    def usual_open_scene(self) -> int:
        """Where a form that belongs to no scene is logged, since nothing on it says "private"."""
        scene = usual_scene(self)
        return self.public.usual_scene() if scene.private and not self.apart else scene.number

    def characters(self, start: str = "", *, retired: bool = False) -> list[str]:
        return self.secrecy.characters.names(start, retired=retired)

    def own_characters(self) -> list[str]:
        """Those of the seat's who are in play."""
        return self.secrecy.own_in_play()

    def sheet(self, typed: str) -> Character:
        name = self.secrecy.characters.full_name(typed, retired=True)
        if self.secrecy.hides(name):
            raise Refusal("forbidden", f"{name}'s sheet is hidden.")
        return self.context().character(self.book.sheet, name)

    def words_of(self, character: str) -> list[str]:
        return self.sheet(character).vocabulary()


def _in_session(
    database: Database,
    runtime: Runtime,
    campaign: Campaign,
    seat: Seat,
    apart: int,
    work: Callable[..., T],
    arguments: tuple[object, ...],
) -> T:
    session = Session(database, campaign, seat, runtime)
    session.require_seated()
    return work(session.in_scene(apart), *arguments)
