"""A reply: what is new in a scene, as one short post for a forum.

It is made from a spectator's view, whoever asks for it, so it can tell no secret.
"""

from collections.abc import Sequence

from msgspec import Struct

from rollbook.core.refusal import Refusal
from rollbook.core.report import Block, Fact, Line, Prose, Transcript
from rollbook.features.catching_up.differences import differences
from rollbook.features.catching_up.statements import Statements
from rollbook.features.catching_up.unplayed import unplayed_lines
from rollbook.features.copying.awaited import awaited_lines
from rollbook.features.copying.defusing import defused
from rollbook.features.copying.marks import copyable
from rollbook.features.copying.status import status
from rollbook.features.copying.working import Working
from rollbook.features.reading.story_entries import is_story
from rollbook.referee.results import receipt_code
from rollbook.referee.session import Session
from rollbook.render import FORMATS
from rollbook.store.entry import Entry
from rollbook.store.model import Post, Scene

MOST_POSTS = 100  # in one reply
LONGEST_REPLY = 50_000  # characters of BBCode; phpBB takes 60,000 in a post


class Reply(Struct, frozen=True):
    transcript: Transcript
    through: int  # the last post that it covers
    edits: int  # the scene's count of edits to prose when it was made
    is_new: bool  # whether the seat's place moves once it is copied
    has_more: bool  # whether more posts follow than fit


def new_reply(session: Session, scene: int, receipts: str = "") -> Reply:
    """What the seat has not copied. `receipts` is the address that a receipt's code is added to."""
    stored = copyable(session, scene)
    copied = stored.copied_by(session.seat.number)
    posts = session.store.posts.page(scene, copied.last + 1, MOST_POSTS + 1)
    edited = _edited(session, stored, copied.last, copied.edits)
    transcript, taken = _Writer(session, stored, receipts).reply(
        edited, posts[:MOST_POSTS], copied.last
    )
    through = taken[-1].number if taken else copied.last
    is_new = bool(taken or edited)
    return Reply(transcript, through, stored.edits, is_new, has_more=len(taken) < len(posts))


def last_reply(session: Session, scene: int, receipts: str = "") -> Reply:
    """The stretch that the seat copied last, as it stands today."""
    stored = copyable(session, scene)
    copied = stored.copied_by(session.seat.number)
    page = session.store.posts.page(scene, copied.first, MOST_POSTS)
    posts = [post for post in page if post.number <= copied.last]
    edited = _edited(session, stored, copied.first - 1, copied.edits_before)
    transcript, taken = _Writer(session, stored, receipts).reply(edited, posts, copied.first - 1)
    has_more = len(taken) < len(posts)
    return Reply(transcript, copied.last, copied.edits, is_new=False, has_more=has_more)


def one_post(session: Session, number: int, receipts: str = "") -> Transcript:
    scene = copyable(session, session.post(number).scene)
    post = session.public.readable_post(number)
    if post is None:
        raise Refusal("illegal", "That post is all whispered, so nothing is copied from it.")
    return _Writer(session, scene, receipts).one_post(post)


def _edited(session: Session, scene: Scene, through: int, edits: int) -> list[Post]:
    """Those of the posts up to this one whose prose changed after so many edits."""
    later = [edit.post for edit in scene.latest_edits if edit.count > edits]
    return [session.store.posts.post(number) for number in sorted(later) if number <= through]


