"""Step 1: receiving a submission, having it played, and storing it as posts."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.dice import Source
from rollbook.core.refusal import Refusal
from rollbook.language.whisper_tags import has_tag
from rollbook.referee import permissions
from rollbook.referee.feature import Features
from rollbook.referee.mentions import mentions_in
from rollbook.referee.own_dice import require_faces
from rollbook.referee.playing import CommandSequence, Played
from rollbook.referee.seat import Seat
from rollbook.referee.secrecy import SecrecyFilter
from rollbook.referee.secrecy.outsiders import require_within_cast
from rollbook.referee.secrecy.revealing import require_nobody_revealed
from rollbook.referee.secrecy.whispers import open_prose
from rollbook.referee.submission import MOST_COMMANDS, Submission
from rollbook.referee.usual_scene import usual_scene
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry
from rollbook.store.model import Post, Scene
from rollbook.store.posts import checked_prose


class _Run(NamedTuple):
    """Entries in a row that belong to one scene. Each run becomes a post."""

    scene: int
    entries: list[Entry]


def receive(
    viewpoint: Viewpoint, features: Features, submission: Submission, source: Source
) -> Post:
    """Play a submission, and return its post. Use it inside a transaction that writes."""
    store = viewpoint.store
    seat = viewpoint.seat
    request = submission.request and f"{seat.number}:{submission.request}"
    earlier = store.posts.requested(request) if request else None
    if earlier:
        if earlier.digest != submission.digest:
            raise Refusal("conflict", "That request id was already used for something else.")
        return earlier

    campaigns.require_room(store.database, store.campaign)
    written = checked_prose(submission.prose)
    _require_sendable(seat, submission)
    parts = viewpoint.secrecy.addressing().parts_of(written) if written else ()
    prose = open_prose(written, parts)
    voice = _voice(viewpoint.secrecy, submission)
    speaker = voice if written else ""
    here = _scene_for(viewpoint, submission)
    viewpoint.secrecy.require_heard(parts, here)
    if here.apart and here.closed and any(map(_is_for_the_copies, submission.commands)):
        raise Refusal("illegal", f"The scene {here.title} is closed, and its copies are put away.")
    first = store.log.length() + 1

    # A whisper alone passes no time and shows no name, since everyone would see that.
    open_speaker = speaker if prose else ""
    sequence = CommandSequence(viewpoint, features, submission, open_speaker)
    with _naming_other_scenes(viewpoint, here):
        if submission.own_dice:
            require_faces(store.database, sequence, submission.own_dice)
        played, refused = sequence.play(source)

    runs = _runs_by_scene(store, played, here.number)
    # Prose stays where it was written, even if what goes with it belongs to another scene.
    if written and all(run.scene != here.number for run in runs):
        runs.insert(0, _Run(here.number, []))
    runs_here = [run for run in runs if run.scene == here.number]
    if here.closed and runs_here and (written or _moves_the_story_on(played)):
        raise Refusal("illegal", f"The scene {here.title} is closed.")
    _require_within_casts(viewpoint, runs, played)
    if not submission.may_reveal and not all(store.scenes.is_private(run.scene) for run in runs):
        require_nobody_revealed(store, open_speaker, [each.entry for each in played])

    main_run = runs_here[0] if runs_here else runs[0]
    for run in runs:
        post = _next_post(viewpoint, run, first)
        if run is main_run:
            post = replace(
                post,
                speaker=speaker,
                prose=prose,
                parts=parts,
                ooc=submission.ooc and bool(written),
                request=request,
                digest=submission.digest if request else "",
                refused=refused,
            )
            post = replace(post, mentions=mentions_in(viewpoint, post))
            main_post = post
        store.posts.add(post, run.entries)
        first = post.last + 1
    return main_post


@contextmanager
def _naming_other_scenes(viewpoint: Viewpoint, here: Scene) -> Iterator[None]:
    """Have a refusal name the scene of what is in the way, if the seat may read that scene."""
    last_posted = viewpoint.store.log.length()
    try:
        yield
    except Refusal as refusal:
        if 0 < refusal.held_by <= last_posted:
            there = viewpoint.store.posts.holding(refusal.held_by).scene
            if there != here.number and viewpoint.secrecy.reads_scene(there):
                refusal.cause += f" That is in the scene {viewpoint.secrecy.scene(there).title}."
        raise


def _scene_for(viewpoint: Viewpoint, submission: Submission) -> Scene:
    if submission.scene is None:
        return usual_scene(viewpoint)
    return viewpoint.secrecy.scene(submission.scene)


def _require_within_casts(viewpoint: Viewpoint, runs: list[_Run], played: list[Played]) -> None:
    store = viewpoint.store
    commands = {each.entry.number: each.command for each in played}
    for run in runs:
        if not store.scenes.is_private(run.scene):
            continue
        scene = store.scenes.numbered(run.scene)
        for entry in run.entries:
            require_within_cast(store, viewpoint.secrecy, scene, commands[entry.number], entry)


def _is_for_the_copies(command: Command) -> bool:
    """Whether in a scene apart it means the copies, and so must not reach the real sheets."""
    return not (command.ignores_apart or command.judges_another)


def _moves_the_story_on(played: list[Played]) -> bool:
    """Bookkeeping, answers and corrections do not, so they are allowed even in a closed scene."""
    return not all(each.command.bookkeeping or each.belongs_with for each in played)


def _next_post(viewpoint: Viewpoint, run: _Run, first_entry: int) -> Post:
    latest_post, _ = viewpoint.store.posts.latest()
    return Post(
        number=latest_post + 1,
        scene=run.scene,
        at=viewpoint.now,
        by=viewpoint.seat.person,
        seat=viewpoint.seat.number,
        first=first_entry,
        last=first_entry + len(run.entries) - 1,
    )


def _runs_by_scene(store: CampaignStore, played: list[Played], here: int) -> list[_Run]:
    scenes: dict[int, int] = {}  # by entry
    for each in played:
        earlier = each.belongs_with
        if not earlier:
            scene = here
        elif earlier in scenes:
            scene = scenes[earlier]
        else:
            scene = store.posts.holding(earlier).scene
        scenes[each.entry.number] = scene
    runs = groupby((each.entry for each in played), lambda entry: scenes[entry.number])
    return [_Run(scene, list(entries)) for scene, entries in runs]


def _require_sendable(seat: Seat, submission: Submission) -> None:
    """Refuse what this seat cannot send at all."""
    for command in submission.commands:
        permissions.require_verb(seat, command)
        if not command.logged:
            raise Refusal("malformed", f"{command.verb()} is not part of a post. Send it alone.")
        if not command.too_large_to_store and has_tag(str(command)):
            raise Refusal(
                "malformed",
                "A whisper works only in a post's prose, so everyone would read that one. "
                "A roll takes secret=yes, and a note takes private=yes.",
            )
    if seat.role == "spectator":
        raise Refusal("forbidden", "Posting is for players and the GM.")
    if not (submission.commands or submission.prose.strip()):
        raise Refusal("malformed", "There is nothing to post.")
    if len(submission.commands) > MOST_COMMANDS:
        raise Refusal("limit", f"A post carries at most {MOST_COMMANDS} commands.")


def _voice(secrecy: SecrecyFilter, submission: Submission) -> str:
    """The full name of the character as whom the seat writes, if there is one."""
    if not submission.speaker:
        return ""
    speaker = secrecy.characters.full_name(submission.speaker)
    if not secrecy.seat.acts_for(speaker):
        raise Refusal("forbidden", f"You do not play {speaker}.")
    return speaker
