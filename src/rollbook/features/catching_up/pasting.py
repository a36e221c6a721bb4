"""Catching up with a pasted page: reading it, and playing what is new on it."""

from collections import Counter

from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.refusal import Refusal
from rollbook.features.catching_up import teaching
from rollbook.features.catching_up.bylines import Bylines
from rollbook.features.catching_up.digests import digest
from rollbook.features.catching_up.marks import story_of
from rollbook.features.catching_up.markup import require_within_limit
from rollbook.features.catching_up.meanings import faces_of
from rollbook.features.catching_up.model import (
    MOST_PLAIN_POSTS,
    MOST_ROWS,
    Corrections,
    Marks,
    Outcome,
    PlainPosts,
    Row,
)
from rollbook.features.catching_up.page import read_page
from rollbook.features.catching_up.plain_posts import PlainPost, Tally
from rollbook.features.catching_up.playing import Table
from rollbook.features.catching_up.recognising import Recogniser
from rollbook.features.catching_up.rows import Step, correct, recall, steps_of
from rollbook.features.catching_up.statements import Statements
from rollbook.features.catching_up.storage import Shapes, Sighting, Sightings
from rollbook.features.catching_up.unplayed import note_unplayed
from rollbook.referee.session import Session

_UNCORRECTED = Corrections()


def preview(
    session: Session, scene: int, text: str, corrections: Corrections = _UNCORRECTED
) -> Outcome:
    """Say what `play` would do. The rows are tried on made-up dice, and nothing is kept."""
    _require_acceptable(session, text, corrections)
    with session.database.transaction(write=True), session.database.rehearsal():
        return _Paste(session, scene, text, request="", is_preview=True).go(corrections)


def play(
    session: Session,
    scene: int,
    text: str,
    corrections: Corrections = _UNCORRECTED,
    request: str | None = None,
) -> Outcome:
    """Play each row that is ready, as its own entry. A repeat of `request` plays nothing."""
    _require_acceptable(session, text, corrections)
    request_digest = _digest_of(session, request) if request else ""
    with session.database.transaction(write=True):
        paste = _Paste(session, scene, text, request=request_digest, is_preview=False)
        if not paste.is_resent:
            return paste.go(corrections)
        with session.database.rehearsal():
            again = _Paste(session, scene, text, request=request_digest, is_preview=True)
            return again.go(corrections)


def was_played(session: Session, request: str) -> bool:
    """Whether `play` entered or dropped anything for this request id."""
    wanted = _digest_of(session, request)
    return any(sighting.request == wanted for sighting in session.store.rows(Sightings).every())


def _digest_of(session: Session, request: str) -> str:
    return digest(str(session.seat.number), request)


def _require_acceptable(session: Session, text: str, corrections: Corrections) -> None:
    if not session.seat.is_gm:
        raise Refusal("forbidden", "Catching up is for the GM.")
    require_within_limit(len(text))
    if len(corrections.added) > MOST_ROWS:
        raise Refusal("limit", f"At most {MOST_ROWS} rows can be added to a page.")
    for who, count in corrections.plain_posts.items():
        if not 0 <= count <= MOST_PLAIN_POSTS:
            raise Refusal("limit", f"{who} can have 0 to {MOST_PLAIN_POSTS} plain posts on a page.")


