"""A campaign as one seat may see it. All that a front end reads comes from here, filtered."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice

from msgspec.structs import replace

from rollbook.campaign.access import permissions
from rollbook.campaign.access.context import SeatContext
from rollbook.campaign.access.secrecy import SecrecyFilter
from rollbook.campaign.access.settings import Settings, settings_at
from rollbook.campaign.handlers import handler_for
from rollbook.campaign.model import (
    PUBLIC,
    CastMember,
    Choices,
    FormPlan,
    MissionPlan,
    Opening,
    Overview,
    Post,
    Result,
    Scene,
    SceneSummary,
    Seat,
    Thread,
    Wait,
)
from rollbook.campaign.play.scenes import cast_of, chosen_scene, usual_scene
from rollbook.campaign.queries import overview, scenes, status
from rollbook.campaign.queries.receipts import receipt_code
from rollbook.campaign.queries.waits import waits
from rollbook.campaign.storage import campaigns
from rollbook.campaign.storage.entry import Entry, Noticed
from rollbook.campaign.storage.store import CampaignStore
from rollbook.core.boards import Board
from rollbook.core.cards import Card, Tag
from rollbook.core.command import Command
from rollbook.core.names import fold
from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Report, Roll
from rollbook.language.catalogue import verbs
from rollbook.language.general import Amend, Rule, Undo


class SeatView:
    def __init__(self, store: CampaignStore, seat: Seat, now: datetime) -> None:
        self.campaign, self.book, self.seat, self.now = store.campaign, store.book, seat, now
        self.verbs = verbs(store.campaign.book)
        self._store, self._secrecy = store, SecrecyFilter(store, seat)

    @property
    def public(self) -> "SeatView":
        """What a spectator sees, which is what is fit to post."""
        return SeatView(self._store, PUBLIC, self.now)

    def revision(self) -> int:
        """It rises with any change that a page could show."""
        return campaigns.revision(self._store.database, self.campaign)

    def last_entry(self) -> int:
        return self._store.log.length()

    def result(self, number: int) -> Result:
        return self._result(self._store.log.entry(number))

    def results(self, first: int, last: int) -> Iterator[Result]:
        return map(self._result, self._store.log.between(first, last))

    def scenes(self) -> list[Scene]:
        return list(map(self._known_part, self._store.scenes.every()))

    def scene(self, which: int | str) -> Scene:
        scenes = self._store.scenes
        return self._known_part(
            scenes.numbered(which) if isinstance(which, int) else scenes.titled(which)
        )

    def chosen_scene(self) -> int | None:
        """The one that this seat last named with `scene`, while it is open."""
        return chosen_scene(self._store, self.seat)

    def usual_scene(self) -> int:
        return usual_scene(self._store, self.seat).number

    def summaries(self) -> list[SceneSummary]:
        return [
            replace(
                each,
                scene=self._known_part(each.scene),
                latest=each.latest and self._own_part(each.latest),
            )
            for each in scenes.summaries(self._context())
        ]

    def thread(self, scene: int, start: int | None, size: int) -> Thread:
        found = scenes.thread(self._context(), scene, start, size)
        return replace(found, posts=list(map(self._own_part, found.posts)))

    def last_page(self, scene: int, size: int) -> int:
        """The post with which a page must start, to end with the scene's latest."""
        return min(self._store.posts.numbers(scene, most=size), default=1)

    def version(self, scene: int | None, name: str = "") -> object:
        """It changes when a page of this scene, or of this sheet, would look different."""
        store, ids = self._store, [name]
        shown: list[object] = [self.seat]
        if scene is not None:
            whole = store.scenes.numbered(scene)
            there = (id for id, seen in store.scenes.cast(scene).items() if seen or self.seat.is_gm)
            ids = [*whole.named, *there, *self.seat.plays]
            shown += [replace(whole, copied=()), self.last_page(scene, 1)]
        own = set(map(fold, self.seat.plays))
        for id in ids:
            least = Noticed.PLAYER if fold(id) in own else Noticed.ANYONE
            shown.append(store.log.last_noticed(id, Noticed.GM if self.seat.is_gm else least))
        return shown

    def last_post(self) -> tuple[int, int]:
        """Its number, and that of its scene."""
        return self._store.posts.latest()

    def post(self, number: int) -> Post:
        return self._own_part(self._store.posts.post(number))

    def post_holding(self, entry: int) -> Post:
        return self._own_part(self._store.posts.holding(self._store.log.entry(entry).number))

    def post_made_by(self, request: str) -> Post | None:
        """The post that this seat has already made with that request id."""
        return self._store.posts.requested(f"{self.seat.number}:{request}")

    def characters(self, start: str = "", *, retired: bool = False) -> list[str]:
        return self._secrecy.characters.names(start, retired=retired)

    def open_characters(self, most: int) -> list[str]:
        """Those in play who are not hidden, among the first few. It is quick in a large cast."""
        log = self._store.log
        names = list(islice(log.names(), most))
        sheets = (log.get(key_of(Character, fold(name))) or {} for name in names)
        return [s["name"] for s in sheets if not s.get("hidden") and not s.get("retired")]

    def own_characters(self) -> list[str]:
        """Those of the seat's who are in play."""
        return self._secrecy.own_in_play()

    def retired(self) -> list[str]:
        return [sheet.name for sheet in status.visible_sheets(self._context(), retired=True)]

    def words_of(self, character: str) -> list[str]:
        return self._sheet(character).vocabulary()

    def character(self, typed: str) -> CastMember:
        return self._member(self._sheet(typed))

    def choices(self, name: str, scene: int) -> Choices:
        """What a character could do there, as they now stand."""
        sheet, book = self._sheet(name), self.book
        present = [each for each in self._cast_of(scene) if not self._secrecy.hides(each.name)]
        suggested = [kind for kind in self.verbs.values() if kind.menu.suggested(sheet)]
        return Choices(book.can_act(sheet), suggested, book.openings(sheet, present))

    def written(self, name: str) -> dict[str, str]:
        """What a sheet of that name now has under each folded label, if this seat plays them."""
        sheet = self._context().namesake(self.book.sheet, name)
        if sheet is None or not self.seat.acts_for(sheet.name):
            return {}
        values = self.book.as_written(sheet) | sheet.traits
        return {
            fold(label): ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
            for label, value in values.items()
            if value is not None
        }

    def warning(self, name: str, commands: Sequence[Command]) -> str:
        """If posting these as this character could be the end of them."""
        ctx = self._context()
        if not self.seat.acts_for(name):
            return ""
        try:
            spelt_out = list(map(self._secrecy.characters.spelt_out, commands))
            warning = self.book.warning(ctx, ctx.character(self.book.sheet, name), spelt_out)
            require_open(ctx)
        except Refusal:  # then so will the post be
            return ""
        return warning

    def _sheet(self, typed: str) -> Character:
        name = self._secrecy.characters.full_name(typed, retired=True)
        if self._secrecy.hides(name):
            raise Refusal("forbidden", f"{name}'s sheet is hidden.")
        return self._context().character(self.book.sheet, name)

    def _member(self, sheet: Character) -> CastMember:
        if sheet.hidden and self._secrecy.hides(sheet.name):
            return CastMember(sheet.name, {}, True, Card(), is_open=False)
        own = self.book.card
        card = own(sheet) if own else Card(tags=[Tag(self.book.condition(sheet))])
        return CastMember(
            sheet.name,
            sheet.traits,
            sheet.hidden,
            card,
            self.book.condition(sheet),
            supplies=sheet.supplies,
            conditions=sheet.conditions,
        )

    def overview(self) -> Overview:
        return overview.overview(self._context())

    def cast(self, scene: int | None = None) -> list[CastMember]:
        """A scene's in the order in which they came, or everyone with the seat's own first."""
        if scene is not None:
            return list(map(self._member, self._cast_of(scene)))
        sheets = status.visible_sheets(self._context())
        return list(map(self._member, sorted(sheets, key=lambda s: s.name not in self.seat.plays)))

    def boards(self, scene: int) -> list[Board]:
        ctx = self._context()
        found = self.book.boards(ctx, ctx.sheets(self._store.scenes.cast(scene)))
        return [self._open_part(board) for board in found if ctx.scene_of(board.began) == scene]

    def mission_plan(self, scene: int, voice: str) -> MissionPlan | None:
        from rollbook.campaign.queries import missions  # only pages need it

        return missions.mission_plan(self._context(), scene, voice * self.seat.acts_for(voice))

    def _open_part(self, board: Board) -> Board:
        """Who faces whom may have been settled in a secret round."""
        if self._secrecy.is_in_on(self._store.log.entry(board.rounds[-1][1])):
            return board
        return replace(board, sides=[[replace(p, note="") for p in side] for side in board.sides])

    def _cast_of(self, scene: int) -> list[Character]:
        return cast_of(self._context(), self._store.scenes.numbered(scene))

    def _known_part(self, scene: Scene) -> Scene:
        return replace(scene, named=tuple(filter(self._secrecy.knows, scene.named)))

    def has_links(self) -> bool:
        return bool(self._store.seats.linked())

    def linked_seats(self) -> set[int]:
        """Those that someone can sit in: by a link, or from a chat."""
        return self._store.seats.linked() | {each.seat for each in self._store.members.uninvited()}

    def obstacle(self, entry: int, verb: str) -> Refusal | None:
        """Why the GM cannot now undo or amend an entry."""
        from rollbook.campaign.play import corrections  # only pages need it

        try:
            permissions.require_verb(self.seat, Undo())
            (corrections.undoable if verb == Undo.verb() else corrections.amendable)(
                self._store.log, entry
            )
        except Refusal as refusal:
            return refusal
        return None

    def seats(self) -> list[Seat]:
        return list(map(self._secrecy.other_seat, self._store.seats.taken()))

    def members(self, platform: str) -> dict[str, Seat]:
        """The seats held there, by account."""
        held = self._store.members.on(platform)
        return {account: self._secrecy.other_seat(seat) for account, seat in held.items()}

    def settings(self) -> Settings:
        return settings_at(self._context())

    def waits(self, scene: int | None = None) -> list[Wait]:
        return waits(self._context(), scene)

    def form(self, kind: type[Command], opening: Opening) -> FormPlan:
        from rollbook.campaign.queries import forms  # only pages need it

        # Anyone may read the house rules. Another form could show what only its user may see.
        if not (kind is Rule or self.seat.may_use(kind)):
            raise Refusal("forbidden", "That is not open to your seat.")
        if kind is Amend:
            return forms.plan_amendment(self._context(), opening.entry or 1, opening.subject)
        if kind.is_personal() and not opening.subject:
            raise Refusal("malformed", "Choose a character first.")
        sheet = self._sheet(opening.subject) if kind.is_personal() else None
        return forms.plan_form(self._context(), kind, sheet, opening)

    def _answer(self, command: Command) -> Answer:
        """Answer a command that is not logged, once `Session.submit` has allowed its verb."""
        ctx, command = self._context(), self._secrecy.characters.spelt_out(command)
        try:
            whole: Answer | None = handler_for(type(command), self.book)(ctx, command)
        except Refusal:
            require_open(ctx)  # a refusal could tell as much as an answer
            raise
        if whole:
            return whole
        require_open(ctx)
        return Answer(self._secrecy.worked_out(ctx.report), ctx.result)

    def _context(self) -> SeatContext:
        return SeatContext(self._store, self._secrecy, self.now)

    def _own_part(self, post: Post) -> Post:
        own = post.seat == self.seat.number
        return post if own else replace(post, request=None, digest="", refused="")

    def _result(self, entry: Entry) -> Result:
        report = self._secrecy.answer(entry, self._store.log.reversed_by(entry.number)).report
        # What kind of line it was is as secret as the line.
        known, kind = self._secrecy.sees_all_of(entry), self.verbs.get(entry.verb)
        return Result(
            entry.number,
            entry.at,
            entry.by,
            report,
            receipt_code(self.campaign, entry),
            entry.sealed and self._secrecy.is_in_on(entry),
            entry.line if entry.sealed and entry.seat == self.seat.number else "",
            not (report.void or entry.undoes),
            known and bool(entry.rollers or entry.amends),
            known
            and bool(kind and kind.bookkeeping and report.blocks)
            and not (_is_eventful(report) or entry.is_about_a_request),
        )


def _is_eventful(report: Report) -> bool:
    return any(
        isinstance(b, Roll) or getattr(b, "tone", "") in ("good", "bad") for b in report.blocks
    )


def require_open(ctx: SeatContext) -> None:
    sheets = () if ctx.spares_hidden else ctx.in_hand(ctx.book.sheet)
    if not ctx.by_gm and (ctx.secret_from_sender or any(ctx.hides(s.name) for s in sheets)):
        raise Refusal("forbidden", "That would tell of a hidden sheet or a secret roll.") from None