class _Writer:
    def __init__(self, session: Session, scene: Scene, receipts: str) -> None:
        self._public = session.public
        self._statements = Statements(self._public)
        self._log = session.store.log
        self._scene = scene
        self._receipts = receipts
        self._working = Working(forum_dice=session.settings().forum_dice)

    def reply(
        self, edited: Sequence[Post], posts: Sequence[Post], after: int
    ) -> tuple[Transcript, list[Post]]:
        """The edits and as many of the posts as fit on a forum, and which posts those are."""
        blocks = list(map(_as_edited, edited))
        length = self._length(blocks)
        taken: list[Post] = []
        for post in posts:
            own = self._post(post, first_new=posts[0].first)
            length += self._length(own)
            if taken and length > LONGEST_REPLY:
                break
            blocks += own
            taken.append(post)
        if taken:
            blocks += self._summary(taken)
        unplayed = unplayed_lines(self._public, self._scene.number, after)
        if (taken or unplayed) and len(taken) == len(posts):
            blocks += unplayed
            blocks += awaited_lines(self._public, self._scene.number)
        return self._transcript(blocks), taken

    def one_post(self, post: Post) -> Transcript:
        blocks = self._post(post, first_new=post.first)
        return self._transcript(blocks + self._summary([post]))

    def _transcript(self, blocks: list[Block]) -> Transcript:
        safe = tuple(defused(block, self._statements) for block in blocks)
        return Transcript(f"The reply for {self._scene.title}", safe)

    def _length(self, blocks: list[Block]) -> int:
        return len(FORMATS["bbcode"](Transcript("", tuple(blocks)))) + len("\n\n")

    def _summary(self, posts: list[Post]) -> list[Block]:
        entries = (entry for post in posts for entry in self._log.between(post.first, post.last))
        return [*self._working.key(), *status(self._public.context(), entries)]

    def _post(self, post: Post, first_new: int) -> list[Block]:
        """A post's prose and results. Entries before `first_new` have been copied already."""
        blocks: list[Block] = [Prose(_byline(post), post.prose)] if post.prose else []
        for entry in self._log.between(post.first, post.last):
            if entry.undoes:
                blocks += self._undo(entry, self._log.entry(entry.undoes), first_new)
            elif self._stands(entry):
                blocks += self._standing(entry, first_new)
                blocks += self._claims(entry)
        return blocks

    def _standing(self, entry: Entry, first_new: int) -> list[Block]:
        replaced = self._copied_version(entry, first_new)
        if replaced and self._is_told(replaced):
            return self._result(entry, f"amends #{replaced.number}, which no longer stands")
        return self._result(entry) if self._is_told(entry) else []

    def _claims(self, entry: Entry) -> list[Block]:
        """The numbers in a member's own post that the sheet does not have."""
        found = differences(self._public, entry.number, entry.number).get(entry.number)
        return [Fact(f"#{entry.number}", " ".join(map(str, found)))] if found else []

    def _undo(self, undo: Entry, undone: Entry, first_new: int) -> list[Block]:
        """An undo is told if readers have seen what it takes back."""
        restored = self._log.entry(undone.amends) if undone.amends else None
        if undone.number >= first_new or not self._is_told(undone):
            return []
        title = self._public.secrecy.answer(undone).report.title
        text = f"This undoes #{undone.number} ({title}), which no longer stands."
        blocks: list[Block] = [Fact(f"#{undo.number}", text, url=self._receipt(undo))]
        if restored and self._stands(restored):
            blocks += self._result(restored, "stands again")
        return blocks

    def _copied_version(self, entry: Entry, first_new: int) -> Entry | None:
        """The version that readers have seen of whatever this entry amends."""
        while entry.amends:
            entry = self._log.entry(entry.amends)
            if entry.number < first_new:
                return entry
        return None

    def _stands(self, entry: Entry) -> bool:
        return self._log.reversed_by(entry.number) is None

    def _is_told(self, entry: Entry) -> bool:
        """Readers are told the story, and also that a secret roll was made."""
        if entry.secret:
            return not entry.is_about_a_request
        is_the_hosts_setting = entry.verb not in self._public.verbs and not entry.cast
        if is_the_hosts_setting and not entry.rollers:
            return False
        return is_story(entry, self._log, self._public.catalogue)

    def _result(self, entry: Entry, note: str = "") -> list[Block]:
        secrecy = self._public.secrecy
        report = secrecy.answer(entry).report
        return self._working.blocks(report, secrecy.dice_of(entry), note, self._receipt(entry))

    def _receipt(self, entry: Entry) -> str:
        if not self._receipts:
            return ""
        return self._receipts + receipt_code(self._public.store.campaign, entry)


def _byline(post: Post) -> str:
    byline = post.speaker or post.by
    return f"{byline} (out of character)" if post.ooc else byline


def _as_edited(post: Post) -> Block:
    if post.prose:
        return Prose(f"{_byline(post)} (edited after it was copied)", post.prose)
    return Line(f"A post by {_byline(post)} was erased after it was copied.")
