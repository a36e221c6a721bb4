"""Receiving a submission, and making posts of it."""

from itertools import groupby

from msgspec.structs import replace

from rollbook.core.dice import Source
from rollbook.core.refusal import Refusal
from rollbook.referee import permissions
from rollbook.referee.feature import Features
from rollbook.referee.playing import Played, Turn
from rollbook.referee.revealing import require_nobody_revealed
from rollbook.referee.secrecy import SecrecyFilter
from rollbook.referee.submission import MOST_COMMANDS, Submission
from rollbook.referee.usual_scene import usual_scene
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store import campaigns
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.entry import Entry
from rollbook.store.model import Post
from rollbook.store.posts import checked_prose


def receive(
    viewpoint: Viewpoint, features: Features, submission: Submission, source: Source
) -> Post:
    """To be used inside a transaction that writes."""
    store = viewpoint.store
    seat = viewpoint.seat
    request = submission.request and f"{seat.number}:{submission.request}"
    if request and (earlier := store.posts.requested(request)):
        if earlier.digest != submission.digest:
            raise Refusal("conflict", "That request id was already used for something else.")
        return earlier

    campaigns.require_room(store.database, store.campaign)
    prose, speaker = checked_prose(submission.prose), _admitted(viewpoint.secrecy, submission)
    here = (
        usual_scene(store, seat)
        if submission.scene is None
        else store.scenes.numbered(submission.scene)
    )
    first = store.log.length() + 1
    turn = Turn(viewpoint, features, submission, speaker if prose else "")
    played, refused = turn.take(source)
    runs = _by_scene(store, played, here.number)
    if prose and all(scene != here.number for scene, _ in runs):
        runs.insert(0, (here.number, []))
    # An open question can be answered, and an entry corrected, even in a closed scene.
    is_story = prose or not all(each.command.bookkeeping or each.home for each in played)
    if here.closed and is_story and any(scene == here.number for scene, _ in runs):
        raise Refusal("illegal", f"The scene {here.title} is closed.")
    if not submission.may_reveal:
        require_nobody_revealed(store, speaker if prose else "", [each.entry for each in played])

    # Prose stays where it was written, even if what goes with it belongs to another scene.
    main = next((run for run in runs if run[0] == here.number), runs[0])
    for number, run in enumerate(runs, store.posts.latest()[0] + 1):
        last = first + len(run[1]) - 1
        post = Post(
            number=number,
            scene=run[0],
            at=viewpoint.now,
            by=seat.person,
            seat=seat.number,
            first=first,
            last=last,
        )
        if run is main:
            sent = post = replace(
                post,
                speaker=speaker if prose else "",
                prose=prose,
                ooc=submission.ooc and bool(prose),
                request=request,
                digest=submission.digest if request else "",
                refused=refused,
            )
        store.posts.add(post, run[1])
        first = last + 1
    return sent


def _by_scene(
    store: CampaignStore, played: list[Played], here: int
) -> list[tuple[int, list[Entry]]]:
    scenes: dict[int, int] = {}
    for each in played:
        home = each.home
        scenes[each.entry.number] = (
            (scenes.get(home) or store.posts.holding(home).scene) if home else here
        )
    runs = groupby((each.entry for each in played), lambda entry: scenes[entry.number])
    return [(scene, list(entries)) for scene, entries in runs]


def _admitted(secrecy: SecrecyFilter, submission: Submission) -> str:
    """Refuse what this seat cannot send at all, and return the speaker's full name."""
    for command in submission.commands:
        permissions.require_verb(secrecy.seat, command)
        if not command.logged:
            raise Refusal("malformed", f"{command.verb()} is not part of a post. Send it alone.")
    if secrecy.seat.role == "spectator":
        raise Refusal("forbidden", "Posting is for players and the GM.")
    if not (submission.commands or submission.prose.strip()):
        raise Refusal("malformed", "There is nothing to post.")
    if len(submission.commands) > MOST_COMMANDS:
        raise Refusal("limit", f"A post carries at most {MOST_COMMANDS} commands.")
    speaker = submission.speaker and secrecy.characters.full_name(submission.speaker)
    if speaker and not secrecy.seat.acts_for(speaker):
        raise Refusal("forbidden", f"You do not play {speaker}.")
    return speaker
