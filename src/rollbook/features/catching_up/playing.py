"""Playing rows in order, each with its player's rights."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from rollbook.core.apart_keys import usual_key
from rollbook.core.command import Command
from rollbook.core.dice import Die, Source
from rollbook.core.names import fold
from rollbook.core.records import Character, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed
from rollbook.features.catching_up.model import Row
from rollbook.features.catching_up.rows import Step
from rollbook.features.catching_up.typed_before import typed_before
from rollbook.features.seats.forum_dice import forum_rollers
from rollbook.features.seats.storage import Seats
from rollbook.referee.character_lookup import named_in
from rollbook.referee.receiving import receive
from rollbook.referee.session import Session
from rollbook.referee.submission import Submission
from rollbook.referee.trial_dice import TrialDice, varied_dice
from rollbook.store.entry import Entry

_UNREADABLE = ("malformed", "unknown", "ambiguous", "limit")


class Table:
    """The GM's scene, at which members are seated for as long as their rows take."""

    def __init__(self, gm: Session, scene: int, *, is_preview: bool) -> None:
        self._gm = gm.in_scene(scene)
        self._scene = scene
        self._is_preview = is_preview
        seats = gm.store.rows(Seats).taken()
        self._seats = {name: seat for seat in reversed(seats) for name in seat.plays}
        self._forum_rollers = forum_rollers(gm)
        self._left_to_rollbook: set[str] = set()  # the GM said so of their latest row
        self._waiting: dict[str, Row] = {}  # by character, the first row that holds them back
        self._in_suspense: set[str] = set()  # in a preview, those whom earlier rows have touched
        self._previewed: set[int] = set()  # the entries that a preview has made

    @property
    def players(self) -> dict[str, str]:
        """The name of each character's member."""
        return {name: seat.person for name, seat in self._seats.items()}

    def session_for(self, who: str) -> Session:
        """A character's player, or the GM if they have none. It remembers no earlier entry."""
        gm = self._gm
        seat = self._seats.get(who)
        if seat is None:
            return Session(gm.database, gm.campaign, gm.seat, gm.runtime).in_time(gm.store.apart)
        person = f"{seat.person} (pasted by {gm.seat.person})"
        pasted = replace(seat, person=person, is_pasted=True)
        return Session(gm.database, gm.campaign, pasted, gm.runtime).in_time(gm.store.apart)

    def play(self, step: Step, *, may_roll: bool) -> None:
        """Play a row if it is ready and nothing holds it back, and note on it what happened."""
        if step.row.state == "ready":
            try:
                self._attempt(step, may_roll=may_roll)
            except Refusal as refusal:
                if refusal.kind in ("file", "damaged"):
                    raise
                self._refuse(step, refusal)
        if step.holds_back:
            for name in self._concerned(step.row):
                self._waiting.setdefault(name, step.row)

    def _attempt(self, step: Step, *, may_roll: bool) -> None:
        row = step.row
        command = row.command
        assert command is not None
        if self._hold(step, [row.who]):
            return
        if not step.is_vouched_for and (typed := typed_before(self._gm, row, self._previewed)):
            step.doubt(f"Entry {typed} has the same faces, so this may have been typed already.")
            return
        lacks_faces = not row.faces and self._gm.book.action_lines.faces(command) > 0
        if lacks_faces and row.who in self._forum_rollers and not may_roll:
            _ask_for_faces(step, self._why_faces_are_wanted(step))
            return
        with self._gm.database.rehearsal():
            trial = self._send(step, TrialDice(level=None, seed=row.key))
            scene = self.session_for("").context().scene_of(trial.number)
        if self._hold(step, self._depends_on(trial, row)):
            return
        self._caution(step, scene)
        if row.state != "ready":
            return
        if not may_roll and (members := self._rolled_for(step)):
            _ask_for_faces(step, f"It would have Rollbook roll a die for {listed(members)}.")
            return
        if step.sides and not self._has_right_dice(trial, step):
            step.doubt("Its dice line has other dice than the roll takes.")
            return
        self._left_to_rollbook.discard(row.who)
        if lacks_faces:
            self._left_to_rollbook.add(row.who)
        self._enter(step)

    def _enter(self, step: Step) -> None:
        row = step.row
        command = row.command
        assert command is not None
        if self._is_preview:
            entry = self._send(step, TrialDice(level=None, seed=row.key))
            self._previewed.add(entry.number)
            # A plain post and a sealed move have no outcome that a refusal could give away.
            if row.key and not entry.sealed:
                self._in_suspense.update(entry.cast)
                self._in_suspense.update(self._named(command))
        else:
            row.entry = self._send(step, self._gm.runtime.dice).number
            step.settle("entered", "")

    def _caution(self, step: Step, scene: int) -> None:
        """Ask before a row goes to another scene, and say what else its player may not expect."""
        assert step.row.command is not None
        ctx = self.session_for("").context()
        step.row.why = self._gm.book.action_lines.caution(ctx, step.row.command)
        if scene == self._scene:
            return
        why = f"It would be played in {self._gm.secrecy.scene(scene).title}, not in this scene."
        if step.is_vouched_for:
            step.row.why = f"{why} {step.row.why}".strip()
        else:
            step.doubt(why)

    def _send(self, step: Step, dice: Source) -> Entry:
        command = step.row.command
        assert command is not None
        session = self.session_for("" if step.is_the_gms else step.row.who)
        with session.database.transaction(write=True):
            submission = Submission([command], scene=self._scene)
            post = receive(session, session.runtime.features, submission, dice)
            return session.store.log.entry(post.first)

    def _refuse(self, step: Step, refusal: Refusal) -> None:
        row = step.row
        assert row.command is not None
        if refusal.kind in _UNREADABLE:
            step.fault = "unreadable"
            step.doubt(refusal.cause)
            return
        is_never_allowed = refusal.kind == "forbidden" and not row.command.when_asked
        if not is_never_allowed:
            # Whom the row names matters only if the refusal is about them.
            named = [name for name in self._named(row.command) if name in refusal.cause]
            others = [*self._opponents(row.who), *named]
            if self._hold(step, others):
                return
            # To say more would tell how the earlier rows turn out.
            if self._in_suspense.intersection([row.who, *others]):
                self._in_suspense.add(row.who)
                return
        if entry := self._done_unasked(row):
            step.settle("dropped", f"Entry {entry} did this already.")
            step.is_newly_dropped = True
            step.is_the_players = False  # They got what they asked for, so no reply need tell them.
            return
        step.settle("refused", refusal.cause, holds_back=True)

    def _done_unasked(self, row: Row) -> int:
        """The character's last entry if that did what the row asks for, or else 0."""
        assert row.command is not None
        log = self._gm.store.log
        last = next(log.earlier(log.length() + 1, row.who), None)
        if last is None or log.reversed_by(last.number) or last.apart != self._gm.apart:
            return 0
        return last.number if self._gm.book.action_lines.was_done(row.command, last.result) else 0

    def _hold(self, step: Step, names: Iterable[str]) -> bool:
        """Hold the row back if it depends on any of these characters whose own row waits."""
        for name in names:
            if cause := self._waiting.get(name):
                step.settle("held", f"It waits for row {cause.key}.", holds_back=True)
                return True
        return False

    def _depends_on(self, trial: Entry, row: Row) -> list[str]:
        """Of those who wait, the ones whom an entry involves or looks at.

        A move that is awaited may look at the others, as in a round that all answer at once.
        """
        involved = [name for name in self._waiting if name in trial.cast]
        reads = set(map(usual_key, trial.reads))
        read = [name for name in self._waiting if key_of(Character, fold(name)) in reads]
        if involved or (read and self._is_awaited(row)):
            return involved
        return read

    def _concerned(self, row: Row) -> list[str]:
        """Whom a row that waits holds back: its character, and any whom it would draw in."""
        if row.command is None or self._is_awaited(row):
            return [row.who]
        named = self._named(row.command)
        if row.state == "refused":
            return [row.who, *(name for name in named if name in row.why)]
        opponents = self._opponents(row.who)
        return [row.who, *(name for name in named if name not in opponents)]

    def _is_awaited(self, row: Row) -> bool:
        assert row.command is not None
        ctx = self.session_for("").context()
        moves = self._gm.book.awaited(ctx, ctx.sheets([row.who]))
        verb = type(row.command)
        return any(move.takes(verb, [row.who], move.given) for move in moves)

    def _named(self, command: Command) -> list[str]:
        try:
            spelt_out = self.session_for("").secrecy.characters.spelt_out(command)
        except Refusal:
            return []
        return [name for _, name in named_in(spelt_out)]

    def _opponents(self, who: str) -> list[str]:
        ctx = self.session_for("").context()
        book = self._gm.book
        return [name for sheet in ctx.sheets([who]) for name in book.opponents(ctx, sheet)]

    def _why_faces_are_wanted(self, step: Step) -> str:
        """It names any other member whose dice the GM would be leaving to Rollbook as well."""
        who = step.row.who
        why = f"It gives no faces, and {who}'s dice are the forum's."
        others = [name for name in self._rolled_for(step) if name != who]
        if others:
            why += f" It would also have Rollbook roll a die for {listed(others)}."
        return why

    def _rolled_for(self, step: Step) -> list[str]:
        """The members for whom a row may roll, as the end of a round may for any who are in it."""
        if not self._forum_rollers:
            return []
        who = step.row.who
        dice: list[Die] = []
        for source in varied_dice():
            with self._gm.database.rehearsal(), suppress(Refusal):
                dice += self._send(step, source).dice
        rollers = dict.fromkeys(die.who or who for die in dice if not die.by_hand)
        allowed = self._left_to_rollbook - {who}
        return [name for name in rollers if name in self._forum_rollers and name not in allowed]

    def _has_right_dice(self, trial: Entry, step: Step) -> bool:
        """Whether the forum rolled the dice that the rules take. A sealed entry has them too."""
        entered = {die.sides for die in trial.dice if die.by_hand}
        return not entered or set(step.sides) <= entered


def _ask_for_faces(step: Step, why: str) -> None:
    step.doubt(why)
    step.fault = "no faces"
    step.row.lacks_faces = True
