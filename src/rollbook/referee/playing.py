"""Step 2: playing the commands of one submission, in order."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from rollbook.core.apart_keys import usual_key
from rollbook.core.command import Command
from rollbook.core.dice import Source
from rollbook.core.records import Character, HouseRules, RulesText, is_of
from rollbook.core.refusal import Refusal
from rollbook.core.wording import listed
from rollbook.referee.character_lookup import named_in
from rollbook.referee.feature import Features
from rollbook.referee.judging import JudgingContext
from rollbook.referee.recording import judged_entry, record
from rollbook.referee.submission import Submission
from rollbook.referee.trial_dice import TrialDice, trial_dice
from rollbook.referee.usual_scene import as_sent_to
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.entry import Entry

_MOST_TRIAL_DICE = 2_000  # since others wait for the write lock meanwhile


class Played(NamedTuple):
    """A command that has been played, and its entry."""

    command: Command
    entry: Entry
    answered: int  # the entry whose question it answered, or 0

    @property
    def belongs_with(self) -> int:
        """The earlier entry in whose scene it belongs, or 0 if there is none."""
        entry = self.entry
        number = entry.undoes or entry.amends or self._encounter_began() or self.answered
        return number if number < entry.number else 0

    def _encounter_began(self) -> int:
        """A shared record, such as an encounter, has for its id the entry that began it."""
        if self.command.ignores_apart:  # It may touch those of many scenes, and belongs to none.
            return 0
        for change in self.entry.shared:
            _, _, id = change.key.partition(":")
            if change.before and id.isdecimal():
                return int(id)
        return 0


class Outcome(NamedTuple):
    played: list[Played]
    refused: str  # why the remaining commands were not played, if there are any


class CommandSequence:
    """The commands of one submission. `speaker` is whose prose goes with them, if anyone's."""

    def __init__(
        self, viewpoint: Viewpoint, features: Features, submission: Submission, speaker: str
    ) -> None:
        viewpoint = as_sent_to(viewpoint, submission.scene)
        store = viewpoint.store
        self._viewpoint = viewpoint
        self._scene = submission.scene
        self._features = features
        self._store = store
        self._secrecy = viewpoint.secrecy
        self._pacing = store.book.pacing
        commands = [self._spelt_out_if_known(command) for command in submission.commands]
        self._writer = self._context().character(store.book.sheet, speaker) if speaker else None
        self._commands = self._pacing.as_one_post(commands, self._writer)
        if submission.seen is not None:
            self._require_fresh(submission.seen)

    def play(self, source: Source) -> Outcome:
        """Play every command, or stop at the first that is refused.

        Once a die is rolled the post stands, or a refusal would be a way to drop a roll.
        """
        if len(self._commands) > 1:
            self._rehearse()
        done: list[Played] = []
        refused = ""
        try:
            for planned in self._commands:
                done.append(self._play_one(planned, done, source))
        except Refusal as refusal:
            if not done or refusal.kind == "file":
                raise
            unplayed = listed(each.label() for each in self._commands[len(done) :])
            refused = f"{refusal.cause} Not played: {unplayed}."
        if self._writer:
            for_prose = self._pacing.for_prose(self._writer, [each.command for each in done])
            if for_prose:
                with suppress(Refusal):  # whoever may not pass a post may still write
                    done.append(self._play_one(for_prose, done, source))
        return Outcome(done, refused)

    def tried_once(self) -> list[Played]:
        """Play the commands on made-up dice as far as they go, and keep nothing."""
        done: list[Played] = []
        dice = TrialDice(level=None, seed=0)
        with self._store.database.rehearsal(), suppress(Refusal):
            for planned in self._commands:
                done.append(self._play_one(planned, done, dice))
        return done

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
        # The commonest cause is the likeliest to be the mistake.
        causes = Counter(refusal.cause for refusal in refusals)
        raise max(refusals, key=lambda refusal: causes[refusal.cause])

    def _try_out(self, source: Source) -> None:
        """Play the commands on made-up dice, and keep nothing."""
        done: list[Played] = []
        with self._store.database.rehearsal():
            for planned in self._commands:
                played = self._play_one(planned, done, source)
                done.append(played)
                # Past an encounter, a refusal could tell what others have sealed.
                reads = map(usual_key, played.entry.reads)
                if not all(is_of(key, Character, HouseRules, RulesText) for key in reads):
                    return

    def _play_one(self, planned: Command, done: list[Played], source: Source) -> Played:
        """Judge one command in the light of those before it, and record its entry."""
        earlier = [(each.command, each.entry.result) for each in done]
        current = self._viewpoint.catalogue.current(planned)
        spelt_out = self._secrecy.characters.spelt_out(current)
        command = self._pacing.following(spelt_out, earlier)
        ctx = self._context()
        if command.ignores_apart:
            ctx.move_to(0)
        entry = judged_entry(ctx, command, source, self._features)
        record(ctx, entry, self._features)
        return Played(command, entry, ctx.answered)

    def _context(self) -> JudgingContext:
        ctx = JudgingContext(self._viewpoint)
        ctx.sent_to = self._scene
        return ctx

    def _spelt_out_if_known(self, command: Command) -> Command:
        """A name may be unknown only until an earlier command of the post adds it."""
        try:
            return self._secrecy.characters.spelt_out(command)
        except Refusal:
            return command

    def _require_fresh(self, seen: int) -> None:
        """Refuse if something has happened to an acting character since entry `seen`."""
        for command in self._commands:
            name = _first_named(command)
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
            if entry.apart == self._store.apart
        )


def _first_named(command: Command) -> str | None:
    for _, name in named_in(command):
        return name
    return None