class _Paste:
    def __init__(
        self, session: Session, scene: int, text: str, *, request: str, is_preview: bool
    ) -> None:
        session = session.in_scene(scene)
        self._session = session
        self._scene = session.store.scenes.numbered(scene)
        if self._scene.closed:
            raise Refusal("illegal", f"The scene {self._scene.title} is closed.")
        self._request = request
        self._table = Table(session, scene, is_preview=is_preview)
        self._players = self._table.players
        self._lines = read_page(text, Statements(session), self._players)
        self._sightings = _in_todays_names(session)
        self._passed: Counter[str] = Counter()  # plain posts, by character
        self._not_passed: dict[str, str] = {}  # why
        self.is_resent = any(map(self._is_by_this_request, self._sightings))

    def go(self, corrections: Corrections) -> Outcome:
        posts_before, _ = self._session.store.posts.latest()
        steps = self._steps_on_page(corrections)
        quoted = {step.place for step in steps if step.row.state == "quoted"}
        tally = Tally(self._lines, self._sightings, self._players, quoted)
        notice = "" if steps else self._what_a_line_looks_like()
        steps += self._added(corrections)
        totals = {
            self._session.sheet(typed).name: count
            for typed, count in corrections.plain_posts.items()
        }
        pauses = [post for who, total in totals.items() for post in tally.uncounted(who, total)]
        events: list[Step | PlainPost] = [*steps, *pauses]
        for each in sorted(events, key=lambda event: event.place):
            if isinstance(each, Step):
                self._play(each, may_roll=each.row.key in corrections.rolled_here)
            else:
                self._pass_a_post(each)
        note_unplayed(self._session, self._scene.number, steps, posts_before)
        counts = [
            PlainPosts(
                who,
                found=tally.found(who),
                counted=tally.counted(who),
                entered=self._passed[who],
                why=self._not_passed.get(who, ""),
            )
            for who in self._who_can_pass_a_post([*tally.characters, *totals])
        ]
        return Outcome([step.row for step in steps], counts, notice)

    def _steps_on_page(self, corrections: Corrections) -> list[Step]:
        entered = [sighting for sighting in self._sightings if sighting.marks.name]
        recogniser = Recogniser(self._lines, entered, self._players, self._scene.number)
        shape = self._session.store.rows(Shapes).get()
        steps = steps_of(self._lines, recogniser, shape, self._table.session_for)
        bylines = Bylines(self._lines, entered)
        for step, occurrence in zip(steps, recogniser.occurrences, strict=True):
            correct(step, corrections)
            bylines.check(step, occurrence)
            if step.row.key in corrections.replaced and step.is_vouched_for:
                step.row.who = self._actor(corrections.replaced[step.row.key]) or step.row.who
        return steps

    def _added(self, corrections: Corrections) -> list[Step]:
        """The GM's own rows. One is known again if it is added to the same page once more."""
        page = digest(*(self._lines[place].digest for place in story_of(self._lines)))
        earlier = {each.marks: each for each in self._sightings if not each.marks.name}
        times: Counter[str] = Counter()
        steps = []
        for number, command in enumerate(corrections.added, 1):
            line = str(command)
            times[line] += 1
            marks = Marks(words=digest(line, str(times[line])), page=page)
            who = self._actor(command)
            row = Row(key=-number, who=who, line=line, command=command, faces=faces_of(command))
            step = Step(row=row, marks=marks, place=len(self._lines) + 1, is_the_gms=True)
            step.sighting = earlier.get(marks)
            if step.sighting:
                recall(step, self._session)
            if row.state != "known":
                step.is_vouched_for = True
                step.settle("ready", "")
            steps.append(step)
        return steps

    def _actor(self, command: Command) -> str:
        try:
            return self._session.sheet(command.actor).name if command.actor else ""
        except Refusal:
            return command.actor or ""

    def _play(self, step: Step, *, may_roll: bool) -> None:
        row = step.row
        if row.state == "known" and step.sighting and self._is_by_this_request(step.sighting):
            step.settle("entered", "")
            return
        self._table.play(step, may_roll=may_roll)
        if row.state in ("entered", "ready") or step.is_newly_dropped:
            self._remember(step)

    def _remember(self, step: Step, *, post: PlainPost | None = None) -> None:
        row = step.row
        store = self._session.store
        sighting = Sighting(
            who=row.who,
            at=row.entry or store.log.length(),
            entry=row.entry or 0,
            marks=step.marks,
            prose=post.prose if post else (),
            is_plain=post is not None,
            in_signature=step.in_signature and step.is_newly_dropped,
            differs=row.differs if row.entry else (),
            request=self._request,
        )
        # A name that fits nobody is pasted text, and its digest is enough to know it by.
        if not self._session.secrecy.characters.exactly(row.who):
            sighting = replace(sighting, who="")
        store.rows(Sightings).add(sighting)

    def _is_by_this_request(self, sighting: Sighting) -> bool:
        return bool(self._request) and sighting.request == self._request

    def _pass_a_post(self, post: PlainPost) -> None:
        """Play one plain post, or note why it cannot be played."""
        who = post.who
        session = self._table.session_for("")
        command = session.book.pacing.for_prose(session.sheet(who), [])
        row = Row(key=0, who=who, line="", command=command)
        step = Step(row=row, marks=post.marks, place=post.place, is_vouched_for=True)
        if command is None:
            # It is remembered all the same, so that it does not count once time passes again.
            self._remember(step, post=post)
            self._not_passed[who] = f"A post passes no time for {who} at that point."
            return
        self._table.play(step, may_roll=False)
        if row.state in ("entered", "ready"):
            self._remember(step, post=post)
            self._passed[who] += 1
        else:
            self._not_passed[who] = row.why

    def _who_can_pass_a_post(self, on_page: list[str]) -> list[str]:
        session = self._session
        cast = [sheet.name for sheet in session.secrecy.cast_of(self._scene)]
        acting = [line.statement.who for line in self._lines if line.statement]
        members = [name for name in [*cast, *acting] if name in self._players]
        names = dict.fromkeys([*members, *on_page])
        pacing = session.book.pacing
        return [name for name in names if pacing.for_prose(session.book.sheet(name), [])]

    def _what_a_line_looks_like(self) -> str:
        name = next(iter(self._players), "NAME")
        _, words = teaching.examples(self._session.book)[0]
        return (
            "The page has no action line. One is a character's name, a colon, and what they do, "
            f'on a line of its own, as in "{name}: {words}".'
        )


def _in_todays_names(session: Session) -> list[Sighting]:
    renames = session.store.log.renames
    sightings = list(session.store.rows(Sightings).every())
    if not renames.since(0):
        return sightings
    return [replace(each, who=renames.today(each.at)(each.who)) for each in sightings]
