"""One seat's drafts: writing them, adding actions to them, and posting them."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256

from msgspec import to_builtins
from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.refusal import Refusal
from rollbook.features.drafts import draft_renames, syncing
from rollbook.features.drafts.asides import is_an_aside
from rollbook.features.drafts.editing import correct_post
from rollbook.features.drafts.limits import MOST_DRAFTS, forget_pages_if_full, save_within_limits
from rollbook.features.drafts.merging import LINES, WORDS
from rollbook.features.drafts.model import (
    NARRATOR,
    OUT_OF_CHARACTER,
    Corrected,
    Draft,
    Moved,
    Writing,
)
from rollbook.features.drafts.save_history import having_heard
from rollbook.features.drafts.storage import Drafts
from rollbook.features.reading.storage import Bookmarks
from rollbook.features.sheets.view import SheetView
from rollbook.language.scripts import commands_in
from rollbook.referee.other_scenes import require_agreed
from rollbook.referee.session import Session
from rollbook.referee.submission import Submission
from rollbook.store.model import Part, Post


def _action_id(place: int, command: Command) -> str:
    """The same command at the same place has the same id, so that a repeat adds nothing."""
    return sha256(f"{place} {command}".encode()).hexdigest()[:12]


def _require_as_shown(draft: Draft, writing: Writing, shown: Sequence[str]) -> None:
    # A line that has left the draft may be among its actions by now.
    lacks_a_line = bool(LINES.added(draft.lines, writing.lines))
    lacks_an_action = any(id not in draft.actions for id in shown)
    if writing.id != draft.id or lacks_a_line or lacks_an_action:
        raise Refusal(
            "stale", "This draft was changed on another page. Look it over, and post again."
        )


class Composer:
    """Use it inside a transaction. A method that changes a draft returns the changed draft."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._store = session.store
        self._seat = session.seat
        self._drafts = session.store.rows(Drafts)

    def voice(self, scene: int) -> str:
        """The voice last chosen in a scene. At first it is the narrator, or an own character."""
        _, chosen = self._store.rows(Bookmarks).get(self._seat.number, scene)
        if chosen is not None and self.may_speak_as(chosen):
            return chosen
        if self._seat.is_gm:
            return NARRATOR
        for character in SheetView(self._session).cast(scene):
            if character.name in self._seat.plays:
                return character.name
        own = list(self._session.own_characters())
        return own[0] if own else OUT_OF_CHARACTER

    def may_speak_as(self, voice: str) -> bool:
        if voice == OUT_OF_CHARACTER:
            return True
        if voice == NARRATOR:
            return self._seat.is_gm
        return self._seat.acts_for(voice) and voice in self._session.characters(voice)

    def choose_voice(self, scene: int, voice: str) -> None:
        if not self.may_speak_as(voice):
            raise Refusal("forbidden", "You cannot post in that voice.")
        bookmarks = self._store.rows(Bookmarks)
        read, _ = bookmarks.get(self._seat.number, self._session.scene(scene).number)
        bookmarks.save(self._seat.number, scene, read, voice)

    def draft(self, scene: int, voice: str) -> Draft:
        return self._drafts.get(self._seat.number, scene, voice)

    def unsent(self) -> list[Draft]:
        return self._drafts.unsent(self._seat.number)

    def actions(self, draft: Draft) -> dict[str, Command]:
        catalogue = self._session.catalogue
        return {id: catalogue.read_back(data) for id, data in draft.actions.items()}

    def followed(self, writing: Writing, named_at: int) -> Writing:
        """A page's writing, under today's name for whoever had its voice at that entry."""
        name = draft_renames.name_today(self._store, writing.voice, named_at)
        writing = draft_renames.followed(self._store, self._seat.number, writing, named_at)
        if name == writing.voice or not self.may_speak_as(name):
            return writing
        # If nothing had been saved when the name changed, no draft moved to show the way.
        left = self.draft(writing.scene, writing.voice)
        there = self.draft(writing.scene, name)
        move = Moved(writing.id, there.voice, there.id)
        if self.may_speak_as(writing.voice):
            # Another character has the old name now, and their pages must not follow.
            a_draft_moved = any(each.named_at is None for each in left.moves)
            if not named_at or writing.id != 0 or a_draft_moved:
                return writing
            move = replace(move, named_at=named_at)
        elif left.id == writing.id and left.is_empty:
            left = replace(left, id=left.id + 1)
        else:
            return writing
        self._save(draft_renames.with_move(left, move))
        return replace(writing, voice=there.voice, id=there.id)

    def write(self, writing: Writing) -> Draft:
        draft = syncing.with_writing(self._store, self._seat, writing)
        if draft != self.draft(draft.scene, draft.voice):
            self._save(draft)
        return draft

    def add(self, draft: Draft, commands: Sequence[Command], queued: int) -> Draft:
        """Add actions. `queued` is the count that the page knew, so that a repeat adds nothing."""
        for place, command in enumerate(commands, queued):
            if not (command.logged and self._seat.may_use(type(command))):
                raise Refusal("illegal", f"{command.label()} cannot be part of this post.")
            command.require_complete()
            draft.actions[_action_id(place, command)] = to_builtins(command, enc_hook=int)
        return self._save(replace(draft, queued=max(draft.queued, queued + len(commands))))

    def remove(self, draft: Draft, id: str) -> Draft:
        draft.actions.pop(id, None)
        return self._save(draft)

    def clear_lines(self, draft: Draft) -> Draft:
        return self._save(replace(draft, lines=""))

    def take_over(self, draft: Draft, voice: str) -> Draft:
        """Move the prose of this scene's draft in another voice into this one."""
        other = self.draft(draft.scene, voice)
        if voice == draft.voice or other.is_empty:
            return draft
        together = replace(
            draft,
            prose=WORDS.joined(draft.prose, other.prose),
            lines=LINES.joined(draft.lines, other.lines),
            actions=draft.actions | other.actions,
        )
        with self._store.database.transaction(write=True):
            self._save(replace(other, id=other.id + 1, prose="", lines="", actions={}, corrects=0))
            return self._save(together)

    def posted(self, writing: Writing) -> Post | None:
        return syncing.post_of(self._store, self._seat, writing)

    def post(
        self,
        writing: Writing,
        shown: Sequence[str],
        chosen: Mapping[int, Command],
        seen: int,
        *,
        may_reveal: bool = False,
        own_dice: frozenset[str] = frozenset(),
        other_scenes: Collection[int] = (),
    ) -> Post:
        """Post just what the page showed. What another page has added stays, as the next draft.

        `chosen` is an action that is still in its panel, under the place that it would be added at.
        `other_scenes` are those in which the writer has agreed that an action may be a move.
        `own_dice` are the characters for whom Rollbook may not roll.
        """
        draft = syncing.with_writing(self._store, self._seat, writing)
        _require_as_shown(draft, writing, shown)
        in_panel = {_action_id(place, command): command for place, command in chosen.items()}
        actions = self.actions(draft)
        commands = [actions[id] for id in actions if id in shown and id not in in_panel]
        commands += self._typed_actions(writing.lines)
        commands += in_panel.values()
        sent = {*shown, *in_panel}
        rest = replace(
            draft,
            lines=LINES.added(writing.lines, draft.lines),
            actions={id: data for id, data in draft.actions.items() if id not in sent},
        )
        with self._store.database.transaction(write=True):
            require_agreed(self._session, Submission(commands, scene=writing.scene), other_scenes)
            # The page must have had the correction, since its prose takes the place of the post's.
            if syncing.is_a_correction(self._store, draft, writing.prose):
                post = correct_post(self._session, draft.corrects, writing.prose)
                if commands:
                    self._send(replace(writing, prose=""), commands, seen, may_reveal, own_dice)
                rest = replace(rest, corrected=Corrected(draft.id, post.number))
            else:
                post = self._send(writing, commands, seen, may_reveal, own_dice)
            rest = syncing.left_after(rest, writing.prose, post)
            if not writing.writer:
                rest = having_heard(rest, writing)
            self._require_known_voice(rest)
            # The post has been let in, so what is left of its draft is not refused for room.
            self._drafts.save(self._seat.number, rest)
            forget_pages_if_full(self._store, self._seat.number, rest)
        return post

    def parts_of(self, written: str) -> tuple[Part, ...]:
        """The parts that this prose would have if it were posted, or none without a whisper."""
        return self._session.secrecy.addressing().parts_of(written)

    def whisper_to(self, scene: int) -> list[str]:
        """The other people who can read a scene, apart from the GMs, who read every whisper."""
        people = self._session.readers_of(self._session.scene(scene))
        return [person for person in people if person != self._seat.person]

    def _typed_actions(self, lines: str) -> list[Command]:
        commands = [self._session.parse(line) for _, line in commands_in(lines)]
        for command in commands:
            if not command.logged:
                raise Refusal(
                    "malformed",
                    f"{command.verb()} is not part of a post. Put it by itself under Command "
                    "line, and press the Enter button there.",
                )
        return commands

    def _send(
        self,
        writing: Writing,
        commands: Sequence[Command],
        seen: int,
        may_reveal: bool,
        own_dice: frozenset[str],
    ) -> Post:
        only_an_aside = not commands and is_an_aside(writing.prose)
        ooc = writing.voice == OUT_OF_CHARACTER or only_an_aside
        return self._session.send(
            Submission(
                commands,
                writing.prose,
                speaker="" if ooc else writing.voice,
                ooc=ooc,
                scene=writing.scene,
                request=syncing.request_of(self._store, writing),
                seen=seen,
                may_reveal=may_reveal,
                own_dice=own_dice,
            )
        )

    def _save(self, draft: Draft) -> Draft:
        self._require_known_voice(draft)
        save_within_limits(self._store, self._seat.number, draft)
        return draft

    def _require_known_voice(self, draft: Draft) -> None:
        """Some drafts may be in any voice, so that losing a character loses no writing."""
        is_new = self.draft(draft.scene, draft.voice) == Draft(draft.scene, draft.voice)
        if not is_new or self.may_speak_as(draft.voice):
            return
        voices = self._drafts.voices(self._seat.number)
        strays = sum(count for voice, count in voices.items() if not self.may_speak_as(voice))
        if strays >= MOST_DRAFTS:
            raise Refusal(
                "limit", f"A seat has at most {MOST_DRAFTS} drafts in voices that are not its own."
            )
