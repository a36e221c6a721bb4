"""The one door into a campaign: a seat, through which a front end reads and submits."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from rollbook.campaign.access import permissions
from rollbook.campaign.access.secrecy import SecrecyFilter
from rollbook.campaign.importing import blanks
from rollbook.campaign.model import PUBLIC, Campaign, Copied, Post, Scene, Seat, Submission
from rollbook.campaign.play.drafts import forget_pages
from rollbook.campaign.play.foresight import Foreseen, foresee
from rollbook.campaign.play.judging import Judging
from rollbook.campaign.play.recording import judged
from rollbook.campaign.play.scenes import open_scene
from rollbook.campaign.play.submissions import receive
from rollbook.campaign.queries import scenes
from rollbook.campaign.runtime import Job, Runtime
from rollbook.campaign.storage import arrivals, campaigns
from rollbook.campaign.storage.database import Database
from rollbook.campaign.storage.posts import checked_prose
from rollbook.campaign.storage.store import CampaignStore
from rollbook.campaign.view import SeatView, require_open
from rollbook.core.boards import Board
from rollbook.core.command import Command
from rollbook.core.context import Progress, unwatched
from rollbook.core.dice import no_dice
from rollbook.core.moves import Move
from rollbook.core.names import fold, tidy
from rollbook.core.readings import Reading
from rollbook.core.records import HouseRules, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Bar, Report
from rollbook.core.values import NAME
from rollbook.language.general import SEATING, Arrangement, ImportSheets, Odds, OwnerCommand
from rollbook.language.parser import parse
from rollbook.language.words import require_readable

T = TypeVar("T")


class SheetFile(Struct, Generic[T], frozen=True):
    """Sheets that are yet to be read. What is made of a large file is too much for a server.

    So `correct` goes where it is read. It gives the reading to use, and what to show of it.
    """

    content: bytes
    name: str
    correct: Callable[[Reading], tuple[Reading, T]]


class Session(SeatView):
    """Each method happens whole or raises Refusal. Nobody sees a die until it is on disk."""

    def __init__(
        self, database: Database, campaign: Campaign, seat: Seat, runtime: Runtime
    ) -> None:
        super().__init__(CampaignStore(database, campaign, runtime.progress), seat, runtime.clock())
        self._database, self._runtime = database, runtime

    def parse(self, line: str) -> Command:
        """A line from a shared table, where nothing may name a file or another campaign."""
        require_readable(line)
        command = parse(line, self.campaign.book, self.words_of)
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
        self.require_possible(type(command))
        if command.logged:
            submission = Submission([command], scene=scene, request=request, seen=seen)
            foreseen = self._foresee(command) if isinstance(command, ImportSheets) else None
            with self._database.transaction(write=True):
                post = self._receive(submission, foreseen)
                return self._audience(public).answer(self._store.log.entry(post.first))
        if isinstance(command, Arrangement):
            with self._database.transaction(write=True):
                return self._answer(command)
        seat = PUBLIC if public and not command.gm_only else self.seat
        if command.is_slow():
            return self._slowly(SeatView._answer, command, seat=seat)
        with self._database.transaction(write=False):
            return SeatView(self._store, seat, self.now)._answer(command)

    def require_possible(self, kind: type[Command]) -> None:
        if kind in SEATING and not self._runtime.has_seats:
            raise Refusal("illegal", "Seats need a server. An export moves this campaign to one.")

    def send(self, submission: Submission) -> Post:
        with self._database.transaction(write=True):
            return self._receive(submission, None)

    def read_sheets(self, content: bytes, name: str) -> ImportSheets:
        return self._slowly(Session._read_sheets, content, name, bulky=True)

    def blank_sheet(self) -> Report:
        return blanks.blank_sheet(self.book)

    def blank_roster(self) -> str:
        """As CSV."""
        return blanks.blank_roster(self.book, for_gm=self.seat.is_gm)

    def preview(self, sheets: ImportSheets, *, public: bool = False) -> Answer:
        """What an import would write. Nothing that it would set off is played."""
        return self._slowly(Session._preview, sheets, public, bulky=True)

    def check_file(self, file: SheetFile[T]) -> tuple[T, Report | Refusal]:
        """What to show of its reading, and its preview or why it cannot be saved."""
        return self._slowly(Session._check_file, file, bulky=True)

    def save_file(self, file: SheetFile[T], request: str) -> Post:
        if offload := self._runtime.offload:
            given = (self.campaign, self.seat, self.now, file, request)
            return cast(Post, offload(Job(_save_file, given, self._owner, bulky=True)))
        with self._database.transaction(write=False):
            sheets, _ = self._corrected(file)
        permissions.require_verb(self.seat, sheets)
        foreseen = self._foresee(sheets)
        with self._database.transaction(write=True):
            return self._receive(Submission([sheets], request=request), foreseen)

    def rewrite(self, number: int, prose: str) -> Post:
        """Change a post's prose. Its author may; a GM may only erase it."""
        with self._database.transaction(write=True):
            post, prose = self._store.posts.post(number), checked_prose(prose)
            own = post.seat == self.seat.number and self.seat.role != "spectator"
            if not (own or (self.seat.is_gm and not prose)):
                raise Refusal("forbidden", "Only its author can change a post.")
            if prose and post.edited and not post.prose:
                raise Refusal("stale", "That post's prose was erased. Write a new post instead.")
            if len(prose) > len(post.prose):
                campaigns.require_room(self._database, self.campaign)
            if prose != post.prose:
                # The digest goes too: it could confirm a guess at what was erased.
                self._store.posts.change(replace(post, prose=prose, edited=True, digest=""))
                forget_pages(self._store, post)
            return self.post(number)

    def open_scene(self, title: str) -> Scene:
        """The scene of that title, which is made if it is new."""
        with self._database.transaction(write=True):
            return self._known_part(open_scene(self._store, self.seat, NAME.read(tidy(title))))

    def rename_campaign(self, name: str) -> None:
        self._require_gm()
        with self._database.transaction(write=True):
            campaigns.rename(self._database, self.campaign, name)

    def delete_campaign(self, name: str) -> None:
        """`name` must be its own, to show that this is meant."""
        self._require_gm()
        if fold(name) != fold(self.campaign.name):
            raise Refusal("illegal", "That is not this campaign's name, so nothing was deleted.")
        arrivals.dismiss(self._database, self.campaign)

    def _require_gm(self) -> None:
        if not self.seat.is_gm:
            raise Refusal("forbidden", "That is for the GM.")

    def mark_read(self, post: int) -> None:
        """The seat has read this post, and those before it in its scene."""
        scene, bookmarks = self.post(post).scene, self._store.bookmarks
        read, voice = bookmarks.get(self.seat.number, scene)
        bookmarks.save(self.seat.number, scene, max(read, post), voice)

    def mark_copied(self, number: int, through: int) -> None:
        """The seat has a copy of a scene as far as this post. A repeat changes nothing."""
        with self._database.transaction(write=True):
            scene, seat = self._store.scenes.numbered(number), self.seat.number
            if self.post(through).scene != scene.number:
                raise Refusal("malformed", f"Post {through} is in another scene.")
            if through > (last := scene.copied_by(seat).last):
                others = (each for each in scene.copied if each.seat != seat)
                copied = (*others, Copied(seat, last + 1, through))
                self._store.scenes.save(replace(scene, copied=copied))

    def search(self, text: str, before: int | None, most: int) -> list[Post]:
        return self._slowly(Session._search, text, before, most)

    def advice(self, move: Move) -> Report | None:
        """It is worked out once for each state of those whom it involves."""
        if move.advice is None:
            return None
        ctx, query = self._context(), Odds(move.advice) if move.advice.logged else move.advice
        boards = self.book.boards(ctx, ctx.sheets([move.who]))
        names = [move.who, *(name for board in boards for name in board.names)]
        secrets = [*map(ctx.keeps_secret, self.book.awaited(ctx, ctx.sheets([move.who])))]
        state = (str(query), max(map(self._store.log.last_noticed, names)), any(secrets))
        return self._remembered(names, state, SeatView._answer, query).report

    def outlook(self, board: Board, rounds: int) -> list[Bar]:
        """The first side's chance to win, as each of the latest rounds began."""
        name, bars = board.names[0], []
        for label, entry in board.rounds[-rounds:]:
            with suppress(Refusal):  # such as for a hidden sheet
                if bar := self._remembered(
                    board.names, (board.began, entry), Session._chance, name, entry
                ):
                    bars.append(replace(bar, label=f"{label}: {bar.label}"))
        return bars

    def export(self, path: Path, *, whole: bool) -> int:
        """Write all of it as JSON, or a spectator's part as HTML. Returns the number of entries."""
        if whole and not self.seat.is_gm:
            raise Refusal("forbidden", "An export holds every secret, so it is for the GM.")
        return self._slowly(Session._export, path, whole)

    @property
    def _owner(self) -> object:
        return self.campaign.id, self.seat.number

    def _foresee(self, sheets: ImportSheets) -> Foreseen | None:
        with self._database.transaction(write=False):
            return foresee(Judging(self._store, self._secrecy, self.now), sheets)

    def _receive(self, submission: Submission, foreseen: Foreseen | None) -> Post:
        entry = foreseen.entry_now(self._store.log) if foreseen else None
        return receive(self._store, self.seat, submission, self._runtime.dice, self.now, entry)

    def _audience(self, public: bool) -> SecrecyFilter:
        return SecrecyFilter(self._store, PUBLIC) if public else self._secrecy

    def _remembered(
        self, names: list[str], state: object, read: Callable[..., T], *arguments: object
    ) -> T:
        """Seats that may see the same of these characters share one answer."""
        rules = self._store.log.get(key_of(HouseRules, ""))
        key = repr((self.campaign.slug, state, rules, [*map(self._secrecy.hides, names)]))
        return self._slowly(read, *arguments, key=key)

    def _slowly(
        self,
        read: Callable[..., T],
        *arguments: object,
        seat: Seat | None = None,
        key: str = "",
        bulky: bool = False,
    ) -> T:
        given = (self.campaign, seat or self.seat, self.now, read, *arguments)
        if offload := self._runtime.offload:
            return cast(T, offload(Job(_in_session, given, self._owner, key, bulky)))
        return cast(T, _in_session(self._database, *given, progress=self._runtime.progress))

    # These go through `_slowly`, and import what they need only when they run.
    def _search(self, text: str, before: int | None, most: int) -> list[Post]:
        return list(map(self._own_part, scenes.search(self._context(), text, before, most)))

    def _chance(self, name: str, entry: int) -> Bar | None:
        from rollbook.campaign.queries.outlook import chance_after

        bar = chance_after(ctx := self._context(), name, entry)
        require_open(ctx)
        return bar

    def _read_sheets(self, content: bytes, name: str) -> ImportSheets:
        from rollbook.campaign.importing import reader, review

        ctx = Judging(self._store, self._secrecy, self.now)
        reading = reader.read_sheets(content, name, reader.known_to(ctx, self._secrecy))
        return ImportSheets(name, review.reviewed(ctx, reading))

    def _corrected(self, file: SheetFile[T]) -> tuple[ImportSheets, T]:
        reading, shown = file.correct(self._read_sheets(file.content, file.name).reading)
        return ImportSheets(file.name, reading), shown

    def _check_file(self, file: SheetFile[T]) -> tuple[T, Report | Refusal]:
        sheets, shown = self._corrected(file)
        try:
            return shown, self._preview(sheets, public=False).report
        except Refusal as refusal:
            return shown, refusal

    def _preview(self, sheets: ImportSheets, public: bool) -> Answer:
        permissions.require_verb(self.seat, sheets)
        ctx = Judging(self._store, self._secrecy, self.now)
        ctx.preview = True
        entry = judged(ctx, sheets, no_dice)
        # Until it is saved, a name that it takes may still be a hidden character's.
        taken = set(map(fold, entry.renaming.displaced if entry.renaming else ()))
        entry = replace(entry, cast=tuple(name for name in entry.cast if fold(name) not in taken))
        answer = self._audience(public).answer(entry)
        title = f"{answer.report.title} (a preview: nothing is saved)"
        return Answer(replace(answer.report, title=title, entry=None), answer.result)

    def _export(self, path: Path, whole: bool) -> int:
        from rollbook.campaign.transfer import html_export, json_export

        with path.open("wb") as file:
            if whole:
                json_export.write(self._store, file, self.seat)
            else:
                html_export.write(self._store, self.public, file)
        return self.last_entry()


def _save_file(database: Database, *job: Any) -> Post:
    campaign, seat, now, file, request = job
    return Session(database, campaign, seat, Runtime(clock=lambda: now)).save_file(file, request)


def _in_session(database: Database, *job: Any, progress: Progress = unwatched) -> object:
    campaign, seat, now, read, *arguments = job
    with database.transaction(write=False):
        return read(
            Session(database, campaign, seat, Runtime(no_dice, lambda: now, progress)), *arguments
        )
