"""Playing the commands of one submission, in order."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from rollbook.core.command import Command
from rollbook.core.dice import Source
from rollbook.core.records import Character, HouseRules, is_of
from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed
from rollbook.referee.character_lookup import named_in
from rollbook.referee.feature import Features
from rollbook.referee.judging import JudgingContext
from rollbook.referee.recording import record
from rollbook.referee.submission import Submission
from rollbook.referee.trial_dice import trial_dice
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.entry import Entry

_MOST_TRIAL_DICE = 2_000  # since others wait for the write lock meanwhile


class Played(NamedTuple):
    command: Command
    entry: Entry
    answered: int  # the entry that asked

    @property
    def home(self) -> int:
        """The earlier entry in whose scene it belongs, if any."""
        ids = (change.key.partition(":")[2] for change in self.entry.shared if change.before)
        began = next((int(id) for id in ids if id.isdecimal()), 0)
        home = self.entry.undoes or self.entry.amends or began or self.answered
        return home if home < self.entry.number else 0


class Turn:
    def __init__(
        self, viewpoint: Viewpoint, features: Features, submission: Submission, speaker: str
    ) -> None:
        store = viewpoint.store
        self._viewpoint = viewpoint
        self._features = features
        self._store = store
        self._secrecy = viewpoint.secrecy
        self._pacing = store.book.pacing
        commands = [self._spelt_out(command) for command in submission.commands]
        self._writer = self._context().character(store.book.sheet, speaker) if speaker else None
        self._commands = self._pacing.as_one_post(commands, self._writer)
        if submission.seen is not None:
            self._require_fresh(submission.seen)

    def take(self, source: Source) -> tuple[list[Played], str]:
        """Once a die is rolled the post stands, or a refusal would be a way to drop a roll."""
        if len(self._commands) > 1:
            self._rehearse()
        done: list[Played] = []
        refused = ""
        try:
            for planned in self._commands:
                self._play(planned, done, source)
        except Refusal as refusal:
            if not done or refusal.kind == "file":
                raise
            unplayed = listed(each.label() for each in self._commands[len(done) :])
            refused = f"{refusal.cause} Not played: {unplayed}."
        played = [each.command for each in done]
        if self._writer and (writing := self._pacing.for_prose(self._writer, played)):
            with suppress(Refusal):  # whoever may not pass a post may still write
                self._play(writing, done, source)
        return done, refused

    def _rehearse(self) -> None:
        """Find a mistake in a later command before a die is rolled for an earlier one.

        What only some faces would make impossible is no mistake, so it must fail on every trial.
        """
        refusals: list[Refusal] = []
        rolled = 0
        for dice in trial_dice():
            try:
                self._try_out(dice)
            except Refusal as refusal:
                if not dice.rolled or refusal.kind == "file":
                    raise
                refusals.append(refusal)
            else:
                return
            rolled += dice.rolled
            if rolled > _MOST_TRIAL_DICE:
                break
        causes = Counter(refusal.cause for refusal in refusals)
        raise max(refusals, key=lambda refusal: causes[refusal.cause])

    def _try_out(self, source: Source) -> None:
        done: list[Played] = []
        with self._store.database.rehearsal():
            for planned in self._commands:
                entry = self._play(planned, done, source)
                # Past an encounter, a refusal could tell what others have sealed.
                if not all(is_of(key, Character, HouseRules) for key in entry.reads):
                    return

    def _play(self, planned: Command, done: list[Played], source: Source) -> Entry:
        earlier = [(command, entry.result) for command, entry, _ in done]
        command = self._pacing.following(self._secrecy.characters.spelt_out(planned), earlier)
        entry = record(ctx := self._context(), command, source, self._features)
        done.append(Played(command, entry, ctx.answered))
        return entry

    def _context(self) -> JudgingContext:
        return JudgingContext(self._viewpoint)

    def _spelt_out(self, command: Command) -> Command:
        """A name may be unknown only until an earlier command of the post adds it."""
        try:
            return self._secrecy.characters.spelt_out(command)
        except Refusal:
            return command

    def _require_fresh(self, seen: int) -> None:
        for command in self._commands:
            _, name = next(named_in(command), (None, None))
            if name and self._secrecy.seat.acts_for(name) and self._has_news(name, seen):
                raise Refusal(
                    "stale",
                    f"Something has happened to {name} since this was drawn up, so nothing was "
                    "rolled. Look at the table, and send it again if it still holds.",
                )

    def _has_news(self, name: str, seen: int) -> bool:
        """A secret roll is news only if it showed on the sheet, or asked something of them."""
        return any(
            self._secrecy.sees_part_of(entry, name)
            or name in self._store.log.renames.applied(entry).asked
            for entry in self._store.log.of_character(name, after=seen)
        )
